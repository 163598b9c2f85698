//! A million hostile shots against four pilots, beside a plain hecs loop that does the same.

use anyhow::{Result, ensure};
use bullet_heaven::{Content, Edit, Event, RunConfig, Shoot, Sim};
use glam::Vec2;

use super::row::{Row, Target, row};
use crate::horde::workload::{TICK, heading};
use crate::measure::Timings;

const TICKS: usize = 120;
const SPEED: f32 = 200.0;
const RADIUS: f32 = 4.0;

/// A shot's position, its heading and its ticks of life. A few run out, and a few meet a pilot.
fn shots(count: u32) -> impl Iterator<Item = (Vec2, Vec2, u32)> {
    (0..count).map(|index| {
        (
            heading(index) * (200.0 + 3.0 * (index as f32).sqrt()),
            heading(index / 7),
            60 + index % 3000,
        )
    })
}

pub(super) fn rows() -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (what, count) in [("10,000 hostile shots", 10_000), ("1,000,000 hostile shots", 1_000_000)]
    {
        let mut sim = ours(count)?;
        let mut peer = Peer::new(count, &sim);
        let mut ended = 0;
        let ours = Timings::of(TICKS, || {
            sim.tick(&[]);
            ended +=
                sim.events().iter().filter(|event| matches!(event, Event::ShotEnd { .. })).count();
        });
        let theirs = Timings::of(TICKS, || peer.tick());
        let their_ended = count as usize - peer.world.len() as usize;
        ensure!(
            ended.abs_diff(their_ended) <= ended / 100,
            "{ended} shots ended here, and {their_ended} there"
        );
        let target = if count == 1_000_000 { Target::AtLeast(2.0) } else { Target::None };
        rows.push(row(what, ours.median() * 1e3, "µs a tick", Target::None));
        rows.push(row(
            "  against a plain hecs loop",
            theirs.median() / ours.median(),
            "× as fast",
            target,
        ));
    }
    Ok(rows)
}

fn ours(count: u32) -> Result<Sim> {
    let mut sim = Sim::new(&Content::bundled(), RunConfig::sandbox(1).pilots(4))?;
    for pilot in sim.pilots().map(|pilot| pilot.id()).collect::<Vec<_>>() {
        sim.edit(Edit::SetInvulnerable { pilot, invulnerable: true })?;
    }
    for (at, way, life) in shots(count) {
        sim.edit(
            Shoot::new(at, at + way * 1e3)
                .hostile()
                .speed(SPEED)
                .radius(RADIUS)
                .life(life as f32 * TICK),
        )?;
    }
    Ok(sim)
}

struct Position(Vec2);
struct Step(Vec2);
struct Life(u32);

struct Peer {
    world: hecs::World,
    /// Each pilot's place, and the distance at which a shot meets it.
    pilots: Vec<(Vec2, f32)>,
    ended: Vec<hecs::Entity>,
}

impl Peer {
    fn new(count: u32, sim: &Sim) -> Self {
        let mut world = hecs::World::new();
        world.spawn_batch(
            shots(count)
                .map(|(at, way, life)| (Position(at), Step(way * SPEED * TICK), Life(life))),
        );
        let pilots =
            sim.pilots().map(|pilot| (pilot.position().into(), pilot.radius() + RADIUS)).collect();
        Self { world, pilots, ended: Vec::new() }
    }

    /// It tests only where each shot lands, which is less work than the library's sweep.
    fn tick(&mut self) {
        for (entity, position, step, life) in
            self.world.query_mut::<(hecs::Entity, &mut Position, &Step, &mut Life)>()
        {
            position.0 += step.0;
            life.0 -= 1;
            if life.0 == 0
                || self
                    .pilots
                    .iter()
                    .any(|&(at, reach)| at.distance_squared(position.0) <= reach * reach)
            {
                self.ended.push(entity);
            }
        }
        self.ended.drain(..).for_each(|entity| _ = self.world.despawn(entity));
    }
}
