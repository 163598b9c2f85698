//! NPCs speaking.

use super::progress::Scene;
use super::telling::Telling;
use crate::base::math::Vec2;
use crate::content::ids::NpcId;
use crate::world::state::World;
use crate::world::terms::Event;

/// An NPC speaks to a pilot this near, and speaks again only after all have been further off than the second.
const EARSHOT: f32 = 96.0;
const PARTING: f32 = 192.0;

impl Telling<'_> {
    /// Says whether an NPC has begun to speak.
    pub(super) fn meet_an_npc(&mut self) -> bool {
        let (floor, world) = (&self.plot.floor, &*self.world);
        self.progress.company.retain(|&npc| is_attended(world, floor.npcs[npc], PARTING));
        let rooms =
            world.pilots.standing().filter_map(|pilot| self.progress.whereabouts[pilot.id.seat()]);
        let rooms = rooms.filter(|&room| self.progress.is_playing(world, room));
        let npc = rooms.flat_map(|room| &floor.rooms[room].npcs).find(|&&npc| {
            !self.progress.company.contains(&npc) && is_attended(world, floor.npcs[npc], EARSHOT)
        });
        npc.map(|&npc| self.meet(npc)).is_some()
    }

    fn meet(&mut self, npc: NpcId) {
        let (def, is_first) = (&self.plot.npcs[npc], self.progress.met.insert(npc));
        self.progress.company.insert(npc);
        let position = self.plot.floor.npcs[npc].into();
        self.world.events.push(Event::Meeting { npc, position, is_first });
        self.say(if is_first { &def.lines } else { &def.again });
        if is_first {
            self.progress.scene = Scene::Meeting(npc);
        }
    }

    pub(super) fn end_meeting(&mut self, npc: NpcId) {
        self.progress.scene = Scene::Roaming;
        self.plot.npcs[npc]
            .reward
            .iter()
            .for_each(|reward| self.give(reward, self.plot.floor.npcs[npc]));
    }
}

fn is_attended(world: &World, place: Vec2, range: f32) -> bool {
    world.pilots.standing().any(|pilot| pilot.flight.position.distance(place) <= range)
}
