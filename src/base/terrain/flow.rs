//! A flow field: how far each place is from the nearest goal, for bodies of one width.
//!
//! It is a breadth-first search that goes only as far as it is asked about. Its answers depend on
//! the tiles and the goals alone, never on what was asked before, so it is no part of the state.

use fearless_simd::{Simd, prelude::*};
use glam::IVec2;

use super::ground::Ground;
use super::slopes::slope;
use super::tile::TILE_SIZE;
use super::tiles::{Block, corner_of, tile_of};
use crate::base::lanes::{Vectors, at_least, at_most};
use crate::base::math::Vec2;

/// A search gives up after so many cells, which bounds the cost of a body that is walled off.
const MOST_CELLS: usize = 1 << 18;
/// After so many more, it looks for a wall round the body, which may well be the smaller side.
const PATIENCE: usize = 1024;

/// A cell holds one of these or, once the search has reached it, [`AT_GOAL`] less its distance.
const UNKNOWN: u16 = 0;
const BLOCKED: u16 = 1;
const ENCLOSED: u16 = 2;
const UNREACHED: u16 = 3;
const AT_GOAL: u16 = u16::MAX;

/// A cell is never nearer than itself, so this bit is free to say that its slopes are known.
const SURVEYED: u32 = slope(IVec2::ZERO);

/// A cell is the square of `width` tiles from its least corner, and is open if all of those are.
#[derive(Default)]
pub(super) struct Field {
    width: i32,
    /// The cells that lie within the grid and the arena, and those with a closed border round them.
    inner: Block,
    outer: Block,
    nearness: Vec<u16>,
    /// Zero until a body asks.
    slopes: Vec<u16>,
    /// Every cell that is not [`UNKNOWN`], so that forgetting the tiles costs no more than learning them.
    known: Vec<u32>,
    /// Every cell reached, in order. The first `spread` have passed the search on.
    reached: Vec<u32>,
    spread: usize,
    /// The cells that are [`ENCLOSED`]: open, but walled off from every goal.
    enclosed: Vec<u32>,
    /// Goals' cells that the search has yet to start from, the nearest last.
    seeds: Vec<(u16, u32)>,
}

/// Where a body stands in a field.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub cell: IVec2,
    pub index: usize,
}

impl Field {
    /// Forgets the old tiles. No way will leave `window`.
    pub(super) fn lay_out(&mut self, ground: Ground<'_>, width: i32, window: Block) {
        // A tile that the edge cuts a little short is still a lane.
        let edge = tile_of(ground.half_size + TILE_SIZE / 6.0);
        let Block { min, max } =
            ground.tiles.bounds.within(window).within(Block { min: -edge, max: edge });
        self.width = width;
        self.inner = Block { min, max: (max - (width - 1)).max(min) };
        self.outer = Block { min: min - 1, max: self.inner.max + 1 };
        self.aim(&[]);
        self.known.drain(..).for_each(|cell| self.nearness[cell as usize] = UNKNOWN);
        self.nearness.resize(self.outer.area() as usize, UNKNOWN);
        self.slopes.resize(self.nearness.len(), 0);
    }

    /// Starts the search again, from the tiles of new goals.
    pub(super) fn aim(&mut self, goals: &[IVec2]) {
        for cell in self.reached.drain(..).chain(self.enclosed.drain(..)) {
            (self.nearness[cell as usize], self.slopes[cell as usize]) = (UNREACHED, 0);
        }
        self.spread = 0;
        self.seeds.clear();
        for &goal in goals.iter().filter(|_| self.inner.area() > 0) {
            for cell in (Block { min: goal - (self.width - 1), max: goal + 1 }).tiles() {
                // All is open beyond the grid, so the way to a goal out there is by the nearest cell.
                let inside = cell.clamp(self.inner.min, self.inner.max - 1);
                let distance = inside.manhattan_distance(cell).min(u32::from(AT_GOAL / 2));
                self.seeds.push((AT_GOAL - distance as u16, self.outer.index(inside) as u32));
            }
        }
        self.seeds.sort();
    }

    /// The index and the middle of the cell whose middle is nearest to each point, if it has any cells.
    #[inline(always)]
    pub(super) fn cells<S: Simd>(
        &self,
        simd: S,
        points: Vectors<S>,
    ) -> Option<(S::i32s, Vectors<S>)> {
        let half = self.width as f32 * (TILE_SIZE / 2.0);
        let (first, last) = (
            Vectors::splat(simd, self.inner.min.as_vec2()),
            Vectors::splat(simd, (self.inner.max - 1).as_vec2()),
        );
        let (x, y) = (
            nearest::<S>(points.x - half, first.x, last.x),
            nearest::<S>(points.y - half, first.y, last.y),
        );
        let index = (S::i32s::truncate_from(y) - self.outer.min.y) * self.outer.size().x
            + (S::i32s::truncate_from(x) - self.outer.min.x);
        let middle = Vectors { x: x * TILE_SIZE + half, y: y * TILE_SIZE + half };
        (self.inner.area() > 0).then_some((index, middle))
    }

    /// Where a body is, if a goal can be reached from there.
    pub(super) fn locate(&mut self, ground: Ground<'_>, position: Vec2) -> Option<Spot> {
        if self.inner.area() == 0 {
            return None;
        }
        let cell = tile_of(position - (self.width - 1) as f32 * (TILE_SIZE / 2.0))
            .clamp(self.inner.min, self.inner.max - 1);
        let index = self.outer.index(cell);
        (self.nearness[index] > UNREACHED || self.search(ground, index))
            .then_some(Spot { cell, index })
    }

    /// A wide body that hugs a corner or fills the mouth of a gap is in no open cell. This is the
    /// best one close by.
    pub(super) fn locate_near(&mut self, ground: Ground<'_>, position: Vec2) -> Option<Spot> {
        (1..=self.width / 2).find_map(|tiles| {
            let steps = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y];
            let spots =
                steps.map(|step| self.locate(ground, position + step * (tiles as f32 * TILE_SIZE)));
            spots.into_iter().flatten().max_by_key(|spot| self.nearness[spot.index])
        })
    }

    #[inline(always)]
    pub(super) fn middle(&self, spot: Spot) -> Vec2 {
        corner_of(spot.cell) + self.width as f32 * (TILE_SIZE / 2.0)
    }

    /// The spot a step away along one axis or both.
    #[inline(always)]
    pub(super) fn beside(&self, spot: Spot, step: IVec2) -> Spot {
        let offset = step.y * (self.outer.max.x - self.outer.min.x) + step.x;
        Spot { cell: spot.cell + step, index: spot.index.wrapping_add_signed(offset as isize) }
    }

    /// The [`slope`] of each step from a cell that leads nearer to a goal, if one can be reached.
    #[inline(always)]
    pub(super) fn slopes(&mut self, ground: Ground<'_>, index: usize) -> Option<u32> {
        match self.slopes[index] {
            0 => self.survey(ground, index),
            slopes => Some(slopes.into()),
        }
    }

    /// Once the search has reached a cell, it has reached every one that is nearer.
    fn survey(&mut self, ground: Ground<'_>, index: usize) -> Option<u32> {
        if self.nearness[index] <= UNREACHED && !self.search(ground, index) {
            return None;
        }
        let (row, mut slopes) = (self.outer.size().x as usize, SURVEYED);
        for (middle, y) in [index - row, index, index + row].into_iter().zip(-1..) {
            for (&there, x) in self.nearness[middle - 1..][..3].iter().zip(-1..) {
                slopes |= u32::from(there > self.nearness[index]) * slope(IVec2::new(x, y));
            }
        }
        self.slopes[index] = slopes as u16;
        Some(slopes)
    }

    /// Carries the search on until it reaches a cell, and says whether it did.
    fn search(&mut self, ground: Ground<'_>, wanted: usize) -> bool {
        if !self.is_open(ground, wanted) {
            return false;
        }
        let (begun, mut patience) = (self.reached.len(), PATIENCE);
        while self.nearness[wanted] == UNREACHED && self.reached.len() < MOST_CELLS {
            if self.reached.len() - begun > patience && self.seeds.is_empty() {
                patience *= 4;
                self.try_to_enclose(ground, wanted, patience);
                continue;
            }
            let front = self.reached.get(self.spread).map(|&cell| cell as usize);
            let next = front.map_or(UNREACHED, |cell| self.nearness[cell] - 1);
            if let Some((nearness, cell)) = self.seeds.pop_if(|(nearness, _)| *nearness >= next) {
                self.reach(ground, cell as usize, nearness);
                continue;
            }
            let Some(cell) = front.filter(|_| next > UNREACHED) else { break };
            self.spread += 1;
            for neighbour in self.neighbours(cell) {
                self.reach(ground, neighbour, next);
            }
        }
        self.nearness[wanted] > UNREACHED
    }

    /// Marks the open cells round one as enclosed, unless they are too many or touch any that is reached.
    fn try_to_enclose(&mut self, ground: Ground<'_>, start: usize, most: usize) {
        let first = self.enclosed.len();
        let (mut next, mut is_closed) = (first, true);
        self.nearness[start] = ENCLOSED;
        self.enclosed.push(start as u32);
        while let Some(&cell) = self.enclosed.get(next).filter(|_| is_closed) {
            next += 1;
            for neighbour in self.neighbours(cell as usize) {
                if self.is_open(ground, neighbour) && self.nearness[neighbour] == UNREACHED {
                    self.nearness[neighbour] = ENCLOSED;
                    self.enclosed.push(neighbour as u32);
                }
                is_closed &= self.nearness[neighbour] <= UNREACHED && next - first < most;
            }
        }
        if !is_closed {
            self.enclosed.drain(first..).for_each(|cell| self.nearness[cell as usize] = UNREACHED);
        }
    }

    #[inline(always)]
    fn neighbours(&self, cell: usize) -> [usize; 4] {
        let row = self.outer.size().x as usize;
        [cell - 1, cell + 1, cell - row, cell + row]
    }

    #[inline(always)]
    fn reach(&mut self, ground: Ground<'_>, index: usize, nearness: u16) {
        let held = self.nearness[index];
        if held == UNREACHED || (held == UNKNOWN && self.is_open(ground, index)) {
            self.nearness[index] = nearness;
            self.reached.push(index as u32);
        }
    }

    fn is_open(&mut self, ground: Ground<'_>, index: usize) -> bool {
        if self.nearness[index] == UNKNOWN {
            let row = self.outer.size().x;
            let min = self.outer.min + IVec2::new(index as i32 % row, index as i32 / row);
            let is_free = self.inner.contains(min)
                && !ground.tiles.is_obstructed(Block { min, max: min + self.width });
            self.nearness[index] = if is_free { UNREACHED } else { BLOCKED };
            self.known.push(index as u32);
        }
        self.nearness[index] != BLOCKED
    }
}

/// The number of the tile line that is nearest to each coordinate, from `first` to `last`.
#[inline(always)]
fn nearest<S: Simd>(coordinate: S::f32s, first: S::f32s, last: S::f32s) -> S::f32s {
    // Adding 1.5 × 2²³ leaves no bits for a fraction.
    let line = (coordinate * (1.0 / TILE_SIZE) + 12_582_912.0) - 12_582_912.0;
    at_most::<S>(at_least::<S>(line, first), last)
}
