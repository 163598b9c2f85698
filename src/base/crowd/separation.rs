//! Pushes between bodies that overlap.
//!
//! Each lane holds one body from a run of neighbouring rows, and every body in the cells around
//! the run is broadcast to all lanes in turn. Those out of reach add zero, so each body sums the
//! same terms in the same order whatever the number of lanes.

use fearless_simd::{Simd, prelude::*};

use super::bodies::Bodies;
use super::grid::{Block, Grid, Tier};
use super::meetings::{Batch, Run, Sum, new_batch};
use super::probe::{Frame, Probe};
use super::sort::Sorter;
use crate::base::lanes::{Vectors, first_lanes, set_lanes};
use crate::base::math::{Vec2, golden_heading};

/// The part of an overlap that one tick undoes. The lighter body does more of the moving.
const STIFFNESS: f32 = 0.5;

/// A large body's pushes are summed in so many parts of its radius. Whole numbers give one sum in
/// any order, and so however they were dealt to lanes.
const PARTS: f32 = 16_777_216.0;

/// Sets `position` to the push on each body, as they stand in `previous`.
#[inline(always)]
pub(super) fn push_apart<S: Simd>(simd: S, bodies: &mut Bodies, grid: &Grid, sorter: &mut Sorter) {
    let (cells, mut batch) = (sorter.sorted_cells(bodies, grid), new_batch(simd));
    for tier in &grid.tiers {
        let mut row = tier.rows.start;
        while row < tier.rows.end {
            row = push_run(simd, bodies, grid, tier, cells, row, &mut batch);
        }
    }
    for (rank, tier) in grid.tiers.iter().enumerate().skip(1) {
        grid.pushers(
            tier.rows.clone(),
            #[inline(always)]
            |rows| {
                for row in rows {
                    push_smaller(simd, bodies, grid, &grid.tiers[..rank], row);
                }
            },
        );
    }
}

/// Finds the pushes within their tier on a run of rows from `first`, and returns the run's end.
/// Lanes past the end store nonsense, which the next run overwrites.
#[inline(always)]
fn push_run<S: Simd>(
    simd: S,
    bodies: &mut Bodies,
    grid: &Grid,
    tier: &Tier,
    cells: &[u32],
    first: usize,
    batch: &mut Batch<S>,
) -> usize {
    let first_cell = cells[first];
    // A run whose surroundings went all the way round the ring would meet some bodies twice.
    let cell_limit = (first_cell + tier.cells - 2 * tier.stride - 2).min(tier.cells);
    let end = (first + S::f32s::LEN).min(grid.start(tier, cell_limit));
    let corner = first_cell.wrapping_sub(tier.stride + 1);
    let around = Block { corner, width: cells[end - 1] - first_cell + 3, height: 3 };

    let mut sum = Sum::new(simd, Run::new(simd, bodies, first), tier.max_radius, batch);
    // All are looked up first, so that no loop below has to wait for its bounds. Each of the three
    // lines may be cut in two by the end of the ring.
    let (mut spans, mut count) = ([const { 0..0 }; 6], 0);
    grid.spans(tier, around, |span| (spans[count], count) = (span, count + 1));
    for span in &spans[..count] {
        grid.pushers(
            span.clone(),
            #[inline(always)]
            |rows| sum.feel(simd, bodies, rows),
        );
    }
    let (push, stacked) = sum.total(simd, bodies);
    bodies.position.store(first, push.times(S::f32s::splat(simd, STIFFNESS)));
    // Each body is stacked on itself.
    unstack::<S>(bodies, first, stacked.simd_gt(1), end - first);
    end
}

/// Bodies that are stacked on another leave by headings of their own.
#[inline(always)]
fn unstack<S: Simd>(bodies: &mut Bodies, first: usize, is_stacked: S::mask32s, count: usize) {
    for row in set_lanes::<S>(is_stacked.to_bitmask(), count).map(|lane| first + lane) {
        let away = golden_heading(bodies.roster.owners()[row]);
        bodies.position.add(row, away * (bodies.radius[row] * STIFFNESS));
    }
}

/// Adds the pushes, both ways, between one body and the bodies of smaller tiers.
#[inline(always)]
fn push_smaller<S: Simd>(simd: S, bodies: &mut Bodies, grid: &Grid, smaller: &[Tier], row: usize) {
    let (center, radius, mass) = (bodies.previous.get(row), bodies.radius[row], bodies.mass[row]);
    let probe = Probe { from: center, step: Vec2::ZERO, radius, frame: Frame::Before };
    let (mut recoil, parts_per_unit) = ([0i64; 2], PARTS / radius);
    for tier in smaller {
        grid.spans(
            tier,
            probe.block(tier),
            #[inline(always)]
            |rows| {
                let mut first = rows.start;
                while first < rows.end {
                    let (run, count) = (Run::new(simd, bodies, first), rows.end - first);
                    let (meeting, is_stacked) = run.meet(simd, row, center);
                    let parting = run.parting(&meeting, radius, mass);
                    let (is_in, pushed) =
                        (first_lanes(simd, count), bodies.position.load(simd, first));
                    let push = parting.times(S::f32s::splat(simd, mass * STIFFNESS));
                    bodies.position.store(first, pushed.plus(push).or_else(is_in, pushed));
                    let parts = parting
                        .times(run.mass * parts_per_unit)
                        .or_else(is_in, Vectors::splat(simd, Vec2::ZERO));
                    recoil[0] += i64::from(S::i32s::truncate_from(parts.x).reduce_sum());
                    recoil[1] += i64::from(S::i32s::truncate_from(parts.y).reduce_sum());
                    unstack::<S>(bodies, first, is_stacked, count);
                    first += S::f32s::LEN;
                }
            },
        );
    }
    let parts = Vec2::new(recoil[0] as f32, recoil[1] as f32);
    bodies.position.add(row, parts * (-STIFFNESS / parts_per_unit));
}
