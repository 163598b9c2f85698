//! `bh-bench targets`: every figure that needs no peer, beside its target.

use std::hint::black_box;

use anyhow::Result;
use bullet_heaven::{Bot, Content, Document, Edit, Recorder, Replay, RunConfig, Shoot, Sim, Spawn};
use comfy_table::{Table, presets};
use glam::Vec2;
use serde::Serialize;
use serde_json::json;

use crate::horde::ours::Ours;
use crate::horde::workload::{
    Horde, Measured, Script, TIMED_TICKS, WARM_UP_TICKS, heading, measure,
};
use crate::measure::Timings;

const ENEMIES: usize = 10_000;

/// Every figure that needs no peer, beside its target
#[derive(clap::Args)]
pub(crate) struct Command {
    /// The seed of the whole run
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object a row
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

#[derive(Serialize)]
struct Row {
    what: String,
    figure: f64,
    unit: &'static str,
    target: Target,
}

fn row(what: impl Into<String>, figure: f64, unit: &'static str, target: Target) -> Row {
    Row { what: what.into(), figure, unit, target }
}

impl Command {
    pub(crate) fn execute(self) -> Result<()> {
        let (ours, horde) = measure(ENEMIES, Ours::new);
        let groups = [
            crowds(&horde),
            state(&ours.sim, horde.ms_per_tick)?,
            growth()?,
            whole_run(self.seed)?,
        ];
        let rows = groups.into_iter().flatten();
        if self.json {
            for row in rows {
                println!("{}", serde_json::to_string(&row)?);
            }
            return Ok(());
        }
        let mut table = Table::new();
        table.load_style(presets::UTF8_BORDERS_ONLY).set_header(["What", "Figure", "Target", ""]);
        for Row { what, figure, unit, target } in rows {
            let (target, is_met) = match target {
                Target::AtMost(most) => (format!("≤ {most}"), figure <= most),
                Target::AtLeast(least) => (format!("≥ {least}"), figure >= least),
                Target::None => (String::new(), true),
            };
            table.add_row([
                what,
                format!("{figure:.2} {unit}"),
                target,
                if is_met { "" } else { "missed" }.to_owned(),
            ]);
        }
        println!("{table}");
        Ok(())
    }
}

fn crowds(horde: &Measured) -> Vec<Row> {
    let ticks = |other: Measured| other.ms_per_tick / horde.ms_per_tick;
    let large = measure(10 * ENEMIES, Ours::new).1;
    let stacked = measure(ENEMIES, |script| {
        Ours::from_positions(script.starting_positions().map(|_| Vec2::ZERO))
    })
    .1;
    let strays = [Vec2::new(-500_000.0, 0.0), Vec2::new(500_000.0, 0.0)];
    let strayed = measure(ENEMIES, |script| {
        Ours::from_positions(script.starting_positions().skip(2).chain(strays))
    })
    .1;
    vec![
        row("Horde of 10,000", horde.ms_per_tick * 1e3, "µs a tick", Target::None),
        row("  allocations in 600 ticks", horde.allocations as f64, "", Target::AtMost(0.0)),
        row("  slowest tick in 100", horde.spread, "× the median", Target::AtMost(2.0)),
        row("  memory", horde.bytes_per_enemy as f64, "bytes an enemy", Target::AtMost(200.0)),
        row(
            "  ten times the enemies: memory",
            10.0 * large.bytes_per_enemy as f64 / horde.bytes_per_enemy as f64,
            "×",
            Target::AtMost(12.0),
        ),
        row("  ten times the enemies: time", ticks(large), "×", Target::AtMost(12.0)),
        row(
            "  ten times the enemies: allocations once warm",
            warm_allocations(10 * ENEMIES) as f64,
            "",
            Target::AtMost(0.0),
        ),
        row("  all on one point", ticks(stacked), "×", Target::AtMost(4.0)),
        row("  two of them 1,000,000 apart", ticks(strayed), "×", Target::AtMost(4.0)),
    ]
}

/// A large horde's shots keep growing in number, and their tables with them. Rolling back and playing
/// the same ticks again shows what is allocated when nothing grows.
fn warm_allocations(enemies: usize) -> usize {
    let mut script = Script::new(enemies);
    let mut ours = Ours::new(&script);
    (0..WARM_UP_TICKS).for_each(|_| ours.tick(&mut script));
    let start = ours.sim.clone();
    let mut play = || {
        let mut script = script.clone();
        ours.sim.clone_from(&start);
        Timings::of(TIMED_TICKS, || ours.tick(&mut script)).allocations
    };
    play();
    play()
}

fn state(sim: &Sim, tick: f64) -> Result<Vec<Row>> {
    let ticks = |timings: Timings| timings.median() / tick;
    let (mut copy, snapshot) = (sim.clone(), sim.snapshot());
    Sim::restore(sim.content(), &snapshot)?;
    Ok(vec![
        row(
            "  clone_from",
            ticks(Timings::of(200, || copy.clone_from(sim))),
            "ticks",
            Target::AtMost(1.0),
        ),
        row("  checksum", ticks(Timings::of(200, || sim.checksum())), "ticks", Target::AtMost(1.0)),
        row(
            "  walking every view",
            ticks(Timings::of(200, || walk(sim))),
            "ticks",
            Target::AtMost(1.0),
        ),
        row("  snapshot", ticks(Timings::of(200, || sim.snapshot())), "ticks", Target::None),
        row(
            "  restore",
            ticks(Timings::of(200, || Sim::restore(sim.content(), &snapshot))),
            "ticks",
            Target::None,
        ),
    ])
}

/// Reads what a renderer would.
fn walk(sim: &Sim) {
    sim.pilots().for_each(|pilot| _ = black_box((pilot.position(), pilot.previous(), pilot.hp())));
    sim.enemies().for_each(|enemy| {
        _ = black_box((
            enemy.kind(),
            enemy.position(),
            enemy.previous(),
            enemy.radius(),
            enemy.hp(),
        ))
    });
    sim.shots().for_each(|shot| {
        _ = black_box((shot.side(), shot.position(), shot.previous(), shot.radius()))
    });
    sim.pickups()
        .for_each(|pickup| _ = black_box((pickup.kind(), pickup.position(), pickup.previous())));
    sim.zones().for_each(|zone| _ = black_box((zone.position(), zone.radius())));
    sim.telegraphs().for_each(|telegraph| _ = black_box(telegraph));
}

/// How time grows with ten times as much of each thing.
fn growth() -> Result<Vec<Row>> {
    type Timer = fn(u32) -> Result<f64>;
    let things: [(&str, u32, Timer); 4] = [
        ("A tick of 100,000 hostile shots", 100_000, hostile_shots),
        ("A tick of 10,000 gems", 10_000, gems),
        ("A tick of 1,000 poisoned shooters", 1_000, shooters),
        ("Loading content with 400 enemies", 400, loading),
    ];
    let mut rows = Vec::new();
    for (what, count, time) in things {
        let small = time(count)?;
        rows.push(row(what, small * 1e3, "µs", Target::None));
        rows.push(row("  ten times as many", time(10 * count)? / small, "×", Target::AtMost(12.0)));
    }
    Ok(rows)
}

/// The median tick of a sandbox with four invulnerable pilots, after some edits at points spread over a disc.
fn tick_with(
    count: u32,
    spacing: f32,
    mut edit: impl FnMut(&mut Sim, Vec2) -> Result<()>,
) -> Result<f64> {
    let patch = json!({ "levelling": { "max_gems": 1_000_000 } });
    let content = Content::bundled().patched([Document::new("patch", patch.to_string())])?;
    let mut sim = Sim::new(&content, RunConfig::sandbox(1).pilots(4))?;
    for pilot in sim.pilots().map(|pilot| pilot.id()).collect::<Vec<_>>() {
        sim.edit(Edit::SetInvulnerable { pilot, invulnerable: true })?;
    }
    (0..count).try_for_each(|index| {
        edit(&mut sim, heading(index) * (400.0 + spacing * (index as f32).sqrt()))
    })?;
    Ok(Timings::of(100, || sim.tick(&[])).median())
}

fn hostile_shots(count: u32) -> Result<f64> {
    tick_with(count, 3.0, |sim, at| {
        Ok(_ = sim.edit(Shoot::new(at, at.perp()).hostile().life(10.0))?)
    })
}

fn gems(count: u32) -> Result<f64> {
    tick_with(count, 10.0, |sim, at| {
        Ok(_ =
            sim.edit(Edit::Drop { kind: sim.content().id("gem")?, position: at.into(), xp: 1 })?)
    })
}

fn shooters(count: u32) -> Result<f64> {
    tick_with(count, 14.0, |sim, at| {
        let (shooter, poison) = (sim.content().id("shooter")?, sim.content().id("poison")?);
        let made = sim.edit(Spawn::new(shooter, at).hp_factor(1000.0))?.enemy().map(Into::into);
        made.into_iter().try_for_each(|target| {
            Ok(_ = sim.edit(Edit::GiveStatus { target, kind: poison, stacks: 50, weapon: None })?)
        })
    })
}

fn loading(count: u32) -> Result<f64> {
    let enemy = json!({ "hp": 20, "speed": 70, "actions": { "shoot": { "attack": { "stats": { "damage": 5 } } } } });
    let enemies: serde_json::Map<_, _> =
        (0..count).map(|index| (format!("enemy_{index}"), enemy.clone())).collect();
    let text = json!({ "enemies": enemies, "weapons": { "gun": {} } }).to_string();
    Content::from_json(text.as_str())?;
    Ok(Timings::of(15, || Content::from_json(text.as_str())).median())
}

/// The bot plays the bundled game to its end. It cannot die, so that every seed is a whole run.
fn whole_run(seed: u64) -> Result<Vec<Row>> {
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
