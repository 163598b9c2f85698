//! Classes of drone.

use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::delivery::Targeting;
use super::stat::Stat;
use crate::content::check::{Checker, check_fields};
use crate::content::ids::StatId;
use crate::content::numbers::{Amount, Count, Distance, Period, Radius, Speed};
use crate::content::refs::{Keyed, Ref};

/// A class of drone.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DroneDef {
    /// How many one launch sends out.
    pub count: Count<1, 16>,
    /// How long each lasts.
    pub lifespan: Period,
    /// Its size, against terrain and missiles.
    pub radius: Radius,
    /// How fast it flies.
    pub speed: Speed,
    /// Which enemy it goes after. If it is left out, or there is none, it circles its pilot.
    pub hunts: Option<Targeting>,
    /// How near it goes to that enemy.
    pub distance: Distance,
    /// How far from its pilot it looks for an enemy, and from itself for a pilot to repair.
    pub leash: Distance,
    /// Whether enemies and their homing shots go after it, and not after pilots.
    pub decoy: bool,
    /// What it fires, whenever that has cooled down and has a target.
    pub attack: Option<Attack>,
    /// Hit points a second, for whichever pilot is the most hurt.
    pub repair: Amount,
    /// By a stat of the pilot, the stat of this drone that it multiplies: one of its attack's,
    /// `move_speed`, or `regen` for its repair.
    pub attributes: Keyed<StatId, Ref<StatId>>,
}

check_fields!(DroneDef {
    count, lifespan, radius, speed, hunts, distance, leash, decoy, attack, repair, attributes,
} then check_attributes);

impl Default for DroneDef {
    fn default() -> Self {
        Self {
            count: Count(1),
            lifespan: Period(10.0),
            radius: Radius(10.0),
            speed: Speed(300.0),
            hunts: None,
            distance: Distance(100.0),
            leash: Distance(500.0),
            decoy: false,
            attack: None,
            repair: Amount(0.0),
            attributes: Keyed::default(),
        }
    }
}

impl DroneDef {
    fn check_attributes(&self, cx: &mut Checker<'_>) {
        let message = "`facing` chooses nobody; leave `hunts` out to have it circle its pilot";
        cx.require(self.hunts != Some(Targeting::Facing), &["hunts"], message);
        for (attribute, stat) in &self.attributes.0 {
            let is_read = match stat.name.to_lowercase().parse() {
                Ok(Stat::MoveSpeed | Stat::Regen) | Err(_) => true,
                Ok(stat) => stat.is_of_attacks(),
            };
            let message = "drones have only the stats of attacks, `move_speed` and `regen`";
            cx.require(is_read, &["attributes", &attribute.name], message);
        }
    }
}
