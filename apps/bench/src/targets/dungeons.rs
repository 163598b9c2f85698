//! Generating dungeons, and what their sleepers cost.

use anyhow::Result;
use bullet_heaven::{Bot, Content, Document, Edit, Input, RunConfig, Sim};
use serde_json::json;

use super::row::{Row, Target, row};
use super::tenfold;
use crate::measure::Timings;

pub(super) fn rows(seed: u64) -> Result<Vec<Row>> {
    let beginning = |rooms| {
        // One seed over and over would let the processor learn a small dungeon by heart.
        let (content, mut seeds) = (with_rooms(rooms)?, seed..=u64::MAX);
        Ok(move || Sim::new(&content, RunConfig::dungeon(seeds.next().unwrap_or(seed))))
    };
    let ticking = |rooms| {
        let mut sim = Sim::new(&with_rooms(rooms)?, RunConfig::dungeon(seed))?;
        let mut bot = Bot::new(sim.first_pilot().id());
        while sim.dungeon().is_some_and(|dungeon| dungeon.is_in_hub()) {
            sim.tick(&[bot.input(&sim)]);
        }
        Ok(move || sim.tick(&[Input::default()]))
    };
    let mut rows = tenfold::rows("Beginning a dungeon of 100 rooms", (100, 9), beginning)?;
    rows.extend(tenfold::rows("A tick among its sleepers", (100, 100), ticking)?);
    rows.push(row("The bot's dive at depth 1", dive_speed(seed)?, "× real time", Target::None));
    Ok(rows)
}

fn with_rooms(rooms: u32) -> Result<Content> {
    let patch = json!({ "dungeon": { "rooms": rooms } }).to_string();
    Ok(Content::bundled().patched([Document::new("patch", patch)])?)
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
