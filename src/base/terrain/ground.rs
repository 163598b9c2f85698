//! Circles against tiles and the arena's edge.

use fearless_simd::{Simd, prelude::*};
use glam::IVec2;

use super::tile::{Passage, TILE_SIZE};
use super::tiles::{Block, Tiles, corner_of, tile_of};
use crate::base::lanes::{at_least, at_most};
use crate::base::math::{Bound, Vec2, capped, confined};

/// Terrain takes a body to be no smaller and no larger than this, which bounds the work of a move.
const LEAST_RADIUS: f32 = 4.0;
pub(super) const MOST_RADIUS: f32 = 128.0;
/// A move near tiles is made in short hops, and ends after so many.
const MOST_HOPS: u32 = 4096;
/// An overlap this shallow is rounding.
const TOUCHING: f32 = 0.01;
/// A body that overlaps by more than this is too large for where it is.
const SQUEEZED: f32 = 0.5;
/// How many tiles away a free place is looked for.
const SEARCH: i32 = 64;

#[inline(always)]
fn girth(radius: f32) -> f32 {
    radius.at_least(LEAST_RADIUS).at_most(MOST_RADIUS)
}

/// How many tiles wide a gap must be for a circle to pass.
#[inline(always)]
pub(super) fn width_of(radius: f32) -> i32 {
    -tile_of(Vec2::splat(-2.0 * girth(radius))).x
}

/// [`width_of`] each lane.
#[inline(always)]
pub(super) fn widths_of<S: Simd>(simd: S, radius: S::f32s) -> S::f32s {
    let [least, most] = [S::f32s::splat(simd, LEAST_RADIUS), S::f32s::splat(simd, MOST_RADIUS)];
    (at_most::<S>(at_least::<S>(radius, least), most) * (2.0 / TILE_SIZE)).ceil()
}

/// The tiles under a circle as it moves from one point to another.
#[inline(always)]
fn swept(from: Vec2, to: Vec2, radius: f32) -> Block {
    let (middle, reach) = ((from + to) * 0.5, (to - from).abs() * 0.5 + radius);
    Block { min: tile_of(middle - reach), max: tile_of(middle + reach) + 1 }
}

/// All that stops a body.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub tiles: &'a Tiles,
    /// No body leaves this rectangle about the origin.
    pub half_size: Vec2,
}

impl Ground<'_> {
    /// Where a circle ends up that tries to take a step, sliding along what it meets.
    #[inline(always)]
    pub(crate) fn slide(self, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
        self.slide_to(from, confined(from + step, radius, self.half_size), radius)
    }

    /// As [`Self::slide`], toward a point that is already inside the arena.
    #[inline(always)]
    pub(crate) fn slide_to(self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        if self.tiles.is_obstructed(swept(from, to, girth(radius))) {
            self.scrape(from, to - from, radius)
        } else {
            to
        }
    }

    /// Whether a circle is touching a tile that stops bodies, or is about to.
    pub(super) fn is_near_tile(self, center: Vec2, radius: f32) -> bool {
        self.tiles.is_obstructed(swept(center, center, girth(radius) + LEAST_RADIUS))
    }

    /// Whether a circle at a point is clear of every tile that stops bodies.
    pub(crate) fn fits(self, center: Vec2, radius: f32) -> bool {
        let place = Place::new(self, center, radius);
        place.nearest_tile(place.start, girth(radius) - SQUEEZED).is_none()
    }

    /// The place nearest to `wanted` where a circle fits. If there is none near, `wanted` itself.
    /// One whose centre is in the open stays on its own side of every tile.
    pub(crate) fn settle(self, wanted: Vec2, radius: f32) -> Vec2 {
        let wanted = confined(wanted, radius, self.half_size);
        if self.tiles.is_empty() || self.fits(wanted, radius) {
            return wanted;
        }
        let (home, mut best) = (tile_of(wanted) - (width_of(radius) - 1) / 2, None::<Vec2>);
        let is_buried = self.tiles.at(wanted).blocks(Passage::Movement);
        let is_in_reach =
            |spot: &Vec2| is_buried || self.tiles.is_clear(wanted, *spot, Passage::Movement);
        for ring in 0..=if is_buried { SEARCH } else { width_of(radius) + 1 } {
            if best.is_some_and(|best| best.distance(wanted) < (ring - 2) as f32 * TILE_SIZE) {
                break;
            }
            let spots = ring_round(home, ring)
                .filter_map(|tile| self.spot_in(tile, wanted, radius))
                .filter(is_in_reach);
            best = best
                .into_iter()
                .chain(spots)
                .min_by_key(|spot| spot.distance_squared(wanted).to_bits());
        }
        // The squares of tiles do not hold every free place, so the last of the way is slid.
        best.map_or(wanted, |best| self.slide_to(best, wanted, radius))
    }

    /// The place nearest to `wanted` for a circle in the square of tiles from `min`, if that is free.
    fn spot_in(self, min: IVec2, wanted: Vec2, radius: f32) -> Option<Vec2> {
        let block = Block { min, max: min + width_of(radius) };
        if self.tiles.is_obstructed(block) {
            return None;
        }
        let half = corner_of(block.size()) / 2.0;
        let middle = corner_of(min) + half;
        let spot = middle + confined(wanted - middle, girth(radius), half);
        (confined(spot, radius, self.half_size) == spot).then_some(spot)
    }

    fn scrape(self, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
        let place = Place::new(self, from, radius);
        let end = place.hop(step, girth(radius)).unwrap_or_else(|| {
            match place.nearest_tile(place.start, girth(radius) - SQUEEZED) {
                // Buried, with no free place near: it passes through rock until it is out.
                Some(Vec2::ZERO) => place.start + step,
                // Too large for where it is: it moves as the largest circle that fits there.
                Some(away) => {
                    place.hop(step, away.length().at_least(LEAST_RADIUS)).unwrap_or(place.start)
                }
                None => place.start,
            }
        });
        confined(place.origin + end, radius, self.half_size)
    }
}

/// The tiles at one distance from a tile, as a king moves.
fn ring_round(center: IVec2, distance: i32) -> impl Iterator<Item = IVec2> {
    (-distance..=distance).flat_map(move |y| {
        let stride = if y.abs() == distance { 1 } else { 2 * distance as usize };
        (-distance..=distance).step_by(stride).map(move |x| center + IVec2::new(x, y))
    })
}

/// The ground as seen from the tile where a move starts, so that it is as exact far from the origin.
struct Place<'a> {
    tiles: &'a Tiles,
    home: IVec2,
    origin: Vec2,
    start: Vec2,
    /// The corners of the rectangle that the centre stays in.
    least: Vec2,
    most: Vec2,
}

impl<'a> Place<'a> {
    fn new(ground: Ground<'a>, from: Vec2, radius: f32) -> Self {
        let (home, edge) = (tile_of(from), confined(Vec2::MAX, radius, ground.half_size));
        let origin = corner_of(home);
        let (least, most) = (-edge - origin, edge - origin);
        Self { tiles: ground.tiles, home, origin, start: from - origin, least, most }
    }

    /// Where a step ends, unless it is wedged from the start. Each hop is shorter than the radius
    /// and ends clear of every tile, so none can cross one.
    #[inline(always)]
    fn hop(&self, step: Vec2, radius: f32) -> Option<Vec2> {
        let longest = 0.85 * radius.at_most(TILE_SIZE);
        let hops = ((step.length() / longest) as u32 + 1).min(MOST_HOPS);
        let hop = if hops == 1 { step } else { capped(step / hops as f32, longest) };
        let is_near =
            |a: Vec2, b: Vec2| a.distance_squared(b) <= (longest + SQUEEZED) * (longest + SQUEEZED);
        let next = |at: Vec2| self.cleared(at + hop, radius).filter(|&next| is_near(next, at));
        let mut at = next(self.start)?;
        for _ in 1..hops {
            match next(at) {
                Some(further) if further != at => at = further,
                _ => break,
            }
        }
        Some(at)
    }

    /// The offset to a point from the nearest tile that stops bodies, if that is within reach.
    #[inline(always)]
    fn nearest_tile(&self, point: Vec2, reach: f32) -> Option<Vec2> {
        let (mut nearest, mut least) = (None, reach * reach);
        let (Block { min, max }, half) = (swept(point, point, reach), Vec2::splat(TILE_SIZE / 2.0));
        for y in min.y..max.y {
            for tile in (min.x..max.x).map(|x| IVec2::new(x, y)) {
                if self.tiles.get(self.home + tile).blocks(Passage::Movement) {
                    let offset = point - (corner_of(tile) + half);
                    let away = offset - confined(offset, 0.0, half);
                    if away.length_squared() < least {
                        (nearest, least) = (Some(away), away.length_squared());
                    }
                }
            }
        }
        nearest
    }

    /// A circle pushed out of the tiles, the deepest first so that it does not catch on their seams.
    /// `None` if it is wedged.
    fn cleared(&self, mut center: Vec2, radius: f32) -> Option<Vec2> {
        for _ in 0..4 {
            center.x = center.x.at_least(self.least.x).at_most(self.most.x);
            center.y = center.y.at_least(self.least.y).at_most(self.most.y);
            match self.nearest_tile(center, radius - TOUCHING) {
                None => return Some(center),
                Some(away) if away.length() < TOUCHING => return None,
                Some(away) => center += away * (radius / away.length() - 1.0),
            }
        }
        None
    }
}
