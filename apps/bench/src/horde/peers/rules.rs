//! The arithmetic that the peers share.

use glam::Vec2;

use crate::horde::workload::*;

/// Enemies nearer than this overlap.
pub(super) const DIAMETER: f32 = 2.0 * ENEMY_RADIUS;

/// A shot can touch only enemies this near to the middle of its step.
pub(super) const SHOT_REACH: f32 = ENEMY_RADIUS + SHOT_RADIUS + SHOT_SPEED * TICK / 2.0;

pub(super) fn chase(position: Vec2) -> Vec2 {
    -position.normalize_or_zero() * (ENEMY_SPEED * TICK)
}

/// A quarter of the overlap, away from the other. Zero from itself.
pub(super) fn push(position: Vec2, other: Vec2) -> Vec2 {
    let away = position - other;
    let distance_squared = away.length_squared();
    if distance_squared >= DIAMETER * DIAMETER || distance_squared == 0.0 {
        return Vec2::ZERO;
    }
    let distance = distance_squared.sqrt();
    away * ((DIAMETER - distance) * 0.25 / distance)
}

pub(super) struct Shot {
    pub position: Vec2,
    pub step: Vec2,
    ticks_left: u32,
}

impl Shot {
    pub(super) fn new(heading: Vec2) -> Self {
        Self { position: Vec2::ZERO, step: heading * (SHOT_SPEED * TICK), ticks_left: SHOT_TICKS }
    }

    pub(super) fn middle(&self) -> Vec2 {
        self.position + self.step / 2.0
    }

    /// Keeps in `first` whichever enemy this step meets soonest, with how far along that is.
    pub(super) fn consider<T>(&self, enemy: T, at: Vec2, first: &mut Option<(f32, T)>) {
        let along = (at - self.position).dot(self.step) / self.step.length_squared();
        let touches = at.distance(self.position + self.step * along.clamp(0.0, 1.0))
            <= ENEMY_RADIUS + SHOT_RADIUS;
        if touches && first.as_ref().is_none_or(|(soonest, _)| along < *soonest) {
            *first = Some((along, enemy));
        }
    }

    /// Moves it, and says whether it has life left.
    pub(super) fn fly(&mut self) -> bool {
        self.position += self.step;
        self.ticks_left -= 1;
        self.ticks_left > 0
    }
}
