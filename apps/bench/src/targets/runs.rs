//! Whole runs of the bundled game.

use anyhow::Result;
use bullet_heaven::{Bot, Content, Edit, Recorder, Replay, RunConfig, Sim};

use super::row::{Row, Target, row};
use crate::measure::Timings;

/// The bot plays the bundled game to its end. It cannot die, so that every seed is a whole run.
pub(super) fn rows(seed: u64) -> Result<Vec<Row>> {
    let content = Content::bundled();
    let mut sim = Sim::new(&content, RunConfig::survival(seed))?;
    sim.edit(Edit::SetInvulnerable { pilot: sim.first_pilot().id(), invulnerable: true })?;
    let (mut bot, mut recorder) = (Bot::new(sim.first_pilot().id()), Recorder::new(&sim));
    let play = Timings::of(1, || {
        while sim.outcome().is_none() {
            let input = bot.input(&sim);
            recorder.tick(&mut sim, &[input]);
        }
    });
    let replay = Replay::from_bytes(&recorder.replay(&sim).to_bytes())?;
    let mut verified = Ok(sim.clone());
    let playback = replay.play(&content)?;
    let verify = Timings::of(1, || verified = playback.clone().verify());
    let speed = |timings: Timings| sim.time() * 1e3 / timings.mean();
    verified?;
    Ok(vec![
        row(
            "Loading the bundled game",
            Timings::of(50, Content::bundled).median() * 1e3,
            "µs",
            Target::None,
        ),
        row("The bot's whole run, recorded", speed(play), "× real time", Target::AtLeast(300.0)),
        row("  verifying its replay", speed(verify), "× real time", Target::None),
    ])
}
