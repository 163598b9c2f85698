//! Playing a story through.

use bullet_heaven::{ConfigError, Content, RunConfig, Sim};

use crate::player::{Crew, Player};

/// Has the bot play a story until it ends or is stuck, and returns the run as it then stands.
pub fn play_story(content: &Content, config: RunConfig) -> Result<Sim, ConfigError> {
    content.story()?;
    let mut sim = Sim::new(content, config)?;
    if sim.story().is_some() {
        Crew::new(&sim, Player::Bot).play(&mut sim, f64::INFINITY, Sim::tick);
    }
    Ok(sim)
}
