//! The director of a story: it notices where the pilots go, and plays what each place holds.

mod fights;
mod gates;
mod geography;
mod meetings;
mod progress;
mod rewards;
mod rooms;
mod shuffle;
mod telling;

pub(crate) use self::geography::{guide, terrain};
pub(crate) use self::progress::Progress;
use self::progress::Scene;
pub(crate) use self::telling::Telling;
use crate::base::time::TICKS_PER_SECOND;
use crate::world::terms::Rules;

/// How far each enemy may differ from its kind.
const VARIATION: f32 = 0.1;

pub(crate) fn rules() -> Rules {
    Rules { variation: VARIATION, new_weapons: false, ..Rules::default() }
}

impl Telling<'_> {
    /// Takes the story one step on. The world stands while a line is open, so whatever a step says
    /// has been read by the next.
    pub(crate) fn advance(&mut self) {
        if self.world.now().is_multiple_of(TICKS_PER_SECOND) {
            self.round_up();
        }
        match self.progress.scene {
            _ if self.world.clock.outcome.is_some() => {}
            Scene::Roaming => _ = self.enter_a_room() || self.meet_an_npc() || self.take_a_portal(),
            Scene::Fight(fight) => self.fight(fight),
            Scene::Clearing => self.clear_room(),
            Scene::Meeting(npc) => self.end_meeting(npc),
        }
    }
}
