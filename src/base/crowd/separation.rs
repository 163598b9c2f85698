//! Pushes between bodies that overlap.
//!
//! Each lane holds one body from a run of neighbouring rows, and every body in the cells around
//! the run is broadcast to all lanes in turn. Those out of reach add zero, so each body sums the
//! same terms in the same order whatever the number of lanes.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};

use super::bodies::Bodies;
use super::grid::{Block, Grid, Tier};
use super::probe::{Frame, Probe};
use crate::base::lanes::{Vectors, load, set_lanes};
use crate::base::math::{Vec2, direction, golden_heading};

/// The part of an overlap that one tick undoes. The lighter body does more of the moving.
const STIFFNESS: f32 = 0.5;

/// Bodies whose squared distance is less than this have no direction between them.
const STACKED: f32 = 1e-8;

/// Sets `position` to the push on each body, as they stand in `previous`.
#[inline(always)]
pub(super) fn push_apart<S: Simd>(simd: S, bodies: &mut Bodies, grid: &Grid, found: &mut Vec<u32>) {
    for tier in &grid.tiers {
        let mut row = tier.rows.start;
        while row < tier.rows.end {
            row = push_run(simd, bodies, grid, tier, row);
        }
    }
    for (rank, tier) in grid.tiers.iter().enumerate().skip(1) {
        grid.pushers(
            tier.rows.clone(),
            #[inline(always)]
            |rows| {
                for row in rows {
                    push_smaller(simd, bodies, grid, &grid.tiers[..rank], row, found);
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
    first: usize,
) -> usize {
    let cell = |row: usize| tier.cell(bodies.previous.x[row], bodies.previous.y[row]);
    let first_cell = cell(first);
    // A run whose surroundings went all the way round the ring would meet some bodies twice.
    let cell_limit = (first_cell + tier.cells - 2 * tier.stride - 2).min(tier.cells);
    let end = (first + S::f32s::LEN).min(grid.start(tier, cell_limit));
    let corner = first_cell.wrapping_sub(tier.stride + 1);
    let around = Block { corner, width: cell(end - 1) - first_cell + 3, height: 3 };

    let mut run = Run::new(simd, bodies, first);
    grid.spans(
        tier,
        around,
        #[inline(always)]
        |span| {
            grid.pushers(
                span,
                #[inline(always)]
                |rows| run.feel(simd, bodies, rows),
            );
        },
    );
    bodies.position.store(first, run.push.times(S::f32s::splat(simd, STIFFNESS)));
    // Each body is stacked on itself. Any that is stacked on another leaves by its own heading.
    for lane in set_lanes::<S>(run.stacked.simd_gt(1.0).to_bitmask(), end - first) {
        let row = first + lane;
        let away = golden_heading(bodies.roster.owners()[row]);
        bodies.position.add(row, away * (bodies.radius[row] * STIFFNESS));
    }
    end
}

/// A body in each lane, and the sum so far of the pushes on it.
struct Run<S: Simd> {
    position: Vectors<S>,
    radius: S::f32s,
    mass: S::f32s,
    push: Vectors<S>,
    stacked: S::f32s,
}

impl<S: Simd> Run<S> {
    #[inline(always)]
    fn new(simd: S, bodies: &Bodies, first: usize) -> Self {
        Self {
            position: bodies.previous.load(simd, first),
            radius: load(simd, &bodies.radius, first),
            mass: load(simd, &bodies.mass, first),
            push: Vectors::splat(simd, Vec2::ZERO),
            stacked: S::f32s::splat(simd, 0.0),
        }
    }

    #[inline(always)]
    fn feel(&mut self, simd: S, bodies: &Bodies, rows: Range<usize>) {
        let zero = S::f32s::splat(simd, 0.0);
        let places = bodies.previous.x[rows.clone()].iter().zip(&bodies.previous.y[rows.clone()]);
        let builds = bodies.radius[rows.clone()].iter().zip(&bodies.mass[rows]);
        for ((&x, &y), (&radius, &mass)) in places.zip(builds) {
            let away = self.position.minus(Vectors::splat(simd, Vec2::new(x, y)));
            let distance_squared = away.dot(away);
            let distance = distance_squared.sqrt();
            let overlap = self.radius + radius - distance;
            let share = overlap * mass / (distance * (self.mass + mass));
            let apart = distance_squared.simd_ge(STACKED);
            self.push =
                self.push.plus(away.times((apart & overlap.simd_gt(zero)).select(share, zero)));
            self.stacked = apart.select(self.stacked, self.stacked + 1.0);
        }
    }
}

/// Adds the pushes, both ways, between one body and the bodies of smaller tiers.
#[inline(always)]
fn push_smaller<S: Simd>(
    simd: S,
    bodies: &mut Bodies,
    grid: &Grid,
    smaller: &[Tier],
    row: usize,
    found: &mut Vec<u32>,
) {
    let (center, radius, mass) = (bodies.previous.get(row), bodies.radius[row], bodies.mass[row]);
    let probe = Probe { from: center, step: Vec2::ZERO, radius, frame: Frame::Before };
    found.clear();
    for tier in smaller {
        probe.search(simd, bodies, grid, tier, found);
    }
    for other in found.iter().map(|&other| other as usize) {
        let offset = bodies.previous.get(other) - center;
        let away =
            direction(offset).unwrap_or_else(|| golden_heading(bodies.roster.owners()[other]));
        let overlap = radius + bodies.radius[other] - offset.length();
        let push = away * (overlap * STIFFNESS / (mass + bodies.mass[other]));
        bodies.position.add(other, push * mass);
        bodies.position.add(row, push * -bodies.mass[other]);
    }
}
