//! Generating the floor.
//!
//! Rooms sit in the cells of a coarse grid, whose first cell is the arena, and a corridor runs only
//! across the gap between two neighbouring cells. The rooms grow outward from the arena as a tree. So
//! every room leads to the boss, and nothing cuts into the arena, whatever the seed.

use std::collections::BTreeMap;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::base::audit::{Audit, ensure};
use crate::base::math::Vec2;
use crate::base::random::Stream;
use crate::base::terrain::{Block, Tile, Tiles};
use crate::content::defs::dungeon::{DungeonDef, HALF_CORRIDOR};

pub(crate) const HUB: Block = Block { min: IVec2::new(-11, -7), max: IVec2::new(11, 7) };
const MOST_ROOMS: u32 = 1_000;

/// How far a room reaches from the middle of its cell, in tiles.
const LEAST_REACH: IVec2 = IVec2::new(6, 5);
const MOST_REACH: IVec2 = IVec2::new(13, 10);
/// Tiles of rock between cells, and between the hub and the rest.
const GAP: i32 = 3;
const MOAT: i32 = 40;
/// Tiles of floor all round each obstacle, so that none can close a way.
const CLEARANCE: i32 = 3;
/// The chance that two neighbours which the tree did not join are joined, making a loop.
const LOOPS: f32 = 0.25;
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// The entrance, the others in the order of a walk from there, and last the arena.
    pub rooms: Vec<Block>,
    pub corridors: Vec<Block>,
}

/// A plan, and what only its first tick needs.
pub(super) struct Drawn {
    pub plan: Plan,
    pub terrain: Tiles,
    pub dead_ends: Vec<Block>,
}

struct Cell {
    place: IVec2,
    floor: Block,
    neighbours: Vec<usize>,
    /// The sides that were found to have a room. In a large dungeon most tries are at one of those.
    is_taken: [bool; 4],
}

struct Grid<'a> {
    random: &'a mut Stream,
    arena: Block,
    cells: Vec<Cell>,
    by_place: BTreeMap<[i32; 2], usize>,
    corridors: Vec<Block>,
}

impl Plan {
    pub(crate) fn entrance(&self) -> Vec2 {
        self.rooms[0].middle()
    }

    pub(crate) fn arena(&self) -> Block {
        self.rooms[self.rooms.len() - 1]
    }

    /// The rooms, and then the corridors.
    pub(crate) fn areas(&self) -> impl Iterator<Item = Block> + Clone {
        self.rooms.iter().chain(&self.corridors).copied()
    }

    pub(super) fn audit(&self) -> Audit {
        let is_near = |corner: IVec2| {
            corner.cmpgt(IVec2::splat(-20_000)).all() && corner.cmplt(IVec2::splat(20_000)).all()
        };
        let is_sound =
            |area: Block| is_near(area.min) && is_near(area.max) && area.min.cmplt(area.max).all();
        ensure(self.rooms.len() >= 2 && self.areas().all(is_sound), "the dungeon's plan")
    }
}

pub(super) fn draw(def: &DungeonDef, depth: u32, random: &mut Stream) -> Drawn {
    let rooms = (def.rooms.0 + def.rooms_per_depth.0 * (depth - 1)).min(MOST_ROOMS);
    let mut grid = Grid::new(def.arena.block(), random);
    (0..rooms).for_each(|_| grid.grow());
    grid.close_loops();
    let order = grid.walk();
    let mut obstacles: Vec<_> = def.arena.terrain().collect();
    order[1..order.len() - 1].iter().for_each(|&cell| obstacles.extend(grid.furnish(cell)));

    // The hub is at the origin, and the rest lies to its east.
    let west = grid.cells.iter().map(|cell| cell.floor.min.x).min().unwrap_or(0);
    let moved = |block: Block| block.moved(IVec2::X * (HUB.max.x + MOAT - west));
    let floor = |&cell: &usize| moved(grid.cells[cell].floor);
    let is_dead_end = |cell: &&usize| grid.cells[**cell].neighbours.len() == 1;
    let plan = Plan {
        rooms: order.iter().map(floor).collect(),
        corridors: grid.corridors.iter().copied().map(moved).collect(),
    };
    let mut terrain = Tiles::with(&[(plan.areas().fold(HUB, Block::union).grown(2), Tile::WALL)]);
    let floors = plan.areas().chain([HUB]).map(|area| (area, Tile::OPEN));
    for (block, tile) in
        floors.chain(obstacles.into_iter().map(|(block, tile)| (moved(block), tile)))
    {
        terrain.lay(block, tile);
    }
    let dead_ends = order[1..order.len() - 1].iter().filter(is_dead_end).map(floor).collect();
    Drawn { plan, terrain, dead_ends }
}

impl<'a> Grid<'a> {
    fn new(arena: Block, random: &'a mut Stream) -> Self {
        let cells = vec![Cell {
            place: IVec2::ZERO,
            floor: arena,
            neighbours: Vec::new(),
            is_taken: [false; 4],
        }];
        Self {
            random,
            arena,
            cells,
            by_place: BTreeMap::from([([0, 0], 0)]),
            corridors: Vec::new(),
        }
    }

    fn between(&mut self, least: IVec2, most: IVec2) -> IVec2 {
        let spans = (most - least + 1).max(IVec2::ONE).to_array();
        least + IVec2::from(spans.map(|span| self.random.below(span as u32) as i32))
    }

    /// The first row and column are as large as the arena needs.
    fn middle_of(&self, place: IVec2) -> IVec2 {
        let first = self.arena.max.max(MOST_REACH) - MOST_REACH;
        place * (2 * MOST_REACH + GAP) + place.signum() * first
    }

    /// Adds a room beside one that is there. The arena has only its first neighbour, and so one door.
    fn grow(&mut self) {
        loop {
            let newest = self.cells.len() - 1;
            // Going on from the newest room makes long ways, and from any other a branch.
            let from = match newest {
                0 => 0,
                _ if newest < 32 && self.random.chance(0.6) => newest,
                _ => 1 + self.random.below(newest as u32) as usize,
            };
            let side = self.random.below(4) as usize;
            let place = self.cells[from].place + STEPS[side];
            if !std::mem::replace(&mut self.cells[from].is_taken[side], true)
                && !self.by_place.contains_key(&place.to_array())
            {
                let middle = self.middle_of(place);
                let [before, after] = [(); 2].map(|()| self.between(LEAST_REACH, MOST_REACH));
                let floor = Block { min: middle - before, max: middle + after };
                self.by_place.insert(place.to_array(), newest + 1);
                self.cells.push(Cell {
                    place,
                    floor,
                    neighbours: Vec::new(),
                    is_taken: [false; 4],
                });
                return self.join(from, newest + 1);
            }
        }
    }

    fn close_loops(&mut self) {
        for (from, step) in
            (1..self.cells.len()).flat_map(|cell| [(cell, IVec2::X), (cell, IVec2::Y)])
        {
            let beside = self.by_place.get(&(self.cells[from].place + step).to_array()).copied();
            if let Some(to) =
                beside.filter(|to| *to > 0 && !self.cells[from].neighbours.contains(to))
                && self.random.chance(LOOPS)
            {
                self.join(from, to);
            }
        }
    }

    fn join(&mut self, a: usize, b: usize) {
        let (first, second) = (self.cells[a].floor, self.cells[b].floor);
        // Where the rooms face each other, this is their shared span. Between them it is inside out.
        let shared = first.within(second);
        let middle = match a {
            0 => IVec2::ZERO,
            _ => self.between(shared.min + HALF_CORRIDOR + 1, shared.max - HALF_CORRIDOR - 1),
        };
        let runs_along = (self.cells[a].place - self.cells[b].place).cmpne(IVec2::ZERO);
        self.corridors.push(Block {
            min: IVec2::select(runs_along, shared.max, middle - HALF_CORRIDOR),
            max: IVec2::select(runs_along, shared.min, middle + HALF_CORRIDOR),
        });
        self.cells[a].neighbours.push(b);
        self.cells[b].neighbours.push(a);
    }

    /// Every cell, depth first from the one that is furthest from the arena, and the arena last.
    fn walk(&self) -> Vec<usize> {
        let mut is_met = vec![false; self.cells.len()];
        let (mut outward, mut next) = (vec![0], 0);
        is_met[0] = true;
        while let Some(&cell) = outward.get(next) {
            let neighbours = self.cells[cell].neighbours.iter().copied();
            outward
                .extend(neighbours.filter(|&other| !std::mem::replace(&mut is_met[other], true)));
            next += 1;
        }
        let (mut order, mut waiting) = (Vec::new(), Vec::from_iter(outward.last().copied()));
        while let Some(cell) = waiting.pop() {
            if cell != 0 && std::mem::replace(&mut is_met[cell], false) {
                order.push(cell);
                waiting.extend(&self.cells[cell].neighbours);
            }
        }
        order.push(0);
        order
    }

    /// Pits and barricades for a room.
    fn furnish(&mut self, cell: usize) -> Vec<(Block, Tile)> {
        let (room, mut placed) =
            (self.cells[cell].floor.grown(-CLEARANCE), Vec::<(Block, Tile)>::new());
        for _ in 0..room.area() / 30 {
            let long = self.between(IVec2::splat(2), IVec2::splat(5));
            let (size, tile) = match self.random.below(4) {
                0 => (long.with_x(1), Tile::BARRICADE),
                1 => (long.with_y(1), Tile::BARRICADE),
                _ => (long, Tile::PIT),
            };
            let min = self.between(room.min, room.max - size);
            let block = Block { min, max: min + size };
            let is_clear =
                placed.iter().all(|(other, _)| other.grown(CLEARANCE).within(block).area() == 0);
            placed.extend((is_clear && block.within(room) == block).then_some((block, tile)));
        }
        placed
    }
}
