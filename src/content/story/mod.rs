//! An authored campaign: its file, its checks and its map.

pub(crate) mod defs;
pub(crate) mod floor;
pub(super) mod load;
mod plot;
mod ways;

use std::fmt;

pub use self::defs::RoomKind;
pub(crate) use self::plot::Plot;
pub(crate) use self::ways::Way;
use super::compiled::Defs;
use super::directory::Directory;
use super::document::Document;
use super::ids::{DoorId, NpcId, RegionId, RoomId, SpeakerId};
use super::problem::ContentError;
use crate::base::math::Vector;

/// A campaign that has been checked against a [`Content`](crate::Content), and its map. That
/// content's [`id`](crate::Content::id) and [`info`](crate::Content::info) serve for the story's ids too.
///
/// ```
/// use bullet_heaven::{Content, RoomKind};
///
/// let content = Content::bundled();
/// let story = content.story()?;
/// assert_eq!(content.info(story.start()).unwrap().id, "ember_start");
/// assert_eq!(story.rooms().filter(|room| room.kind == RoomKind::Boss).count(), 4);
/// # Ok::<(), bullet_heaven::ContentError>(())
/// ```
pub struct Story(pub(crate) Plot);

/// A rectangle of floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Room {
    /// Which.
    pub id: RoomId,
    /// What it is for.
    pub kind: RoomKind,
    /// The region that it belongs to.
    pub region: RegionId,
    /// Its least corner.
    pub corner: Vector,
    /// Its size.
    pub size: Vector,
    /// Its middle, where rewards drop and a portal has its pad.
    pub center: Vector,
    /// Whether it has a fight.
    pub has_encounter: bool,
    /// Where its pad leads, if it is a portal.
    pub leads_to: Option<RoomId>,
}

/// The floor between two rooms, which its gate fills while it is sealed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door {
    /// Which.
    pub id: DoorId,
    /// The rooms that it joins.
    pub rooms: [RoomId; 2],
    /// Its least corner.
    pub corner: Vector,
    /// Its size.
    pub size: Vector,
    /// Whether it is to be drawn as a wall.
    pub is_secret: bool,
}

/// A character who stands in a room.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Npc {
    /// Which.
    pub id: NpcId,
    /// Who it is.
    pub speaker: SpeakerId,
    /// Its room.
    pub room: RoomId,
    /// Where it stands.
    pub position: Vector,
}

impl Story {
    pub(super) fn load(
        document: &Document,
        content: &Directory,
        defs: &Defs,
    ) -> Result<Self, ContentError> {
        load::load(document, content, defs).map(Self)
    }

    /// Its title; empty if it has none.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The file's own `extra`; null if it has none.
    pub fn extra(&self) -> &serde_json::Value {
        &self.0.extra
    }

    /// The room that the pilots begin in.
    pub fn start(&self) -> RoomId {
        self.0.start.id
    }

    /// The room that wins the run.
    pub fn end(&self) -> RoomId {
        self.0.end.id
    }

    /// A room. `None` only for an id from another story.
    pub fn room(&self, id: RoomId) -> Option<Room> {
        let (def, block) = (self.0.rooms.get(id)?, self.0.floor.rooms[id].block);
        let (corner, size) = block.rectangle();
        Some(Room {
            id,
            kind: def.kind,
            region: def.region.id,
            corner: corner.into(),
            size: size.into(),
            center: block.middle().into(),
            has_encounter: def.encounter.is_some(),
            leads_to: def.leads_to.as_ref().map(|room| room.id),
        })
    }

    /// Every room, by id.
    pub fn rooms(&self) -> impl Iterator<Item = Room> + Clone {
        self.0.rooms.iter().filter_map(|(id, _)| self.room(id))
    }

    /// A door, likewise.
    pub fn door(&self, id: DoorId) -> Option<Door> {
        let (def, door) = (self.0.doors.get(id)?, self.0.floor.doors[id]);
        let (corner, size) = door.block.rectangle();
        Some(Door {
            id,
            rooms: door.rooms,
            corner: corner.into(),
            size: size.into(),
            is_secret: def.secret,
        })
    }

    /// Every door, by id.
    pub fn doors(&self) -> impl Iterator<Item = Door> + Clone {
        self.0.doors.iter().filter_map(|(id, _)| self.door(id))
    }

    /// An NPC, likewise.
    pub fn npc(&self, id: NpcId) -> Option<Npc> {
        let (def, position) = (self.0.npcs.get(id)?, self.0.floor.npcs[id].into());
        Some(Npc { id, speaker: def.speaker.id, room: def.room.id, position })
    }

    /// Every NPC, by id.
    pub fn npcs(&self) -> impl Iterator<Item = Npc> + Clone {
        self.0.npcs.iter().filter_map(|(id, _)| self.npc(id))
    }
}

impl fmt::Debug for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Story")
            .field("name", &self.name())
            .field("rooms", &self.0.rooms.len())
            .finish()
    }
}
