//! Turning pushes, chasing and nudges into new positions.

use fearless_simd::{Simd, prelude::*};

use super::bodies::{ANCHORED, Bodies};
use super::grid::{Grid, Tier};
use crate::base::handle::Handle;
use crate::base::lanes::{Vectors, at_least, at_most, load};
use crate::base::math::Vec2;
use crate::base::terrain::{Ground, Routes, Walkers};

/// What moves the bodies in one tick, besides each other.
pub(crate) struct Motion<'a> {
    /// Each body steps toward the nearest of these, at its own pace.
    pub goals: &'a [Vec2],
    /// Further steps for particular bodies.
    pub nudges: &'a [(Handle, Vec2)],
    pub ground: Ground<'a>,
}

/// Takes `position` from the push on each body to its new position.
#[inline(always)]
pub(super) fn apply<S: Simd>(
    simd: S,
    bodies: &mut Bodies,
    grid: &mut Grid,
    motion: &Motion<'_>,
    routes: &mut Routes,
) {
    let Motion { ground, goals, .. } = *motion;
    let has_tiles = !ground.tiles.is_empty();
    if has_tiles {
        routes.aim(ground, goals);
    }
    for row in (0..bodies.row_count()).step_by(S::f32s::LEN) {
        let pace = load(simd, &bodies.pace, row);
        let mut toward = nearest_goal(simd, bodies, row, goals);
        if has_tiles && !goals.is_empty() {
            let (position, radius) =
                (bodies.previous.load(simd, row), load(simd, &bodies.radius, row));
            toward = routes.steer(simd, ground, Walkers { position, radius, pace }, toward);
        }
        // It never overshoots its goal.
        let step = yielding(simd, bodies, row).plus(toward.capped(pace));
        bodies.position.store(row, step);
    }
    for &(handle, nudge) in motion.nudges {
        if let Some(row) = bodies.roster.row(handle) {
            bodies.position.add(row, nudge);
        }
    }
    for row in (0..bodies.row_count()).step_by(S::f32s::LEN) {
        let free = bodies.previous.load(simd, row).plus(bodies.position.load(simd, row));
        let radius = load(simd, &bodies.radius, row);
        let x = confined(simd, free.x, radius, ground.half_size.x);
        let y = confined(simd, free.y, radius, ground.half_size.y);
        bodies.position.store(row, Vectors::<S> { x, y });
    }
    if has_tiles {
        stop_at_tiles(bodies, ground);
    }
    note_slack(bodies, grid);
}

#[inline(always)]
fn stop_at_tiles(bodies: &mut Bodies, ground: Ground<'_>) {
    for row in 0..bodies.row_count() {
        let (from, to) = (bodies.previous.get(row), bodies.position.get(row));
        bodies.position.set(row, ground.slide_to(from, to, bodies.radius[row]));
    }
}

#[inline(always)]
pub(super) fn note_slack(bodies: &Bodies, grid: &mut Grid) {
    for tier in &mut grid.tiers {
        tier.slack = longest_move(bodies, tier);
    }
}

/// How far the bodies give way to their pushes: never more than their own width.
#[inline(always)]
fn yielding<S: Simd>(simd: S, bodies: &Bodies, row: usize) -> Vectors<S> {
    let radius: S::f32s = load(simd, &bodies.radius, row);
    let mass: S::f32s = load(simd, &bodies.mass, row);
    let push = bodies.position.load(simd, row).capped(radius + radius);
    push.or_else(mass.simd_lt(ANCHORED), Vectors::splat(simd, Vec2::ZERO))
}

/// The offset to the nearest goal; zero if there is none.
#[inline(always)]
fn nearest_goal<S: Simd>(simd: S, bodies: &Bodies, row: usize, goals: &[Vec2]) -> Vectors<S> {
    let position = bodies.previous.load(simd, row);
    let mut nearest = Vectors::splat(simd, Vec2::ZERO);
    let mut least = S::f32s::splat(simd, f32::MAX);
    for &goal in goals {
        let toward = Vectors::splat(simd, goal).minus(position);
        let closer = toward.dot(toward).simd_lt(least);
        nearest = toward.or_else(closer, nearest);
        least = closer.select(toward.dot(toward), least);
    }
    nearest
}

#[inline(always)]
fn confined<S: Simd>(simd: S, value: S::f32s, radius: S::f32s, half: f32) -> S::f32s {
    let limit = at_least::<S>(S::f32s::splat(simd, half) - radius, S::f32s::splat(simd, 0.0));
    at_least::<S>(at_most::<S>(value, limit), -limit)
}

#[inline(always)]
fn longest_move(bodies: &Bodies, tier: &Tier) -> f32 {
    let mut longest = 0;
    for (now, before) in
        [(&bodies.position.x, &bodies.previous.x), (&bodies.position.y, &bodies.previous.y)]
    {
        for (now, before) in now[tier.rows.clone()].iter().zip(&before[tier.rows.clone()]) {
            // Compared as bits, which vectorises.
            longest = longest.max((now - before).abs().to_bits());
        }
    }
    f32::from_bits(longest)
}
