//! Generating dungeons, and what their sleepers cost.

use anyhow::Result;
use bullet_heaven::{Bot, Content, Document, Edit, Input, RunConfig, Sim};
use serde_json::json;

use super::row::{Row, Target, row};
use crate::measure::Timings;

pub(super) fn rows(seed: u64) -> Result<Vec<Row>> {
    let [small, large] = [measure(100, seed)?, measure(1_000, seed)?];
    let growth = |ratio: f64| row("  against one of 100", ratio, "×", Target::AtMost(12.0));
    Ok(vec![
        row("Beginning a dungeon of 1,000 rooms", large.begin, "ms", Target::None),
        growth(large.begin / small.begin),
        row(
            format!("A tick among its {} sleepers", large.sleepers),
            large.tick * 1e3,
            "µs",
            Target::None,
        ),
        growth(large.tick / small.tick),
        row("The bot's dive at depth 1", dive_speed(seed)?, "× real time", Target::None),
    ])
}

/// Times are in milliseconds.
struct Costs {
    begin: f64,
    tick: f64,
    sleepers: usize,
}

fn measure(rooms: u32, seed: u64) -> Result<Costs> {
    let patch = json!({ "dungeon": { "rooms": rooms } }).to_string();
    let content = Content::bundled().patched([Document::new("patch", patch)])?;
    let begin = || Sim::new(&content, RunConfig::dungeon(seed));
    let mut sim = begin()?;
    let mut bot = Bot::new(sim.first_pilot().id());
    while sim.dungeon().is_some_and(|dungeon| dungeon.is_in_hub()) {
        sim.tick(&[bot.input(&sim)]);
    }
    Ok(Costs {
        begin: Timings::of(5, begin).median(),
        tick: Timings::of(600, || sim.tick(&[Input::default()])).mean(),
        sleepers: sim.dungeon().map_or(0, |dungeon| dungeon.sleepers().count()),
    })
}

fn dive_speed(seed: u64) -> Result<f64> {
    let mut sim = Sim::new(&Content::bundled(), RunConfig::dungeon(seed))?;
    sim.edit(Edit::SetInvulnerable { pilot: sim.first_pilot().id(), invulnerable: true })?;
    let mut bot = Bot::new(sim.first_pilot().id());
    let play = Timings::of(1, || {
        while sim.outcome().is_none() && sim.time() < 20.0 * 60.0 {
            sim.tick(&[bot.input(&sim)]);
        }
    });
    Ok(sim.time() * 1e3 / play.mean())
}
