//! Lasting conditions of enemies and pilots.

use serde::{Deserialize, Serialize};

use crate::content::check::{always_valid, check_fields};
use crate::content::limits::MAX_STACKS;
use crate::content::numbers::{Amount, Count, Factor, Period};

/// A lasting condition. Its damage and factors are for each stack.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StatusDef {
    /// How long it lasts, in seconds.
    pub duration: Period,
    /// What a new dose does to the time of those before it.
    pub stacking: Stacking,
    /// The most stacks that one bearer can have. Further ones are dropped.
    pub max_stacks: Count<1, MAX_STACKS>,
    /// What each stack deals to its bearer.
    pub damage_per_second: Amount,
    /// How often the damage so far is dealt.
    pub interval: Period,
    /// The factor on its bearer's movement, once for each stack.
    pub speed: Factor,
    /// The factor on the damage that its bearer takes, once for each stack.
    pub damage_taken: Factor,
    /// The factor on the damage that its bearer deals, once for each stack.
    pub damage_dealt: Factor,
}

check_fields!(StatusDef {
    duration,
    stacking,
    max_stacks,
    damage_per_second,
    interval,
    speed,
    damage_taken,
    damage_dealt
});

impl StatusDef {
    pub(crate) fn hurts(&self) -> bool {
        self.damage_per_second.0 > 0.0
    }
}

impl Default for StatusDef {
    fn default() -> Self {
        Self {
            duration: Period(3.0),
            stacking: Stacking::Refresh,
            max_stacks: Count(1),
            damage_per_second: Amount(0.0),
            interval: Period(0.5),
            speed: Factor(1.0),
            damage_taken: Factor(1.0),
            damage_dealt: Factor(1.0),
        }
    }
}

/// How the doses of a status keep time.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stacking {
    /// A new stack restarts the time of all.
    Refresh,
    /// Each dose runs its own course.
    Independent,
}

always_valid!(Stacking);

/// What a status can multiply.
#[derive(Clone, Copy)]
pub(crate) enum Aspect {
    Speed,
    DamageTaken,
    DamageDealt,
}

impl Aspect {
    pub(crate) const ALL: [Self; 3] = [Self::Speed, Self::DamageTaken, Self::DamageDealt];

    pub(crate) fn factor_of(self, status: &StatusDef) -> f32 {
        match self {
            Self::Speed => status.speed.0,
            Self::DamageTaken => status.damage_taken.0,
            Self::DamageDealt => status.damage_dealt.0,
        }
    }
}
