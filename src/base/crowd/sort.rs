//! The counting sort that orders rows by tier and cell.

use fearless_simd::Simd;

use super::bodies::Bodies;
use super::grid::{Grid, Tier};

/// Only a cell's first so many bodies push, which bounds the work in a crush.
const PUSHERS_PER_CELL: u32 = 24;

/// The largest radius in each tier but the last, as a multiple of the typical radius.
const TIER_LIMITS: [f32; 3] = [2.0, 6.0, 16.0];

/// Working memory.
#[derive(Default)]
pub(super) struct Sorter {
    cells: Vec<u32>,
    order: Vec<u32>,
    spare: Vec<f32>,
}

impl Sorter {
    /// Sorts the rows and drops the vacant ones. Positions go to `previous`; `position` is left
    /// the right length, to be overwritten.
    #[inline(always)]
    pub(super) fn sort<S: Simd>(&mut self, _: S, bodies: &mut Bodies, grid: &mut Grid) {
        let cell_count = self.assign_cells(bodies, &mut grid.tiers);
        self.rank(cell_count, grid);
        let order = &self.order[..bodies.roster.len()];
        gather(&bodies.position.x, order, &mut bodies.previous.x);
        gather(&bodies.position.y, order, &mut bodies.previous.y);
        bodies.position.resize(order.len());
        for column in [&mut bodies.radius, &mut bodies.mass, &mut bodies.pace] {
            gather(column, order, &mut self.spare);
            std::mem::swap(&mut column.0, &mut self.spare);
        }
        bodies.roster.reorder(order, &mut self.cells);
    }

    /// Chooses the tiers and finds each row's cell. Vacant rows get the cell after the last.
    /// Returns the number of cells.
    #[inline(always)]
    fn assign_cells(&mut self, bodies: &Bodies, tiers: &mut Vec<Tier>) -> u32 {
        // Positive floats order as their bits do, and integer sums and maxima are exact.
        let radii: &[u32] = bytemuck::cast_slice(&bodies.radius);
        let live = bodies.roster.len();
        let bit_sum: u64 = radii.iter().map(|&bits| u64::from(bits)).sum();
        let typical = f32::from_bits((bit_sum / live.max(1) as u64) as u32);
        let limits = TIER_LIMITS.map(|factor| (typical * factor).to_bits());

        tiers.clear();
        self.cells.clear();
        self.cells.resize(radii.len(), u32::MAX);
        let (mut floor, mut first_row, mut first_cell) = (0, 0, 0);
        for ceiling in limits.into_iter().chain([u32::MAX]) {
            if first_row == live {
                break;
            }
            let is_member = move |bits: u32| (bits > floor) & (bits <= ceiling);
            let (mut count, mut largest) = (0u32, 0);
            for &bits in radii {
                count += u32::from(is_member(bits));
                largest = largest.max(if is_member(bits) { bits } else { 0 });
            }
            floor = ceiling;
            if count == 0 {
                continue;
            }
            let tier = Tier::new(
                first_row..first_row + count as usize,
                f32::from_bits(largest),
                first_cell,
            );
            let places = bodies.position.x.iter().zip(bodies.position.y.iter());
            for ((cell, &bits), (&x, &y)) in self.cells.iter_mut().zip(radii).zip(places) {
                *cell = if is_member(bits) { first_cell + tier.cell(x, y) } else { *cell };
            }
            (first_row, first_cell) = (tier.rows.end, first_cell + tier.cells);
            tiers.push(tier);
        }
        first_cell
    }

    /// Fills in the grid, and `order` with the old row of each new one. The sort is stable.
    #[inline(always)]
    fn rank(&mut self, cell_count: u32, grid: &mut Grid) {
        // Entry `cell + 1` is first the cell's size, then its next free row, and so at last the
        // start of the cell after it.
        grid.starts.clear();
        grid.starts.resize(cell_count as usize + 2, 0);
        let cursors = &mut grid.starts[1..];
        for &cell in &self.cells {
            cursors[cell.min(cell_count) as usize] += 1;
        }
        grid.crushed.clear();
        let mut row = 0;
        for cursor in cursors.iter_mut() {
            let size = std::mem::replace(cursor, row);
            if size > PUSHERS_PER_CELL {
                grid.crushed.push((row + PUSHERS_PER_CELL) as usize..(row + size) as usize);
            }
            row += size;
        }
        self.order.resize(self.cells.len(), 0);
        let order = &mut self.order[..];
        for (&cell, old_row) in self.cells.iter().zip(0..) {
            let cursor = &mut cursors[cell.min(cell_count) as usize];
            order[*cursor as usize] = old_row;
            *cursor += 1;
        }
    }
}

#[inline(always)]
fn gather(column: &[f32], order: &[u32], sorted: &mut Vec<f32>) {
    sorted.clear();
    sorted.extend(order.iter().map(|&row| column[row as usize]));
}
