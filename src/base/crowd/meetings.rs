//! The arithmetic of a push: a run of bodies, one in each lane, meets others one at a time.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Simd, prelude::*};

use super::bodies::Bodies;
use crate::base::lanes::{Vectors, load};
use crate::base::math::Vec2;

/// Bodies whose squared distance is less than this have no direction between them.
const STACKED: f32 = 1e-8;

/// A distance at which no two bodies touch.
const OUT_OF_REACH: f32 = 1e9;

/// One for each bit of `Sum::near`.
const BATCH: usize = u64::BITS as usize;

/// A body in each lane.
pub(super) struct Run<S: Simd> {
    position: Vectors<S>,
    radius: S::f32s,
    pub mass: S::f32s,
}

/// How each body of a run stands to the one in `row`.
#[derive(Clone, Copy)]
pub(super) struct Meeting<S: Simd> {
    row: usize,
    away: Vectors<S>,
    /// Out of reach if they are stacked.
    distance: S::f32s,
}

/// Room for the meetings that a [`Sum`] has measured and not yet added.
pub(super) type Batch<S> = [Meeting<S>; BATCH];

#[inline(always)]
pub(super) fn new_batch<S: Simd>(simd: S) -> Batch<S> {
    let away = Vectors::splat(simd, Vec2::ZERO);
    [Meeting { row: 0, away, distance: away.x }; BATCH]
}

impl<S: Simd> Run<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, bodies: &Bodies, first: usize) -> Self {
        Self {
            position: bodies.previous.load(simd, first),
            radius: load(simd, &bodies.radius, first),
            mass: load(simd, &bodies.mass, first),
        }
    }

    /// Also says which bodies are stacked on the other.
    #[inline(always)]
    pub(super) fn meet(&self, simd: S, row: usize, center: Vec2) -> (Meeting<S>, S::mask32s) {
        let away = self.position.minus(Vectors::splat(simd, center));
        let is_stacked = away.dot(away).simd_lt(STACKED);
        let distance = is_stacked.select(S::f32s::splat(simd, OUT_OF_REACH), away.dot(away).sqrt());
        (Meeting { row, away, distance }, is_stacked)
    }

    /// Away from the other, by their overlap over the mass of both.
    #[inline(always)]
    pub(super) fn parting(&self, meeting: &Meeting<S>, radius: f32, mass: f32) -> Vectors<S> {
        // This difference is never −0, so targets agree on `max`.
        let overlap = (self.radius + radius - meeting.distance).max(0.0);
        meeting.away.times(overlap / (meeting.distance * (self.mass + mass)))
    }
}

/// The pushes on a run, and how many bodies each is stacked on.
///
/// It takes a batch of distances, and then turns them into pushes. A square root that feeds a
/// division stalls a processor, whereas in two short loops it works on many of each at once.
pub(super) struct Sum<'a, S: Simd> {
    run: Run<S>,
    /// Past this squared distance, no other body can touch.
    reach_squared: S::f32s,
    push: Vectors<S>,
    stacked: S::i32s,
    batch: &'a mut Batch<S>,
    /// How much of the batch is in use.
    waiting: usize,
    /// A bit for each of those that is within reach of some lane. The rest would add zero.
    near: u64,
}

impl<'a, S: Simd> Sum<'a, S> {
    /// `largest` bounds the radius of the bodies that it will meet.
    #[inline(always)]
    pub(super) fn new(simd: S, run: Run<S>, largest: f32, batch: &'a mut Batch<S>) -> Self {
        // The margin covers rounding.
        let reach = (run.radius + largest) * 1.001;
        let (push, stacked) = (Vectors::splat(simd, Vec2::ZERO), S::i32s::splat(simd, 0));
        Self { run, reach_squared: reach * reach, push, stacked, batch, waiting: 0, near: 0 }
    }

    #[inline(always)]
    pub(super) fn feel(&mut self, simd: S, bodies: &Bodies, mut rows: Range<usize>) {
        loop {
            let end = rows.end.min(rows.start + BATCH - self.waiting);
            self.measure(simd, bodies, rows.start..end);
            if end == rows.end {
                break;
            }
            self.add_up(simd, bodies);
            rows.start = end;
        }
    }

    #[inline(always)]
    pub(super) fn total(mut self, simd: S, bodies: &Bodies) -> (Vectors<S>, S::i32s) {
        self.add_up(simd, bodies);
        (self.push, self.stacked)
    }

    #[inline(always)]
    fn measure(&mut self, simd: S, bodies: &Bodies, rows: Range<usize>) {
        let places = bodies.previous.x[rows.clone()].iter().zip(&bodies.previous.y[rows.clone()]);
        let meetings = &mut self.batch[self.waiting..][..rows.len()];
        // Taking away a whole mask, which is −1, counts in one instruction.
        let (all, none) = (S::i32s::splat(simd, -1), S::i32s::splat(simd, 0));
        let mut bit = 1u64.unbounded_shl(self.waiting as u32);
        self.waiting += rows.len();
        for (((&x, &y), meeting), row) in places.zip(meetings).zip(rows) {
            let is_stacked;
            (*meeting, is_stacked) = self.run.meet(simd, row, Vec2::new(x, y));
            self.stacked -= is_stacked.select(all, none);
            let is_near = meeting.away.dot(meeting.away).simd_lt(self.reach_squared).any_true();
            self.near |= select_unpredictable(is_near, bit, 0);
            bit <<= 1;
        }
    }

    #[inline(always)]
    fn add_up(&mut self, simd: S, bodies: &Bodies) {
        let (radii, masses) = (&bodies.radius[..], &bodies.mass[..bodies.radius.len()]);
        while self.near != 0 {
            let meeting = &self.batch[self.near.trailing_zeros() as usize];
            let (radius, mass) = (radii[meeting.row], masses[meeting.row]);
            let parting = self.run.parting(meeting, radius, mass);
            self.push = self.push.plus(parting.times(S::f32s::splat(simd, mass)));
            self.near &= self.near - 1;
        }
        self.waiting = 0;
    }
}
