//! The floor plan that follows from rooms and doors, and all that can be wrong with one.

use glam::IVec2;

use super::defs::{Campaign, DoorDef, NpcDef, RoomDef};
use crate::base::math::Vec2;
use crate::base::terrain::{Block, MAX_TERRAIN_TILES, TILE_SIZE};
use crate::content::directory::Directory;
use crate::content::ids::{ContentId, DoorId, NpcId, RoomId};
use crate::content::problem::Faults;
use crate::content::table::Table;

const USUAL_DOOR_WIDTH: i32 = 4;
const NARROWEST_DOOR: i32 = 2;

/// A room's floor, and what is on it.
pub(crate) struct Place {
    pub block: Block,
    pub doors: Vec<DoorId>,
    pub npcs: Vec<NpcId>,
}

/// A door's floor, which fills the gap between its rooms.
#[derive(Clone, Copy)]
pub(crate) struct Passageway {
    pub block: Block,
    pub rooms: [RoomId; 2],
    /// The unit vector from the first room to the second.
    pub along: Vec2,
}

impl Passageway {
    pub(crate) fn beyond(&self, room: RoomId) -> RoomId {
        self.rooms[usize::from(self.rooms[0] == room)]
    }
}

pub(crate) struct Floor {
    pub rooms: Table<RoomId, Place>,
    pub doors: Table<DoorId, Passageway>,
    pub npcs: Table<NpcId, Vec2>,
    /// All of it, with a wall round it.
    pub bounds: Block,
}

impl Floor {
    /// Every reference must have been resolved. `None` if a fault was added.
    pub(super) fn plan(story: &Campaign, names: &Directory, faults: &mut Faults) -> Option<Self> {
        let mut planner = Planner { story, names, faults };
        let mut rooms: Table<RoomId, Place> = story.rooms.0.iter().map(Place::bare).collect();
        planner.keep_apart(
            rooms.iter().map(|(id, room)| (Piece::Room(id), room.block)).collect(),
            &[],
        );
        let bounds = rooms.0.iter().map(|room| room.block).reduce(Block::union)?.grown(1);
        if Block::room_for([bounds].into_iter()).area() > MAX_TERRAIN_TILES as u64 {
            let message =
                || format!("these are too far apart: a story may span {MAX_TERRAIN_TILES} tiles");
            planner.faults.add(&["rooms"], message);
        }
        planner.faults.found.is_empty().then_some(())?;

        let doors: Vec<_> =
            story.doors.iter().map(|(id, def)| planner.carve(id, def, &rooms)).collect();
        let doors: Table<DoorId, Passageway> = doors.into_iter().collect::<Option<_>>()?;
        let pieces = rooms.iter().map(|(id, room)| (Piece::Room(id), room.block));
        let pieces = pieces.chain(doors.iter().map(|(id, door)| (Piece::Door(id), door.block)));
        planner.keep_apart(pieces.collect(), &doors.0);
        for (id, door) in doors.iter() {
            door.rooms.iter().for_each(|room| rooms.0[room.index()].doors.push(id));
        }
        let npcs = story.npcs.iter().map(|(id, def)| planner.stand(id, def, &mut rooms)).collect();
        planner.faults.found.is_empty().then_some(Self { rooms, doors, npcs, bounds })
    }
}

impl Place {
    fn bare(def: &RoomDef) -> Self {
        let (min, size) = (IVec2::new(def.x.0, def.y.0), [def.width.0 as i32, def.height.0 as i32]);
        Self {
            block: Block { min, max: min + IVec2::from(size) },
            doors: Vec::new(),
            npcs: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Piece {
    Room(RoomId),
    Door(DoorId),
}

struct Planner<'a> {
    story: &'a Campaign,
    names: &'a Directory,
    faults: &'a mut Faults,
}

impl<'a> Planner<'a> {
    fn name(&self, id: impl ContentId) -> &'a str {
        &self.names.info(id).id
    }

    fn path(&self, piece: Piece) -> (&'static str, &'static str, &'a str) {
        match piece {
            Piece::Room(id) => (RoomId::SECTION, RoomId::NOUN, self.name(id)),
            Piece::Door(id) => (DoorId::SECTION, DoorId::NOUN, self.name(id)),
        }
    }

    /// A wall must stand between any two pieces of floor, but for a door and its own rooms.
    fn keep_apart(&mut self, mut pieces: Vec<(Piece, Block)>, doors: &[Passageway]) {
        pieces.sort_by_key(|(_, block)| block.min.x);
        for (place, &(piece, block)) in pieces.iter().enumerate() {
            let level =
                pieces[place + 1..].iter().take_while(|(_, other)| other.min.x <= block.max.x);
            for &(other, near) in
                level.filter(|(_, other)| block.grown(1).within(*other).area() > 0)
            {
                let (first, last) = if piece < other { (piece, other) } else { (other, piece) };
                if matches!((first, last), (Piece::Room(room), Piece::Door(door)) if doors[door.index()].rooms.contains(&room))
                {
                    continue;
                }
                let ((section, _, id), (_, noun, name)) = (self.path(last), self.path(first));
                let meets = if block.within(near).area() > 0 { "overlaps" } else { "touches" };
                self.faults.add(&[section, id], || {
                    format!("it {meets} {noun} `{name}`; leave a tile between them for a wall")
                });
            }
        }
    }

    fn carve(
        &mut self,
        id: DoorId,
        def: &DoorDef,
        places: &Table<RoomId, Place>,
    ) -> Option<Passageway> {
        let rooms = [def.rooms[0].id, def.rooms[1].id];
        let [a, b] = rooms.map(|room| places[room].block);
        // Along the axis that parts them, this runs backwards over the gap.
        let Block { min, max } = a.within(b);
        let across = usize::from(max.y > min.y);
        let shared = (max - min)[across];
        let width = def
            .width
            .map_or(shared.clamp(NARROWEST_DOOR, USUAL_DOOR_WIDTH), |width| width.0 as i32);
        if shared < width {
            let [a, b] = rooms.map(|room| self.name(room));
            self.faults.add(&[DoorId::SECTION, self.name(id)], || {
                format!("it joins nothing: `{a}` and `{b}` face each other for {} tiles, and it needs {width}", shared.max(0))
            });
            return None;
        }
        let mut block = Block { min: min.min(max), max: min.max(max) };
        block.min[across] += (shared - width) / 2;
        block.max[across] = block.min[across] + width;
        let mut along = Vec2::ZERO;
        along[1 - across] = (b.min - a.min)[1 - across].signum() as f32;
        Some(Passageway { block, rooms, along })
    }

    fn stand(&mut self, id: NpcId, def: &NpcDef, rooms: &mut Table<RoomId, Place>) -> Vec2 {
        let (room, offset) = (&mut rooms.0[def.room.id.index()], IVec2::new(def.x.0, def.y.0));
        room.npcs.push(id);
        let size = &self.story.rooms[def.room.id];
        if offset.x.unsigned_abs() * 2 >= size.width.0
            || offset.y.unsigned_abs() * 2 >= size.height.0
        {
            let message =
                || "it stands outside its room: `x` and `y` are tiles from the room's middle";
            self.faults.add(&[NpcId::SECTION, self.name(id)], message);
        }
        room.block.middle() + offset.as_vec2() * TILE_SIZE
    }
}
