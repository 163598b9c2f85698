//! The horde at its worst, and copying and reading its state.

use std::hint::black_box;

use anyhow::Result;
use bullet_heaven::Sim;
use glam::Vec2;

use super::row::{Row, Target, row};
use crate::horde::ours::Ours;
use crate::horde::workload::{Horde, Measured, Script, TIMED_TICKS, WARM_UP_TICKS, measure};
use crate::measure::{Timings, median_of};

const ENEMIES: usize = 10_000;

pub(super) fn rows() -> Result<Vec<Row>> {
    let (ours, horde) = measure(ENEMIES, Ours::new);
    Ok(crowds(&horde)?.into_iter().chain(state(&ours.sim, horde.ms_per_tick)?).collect())
}

fn crowds(horde: &Measured) -> Result<Vec<Row>> {
    let ticks = |other: Measured| other.ms_per_tick / horde.ms_per_tick;
    let mut large_bytes = 0;
    let growth = median_of(3, || {
        let (small, large) = (measure(ENEMIES, Ours::new).1, measure(10 * ENEMIES, Ours::new).1);
        large_bytes = large.bytes_per_enemy;
        Ok(large.ms_per_tick / small.ms_per_tick)
    })?;
    let stacked = measure(ENEMIES, |script| {
        Ours::from_positions(script.starting_positions().map(|_| Vec2::ZERO))
    })
    .1;
    let strays = [Vec2::new(-500_000.0, 0.0), Vec2::new(500_000.0, 0.0)];
    let strayed = measure(ENEMIES, |script| {
        Ours::from_positions(script.starting_positions().skip(2).chain(strays))
    })
    .1;
    Ok(vec![
        row(
            "The horde of 10,000, in its steady state",
            horde.ms_per_tick * 1e3,
            "µs a tick",
            Target::None,
        ),
        row("  allocations in 600 ticks", horde.allocations as f64, "", Target::AtMost(0.0)),
        row("  slowest tick in 100", horde.spread, "× the median", Target::AtMost(2.0)),
        row("  memory", horde.bytes_per_enemy as f64, "bytes an enemy", Target::AtMost(200.0)),
        row(
            "  ten times the enemies: memory",
            10.0 * large_bytes as f64 / horde.bytes_per_enemy as f64,
            "×",
            Target::AtMost(12.0),
        ),
        row("  ten times the enemies: time", growth, "×", Target::AtMost(12.0)),
        row(
            "  ten times the enemies: allocations once warm",
            warm_allocations(10 * ENEMIES) as f64,
            "",
            Target::AtMost(0.0),
        ),
        row("  all on one point", ticks(stacked), "×", Target::AtMost(4.0)),
        row("  two of them 1,000,000 apart", ticks(strayed), "×", Target::AtMost(4.0)),
    ])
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
