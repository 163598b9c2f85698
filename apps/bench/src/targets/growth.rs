//! How time and memory grow with ten times as much of each thing.

use std::hint::black_box;

use anyhow::Result;
use bullet_heaven::{Content, Document, Edit, RunConfig, Shoot, Sim, Spawn};
use bullet_heaven_dsl::Dialect;
use glam::Vec2;
use serde_json::json;

use super::row::Row;
use super::tenfold;
use crate::horde::workload::heading;

pub(super) fn rows() -> Result<Vec<Row>> {
    let groups = [
        tenfold::rows("A tick of 100,000 hostile shots", (100_000, 15), hostile_shots)?,
        tenfold::rows("A tick of 10,000 gems", (10_000, 15), gems)?,
        tenfold::rows("A tick of 1,000 poisoned shooters", (1_000, 15), shooters)?,
        tenfold::rows("Loading content with 400 enemies", (400, 5), loading)?,
        tenfold::rows("Parsing 5,000 lines of .scn", (500, 3), parsing)?,
        tenfold::rows("Parsing and checking them", (500, 3), checking)?,
    ];
    Ok(groups.into_iter().flatten().collect())
}

/// A tick of a sandbox with four invulnerable pilots, after some edits at points spread over a disc.
fn tick_with(
    count: u32,
    spacing: f32,
    mut edit: impl FnMut(&mut Sim, Vec2) -> Result<()>,
) -> Result<impl FnMut()> {
    let patch = json!({ "levelling": { "max_gems": 1_000_000 } });
    let content = Content::bundled().patched([Document::new("patch", patch.to_string())])?;
    let mut sim = Sim::new(&content, RunConfig::sandbox(1).pilots(4))?;
    for pilot in sim.pilots().map(|pilot| pilot.id()).collect::<Vec<_>>() {
        sim.edit(Edit::SetInvulnerable { pilot, invulnerable: true })?;
    }
    (0..count).try_for_each(|index| {
        edit(&mut sim, heading(index) * (400.0 + spacing * (index as f32).sqrt()))
    })?;
    Ok(move || sim.tick(&[]))
}

fn hostile_shots(count: u32) -> Result<impl FnMut()> {
    tick_with(count, 3.0, |sim, at| {
        Ok(_ = sim.edit(Shoot::new(at, at.perp()).hostile().life(10.0))?)
    })
}

fn gems(count: u32) -> Result<impl FnMut()> {
    tick_with(count, 10.0, |sim, at| {
        Ok(_ =
            sim.edit(Edit::Drop { kind: sim.content().id("gem")?, position: at.into(), xp: 1 })?)
    })
}

fn shooters(count: u32) -> Result<impl FnMut()> {
    tick_with(count, 14.0, |sim, at| {
        let (shooter, poison) = (sim.content().id("shooter")?, sim.content().id("poison")?);
        let made = sim.edit(Spawn::new(shooter, at).hp_factor(1000.0))?.enemy().map(Into::into);
        made.into_iter().try_for_each(|target| {
            Ok(_ = sim.edit(Edit::GiveStatus { target, kind: poison, stacks: 50, weapon: None })?)
        })
    })
}

fn loading(count: u32) -> Result<impl FnMut()> {
    let enemy = json!({ "hp": 20, "speed": 70, "actions": { "shoot": { "attack": { "stats": { "damage": 5 } } } } });
    let enemies: serde_json::Map<_, _> =
        (0..count).map(|index| (format!("enemy_{index}"), enemy.clone())).collect();
    let text = json!({ "enemies": enemies, "weapons": { "gun": {} } }).to_string();
    Content::from_json(text.as_str())?;
    Ok(move || _ = black_box(Content::from_json(text.as_str())))
}

/// So many scenarios of ten lines each.
fn scenarios(count: u32) -> String {
    let scenario = |index| {
        format!(
            "# Case {index}.\nscenario \"case {index}\" {{\n    spawn 3 swarmer at (300, {index}) as target\n    give weapon blaster level 2\n    \
         shoot from (0, 0) toward (1, 0) damage 25 pierce 1\n    let before = target.hp\n    until not target.alive within 1.5s\n    \
         expect kills >= 1 and pilot.stat(damage) ~= before / 10 +- 0.01\n}}\n\n"
        )
    };
    (0..count).map(scenario).collect()
}

fn parsing(count: u32) -> Result<impl FnMut()> {
    let (dialect, text) = (Dialect::default(), scenarios(count));
    dialect.parse("bench.scn", &text)?;
    Ok(move || _ = black_box(dialect.parse("bench.scn", &text)))
}

fn checking(count: u32) -> Result<impl FnMut()> {
    let (dialect, text) = (Dialect::default(), scenarios(count));
    dialect.compile("bench.scn", &text)?;
    Ok(move || _ = black_box(dialect.compile("bench.scn", &text)))
}
