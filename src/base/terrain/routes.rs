//! Which way each body of a horde goes to get round the tiles.

use fearless_simd::{Simd, prelude::*};
use glam::IVec2;

use super::flow::Field;
use super::ground::{Ground, MOST_RADIUS, widths_of};
use super::slopes::Footing;
use super::tile::TILE_SIZE;
use super::tiles::{MARGIN, corner_of, tile_of};
use crate::base::lanes::{Vectors, set_lanes};
use crate::base::math::{Vec2, direction};

const WIDTHS: usize = (2.0 * MOST_RADIUS / TILE_SIZE) as usize;

/// How much of a field is out of date.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Stale {
    Nothing,
    Goals,
    #[default]
    Tiles,
}

/// A body in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Walkers<S: Simd> {
    pub position: Vectors<S>,
    pub radius: S::f32s,
    pub pace: S::f32s,
}

/// A flow field for each width of body, each made when a body of that width first asks.
#[derive(Default)]
pub(crate) struct Routes {
    /// What the fields were made for.
    ground: Option<(u64, Vec2)>,
    goals: Vec<IVec2>,
    fields: [(Field, Stale); WIDTHS],
    /// The corners of the grid, and of a rectangle beyond which no body touches a tile.
    grid: [Vec2; 2],
    built: [Vec2; 2],
}

impl Routes {
    /// Must come before [`Self::steer`], whenever the ground or the goals may have changed.
    pub(crate) fn aim(&mut self, ground: Ground<'_>, goals: &[Vec2]) {
        let (made_for, tiles) =
            (Some((ground.tiles.stamp, ground.half_size)), goals.iter().map(|&goal| tile_of(goal)));
        let change = match () {
            () if made_for != self.ground => Stale::Tiles,
            () if tiles.clone().ne(self.goals.iter().copied()) => Stale::Goals,
            () => return,
        };
        self.fields
            .iter_mut()
            .filter(|(_, stale)| *stale < change)
            .for_each(|(_, stale)| *stale = change);
        self.ground = made_for;
        self.goals.clear();
        self.goals.extend(tiles);
        let (bounds, spare) = (ground.tiles.bounds, MARGIN - WIDTHS as i32 / 2 - 1);
        self.grid = [corner_of(bounds.min), corner_of(bounds.max)];
        self.built = [corner_of(bounds.min + spare), corner_of(bounds.max - spare)];
    }

    /// Each body's offset to its goal or, if it must go round, its step on the way.
    #[inline(always)]
    pub(crate) fn steer<S: Simd>(
        &mut self,
        simd: S,
        ground: Ground<'_>,
        walkers: Walkers<S>,
        mut toward: Vectors<S>,
    ) -> Vectors<S> {
        let Walkers { position, radius, pace } = walkers;
        let goal = position.plus(toward);
        let mut footing = Footing::level(simd, position);
        let mut lost = pace.simd_gt(0.0) & self.may_meet_tiles(position, goal);
        let widths = widths_of::<S>(simd, radius);
        // One that is too wide for any way takes a narrower body's.
        for width in (1..widths.reduce_max() as i32 + 1).rev() {
            let asking = lost & widths.simd_ge(width as f32);
            let Some(field) = asking.any_true().then(|| self.field(ground, width)) else {
                continue;
            };
            let Some((cells, middle)) = field.cells(simd, position) else { continue };
            let mut found = 0;
            for lane in set_lanes::<S>(asking.to_bitmask(), S::f32s::LEN) {
                if let Some(slopes) = field.slopes(ground, cells.as_slice()[lane] as usize) {
                    footing.slopes.as_mut_slice()[lane] = slopes;
                } else if let Some(spot) = field.locate_near(ground, position.lane(lane)) {
                    let heading = direction(field.middle(spot) - position.lane(lane));
                    heading.inspect(|&way| toward.set_lane(lane, way * pace.as_slice()[lane]));
                } else {
                    continue;
                }
                found |= 1 << lane;
            }
            footing.middle = middle.or_else(asking, footing.middle);
            lost &= !S::mask32s::from_bitmask(simd, found);
        }
        let is_near_tile = |lane| ground.is_near_tile(position.lane(lane), radius.as_slice()[lane]);
        let (turns, heading) = footing.downhill(simd, position, goal, is_near_tile);
        heading.times(pace).or_else(turns, toward)
    }

    /// Whether each body is on the grid, and not on the same side of all that is built as its goal.
    #[inline(always)]
    fn may_meet_tiles<S: Simd>(&self, position: Vectors<S>, goal: Vectors<S>) -> S::mask32s {
        let along = |axis: usize, position: S::f32s, goal: S::f32s| {
            let ([first, last], [least, most]) =
                (self.grid.map(|corner| corner[axis]), self.built.map(|corner| corner[axis]));
            (position.simd_ge(first) & position.simd_lt(last))
                & (position.simd_ge(least) | goal.simd_ge(least))
                & (position.simd_le(most) | goal.simd_le(most))
        };
        along(0, position.x, goal.x) & along(1, position.y, goal.y)
    }

    #[inline(always)]
    fn field(&mut self, ground: Ground<'_>, width: i32) -> &mut Field {
        let (field, stale) = &mut self.fields[width as usize - 1];
        if *stale != Stale::Nothing {
            if *stale == Stale::Tiles {
                field.lay_out(ground, width, ground.tiles.bounds);
            }
            field.aim(&self.goals);
            *stale = Stale::Nothing;
        }
        field
    }
}
