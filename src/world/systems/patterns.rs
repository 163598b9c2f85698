//! Where the things of a volley appear, and what they cover.

use crate::base::math::{Bound, Vec2, turned, within_map};
use crate::base::shape::Shape;
use crate::base::terrain::{Passage, Tiles};
use crate::content::defs::attack::Attack;
use crate::content::defs::attack::Delivery;
use crate::content::defs::delivery::{Origin, Pattern};
use crate::world::state::attacks::Aim;
use crate::world::terms::{AttackStats, Target};

/// One volley of an attack.
#[derive(Clone, Copy)]
pub(crate) struct Volley<'a> {
    pub attack: &'a Attack,
    pub stats: AttackStats,
    /// Where the attacker is.
    pub origin: Vec2,
    pub aim: Aim,
    /// Which volley of the salvo, from 0.
    pub number: u32,
    /// How far along a wall its gap is, from 0 to 1.
    pub gap_at: f32,
}

/// Where one thing appears, and the unit vector that it faces.
#[derive(Clone, Copy)]
pub(crate) struct Muzzle {
    pub position: Vec2,
    pub heading: Vec2,
}

impl Volley<'_> {
    pub(crate) fn center(&self) -> Vec2 {
        match self.attack.origin {
            Origin::Attacker => self.origin,
            Origin::Target => self.aim.point,
        }
    }

    pub(crate) fn muzzles(self) -> impl Iterator<Item = Muzzle> {
        (0..self.stats.count).map(move |index| {
            let (degrees, sideways) = self.spread(index);
            let heading = turned(self.aim.heading, degrees);
            Muzzle {
                position: self.center()
                    + heading * self.attack.offset.0
                    + heading.perp() * sideways,
                heading,
            }
        })
    }

    /// How far one thing is turned from the aim, and how far it is moved to the side.
    fn spread(&self, index: u32) -> (f32, f32) {
        let AttackStats { count, volleys, .. } = self.stats;
        let from_middle = |index: u32, count: u32| index as f32 - (count - 1) as f32 / 2.0;
        let round = 360.0 * index as f32 / count as f32;
        match self.attack.pattern {
            // A pilot's even fan leans to one side, or its shots would straddle what it aims at.
            Pattern::Fan { step } if matches!(self.aim.target, Some(Target::Enemy(_))) => {
                (from_middle(index, count | 1) * step.0, 0.0)
            }
            Pattern::Fan { step } => (from_middle(index, count) * step.0, 0.0),
            Pattern::Ring => (round, 0.0),
            Pattern::Spiral { turn } => (round + turn.0 * self.number as f32, 0.0),
            Pattern::Sweep { arc, step } => {
                let swept = from_middle(self.number, volleys) * arc.0 / (volleys - 1).max(1) as f32;
                (swept + from_middle(index, count) * step.0, 0.0)
            }
            Pattern::Wall { spacing, gap } => {
                let before_gap = 1 + (self.gap_at * (count - 1) as f32) as u32;
                let place = if index < before_gap { index } else { index + gap.0 };
                (0.0, from_middle(place, count + gap.0) * spacing.0)
            }
        }
    }

    /// The area that one thing strikes when it appears. A shot has none, and a wall cuts a beam short.
    pub(crate) fn area(&self, terrain: &Tiles, muzzle: Muzzle) -> Option<Shape> {
        let (center, radius) = (muzzle.position.into(), self.stats.size);
        match self.attack.delivery {
            Delivery::Burst { arc } if arc.0 < 360.0 => {
                Some(Shape::Sector { center, radius, heading: muzzle.heading.into(), arc: arc.0 })
            }
            Delivery::Burst { .. } | Delivery::Zone(_) => Some(Shape::Circle { center, radius }),
            Delivery::Beam => {
                let (from, step) = (within_map(muzzle.position), muzzle.heading * self.stats.range);
                // Just short of the wall, so that its end is in the open.
                let cut = terrain.cast(from, within_map(from + step), Passage::Shots);
                let length = cut.map_or(self.stats.range, |share| {
                    (share * self.stats.range - 0.5).at_least(0.0)
                });
                Some(Shape::Line {
                    from: center,
                    to: (muzzle.position + muzzle.heading * length).into(),
                    radius,
                })
            }
            Delivery::Post(ref post) => Some(Shape::Circle { center, radius: post.radius.0 }),
            Delivery::Shot(_) | Delivery::Chain { .. } | Delivery::External => None,
        }
    }
}
