//! Finding the bodies that a moving circle touches.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};

use super::bodies::Bodies;
use super::grid::{Block, Grid, Tier};
use crate::base::lanes::{Vectors, load, set_lanes};
use crate::base::math::{Vec2, entry_time, within_map};
use crate::base::points::Points;

/// Where the bodies are taken to be.
#[derive(Clone, Copy)]
pub(crate) enum Frame {
    /// Where they were a tick ago.
    Before,
    /// On their way from there while the probe makes its step, so that neither can skip the other.
    During,
    /// Where they are.
    Now,
}

/// A circle, swept along a step that may be zero.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    pub from: Vec2,
    pub step: Vec2,
    pub radius: f32,
    pub frame: Frame,
}

impl Probe {
    pub(crate) fn circle(center: Vec2, radius: f32) -> Self {
        Self { from: center, step: Vec2::ZERO, radius, frame: Frame::Now }
    }

    /// The fraction of its step at which the probe meets a body that it touches.
    pub(crate) fn entry_time(&self, bodies: &Bodies, row: usize) -> f32 {
        let (start, end) = self.ends(bodies);
        let (start, end) = (start.get(row), end.get(row));
        entry_time(start - self.from, self.step - (end - start), self.radius + bodies.radius[row])
    }

    #[inline(always)]
    fn ends<'a>(&self, bodies: &'a Bodies) -> (&'a Points, &'a Points) {
        match self.frame {
            Frame::Before => (&bodies.previous, &bodies.previous),
            Frame::During => (&bodies.previous, &bodies.position),
            Frame::Now => (&bodies.position, &bodies.position),
        }
    }

    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &self,
        simd: S,
        bodies: &Bodies,
        grid: &Grid,
        found: &mut Vec<u32>,
    ) -> usize {
        found.clear();
        let unsorted = grid.end()..bodies.row_count();
        let mut looked_at = unsorted.len();
        for tier in &grid.tiers {
            looked_at += self.search(simd, bodies, grid, tier, found);
        }
        self.scan(simd, bodies, unsorted, found);
        looked_at
    }

    /// The cells of every body of a tier that it could touch.
    #[inline(always)]
    pub(super) fn block(&self, tier: &Tier) -> Block {
        let slack = if matches!(self.frame, Frame::Before) { 0.0 } else { tier.slack };
        // The half unit covers rounding at the edge of the map.
        let reach = self.step.abs() * 0.5 + (self.radius + tier.max_radius + slack + 0.5);
        let middle = self.from + self.step * 0.5;
        tier.block(within_map(middle - reach), within_map(middle + reach))
    }

    /// Adds the rows of one tier that the probe touches. Returns how many it looked at.
    #[inline(always)]
    fn search<S: Simd>(
        &self,
        simd: S,
        bodies: &Bodies,
        grid: &Grid,
        tier: &Tier,
        found: &mut Vec<u32>,
    ) -> usize {
        let mut looked_at = 0;
        grid.spans(
            tier,
            self.block(tier),
            #[inline(always)]
            |rows| {
                looked_at += rows.len() + 1;
                self.scan(simd, bodies, rows, found);
            },
        );
        looked_at
    }

    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, bodies: &Bodies, rows: Range<usize>, found: &mut Vec<u32>) {
        let (starts, ends) = self.ends(bodies);
        let is_still = self.step == Vec2::ZERO && !matches!(self.frame, Frame::During);
        let mut row = rows.start;
        while row < rows.end {
            let (start, radius): (_, S::f32s) =
                (starts.load(simd, row), load(simd, &bodies.radius, row));
            let (offset, reach) =
                (start.minus(Vectors::splat(simd, self.from)), radius + self.radius);
            let is_met = if is_still {
                offset.dot(offset).simd_le(reach * reach)
            } else {
                let step = Vectors::splat(simd, self.step).minus(ends.load(simd, row).minus(start));
                offset.is_passed(simd, step, reach)
            };
            let touched = is_met & radius.simd_gt(0.0);
            for lane in set_lanes::<S>(touched.to_bitmask(), rows.end - row) {
                found.push((row + lane) as u32);
            }
            row += S::f32s::LEN;
        }
    }
}

/// Which of some lanes have a probe with a body in its cells. It looks at no body.
#[inline(always)]
pub(super) fn near_lanes<S: Simd>(
    simd: S,
    bodies: &Bodies,
    grid: &Grid,
    lanes: u64,
    probe: impl Fn(usize) -> Probe,
) -> u64 {
    if lanes == 0 || bodies.row_count() > grid.end() {
        return lanes;
    }
    let mut near = 0;
    for tier in &grid.tiers {
        // Found for all lanes at once, which vectorises.
        let [mut corners, mut widths, mut heights] = [S::u32s::splat(simd, 0); 3];
        for lane in 0..S::f32s::LEN {
            Block { corner: corners[lane], width: widths[lane], height: heights[lane] } =
                probe(lane).block(tier);
        }
        for lane in set_lanes::<S>(lanes & !near, S::f32s::LEN) {
            let block = Block { corner: corners[lane], width: widths[lane], height: heights[lane] };
            let mut count = 0;
            grid.spans(tier, block, |rows| count += rows.end - rows.start);
            near |= u64::from(count > 0) << lane;
        }
    }
    near
}
