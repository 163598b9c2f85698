//! Many round bodies that chase, jostle and can be found quickly.
//!
//! Each tick the rows are sorted by grid cell and stay that way, so neighbours on the field are
//! neighbours in memory and the next sort finds them nearly in order.

mod bodies;
mod grid;
mod meetings;
mod motion;
mod probe;
mod separation;
mod sort;

use fearless_simd::{Simd, dispatch};
use serde::{Deserialize, Serialize};

pub(crate) use self::bodies::{ANCHORED, Bodies, Body, RADII};
use self::grid::Grid;
pub(crate) use self::motion::Motion;
pub(crate) use self::probe::{Frame, Probe};
use self::sort::Sorter;
use super::lanes::VectorLevel;
use super::math::{Vec2, within_map};
use super::reuse::{Scratch, clone_reusing};
use super::terrain::Routes;

/// The bodies, and the index that finds them.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Crowd {
    pub bodies: Bodies,
    /// Derived. Rows that it does not cover, which after a restore is all of them, are scanned.
    #[serde(skip)]
    grid: Grid,
    #[serde(skip)]
    sorter: Scratch<Sorter>,
    #[serde(skip)]
    routes: Scratch<Routes>,
}

clone_reusing!(Crowd { bodies, grid, sorter, routes });

impl Crowd {
    /// Moves every body by one tick. Rows change; handles do not.
    pub(crate) fn advance(&mut self, level: VectorLevel, motion: &Motion<'_>) {
        let Self { bodies, grid, sorter, routes } = self;
        dispatch!(level.0, simd => sorter.sort(simd, bodies, grid));
        dispatch!(level.0, simd => separation::push_apart(simd, bodies, grid, sorter));
        dispatch!(level.0, simd => motion::apply(simd, bodies, grid, motion, routes));
    }

    /// Becomes an index of other things that move: each a start, a step and a radius. Their slots
    /// are their places in the list.
    pub(crate) fn refill(
        &mut self,
        level: VectorLevel,
        movers: impl Iterator<Item = (Vec2, Vec2, f32)> + Clone,
    ) {
        let Self { bodies, grid, sorter, .. } = self;
        bodies.clear();
        for (position, _, radius) in movers.clone() {
            bodies.insert(Body {
                position,
                radius: radius.clamp(*RADII.start(), *RADII.end()),
                mass: 1.0,
                pace: 0.0,
            });
        }
        dispatch!(level.0, simd => sorter.sort(simd, bodies, grid));
        for ((position, step, _), slot) in movers.zip(0..) {
            bodies
                .roster
                .row_of_slot(slot)
                .into_iter()
                .for_each(|row| bodies.position.set(row, within_map(position + step)));
        }
        motion::note_slack(bodies, grid);
    }

    /// Drops the vacant rows if they far outnumber the rest, as they can after many edits with no
    /// tick between. Rows change; handles do not.
    pub(crate) fn tidy(&mut self) {
        if self.bodies.row_count() > 2 * self.bodies.roster.len() + 1024 {
            self.bodies.compact();
            self.grid = Grid::default();
        }
    }

    /// Which of some lanes have a probe that may touch a body. Quicker than [`Self::find`], and less sure.
    #[inline(always)]
    pub(crate) fn near_lanes<S: Simd>(
        &self,
        simd: S,
        lanes: u64,
        probe: impl Fn(usize) -> Probe,
    ) -> u64 {
        probe::near_lanes(simd, &self.bodies, &self.grid, lanes, probe)
    }

    /// Fills `rows` with the bodies that a probe touches. Returns how many it looked at.
    pub(crate) fn find(&self, level: VectorLevel, probe: &Probe, rows: &mut Vec<u32>) -> usize {
        dispatch!(level.0, simd => probe.find(simd, &self.bodies, &self.grid, rows))
    }
}
