//! What shapes a pilot: ships, difficulties, levelling and co-op.

use serde::{Deserialize, Serialize};

use super::bonus::Bonuses;
use super::item::{MOD_POOL, Slots, WEAPON_POOL};
use crate::base::math::Bound;
use crate::content::check::{Checker, check_fields};
use crate::content::ids::{DifficultyId, DroneKind, PoolId, ShipId, StageId, WeaponKind};
use crate::content::limits::MAX_BAY;
use crate::content::numbers::{Amount, Count, Distance, Factor, Fraction, Period};
use crate::content::refs::{Keyed, Ref};

/// What a pilot starts as.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ShipDef {
    /// How its pilot's stats differ from the bases.
    pub bonuses: Bonuses,
    /// What it starts with, locked or not.
    pub weapons: Vec<Ref<WeaponKind>>,
    /// Drones of its own, which it launches along with those that are chosen.
    pub drones: Vec<Ref<DroneKind>>,
    /// In place of the pools' own.
    pub slots: Keyed<PoolId, Slots>,
}

check_fields!(ShipDef { bonuses, weapons, drones, slots } then check_bay);

impl ShipDef {
    fn check_bay(&self, cx: &mut Checker<'_>) {
        check_bay(&self.drones, cx);
    }
}

fn check_bay(drones: &[Ref<DroneKind>], cx: &mut Checker<'_>) {
    cx.require(drones.len() <= MAX_BAY, &["drones"], format_args!("a bay holds at most {MAX_BAY}"));
}

/// A setting that makes a run harder or easier.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DifficultyDef {
    /// For every pilot. One to a team stat counts once.
    pub bonuses: Bonuses,
}

check_fields!(DifficultyDef { bonuses });

/// What a run uses where its config is silent. Failing these, the first ship and stage, and no
/// difficulty.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Defaults {
    /// What a pilot flies. If it is left out, the first by `order`, and then by id.
    pub ship: Option<Ref<ShipId>>,
    /// Where a run is played. If it is left out, the first by `order`, and then by id.
    pub stage: Option<Ref<StageId>>,
    /// How hard a run is. If it is left out, no difficulty applies.
    pub difficulty: Option<Ref<DifficultyId>>,
    /// The drones that are chosen in the bay.
    pub drones: Vec<Ref<DroneKind>>,
}

check_fields!(Defaults { ship, stage, difficulty, drones } then check_bay);

impl Defaults {
    fn check_bay(&self, cx: &mut Checker<'_>) {
        check_bay(&self.drones, cx);
    }
}

/// How XP becomes levels, and what a level offers.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Levelling {
    /// The XP from level 1 to 2. The step from level `n` to the next is
    /// `(first_step + step_increase × (n − 1)) × step_growth^(n − 1)`.
    pub first_step: Count<1, 1_000_000>,
    /// The XP that each level adds to the step.
    pub step_increase: Count<0, 1_000_000>,
    /// The factor by which each level multiplies the step.
    pub step_growth: Factor,
    /// The level at which pilots stop.
    pub max_level: Count<1, 10_000>,
    /// Bonuses that are given once for each level above 1.
    pub per_level: Bonuses,
    /// Whether a kill's XP falls as a gem, or is credited at once.
    pub gems: bool,
    /// How many gems lie on the field before they merge.
    pub max_gems: Count<1, 1_000_000>,
    /// How many cards an offer shows.
    pub cards: Count<1, 16>,
    /// What levels and chests draw from.
    pub pools: Vec<Ref<PoolId>>,
    /// What the gold card gives, which is offered when too little else is left.
    pub spare_gold: Count<0, 1_000_000>,
    /// The hit points of the healing card, which is offered when too little else is left.
    pub spare_healing: Amount,
}

check_fields!(Levelling {
    first_step,
    step_increase,
    step_growth,
    max_level,
    per_level,
    gems,
    max_gems,
    cards,
    pools,
    spare_gold,
    spare_healing,
});

impl Default for Levelling {
    fn default() -> Self {
        Self {
            first_step: Count(10),
            step_increase: Count(10),
            step_growth: Factor(1.0),
            max_level: Count(999),
            per_level: Bonuses::default(),
            gems: true,
            max_gems: Count(400),
            cards: Count(3),
            pools: vec![Ref::to(WEAPON_POOL), Ref::to(MOD_POOL)],
            spare_gold: Count(25),
            spare_healing: Amount(30.0),
        }
    }
}

impl Levelling {
    /// The total XP at which each level begins, from level 1. Each step is at least one.
    pub(crate) fn thresholds(&self) -> Vec<u64> {
        let (mut total, mut growth) = (0, 1.0);
        let threshold = |passed: u32| {
            let linear =
                f64::from(self.first_step.0) + f64::from(self.step_increase.0) * f64::from(passed);
            let begins = total;
            total += ((linear * growth + 0.5) as u64).clamp(1, 1_000_000_000);
            growth = (growth * f64::from(self.step_growth.0)).at_most(1e9);
            begins
        };
        (0..self.max_level.0).map(threshold).collect()
    }
}

/// Reviving, and how a stage grows with its pilots.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CoOp {
    /// How near a helper must stand to a fallen pilot.
    pub revive_radius: Distance,
    /// How long the helper must stay there.
    pub revive_time: Period,
    /// The share of maximum HP that a pilot gets up with.
    pub revive_hp: Fraction,
    /// The share of a stage's biomass and of a set piece's HP that each further pilot adds.
    pub pressure: Factor,
}

check_fields!(CoOp { revive_radius, revive_time, revive_hp, pressure });

impl Default for CoOp {
    fn default() -> Self {
        Self {
            revive_radius: Distance(90.0),
            revive_time: Period(3.0),
            revive_hp: Fraction(0.5),
            pressure: Factor(0.5),
        }
    }
}
