//! Stats: those that the rules read, those that content declares, and rolls made from them.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};

use super::bonus::Bonus;
use crate::base::math::Bound;
use crate::content::check::{Checker, always_valid, check_fields};
use crate::content::ids::StatId;
use crate::content::numbers::{Factor, Number, check_range};
use crate::content::refs::{Keyed, Ref};

/// Who a stat belongs to, and how an attack's own value for it is counted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Scope {
    /// One value for the whole run.
    Team,
    /// Each pilot's own. An attack's value adds to the base.
    Pilot,
    /// On a pilot, a multiplier for attacks. An attack that states no value has this one.
    Scaling(f32),
}

macro_rules! stats {
    ($($name:ident: $scope:expr, $base:literal, $range:expr;)+) => {
        /// The stats that the rules read. Content may change their bases and narrow their ranges.
        #[derive(Clone, Copy, Debug, PartialEq, EnumIter, EnumString, IntoStaticStr)]
        #[strum(serialize_all = "snake_case")]
        pub(crate) enum Stat { $($name),+ }

        impl Stat {
            fn rule(self) -> StatRule {
                use Scope::*;
                match self {
                    $(Self::$name => StatRule { scope: $scope, base: $base, range: $range, built_in: Some(self) }),+
                }
            }
        }
    };
}

stats! {
    MaxHp: Pilot, 100.0, 0.001..=1e9;
    Armour: Pilot, 0.0, 0.0..=1e9;
    Grace: Pilot, 0.5, 0.0..=3_600.0;
    HullRadius: Pilot, 14.0, 0.5..=5_000.0;
    MoveSpeed: Pilot, 220.0, 0.0..=60_000.0;
    Regen: Pilot, 0.0, 0.0..=1e9;
    RestHealing: Pilot, 0.0, 0.0..=1e9;
    RestDelay: Pilot, 1.0, 0.0..=3_600.0;
    PickupRadius: Pilot, 90.0, 0.0..=100_000.0;
    WarpDistance: Pilot, 220.0, 0.0..=10_000.0;
    WarpTime: Pilot, 0.15, 0.01..=60.0;
    WarpCooldown: Pilot, 3.0, 0.0..=3_600.0;
    XpGain: Pilot, 1.0, 0.0..=1_000.0;
    Rerolls: Pilot, 0.0, 0.0..=1e6;
    Banishes: Pilot, 0.0, 0.0..=1e6;
    Revives: Pilot, 0.0, 0.0..=1e6;
    DroneMeter: Pilot, 30.0, 0.01..=3_600.0;
    DroneRecharge: Pilot, 1.0, 0.0..=1_000.0;
    DronePower: Pilot, 1.0, 0.0..=1e6;
    DroneLifespan: Pilot, 1.0, 0.0..=1_000.0;

    Damage: Scaling(10.0), 1.0, 0.0..=1e9;
    Cooldown: Scaling(1.0), 1.0, 0.0..=3_600.0;
    Count: Scaling(1.0), 1.0, 1.0..=1_000.0;
    Volleys: Scaling(1.0), 1.0, 1.0..=1_000.0;
    ShotSpeed: Scaling(600.0), 1.0, 0.0..=1e6;
    Size: Scaling(4.0), 1.0, 0.0..=10_000.0;
    Duration: Scaling(2.0), 1.0, 0.0..=3_600.0;
    Range: Scaling(600.0), 1.0, 0.0..=100_000.0;
    Knockback: Scaling(0.0), 1.0, 0.0..=10_000.0;
    Pierce: Pilot, 0.0, 0.0..=10_000.0;
    Homing: Pilot, 0.0, 0.0..=10_800.0;
    Erase: Pilot, 0.0, 0.0..=1.0;
    AuraStacks: Scaling(1.0), 1.0, 1.0..=10_000.0;
    AuraTime: Scaling(1.0), 1.0, 0.0..=1_000.0;
    ReactionDamage: Scaling(1.0), 1.0, 0.0..=1e6;

    GoldGain: Team, 1.0, 0.0..=1_000.0;
    SpawnPressure: Team, 1.0, 0.0..=1_000.0;
    EnemyHp: Team, 1.0, 0.001..=1_000.0;
    BossHp: Team, 1.0, 0.001..=1_000.0;
    BossDamage: Team, 1.0, 0.0..=1_000.0;
    EnemyContactDamage: Team, 1.0, 0.0..=1_000.0;
    EnemyShotDamage: Team, 1.0, 0.0..=1_000.0;
    EnemyChargeDamage: Team, 1.0, 0.0..=1_000.0;
    TelegraphTime: Team, 1.0, 0.0..=100.0;
}

impl Stat {
    /// Whether attacks have it.
    pub(crate) fn is_of_attacks(self) -> bool {
        matches!(self, Self::Pierce | Self::Homing | Self::Erase)
            || matches!(self.rule().scope, Scope::Scaling(_))
    }

    /// The values that the rules can take, whatever content declares.
    pub(crate) fn range(self) -> RangeInclusive<f32> {
        self.rule().range
    }
}

/// A stat as authored. What it leaves out is the built-in stat's, if there is one.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StatDef {
    /// The value before bonuses. For a new stat it is 0 if left out.
    base: Option<Number>,
    /// The least value, whatever the bonuses. A built-in range can only be narrowed.
    min: Option<Number>,
    /// The greatest value, whatever the bonuses. A built-in range can only be narrowed.
    max: Option<Number>,
}

check_fields!(StatDef { base, min, max } then check_order);

impl StatDef {
    fn widest(id: &str) -> StatRule {
        id.parse().map_or(
            StatRule { scope: Scope::Pilot, base: 0.0, range: -1e9..=1e9, built_in: None },
            Stat::rule,
        )
    }

    pub(crate) fn rule(&self, id: &str) -> StatRule {
        let StatRule { scope, base, range, built_in } = Self::widest(id);
        let or =
            |authored: Option<Number>, default: f32| authored.map_or(default, |number| number.0);
        let (min, max) = (or(self.min, *range.start()), or(self.max, *range.end()));
        StatRule { scope, base: or(self.base, base), range: min..=max, built_in }
    }

    fn check_order(&self, cx: &mut Checker<'_>) {
        let id = cx.faults.path.last().cloned().unwrap_or_default();
        let (rule, widest) = (self.rule(&id), Self::widest(&id).range);
        let (min, max) = (*rule.range.start(), *rule.range.end());
        check_range(cx, &["min"], "a number", min, &widest);
        check_range(
            cx,
            &["max"],
            "a number",
            max,
            &(min.at_least(*widest.start())..=*widest.end()),
        );
        if self.base.is_some() && min <= max {
            check_range(cx, &["base"], "a number", rule.base, &rule.range);
        }
    }
}

/// A stat with nothing left to default.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct StatRule {
    pub scope: Scope,
    pub base: f32,
    pub range: RangeInclusive<f32>,
    #[serde(skip)]
    pub built_in: Option<Stat>,
}

impl StatRule {
    /// The value on a pilot.
    pub(crate) fn value(&self, bonus: Bonus) -> f32 {
        self.clamped(bonus.on(self.base))
    }

    /// The value on an attack, which may state its own.
    pub(crate) fn attack_value(&self, own: Option<f32>, bonus: Bonus) -> f32 {
        self.clamped(bonus.on(match self.scope {
            Scope::Scaling(default) => self.base * own.unwrap_or(default),
            Scope::Pilot | Scope::Team => self.base + own.unwrap_or(0.0),
        }))
    }

    /// The value on an attack that owes nothing to a pilot's bases and bonuses.
    pub(crate) fn bare_value(&self, own: Option<f32>) -> f32 {
        own.unwrap_or(match self.scope {
            Scope::Scaling(default) => default,
            Scope::Pilot | Scope::Team => 0.0,
        })
    }

    fn clamped(&self, value: f64) -> f32 {
        (value as f32).at_least(*self.range.start()).at_most(*self.range.end())
    }
}

/// Reports the built-in stats that would do nothing at `keys`, where only an attack reads them.
pub(in crate::content) fn check_attack_stats<V>(
    stats: &Keyed<StatId, V>,
    keys: &[&str],
    cx: &mut Checker<'_>,
) {
    for (stat, _) in &stats.0 {
        let is_read = stat.name.parse().ok().is_none_or(Stat::is_of_attacks);
        let message = "attacks do not have this stat; put it in the `bonuses` of a ship, or of a mod that names no weapons";
        cx.require(is_read, &[keys, &[stat.name.as_str()]].concat(), message);
    }
}

/// The whole part of a stat that counts things. Just short of a number, by rounding, is that number.
pub(crate) fn whole(value: f32) -> u32 {
    (value + 0.001) as u32
}

/// A chance, taken from a stat, to multiply damage.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RollDef {
    /// The hits that it is made on.
    pub on: RollSide,
    /// The stat that holds the probability. It must be given.
    pub chance: Option<Ref<StatId>>,
    /// The factor on damage when it succeeds. With 0, the hit has no knockback or effects either.
    pub multiplier: Factor,
}

check_fields!(RollDef { on, chance, multiplier } then check_chance);

impl RollDef {
    /// An event holds the rolls that succeeded as the bits of one word.
    pub(crate) const MOST: usize = 32;

    fn check_chance(&self, cx: &mut Checker<'_>) {
        cx.require(
            self.chance.is_some(),
            &[],
            "a roll needs a `chance`: the id of the stat that holds it",
        );
    }
}

/// The hits that a roll is made on.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum RollSide {
    /// A pilot's hits, with the attack's value of the stat.
    #[default]
    Dealt,
    /// Hits that a pilot takes, with the pilot's value of the stat.
    Taken,
}

always_valid!(RollSide);
