//! A scenario against the same run through the API.

use anyhow::{Result, ensure};
use bullet_heaven::{Bot, Content, Edit, RunConfig, Sim};
use bullet_heaven_dsl::{Dialect, Options};

use super::row::{Row, Target, row};
use crate::measure::{Timings, median_of};

pub(super) fn rows(seed: u64) -> Result<Vec<Row>> {
    let compare = |minutes: u32, rounds| {
        let what = format!("A scenario of {minutes} min, with an `always`");
        Ok(row(what, overhead(seed, minutes, rounds)?, "× the API", Target::AtMost(1.1)))
    };
    [compare(1, 41), compare(15, 5)].into_iter().collect()
}

/// The median, over rounds that alternate the two, of the scenario's time over the API's.
fn overhead(seed: u64, minutes: u32, rounds: usize) -> Result<f64> {
    let content = Content::bundled();
    let through_api = || -> Result<Sim> {
        let mut sim = Sim::new(&content, RunConfig::survival(seed))?;
        sim.edit(Edit::SetInvulnerable { pilot: sim.first_pilot().id(), invulnerable: true })?;
        let mut bot = Bot::new(sim.first_pilot().id());
        for _ in 0..minutes * 3600 {
            sim.tick(&[bot.input(&sim)]);
            ensure!(sim.first_pilot().hp() > 0.0);
        }
        Ok(sim)
    };
    let checksum = through_api()?.checksum();
    let text = format!(
        "scenario \"s\" {{\n seed {seed}\n mode survival\n invulnerable\n autoplay\n always pilot.hp > 0\n wait {minutes}m\n expect checksum == 0x{checksum}\n}}"
    );
    let suite = Dialect::new(content.clone()).compile("bench.scn", text)?;
    let as_scenario = || suite.cases()[0].run(Options::default());
    ensure!(as_scenario().failure().is_none(), "the two are not the same run");

    median_of(
        rounds,
        || Ok(Timings::of(1, as_scenario).mean() / Timings::of(1, through_api).mean()),
    )
}
