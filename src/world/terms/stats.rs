//! The numbers of one firing.

use serde::{Deserialize, Serialize};

use crate::base::audit::{OutOfRange, in_range};
use crate::base::math::Bound;
use crate::content::defs::stat::{Stat, whole};

/// An attack's built-in stats, with every bonus counted. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AttackStats {
    /// Damage of each hit.
    pub damage: f32,
    /// Things in each volley.
    pub count: u32,
    /// Volleys in each firing.
    pub volleys: u32,
    /// Units a second.
    pub shot_speed: f32,
    /// The radius of a shot, burst or zone; half the width of a beam.
    pub size: f32,
    /// How long a shot or a zone lasts.
    pub duration: f32,
    /// How far away a target may be; the length of a beam.
    pub range: f32,
    /// How far a hit throws a body of mass 1.
    pub knockback: f32,
    /// How many targets a shot passes through.
    pub pierce: u32,
    /// Degrees a second that a shot turns toward a target.
    pub homing: f32,
}

impl AttackStats {
    pub(crate) fn new(value: impl Fn(Stat) -> f32) -> Self {
        Self {
            damage: value(Stat::Damage),
            count: whole(value(Stat::Count)),
            volleys: whole(value(Stat::Volleys)),
            shot_speed: value(Stat::ShotSpeed),
            size: value(Stat::Size),
            duration: value(Stat::Duration),
            range: value(Stat::Range),
            knockback: value(Stat::Knockback),
            pierce: whole(value(Stat::Pierce)),
            homing: value(Stat::Homing),
        }
    }

    /// With a factor on its damage.
    pub(crate) fn amplified(self, factor: f32) -> Self {
        Self { damage: (self.damage * factor).at_most(*Stat::Damage.range().end()), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), OutOfRange> {
        let Self {
            damage,
            count,
            volleys,
            shot_speed,
            size,
            duration,
            range,
            knockback,
            pierce,
            homing,
        } = *self;
        let values = [
            (Stat::Damage, damage),
            (Stat::Count, count as f32),
            (Stat::Volleys, volleys as f32),
            (Stat::ShotSpeed, shot_speed),
            (Stat::Size, size),
            (Stat::Duration, duration),
            (Stat::Range, range),
            (Stat::Knockback, knockback),
            (Stat::Pierce, pierce as f32),
            (Stat::Homing, homing),
        ];
        values
            .into_iter()
            .try_for_each(|(stat, value)| in_range(stat.into(), value, stat.range()).map(|_| ()))
    }
}
