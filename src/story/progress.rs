//! How far a run has come through its story.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::base::audit::{Audit, ensure};
use crate::content::ids::{DoorId, NpcId, RegionId, RoomId};
use crate::content::limits::MAX_PILOTS;
use crate::content::story::Plot;
use crate::world::state::World;
use crate::world::terms::Feature;

/// What is going on. Only one thing does at a time.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Scene {
    Roaming,
    Fight(Fight),
    /// The room is cleared as soon as what has been said is read.
    Clearing,
    /// The NPC gives its reward as soon as what it said is read.
    Meeting(NpcId),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Fight {
    /// How many waves have come, and the time of the last, or of the fight's start.
    pub waves: u32,
    pub last_wave: u32,
    pub last_spill: u32,
    /// A bit for each cue that has been given.
    pub cued: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// Whether teaching lines are dropped, and waves and weapons drawn from the seed.
    pub is_reshuffled: bool,
    pub scene: Scene,
    /// The room that any pilot entered last, and the one that each seat's did.
    pub room: RoomId,
    pub whereabouts: [Option<RoomId>; MAX_PILOTS],
    pub deepest: RegionId,
    /// The room whose objective stands.
    pub objective: Option<RoomId>,
    pub visited: BTreeSet<RoomId>,
    pub cleared: BTreeSet<RoomId>,
    /// Those that were entered while the story was locked.
    pub skipped: BTreeSet<RoomId>,
    pub met: BTreeSet<NpcId>,
    /// The NPCs who have spoken, and whom the pilots have not left since.
    pub company: BTreeSet<NpcId>,
    /// The gates that the host has sealed, and all that are sealed now.
    pub barred: BTreeSet<DoorId>,
    pub sealed: BTreeSet<DoorId>,
}

impl Progress {
    pub(crate) fn new(plot: &Plot, is_reshuffled: bool) -> Self {
        Self {
            is_reshuffled,
            scene: Scene::Roaming,
            room: plot.start.id,
            whereabouts: [None; MAX_PILOTS],
            deepest: plot.rooms[plot.start.id].region.id,
            objective: None,
            visited: BTreeSet::new(),
            cleared: BTreeSet::new(),
            skipped: BTreeSet::new(),
            met: BTreeSet::new(),
            company: BTreeSet::new(),
            barred: BTreeSet::new(),
            sealed: BTreeSet::new(),
        }
    }

    pub(crate) fn fight(&self) -> Option<Fight> {
        if let Scene::Fight(fight) = self.scene { Some(fight) } else { None }
    }

    pub(crate) fn is_playing(&self, world: &World, room: RoomId) -> bool {
        !world.setting.is_locked(Feature::Story) && !self.skipped.contains(&room)
    }

    pub(crate) fn audit(&self, plot: &Plot) -> Audit {
        let rooms = self.whereabouts.iter().flatten().chain([&self.room]).chain(&self.objective);
        let mut rooms = rooms.chain(&self.visited).chain(&self.cleared).chain(&self.skipped);
        ensure(
            rooms.all(|&room| plot.rooms.has(room)) && plot.regions.has(self.deepest),
            "a room",
        )?;
        ensure(self.met.iter().chain(&self.company).all(|&npc| plot.npcs.has(npc)), "an NPC")?;
        ensure(self.barred.iter().chain(&self.sealed).all(|&door| plot.doors.has(door)), "a gate")?;
        let is_playable = match self.scene {
            Scene::Roaming | Scene::Clearing => true,
            Scene::Fight(fight) => plot.rooms[self.room]
                .encounter
                .as_ref()
                .is_some_and(|encounter| fight.waves as usize <= encounter.waves.len()),
            Scene::Meeting(npc) => plot.npcs.has(npc),
        };
        ensure(is_playable, "the scene")
    }
}
