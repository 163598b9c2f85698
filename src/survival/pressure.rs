//! Keeping the field topped up to the timeline's biomass.

use serde::{Deserialize, Serialize};

use super::placing;
use crate::base::math::Bound;
use crate::base::time::TICK_RATE;
use crate::content::Defs;
use crate::content::defs::stage::{StageDef, Wave};
use crate::content::defs::stat::Stat;
use crate::content::ids::EnemyKind;
use crate::world::state::World;
use crate::world::state::setting::Might;
use crate::world::systems::spawning::{self, Arrival};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Pressure {
    /// The biomass that may be spawned now. It limits how fast the dead are replaced.
    allowance: f32,
}

impl Pressure {
    pub(super) fn keep_up(
        &mut self,
        world: &mut World,
        defs: &Defs,
        stage: &StageDef,
        overtime: f32,
    ) {
        world.setting.might = Might { hp: overtime, damage: overtime };
        let Some(moment) = Moment::of(stage, world.now()) else { return };
        world.setting.might = Might {
            hp: moment.blend(|wave| wave.hp.0) * overtime,
            damage: moment.blend(|wave| wave.damage.0) * overtime,
        };
        let wanted = moment.blend(|wave| wave.biomass.0 as f32)
            * world.team_stat(defs, Stat::SpawnPressure)
            * co_op_factor(world, defs);
        let rate = wanted * moment.blend(|wave| wave.refill.0);
        self.allowance = (self.allowance + rate / TICK_RATE).at_most(rate);

        let mut missing = wanted - biomass(world, defs);
        while missing > 0.0
            && self.allowance > 0.0
            && world.enemies.len() < stage.max_enemies.0 as usize
        {
            let weights = moment.wave.enemies.iter().map(|(kind, weight)| (kind, weight.0));
            let Some(kind) = world.random.spawns.weighted(weights) else { return };
            let position = placing::out_of_sight(world, party_radius(defs, kind));
            if spawning::spawn_party(
                world,
                defs,
                &Arrival::new(kind, position, world.setting.might),
            )
            .is_none()
            {
                return;
            }
            let def = &defs.enemies[kind];
            let escorts = def
                .escort
                .iter()
                .map(|(escort, count)| (defs.enemies[escort].biomass.0 * count.0) as f32);
            let spent = def.biomass.0 as f32 + escorts.sum::<f32>();
            (missing, self.allowance) = (missing - spent, self.allowance - spent);
        }
    }

    pub(super) fn is_sound(self) -> bool {
        self.allowance.abs() < 1e20
    }
}

/// How much more there is to fight for there being more pilots.
pub(super) fn co_op_factor(world: &World, defs: &Defs) -> f32 {
    1.0 + defs.co_op.pressure.0 * (world.pilots.iter().count() - 1) as f32
}

/// The room that an enemy and its escort can take up, however they vary.
pub(super) fn party_radius(defs: &Defs, kind: EnemyKind) -> f32 {
    let def = &defs.enemies[kind];
    let widest = def
        .escort
        .iter()
        .map(|(escort, _)| defs.enemies[escort].radius.0)
        .fold(0.0, Bound::at_least);
    let escorts: u32 = def.escort.iter().map(|(_, count)| count.0).sum();
    2.0 * def.radius.0 + widest * ((escorts as f32).sqrt() + 2.0)
}

fn biomass(world: &World, defs: &Defs) -> f32 {
    let total: u64 = defs
        .enemies
        .iter()
        .map(|(kind, def)| world.enemies.count(kind) as u64 * u64::from(def.biomass.0))
        .sum();
    total as f32
}

/// A time between two waves.
struct Moment<'a> {
    wave: &'a Wave,
    next: &'a Wave,
    progress: f32,
}

impl<'a> Moment<'a> {
    /// `None` before the first wave.
    fn of(stage: &'a StageDef, now: u32) -> Option<Self> {
        let waves = || stage.waves.values().map(|wave| (wave.at.ticks(), wave));
        let (start, wave) = waves().filter(|&(at, _)| at <= now).max_by_key(|&(at, _)| at)?;
        Some(match waves().filter(|&(at, _)| at > now).min_by_key(|&(at, _)| at) {
            Some((end, next)) => {
                Self { wave, next, progress: (now - start) as f32 / (end - start) as f32 }
            }
            None => Self { wave, next: wave, progress: 0.0 },
        })
    }

    fn blend(&self, number: impl Fn(&Wave) -> f32) -> f32 {
        (number(self.wave) * (1.0 - self.progress)) + number(self.next) * self.progress
    }
}
