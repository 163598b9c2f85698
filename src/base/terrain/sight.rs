//! The one line-of-sight routine, which serves shots and movement too.

use glam::{DVec2, IVec2};

use super::tile::{Passage, TILE_SIZE};
use super::tiles::{Tiles, tile_of};
use crate::base::math::{Bound, Vec2};

impl Tiles {
    /// Whether nothing on the line between two points blocks a passage.
    #[inline]
    pub(crate) fn is_clear(&self, from: Vec2, to: Vec2, passage: Passage) -> bool {
        self.cast(from, to, passage).is_none()
    }

    /// How much of the way from one point to another lies before a tile that blocks a passage.
    #[inline]
    pub(crate) fn cast(&self, from: Vec2, to: Vec2, passage: Passage) -> Option<f32> {
        if self.is_empty() { None } else { self.trace(from, to, passage) }
    }

    /// It steps along one axis at a time, so no line slips between tiles that meet at a corner.
    fn trace(&self, from: Vec2, to: Vec2, passage: Passage) -> Option<f32> {
        let (mut tile, last) = (tile_of(from), tile_of(to));
        let (least, most) = (tile.min(last), tile.max(last));
        if most.cmplt(self.bounds.min).any() || least.cmpge(self.bounds.max).any() {
            return None;
        }
        let start = from.as_dvec2() / f64::from(TILE_SIZE);
        let step = to.as_dvec2() / f64::from(TILE_SIZE) - start;
        let way = (last - tile).signum();
        let mut time = 0.0;
        while !self.get(tile).blocks(passage) {
            if tile == last {
                return None;
            }
            // An axis with no tiles left to cross never crosses, whatever rounding would say.
            let crossing = ((tile + way.max(IVec2::ZERO)).as_dvec2() - start) / step;
            let crossing = DVec2::select(tile.cmpeq(last), DVec2::INFINITY, crossing);
            let axis = usize::from(crossing.y < crossing.x);
            tile[axis] += way[axis];
            time = crossing[axis];
        }
        Some(time.at_least(0.0).at_most(1.0) as f32)
    }
}
