//! Entering rooms, clearing them, and leaving them by a portal.

use super::geography::room_of;
use super::progress::Scene;
use super::telling::Telling;
use crate::content::defs::stat::Stat;
use crate::content::ids::RoomId;
use crate::run::Outcome;
use crate::world::systems::{crew, upgrades};
use crate::world::terms::PORTAL_REACH;
use crate::world::terms::{Event, Feature, PilotId};

impl Telling<'_> {
    /// Puts the pilots at the start, with whatever weapons their loadout has unlocked.
    pub(crate) fn set_out(&mut self) {
        self.carry_team_to(self.plot.start.id);
        for weapon in self.world.setting.unlocked.clone() {
            upgrades::arm_team(self.world, self.defs, weapon);
        }
    }

    /// Says whether any pilot has come into another room than its last.
    pub(super) fn enter_a_room(&mut self) -> bool {
        let entry = self.world.pilots.standing().find_map(|pilot| {
            let last = self.progress.whereabouts[pilot.id.seat()];
            let radius = self.world.stat(self.defs, pilot.id, Stat::HullRadius);
            let room = room_of(
                self.plot,
                last.unwrap_or(self.progress.room),
                pilot.flight.position,
                radius,
            )?;
            (Some(room) != last).then_some((pilot.id, room))
        });
        entry.map(|(pilot, room)| self.enter(pilot, room)).is_some()
    }

    fn enter(&mut self, pilot: PilotId, room: RoomId) {
        let (progress, region) = (&mut *self.progress, self.plot.rooms[room].region.id);
        (progress.room, progress.whereabouts[pilot.seat()]) = (room, Some(room));
        if self.plot.depth(region) > self.plot.depth(progress.deepest) {
            progress.deepest = region;
        }
        let is_first = progress.visited.insert(room);
        self.world.events.push(Event::Room { room, pilot, is_first });
        if is_first {
            self.discover();
        }
    }

    fn discover(&mut self) {
        let (id, room) = (self.progress.room, self.room());
        self.progress.scene = Scene::Clearing;
        if self.world.setting.is_locked(Feature::Story) {
            self.progress.skipped.insert(id);
            return;
        }
        self.progress.objective = room.objective.as_ref().map(|_| id).or(self.progress.objective);
        self.say(&room.lines);
        room.encounter.iter().for_each(|encounter| self.begin_fight(encounter));
    }

    pub(super) fn clear_room(&mut self) {
        let (id, place) = (self.progress.room, &self.plot.floor.rooms[self.progress.room]);
        self.progress.scene = Scene::Roaming;
        self.progress.cleared.insert(id);
        self.work_gates(&place.doors);
        self.world.events.push(Event::Clear { room: id });
        if let Some(reward) =
            self.room().reward.as_ref().filter(|_| !self.progress.skipped.contains(&id))
        {
            self.give(reward, place.block.middle());
        }
        if id == self.plot.end.id {
            crew::end_run(self.world, Outcome::Victory);
        }
    }

    /// Says whether any pilot stands on a pad, which takes the whole team.
    pub(super) fn take_a_portal(&mut self) -> bool {
        let target = self.world.pilots.standing().find_map(|pilot| {
            let room = self.progress.whereabouts[pilot.id.seat()]?;
            let distance =
                self.plot.floor.rooms[room].block.middle().distance(pilot.flight.position);
            self.plot.rooms[room].leads_to.as_ref().filter(|_| distance <= PORTAL_REACH)
        });
        let Some(target) = target else { return false };
        // There may be no way back for them.
        self.hand_over_weapons();
        self.carry_team_to(target.id);
        true
    }

    fn carry_team_to(&mut self, room: RoomId) {
        let team: Vec<PilotId> = self.world.pilots.ids().collect();
        self.gather(&team, self.plot.floor.rooms[room].block.middle(), room);
    }
}
