//! Areas that attacks cover.

use super::math::{Bound, Vec2, Vector, direction, heading};

/// An area that is struck, or is about to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A disc.
    Circle {
        /// Its centre.
        center: Vector,
        /// Its radius.
        radius: f32,
    },
    /// A slice of a disc.
    Sector {
        /// The centre of the disc.
        center: Vector,
        /// The radius of the disc.
        radius: f32,
        /// The unit vector down the middle of the slice.
        heading: Vector,
        /// The width of the slice, in degrees.
        arc: f32,
    },
    /// Everything within `radius` of a segment.
    Line {
        /// One end.
        from: Vector,
        /// The other end.
        to: Vector,
        /// Half the width.
        radius: f32,
    },
}

impl Shape {
    /// How far a point is from the shape: zero or less if it is inside.
    pub fn distance(&self, point: impl Into<Vector>) -> f32 {
        let point = Vec2::from(point.into());
        let (from, step, radius) = self.hull();
        let offset = point - from;
        match *self {
            Self::Sector { heading: middle, arc, .. } => {
                let (middle, half) = (Vec2::from(middle), heading(arc / 2.0));
                if direction(offset).is_none_or(|bearing| bearing.dot(middle) >= half.x) {
                    return offset.length() - radius;
                }
                let side = middle.perp_dot(offset).signum();
                let edge = Vec2::new(half.x, half.y * side).rotate(middle);
                distance_to_segment(offset, edge * radius)
            }
            Self::Circle { .. } => offset.length() - radius,
            Self::Line { .. } => distance_to_segment(offset, step) - radius,
        }
    }

    /// Its centre or, for a line, the place along it that is nearest to a point.
    pub(crate) fn core_near(&self, point: Vec2) -> Vec2 {
        let (from, step, _) = self.hull();
        from + nearest_on_segment(point - from, step)
    }

    /// The start, step and radius of a swept circle that covers the shape.
    pub(crate) fn hull(&self) -> (Vec2, Vec2, f32) {
        match *self {
            Self::Circle { center, radius } | Self::Sector { center, radius, .. } => {
                (center.into(), Vec2::ZERO, radius)
            }
            Self::Line { from, to, radius } => {
                (from.into(), Vec2::from(to) - Vec2::from(from), radius)
            }
        }
    }
}

/// The distance from `point` to the segment between the origin and `end`.
fn distance_to_segment(point: Vec2, end: Vec2) -> f32 {
    point.distance(nearest_on_segment(point, end))
}

fn nearest_on_segment(point: Vec2, end: Vec2) -> Vec2 {
    end * (point.dot(end) / end.length_squared().at_least(1e-12)).clamp(0.0, 1.0)
}
