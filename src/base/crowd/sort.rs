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
        reorder(bodies, order, &mut self.spare);
        bodies.roster.reorder(order, &mut self.cells);
    }

    /// The cell of each row within its tier, straight after a sort.
    #[inline(always)]
    pub(super) fn sorted_cells(&mut self, bodies: &Bodies, grid: &Grid) -> &[u32] {
        self.cells.resize(bodies.row_count(), 0);
        for tier in &grid.tiers {
            let (rows, previous) = (tier.rows.clone(), &bodies.previous);
            let places = previous.x[rows.clone()].iter().zip(&previous.y[rows.clone()]);
            for (cell, (&x, &y)) in self.cells[rows].iter_mut().zip(places) {
                *cell = tier.cell(x, y);
            }
        }
        &self.cells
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
        grid.starts.clear();
        grid.starts.resize(cell_count as usize + 1, 0);
        self.spare.resize(self.cells.len(), 0.0);
        self.order.resize(self.cells.len(), 0);
        let (starts, order) = (&mut grid.starts[..], &mut self.order[..]);
        // `starts` first counts each cell. A row notes its place in the cell as it is counted, so
        // that it need not wait for the row before when they are dealt out.
        let places: &mut [u32] = bytemuck::cast_slice_mut(&mut self.spare);
        for (&cell, place) in self.cells.iter().zip(places.iter_mut()) {
            let size = &mut starts[cell.min(cell_count) as usize];
            (*place, *size) = (*size, *size + 1);
        }
        let has_crush = starts.iter().fold(0, |most, &size| size.max(most)) > PUSHERS_PER_CELL;
        starts.iter_mut().fold(0, |row, start| row + std::mem::replace(start, row));
        for ((&cell, &place), old_row) in self.cells.iter().zip(places.iter()).zip(0..) {
            order[(starts[cell.min(cell_count) as usize] + place) as usize] = old_row;
        }
        grid.crushed.clear();
        if has_crush {
            let tails = starts
                .windows(2)
                .map(|cell| (cell[0] + PUSHERS_PER_CELL) as usize..cell[1] as usize);
            grid.crushed.extend(tails.filter(|tail| !tail.is_empty()));
        }
    }
}

/// Moves several columns in each loop, so that an index is read and checked once for all of them.
#[inline(always)]
fn reorder(bodies: &mut Bodies, order: &[u32], spare: &mut Vec<f32>) {
    let Bodies { position, previous, radius, mass, pace, .. } = bodies;
    let (count, rows) = (radius.len(), order.iter().map(|&row| row as usize));
    previous.resize(order.len());
    let (xs, ys) = (&position.x[..count], &position.y[..count]);
    for ((x, y), row) in previous.x.iter_mut().zip(previous.y.iter_mut()).zip(rows.clone()) {
        (*x, *y) = (xs[row], ys[row]);
    }

    // The old positions are spent, so their columns can take two of the others.
    position.resize(order.len());
    spare.resize(order.len(), 0.0);
    let (radii, masses, paces) = (&radius[..count], &mass[..count], &pace[..count]);
    let sorted = position.x.iter_mut().zip(position.y.iter_mut()).zip(spare.iter_mut());
    for (((radius, mass), pace), row) in sorted.zip(rows) {
        (*radius, *mass, *pace) = (radii[row], masses[row], paces[row]);
    }
    std::mem::swap(radius, &mut position.x);
    std::mem::swap(mass, &mut position.y);
    std::mem::swap(&mut pace.0, spare);
    position.resize(order.len());
}
