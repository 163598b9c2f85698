//! The horde's tick against harder scenes of the same size: a mixed fight, and a way through walls.

use anyhow::Result;
use bullet_heaven::{
    Button, Content, DroneKind, Edit, EnemyKind, Event, Feature, Input, RunConfig, Sim, Spawn,
    Tile, WeaponKind,
};
use glam::Vec2;

use super::row::{Row, Target, row};
use crate::horde::ours::Ours;
use crate::horde::workload::{Horde, Script, TIMED_TICKS, WARM_UP_TICKS, heading, measure};
use crate::measure::{Timings, median_of};

const ENEMIES: usize = 10_000;
/// Each scene is played so often, with the horde straight after it.
const ROUNDS: usize = 5;
/// The bundled enemies' mean radius, which packs them as closely as the horde is.
const SPACING: f32 = 16.0;
/// Their HP, as a factor: about that of the bundled game's late waves.
const TOUGHNESS: f32 = 100.0;

pub(super) fn rows(seed: u64) -> Result<Vec<Row>> {
    let horde = || measure(ENEMIES, Ours::new).1.ms_per_tick;
    let (mut hits, mut spread) = (0, 0.0);
    let fight_ratio = median_of(ROUNDS, || {
        let mut fight = Fight::new(seed)?;
        let fought = timed(|| fight.tick())?;
        hits = fight.hits;
        Ok(fought.mean() / horde())
    })?;
    let walls_ratio = median_of(ROUNDS, || {
        let mut walls = Walls::new(seed)?;
        let walked = timed(|| walls.tick())?;
        spread = walked.slowest_in_100() / walked.median();
        Ok(walked.mean() / horde())
    })?;
    Ok(vec![
        row(
            "10,000 of all kinds, six evolved weapons, drones",
            fight_ratio,
            "× the horde",
            Target::AtMost(3.0),
        ),
        row("  hits", hits as f64 / (WARM_UP_TICKS + TIMED_TICKS) as f64, "a tick", Target::None),
        row(
            "10,000 finding their way through walls",
            walls_ratio,
            "× the horde",
            Target::AtMost(3.0),
        ),
        row("  slowest tick in 100", spread, "× the median", Target::AtMost(2.0)),
    ])
}

fn timed(mut tick: impl FnMut() -> Result<()>) -> Result<Timings> {
    let mut result = (0..WARM_UP_TICKS).try_for_each(|_| tick());
    let timings =
        Timings::of(TIMED_TICKS, || result = tick().and(std::mem::replace(&mut result, Ok(()))));
    result.map(|()| timings)
}

/// Equal numbers of every ordinary kind, and one of each boss. The dead are replaced at the rim.
struct Fight {
    sim: Sim,
    kinds: Vec<EnemyKind>,
    spawned: u32,
    hits: usize,
}

impl Fight {
    /// The seed chooses the six evolutions.
    fn new(seed: u64) -> Result<Self> {
        let content = Content::bundled();
        let mut sim = Sim::new(&content, RunConfig::sandbox(seed))?;
        let pilot = sim.first_pilot().id();
        sim.edit(Edit::SetInvulnerable { pilot, invulnerable: true })?;
        sim.edit(Edit::Lock(Feature::Offers))?;
        sim.edit(Edit::SetBay { pilot, drones: content.ids::<DroneKind>() })?;
        sim.edit(Edit::GiveMod { pilot, kind: content.id("poison")? })?;
        let evolved: Vec<WeaponKind> =
            content.ids().into_iter().flat_map(|kind| content.evolutions(kind)).collect();
        for &kind in evolved.iter().cycle().skip((seed % 14) as usize).step_by(3).take(6) {
            sim.edit(Edit::GiveWeapon { pilot, kind, level: 1 })?;
        }
        for (kind, place) in content.ids::<EnemyKind>().into_iter().zip(1..) {
            sim.edit(Spawn::new(kind, heading(place) * 500.0).hp_factor(TOUGHNESS))?;
        }
        let mut kinds: Vec<EnemyKind> =
            sim.enemies().filter(|enemy| enemy.biomass() > 0).map(|enemy| enemy.kind()).collect();
        kinds.sort();
        let mut fight = Self { sim, kinds, spawned: 0, hits: 0 };
        fight.top_up(|count| SPACING * (count as f32).sqrt())?;
        Ok(fight)
    }

    fn top_up(&mut self, distance: impl Fn(usize) -> f32) -> Result<()> {
        for count in self.sim.enemy_count()..ENEMIES {
            self.spawned += 1;
            let kind = self.kinds[self.spawned as usize % self.kinds.len()];
            self.sim.edit(
                Spawn::new(kind, heading(self.spawned) * distance(count)).hp_factor(TOUGHNESS),
            )?;
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        if self.sim.drones().len() == 0 {
            self.sim
                .edit(Edit::SetDroneMeter { pilot: self.sim.first_pilot().id(), share: 1.0 })?;
        }
        self.sim.tick(&[Input::default().pressing(Button::Drones)]);
        self.hits +=
            self.sim.events().iter().filter(|event| matches!(event, Event::Hit { .. })).count();
        self.top_up(|_| SPACING * (ENEMIES as f32).sqrt())
    }
}

/// The horde among walls that fill a tenth of its ground. The pilot walks up and down, so that the
/// way keeps changing.
struct Walls {
    horde: Ours,
    script: Script,
}

impl Walls {
    fn new(seed: u64) -> Result<Self> {
        let script = Script::new(ENEMIES);
        let mut horde = Ours::new(&script);
        for place in 1..=80 {
            let corner =
                heading(place + (seed % 1000) as u32) * (160.0 + 130.0 * (place as f32).sqrt());
            let size = if place % 2 == 0 { Vec2::new(192.0, 32.0) } else { Vec2::new(32.0, 192.0) };
            let corner = (corner / 32.0).round() * 32.0;
            horde.sim.edit(Edit::SetTerrain {
                corner: corner.into(),
                size: size.into(),
                tile: Tile::WALL,
            })?;
        }
        Ok(Self { horde, script })
    }

    fn tick(&mut self) -> Result<()> {
        let way = if (self.horde.sim.ticks() + 30) % 120 < 60 { 1.0 } else { -1.0 };
        self.horde.input = Input::moving([way, 0.0]);
        self.horde.tick(&mut self.script);
        Ok(())
    }
}
