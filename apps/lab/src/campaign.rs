//! Playing a story through, and telling when that has come to a stop.

use bullet_heaven::{ConfigError, Content, RunConfig, Sim, TICKS_PER_SECOND};

use crate::player::{Crew, Player};

/// A story is stuck after so many ticks with no room cleared, no wave sent and no line read.
const PATIENCE: u64 = 10 * 60 * TICKS_PER_SECOND as u64;

/// Notices when a story has stopped getting anywhere.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    /// How things stood at the last change, and when that was.
    last: ([usize; 3], u64),
}

impl Watch {
    /// Whether ten minutes have passed with no progress. Call it once a tick. It is never so outside a story.
    pub fn is_stuck(&mut self, sim: &Sim) -> bool {
        let Some(story) = sim.story() else { return false };
        let now = [story.rooms_cleared(), story.waves_left(), story.lines_read()];
        if now != self.last.0 {
            self.last = (now, sim.ticks());
        }
        sim.ticks() - self.last.1 > PATIENCE
    }
}

/// Has the bot play a story until it ends or is stuck, and returns the run as it then stands.
pub fn play_story(content: &Content, config: RunConfig) -> Result<Sim, ConfigError> {
    content.story()?;
    let mut sim = Sim::new(content, config)?;
    let (mut crew, mut watch) = (Crew::new(&sim, Player::Bot), Watch::default());
    while sim.story().is_some() && sim.outcome().is_none() && !watch.is_stuck(&sim) {
        sim.tick(&crew.inputs(&sim));
    }
    Ok(sim)
}
