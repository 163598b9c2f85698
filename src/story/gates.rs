//! Sealing and opening gates, and keeping the team on one side of them.

use std::collections::BTreeSet;

use super::geography::{holds, open_door, room_of};
use super::telling::Telling;
use crate::base::math::{Vec2, golden_heading};
use crate::base::terrain::{TILE_SIZE, Tile};
use crate::content::defs::stat::Stat;
use crate::content::ids::{DoorId, RoomId};
use crate::world::systems::{building, crew, spawning};
use crate::world::terms::{Event, PilotId};

/// How far apart the pilots of a team are put.
const ELBOW_ROOM: f32 = TILE_SIZE;

impl Telling<'_> {
    /// The host's own seal, which outlasts any fight. Lifting it opens no gate that a fight holds.
    pub(crate) fn bar(&mut self, door: DoorId, is_barred: bool) {
        let barred = &mut self.progress.barred;
        _ = if is_barred { barred.insert(door) } else { barred.remove(&door) };
        self.work_gates(&[door]);
    }

    /// Brings gates into line with the fight and with the host's word.
    pub(super) fn work_gates(&mut self, doors: &[DoorId]) {
        let (mut has_sealed, fight) = (false, self.progress.fight().map(|_| self.progress.room));
        for &id in doors {
            let door = self.plot.floor.doors[id];
            let sealed = self.progress.barred.contains(&id)
                || fight.is_some_and(|room| door.rooms.contains(&room));
            let all = &mut self.progress.sealed;
            let has_moved = if sealed { all.insert(id) } else { all.remove(&id) };
            if has_moved {
                building::lay(
                    self.world,
                    door.block,
                    if sealed { Tile::WALL } else { open_door(self.plot, id) },
                );
                let position = door.block.middle().into();
                self.world.events.push(Event::Gate { door: id, position, sealed });
                has_sealed |= sealed;
            }
        }
        if has_sealed {
            self.regroup();
            building::resettle(self.world, self.defs);
        }
    }

    /// Mends what edits may have done: it brings in any pilot who is shut out of a fight, and any enemy
    /// that nobody could reach.
    pub(super) fn round_up(&mut self) {
        if self.progress.fight().is_some() {
            self.regroup();
        }
        if self.world.enemies.len() > 0 {
            let (side, enemies) = (self.this_side(), &self.world.enemies);
            let is_astray = |&row: &usize| {
                self.defs.enemies[enemies.at(row).kind].targeted
                    && !self.is_on(&side, enemies.position(row), 0.0)
            };
            for row in enemies.crowd.bodies.rows().filter(is_astray).collect::<Vec<_>>() {
                let spot = self.place_apart(self.world.enemies.radius(row));
                spawning::place(self.world, row, spot);
            }
        }
    }

    /// Brings back any pilot whom sealed gates part from the room that was entered last.
    fn regroup(&mut self) {
        let (side, room) = (self.this_side(), self.progress.room);
        let (together, parted): (Vec<_>, Vec<_>) = self.world.pilots.ids().partition(|&id| {
            self.is_on(
                &side,
                self.world.pilots[id].flight.position,
                self.world.stat(self.defs, id, Stat::HullRadius),
            )
        });
        let is_here = |&&id: &&PilotId| self.progress.whereabouts[id.seat()] == Some(room);
        let anchor = together.iter().find(is_here).or(parted.iter().find(is_here));
        let anchor = anchor.map(|&id| self.world.pilots[id].flight.position);
        self.gather(&parted, anchor.unwrap_or(self.plot.floor.rooms[room].block.middle()), room);
    }

    /// Puts pilots in a room, near a point.
    pub(super) fn gather(&mut self, pilots: &[PilotId], near: Vec2, room: RoomId) {
        let (corner, size) = self.plot.floor.rooms[room].block.rectangle();
        for &id in pilots {
            let spot =
                near + golden_heading(id.seat() as u32) * (id.seat().min(1) as f32 * ELBOW_ROOM);
            crew::place(
                self.world,
                self.defs,
                id,
                spot.clamp(corner + ELBOW_ROOM, corner + size - ELBOW_ROOM),
            );
        }
    }

    /// The rooms that can be flown to from the last one entered.
    fn this_side(&self) -> BTreeSet<RoomId> {
        let (floor, mut side, mut open) =
            (&self.plot.floor, BTreeSet::new(), vec![self.progress.room]);
        while let Some(room) = open.pop() {
            if side.insert(room) {
                let doors = floor.rooms[room]
                    .doors
                    .iter()
                    .filter(|door| !self.progress.sealed.contains(door));
                open.extend(doors.map(|&door| floor.doors[door].beyond(room)));
            }
        }
        side
    }

    /// Whether a body is in one of some rooms, or in an open doorway of one.
    fn is_on(&self, side: &BTreeSet<RoomId>, position: Vec2, radius: f32) -> bool {
        let floor = &self.plot.floor;
        let mut doorways = side
            .iter()
            .flat_map(|&room| &floor.rooms[room].doors)
            .filter(|&&door| holds(floor.doors[door].block.grown(1), position, 0.0));
        match room_of(self.plot, self.progress.room, position, radius) {
            Some(room) => side.contains(&room),
            None => doorways.any(|door| !self.progress.sealed.contains(door)),
        }
    }
}
