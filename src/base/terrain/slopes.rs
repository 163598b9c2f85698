//! Choosing a heading from the neighbours of a cell that are nearer to a goal.

use fearless_simd::{Simd, prelude::*};
use glam::IVec2;

use super::tile::TILE_SIZE;
use crate::base::lanes::{Vectors, set_lanes};

/// How hard a body on a detour makes for the middle of its lane, so as not to meet a corner head on.
const CENTRING: f32 = 0.5 / TILE_SIZE;

/// The bit of a cell's slopes which says that a step, along one axis or both, leads nearer.
#[inline(always)]
pub(super) const fn slope(step: IVec2) -> u32 {
    1 << ((step.y + 1) * 3 + step.x + 1)
}

/// The cell that the body in each lane is in.
pub(super) struct Footing<S: Simd> {
    pub middle: Vectors<S>,
    pub slopes: S::u32s,
}

/// Each lane's step along one axis.
struct Step<S: Simd> {
    forward: S::mask32s,
    back: S::mask32s,
    /// Whether going straight to the goal would take the same step.
    is_direct: S::mask32s,
    centring: S::f32s,
}

impl<S: Simd> Footing<S> {
    /// With no slopes, from which every body goes straight.
    #[inline(always)]
    pub(super) fn level(simd: S, middle: Vectors<S>) -> Self {
        Self { middle, slopes: S::u32s::splat(simd, 0) }
    }

    /// Which bodies must not go straight to their goals, and the unit vector that each should follow.
    ///
    /// Going straight is right as long as it only enters cells that are nearer, which in the open it
    /// always does. So a horde closes in from all sides, and follows the grid only behind a wall.
    #[inline(always)]
    pub(super) fn downhill(
        &self,
        simd: S,
        position: Vectors<S>,
        goal: Vectors<S>,
        is_near_tile: impl Fn(usize) -> bool,
    ) -> (S::mask32s, Vectors<S>) {
        let (body, goal) = (position.minus(self.middle), goal.minus(self.middle));
        let (x, y) = (self.step(IVec2::X, body.x, goal.x), self.step(IVec2::Y, body.y, goal.y));
        let (along_x, along_y) = (x.forward | x.back, y.forward | y.back);
        // Between two good steps there may be a corner.
        let is_cornered = (x.forward & y.forward & !self.descends(IVec2::new(1, 1)))
            | (x.forward & y.back & !self.descends(IVec2::new(1, -1)))
            | (x.back & y.forward & !self.descends(IVec2::new(-1, 1)))
            | (x.back & y.back & !self.descends(IVec2::new(-1, -1)));
        let is_direct = x.is_direct & y.is_direct & !is_cornered;
        let mut turns = ((along_x | along_y) & !is_direct).to_bitmask();
        // Straight down a lane, it could meet a corner head on.
        for lane in set_lanes::<S>((is_direct & (along_x ^ along_y)).to_bitmask(), S::f32s::LEN) {
            turns |= u64::from(is_near_tile(lane)) << lane;
        }
        let way = Vectors::<S> { x: x.way(simd), y: is_cornered.select(y.centring, y.way(simd)) };
        let heading = way.times(S::f32s::splat(simd, 1.0) / way.dot(way).sqrt());
        (S::mask32s::from_bitmask(simd, turns), heading)
    }

    /// `body` and `goal` are offsets along the axis from the middle of the cell.
    #[inline(always)]
    fn step(&self, axis: IVec2, body: S::f32s, goal: S::f32s) -> Step<S> {
        let (is_ahead, is_behind) = (goal.simd_ge(TILE_SIZE / 2.0), goal.simd_lt(-TILE_SIZE / 2.0));
        // In the goal's own row or column, a tie goes to the side that the body is on, which moving only confirms.
        let prefers_back = is_behind | (!is_ahead & body.simd_lt(0.0));
        let forward = self.descends(axis) & !(self.descends(-axis) & prefers_back);
        let back = self.descends(-axis) & !forward;
        let is_direct = !((forward ^ is_ahead) | (back ^ is_behind));
        Step { forward, back, is_direct, centring: body * -CENTRING }
    }

    #[inline(always)]
    fn descends(&self, step: IVec2) -> S::mask32s {
        (self.slopes & slope(step)).simd_gt(0)
    }
}

impl<S: Simd> Step<S> {
    #[inline(always)]
    fn way(&self, simd: S) -> S::f32s {
        let one = S::f32s::splat(simd, 1.0);
        self.forward.select(one, self.back.select(-one, self.centring))
    }
}
