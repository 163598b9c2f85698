//! A flow field: how far each place is from the nearest goal, for bodies of one width.
//!
//! It is a breadth-first search that goes only as far as it is asked about. Its answers depend on
//! the tiles and the goals alone, never on what was asked before, so it is no part of the state.

use glam::IVec2;

use super::ground::Ground;
use super::tile::TILE_SIZE;
use super::tiles::{Block, corner_of, tile_of};
use crate::base::math::Vec2;

/// A search gives up after so many cells, which bounds the cost of a body that is walled off.
const MOST_CELLS: usize = 1 << 18;

/// A cell holds one of these or, once the search has reached it, [`AT_GOAL`] less its distance.
const UNKNOWN: u16 = 0;
const BLOCKED: u16 = 1;
const UNREACHED: u16 = 2;
const AT_GOAL: u16 = u16::MAX;

/// A cell is the square of `width` tiles from its least corner, and is open if all of those are.
#[derive(Default)]
pub(super) struct Field {
    width: i32,
    /// The cells that lie within the grid and the arena, and those with a closed border round them.
    inner: Block,
    outer: Block,
    nearness: Vec<u16>,
    /// Every cell reached, in order. The first `spread` have passed the search on.
    reached: Vec<u32>,
    spread: usize,
    /// Goals' cells that the search has yet to start from, the nearest last.
    seeds: Vec<(u16, u32)>,
}

/// Where a body stands in a field.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub cell: IVec2,
    index: usize,
}

impl Field {
    /// Forgets the old tiles.
    pub(super) fn lay_out(&mut self, ground: Ground<'_>, width: i32) {
        // A tile that the edge cuts a little short is still a lane.
        let edge = tile_of(ground.half_size + TILE_SIZE / 6.0);
        let Block { min, max } = ground.tiles.bounds.within(Block { min: -edge, max: edge });
        self.width = width;
        self.inner = Block { min, max: (max - (width - 1)).max(min) };
        self.outer = Block { min: min - 1, max: self.inner.max + 1 };
        self.nearness.clear();
        self.nearness.resize(self.outer.area() as usize, UNKNOWN);
        self.reached.clear();
    }

    /// Starts the search again, from the tiles of new goals.
    pub(super) fn aim(&mut self, goals: &[IVec2]) {
        self.reached.drain(..).for_each(|cell| self.nearness[cell as usize] = UNREACHED);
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

    /// The cell whose middle is nearest to a point.
    #[inline(always)]
    pub(super) fn cell_of(&self, point: Vec2) -> IVec2 {
        tile_of(point - (self.width - 1) as f32 * (TILE_SIZE / 2.0))
    }

    /// Where a body is, if a goal can be reached from there.
    #[inline(always)]
    pub(super) fn locate(&mut self, ground: Ground<'_>, position: Vec2) -> Option<Spot> {
        if self.inner.area() == 0 {
            return None;
        }
        let cell = self.cell_of(position).clamp(self.inner.min, self.inner.max - 1);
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

    /// Whether a step leads nearer to a goal. The search has always reached every such cell.
    #[inline(always)]
    pub(super) fn descends(&self, spot: Spot, step: IVec2) -> bool {
        self.nearness[self.beside(spot, step).index] > self.nearness[spot.index]
    }

    /// Carries the search on until it reaches a cell, and says whether it did.
    fn search(&mut self, ground: Ground<'_>, wanted: usize) -> bool {
        if !self.is_open(ground, wanted) {
            return false;
        }
        let row = self.outer.size().x as usize;
        while self.nearness[wanted] == UNREACHED && self.reached.len() < MOST_CELLS {
            let front = self.reached.get(self.spread).map(|&cell| cell as usize);
            let next = front.map_or(UNREACHED, |cell| self.nearness[cell] - 1);
            if let Some((nearness, cell)) = self.seeds.pop_if(|(nearness, _)| *nearness >= next) {
                self.reach(ground, cell as usize, nearness);
                continue;
            }
            let Some(cell) = front.filter(|_| next > UNREACHED) else { break };
            self.spread += 1;
            for neighbour in [cell - 1, cell + 1, cell - row, cell + row] {
                self.reach(ground, neighbour, next);
            }
        }
        self.nearness[wanted] > UNREACHED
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
        }
        self.nearness[index] != BLOCKED
    }
}
