//! What an enemy does besides moving.

use serde::{Deserialize, Serialize};

use super::attack::{Attack, Effects, Hook};
use crate::content::check::{Checker, check_fields};
use crate::content::ids::{EnemyKind, StatusKind};
use crate::content::limits::MAX_STACKS;
use crate::content::numbers::{
    Amount, Count, Distance, Factor, Fraction, Period, Radius, Seconds, Speed,
};
use crate::content::refs::Keyed;

/// A wait, a telegraphed wind-up, the deeds, and a rest.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Action {
    /// How long it moves before this action.
    pub cooldown: Seconds,
    /// It waits until a pilot is this near and, for an attack or a lunge, in sight.
    pub range: Distance,
    /// How long it stands and telegraphs.
    pub windup: Period,
    /// It jumps to beside the pilot, before any other deed.
    pub teleport: Option<Teleport>,
    /// What it fires, at where the pilot was when the wind-up began.
    pub attack: Option<Attack>,
    /// A dash along the same aim.
    pub lunge: Option<Lunge>,
    /// How many of each kind it summons.
    pub spawn: Keyed<EnemyKind, Count<1, 1000>>,
    /// What it does for the enemies round it.
    pub aid: Option<Aid>,
    /// What it gains, each time.
    pub grow: Option<Growth>,
    /// Whether this is its last deed. It leaves no reward.
    pub dies: bool,
    /// How long it stands afterwards.
    pub rest: Seconds,
}

check_fields!(Action {
    cooldown, range, windup, teleport, attack, lunge, spawn, aid, grow, dies, rest,
} then check_deeds);

impl Default for Action {
    fn default() -> Self {
        Self {
            cooldown: Seconds(3.0),
            range: Distance(600.0),
            windup: Period(0.5),
            teleport: None,
            attack: None,
            lunge: None,
            spawn: Keyed::default(),
            aid: None,
            grow: None,
            dies: false,
            rest: Seconds(0.0),
        }
    }
}

impl Action {
    pub(crate) fn is_aimed(&self) -> bool {
        self.attack.is_some() || self.lunge.is_some()
    }

    fn check_deeds(&self, cx: &mut Checker<'_>) {
        let deeds = [
            self.teleport.is_some(),
            !self.spawn.is_empty(),
            self.aid.is_some(),
            self.grow.is_some(),
            self.dies,
        ];
        cx.require(
            self.is_aimed() || deeds.contains(&true),
            &[],
            "an action needs an `attack`, a `lunge`, a `spawn`, a `teleport`, `aid`, `grow` or `dies`",
        );
        cx.require(
            !(self.dies && self.lunge.is_some()),
            &["lunge"],
            "it `dies` before it could lunge",
        );
        Attack::check_no_cooldown(self.attack.as_ref(), "attack", cx);
        if let Some(attack) = &self.attack {
            let keys = [&["attack"], attack.keys_to_striking(), &["on_hit"]].concat();
            Effects::check_hook(attack.striking().on_hit.as_ref(), &keys, Hook::HostileHit, cx);
        }
    }
}

/// A dash in a straight line.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Lunge {
    /// How fast.
    pub speed: Speed,
    /// For how long.
    pub duration: Period,
    /// In place of the enemy's contact damage.
    pub damage: Amount,
}

check_fields!(Lunge { speed, duration, damage });

/// A jump to a place that the telegraph shows.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Teleport {
    /// How far from the pilot it lands, on any side.
    pub distance: Distance,
}

check_fields!(Teleport { distance });

/// Help for other enemies, bosses aside.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Aid {
    /// How far it reaches.
    pub radius: Radius,
    /// The share of its maximum HP that each regains.
    pub heal: Option<Fraction>,
    /// The stacks of each status that each gets.
    #[serde(default)]
    pub status: Keyed<StatusKind, Count<1, MAX_STACKS>>,
}

check_fields!(Aid { radius, heal, status });

/// What an enemy gains, in shares of what it began with, so that growth never compounds.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Growth {
    /// The share of its first maximum HP that it gains, in both present and maximum HP.
    pub hp: Factor,
    /// The share of its first damage that it gains, in every sort of damage.
    pub damage: Factor,
    /// The share of its first radius that it gains.
    pub size: Factor,
    /// The radius at which its size, and only that, stops growing.
    pub max_radius: Radius,
}

check_fields!(Growth { hp, damage, size, max_radius });

impl Default for Growth {
    fn default() -> Self {
        Self { hp: Factor(0.0), damage: Factor(0.0), size: Factor(0.0), max_radius: Radius(64.0) }
    }
}
