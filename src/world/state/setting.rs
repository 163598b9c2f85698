//! The small parts of a world: its clocks, its random streams and what its mode has set.

use serde::{Deserialize, Serialize};

use crate::base::audit::{Audit, ensure, up_to};
use crate::base::column::Column;
use crate::base::random::Stream;
use crate::base::time::END_OF_TIME;
use crate::content::Defs;
use crate::content::defs::bonus::Bonus;
use crate::content::ids::{DroneKind, StatId, WeaponKind};
use crate::content::limits::{MAX_BAY, MAX_HOST_STATE_BYTES};
use crate::run::Outcome;
use crate::world::terms::{Feature, Rules};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// Calls of `tick`.
    pub ticks: u64,
    /// Ticks in which the world moved.
    pub time: u32,
    /// Whether it moved in the last one.
    pub moved: bool,
    pub outcome: Option<Outcome>,
}

impl Clock {
    pub(super) fn audit(&self) -> Audit {
        ensure(self.time <= END_OF_TIME, "the time")
    }
}

/// Kept apart, so that a critical hit does not change the waves. Each pilot has one more, for offers.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Streams {
    pub seed: u64,
    pub spawns: Stream,
    pub combat: Stream,
    pub loot: Stream,
    pub host: Stream,
}

impl Streams {
    pub(super) fn new(seed: u64) -> Self {
        let [spawns, combat, loot, host] =
            ["spawns", "combat", "loot", "host"].map(|purpose| Stream::new(seed, purpose));
        Self { seed, spawns, combat, loot, host }
    }
}

/// Factors on an enemy's HP and damage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Might {
    pub hp: f32,
    pub damage: f32,
}

impl Might {
    pub(crate) const MOST: f32 = 1e9;

    pub(crate) fn is_sound(self) -> bool {
        up_to(self.hp, Self::MOST) && up_to(self.damage, Self::MOST)
    }
}

impl Default for Might {
    fn default() -> Self {
        Self { hp: 1.0, damage: 1.0 }
    }
}

/// What the mode and the host have laid down.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Setting {
    pub rules: Rules,
    pub locked: Vec<Feature>,
    /// The might of enemies that content spawns now.
    pub might: Might,
    /// A factor on all contact damage, if there is one.
    pub contact: Option<f32>,
    /// From the loadout and the difficulty.
    pub bonuses: Vec<(StatId, Bonus)>,
    pub unlocked: Vec<WeaponKind>,
    /// What each pilot launches, besides its ship's own.
    pub bay: Vec<DroneKind>,
    pub host_state: Column<u8>,
}

impl Setting {
    pub(crate) fn is_locked(&self, feature: Feature) -> bool {
        self.locked.contains(&feature)
    }

    pub(super) fn audit(&self, defs: &Defs) -> Audit {
        ensure(self.rules.check().is_ok() && self.might.is_sound(), "the rules")?;
        ensure(self.contact.is_none_or(|factor| up_to(factor, Might::MOST)), "the rules")?;
        ensure(self.host_state.len() <= MAX_HOST_STATE_BYTES, "the host's state")?;
        audit_bay(&self.bay, defs)?;
        audit_bonuses(&self.bonuses, defs)
    }
}

pub(super) fn audit_bonuses(bonuses: &[(StatId, Bonus)], defs: &Defs) -> Audit {
    ensure(bonuses.iter().all(|&(stat, bonus)| defs.stats.has(stat) && bonus.is_sound()), "a bonus")
}

pub(super) fn audit_bay(bay: &[DroneKind], defs: &Defs) -> Audit {
    ensure(bay.len() <= MAX_BAY && bay.iter().all(|&kind| defs.drones.has(kind)), "a bay")
}
