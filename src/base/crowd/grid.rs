//! Which rows lie in which cells.
//!
//! The plane is wound onto a ring of about as many cells as there are bodies: the cell to the
//! right is the next one, and the cell below is `stride` further on. So cost follows the number of
//! bodies and not how far apart they are. Distant places share cells, which only adds candidates
//! that fail the distance test.

use std::ops::Range;

use crate::base::math::Vec2;
use crate::base::reuse::clone_reusing;

/// Bodies of like size, with cells that suit them, so that a boss does not coarsen a swarm's grid.
#[derive(Clone, Debug)]
pub(super) struct Tier {
    pub rows: Range<usize>,
    pub max_radius: f32,
    /// The furthest that a body has moved along an axis since it was sorted.
    pub slack: f32,
    /// Where this tier's cells begin among all cells.
    pub first_cell: u32,
    /// A power of two.
    pub cells: u32,
    /// Odd, so that a line of bodies in any direction winds over the whole ring.
    pub stride: u32,
    cells_per_unit: f32,
}

impl Tier {
    pub(super) fn new(rows: Range<usize>, max_radius: f32, first_cell: u32) -> Self {
        let cells = (rows.len() as u32).next_power_of_two().max(64);
        // The margin exceeds the rounding at the edge of the map: bodies that touch are always in
        // adjacent cells.
        let cells_per_unit = 1.0 / (2.0 * max_radius + 0.5);
        let stride = cells.isqrt() | 1;
        Self { rows, max_radius, slack: 0.0, first_cell, cells, stride, cells_per_unit }
    }

    /// The column or row of a coordinate, plus a constant.
    #[inline(always)]
    fn line(&self, coordinate: f32) -> u32 {
        // Adding 1.5 × 2²³ leaves the nearest whole number in the low bits, and vectorises.
        (coordinate * self.cells_per_unit + 12_582_912.0).to_bits()
    }

    /// A point's place on the ring.
    #[inline(always)]
    pub(super) fn cell(&self, x: f32, y: f32) -> u32 {
        self.line(y).wrapping_mul(self.stride).wrapping_add(self.line(x)) & (self.cells - 1)
    }

    /// The cells under a rectangle whose corners are on the map.
    #[inline(always)]
    pub(super) fn block(&self, min: Vec2, max: Vec2) -> Block {
        let width = self.line(max.x) - self.line(min.x) + 1;
        let height = self.line(max.y) - self.line(min.y) + 1;
        Block { corner: self.cell(min.x, min.y), width, height }
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub corner: u32,
    pub width: u32,
    pub height: u32,
}

#[derive(Default)]
pub(super) struct Grid {
    /// From the smallest bodies to the largest, which is also the order of their rows.
    pub tiers: Vec<Tier>,
    /// The first row of each cell, and of the cell after the last.
    pub starts: Vec<u32>,
    /// The rows, in order, of bodies too deep in a crush to push others.
    pub crushed: Vec<Range<usize>>,
}

clone_reusing!(Grid { tiers, starts, crushed });

impl Grid {
    /// Rows from this one on were added after the sort.
    pub(super) fn end(&self) -> usize {
        self.tiers.last().map_or(0, |tier| tier.rows.end)
    }

    #[inline(always)]
    pub(super) fn start(&self, tier: &Tier, cell: u32) -> usize {
        self.starts[(tier.first_cell + cell) as usize] as usize
    }

    /// Visits the rows of a block, each once, going round the ring from its corner.
    #[inline(always)]
    pub(super) fn spans(&self, tier: &Tier, block: Block, mut visit: impl FnMut(Range<usize>)) {
        let Block { corner, mut width, mut height } = block;
        let length = u64::from(height - 1) * u64::from(tier.stride) + u64::from(width);
        if width >= tier.stride || length > u64::from(tier.cells) {
            (width, height) = (length.min(tier.cells.into()) as u32, 1);
        }
        for line in 0..height {
            let mut from = corner.wrapping_add(line * tier.stride) & (tier.cells - 1);
            let mut to = from + width;
            // Twice if the line passes the end of the ring. A loop keeps one copy of `visit`.
            loop {
                visit(self.start(tier, from)..self.start(tier, to.min(tier.cells)));
                if to <= tier.cells {
                    break;
                }
                (from, to) = (0, to - tier.cells);
            }
        }
    }

    /// Visits the parts of `rows` that are not crushed.
    #[inline(always)]
    pub(super) fn pushers(&self, rows: Range<usize>, mut visit: impl FnMut(Range<usize>)) {
        if self.crushed.is_empty() {
            return visit(rows);
        }
        let mut crushed =
            self.crushed[self.crushed.partition_point(|crush| crush.end <= rows.start)..].iter();
        let mut from = rows.start;
        while from < rows.end {
            let skipped = crushed.next().cloned().unwrap_or(rows.end..rows.end);
            visit(from..skipped.start.clamp(from, rows.end));
            from = skipped.end;
        }
    }
}
