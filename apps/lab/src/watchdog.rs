//! Telling when a run has come to a stop.

use bullet_heaven::{Sim, TICKS_PER_SECOND};

/// A run is stuck after so many ticks with no room cleared, no wave sent, no line read and no area newly seen.
const PATIENCE: u64 = 10 * 60 * TICKS_PER_SECOND as u64;

/// Notices when a story or a dive has stopped getting anywhere.
#[derive(Clone, Debug, Default)]
pub struct Watchdog {
    /// How things stood at the last change, and when that was.
    last: ([usize; 3], u64),
}

impl Watchdog {
    /// Whether ten minutes have passed with no progress. Call it once a tick. It is never so in other modes.
    pub fn is_stuck(&mut self, sim: &Sim) -> bool {
        let told = sim
            .story()
            .map(|story| [story.rooms_cleared(), story.waves_left(), story.lines_read()]);
        let delved =
            || sim.dungeon().map(|it| [it.areas().filter(|area| area.is_seen).count(), 0, 0]);
        let Some(now) = told.or_else(delved) else { return false };
        if now != self.last.0 {
            self.last = (now, sim.ticks());
        }
        sim.ticks() - self.last.1 > PATIENCE
    }
}
