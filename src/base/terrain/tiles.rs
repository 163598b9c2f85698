//! The grid itself. It covers just the part of the plane that has been built on.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::tile::{Passage, TILE_SIZE, Tile};
use crate::base::audit::{Audit, ensure};
use crate::base::checksum::Checksum;
use crate::base::column::Column;
use crate::base::math::{MAX_COORDINATE, Vec2};
use crate::base::reuse::clone_reusing;

/// Tiles in the rectangle that holds all of a run's terrain: a square of 131,072 units.
pub const MAX_TERRAIN_TILES: usize = 1 << 24;

/// So many open tiles lie round all that is built, which lets the widest body find a way round it.
pub(super) const MARGIN: i32 = 9;
/// The grid grows by multiples of this, so that a map laid room by room is seldom copied.
const GROWTH: i32 = 16;

/// The tile that a point is in.
#[inline(always)]
pub(super) fn tile_of(point: Vec2) -> IVec2 {
    // Adding 1.5 × 2⁴⁰ leaves the coordinate in the low bits, in 4,096ths, and so the tile from bit
    // 17 up. `floor` would be a function call where there is no SSE4.1.
    let line = |value: f32| ((f64::from(value) + 1_649_267_441_664.0).to_bits() >> 17) as i32;
    IVec2::new(line(point.x), line(point.y))
}

/// The least corner of a tile.
#[inline(always)]
pub(super) fn corner_of(tile: IVec2) -> Vec2 {
    tile.as_vec2() * TILE_SIZE
}

/// A rectangle of tiles, from `min` up to but not including `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Block {
    pub min: IVec2,
    pub max: IVec2,
}

impl Block {
    /// Every tile that a rectangle on the map overlaps.
    pub(crate) fn covering(corner: Vec2, size: Vec2) -> Self {
        let min = tile_of(corner);
        Self { min, max: (-tile_of(-(corner + size))).max(min + 1) }
    }

    /// Its least corner and its size.
    pub(crate) fn rectangle(self) -> (Vec2, Vec2) {
        (corner_of(self.min), corner_of(self.size()))
    }

    /// The grid that would hold these blocks.
    pub(crate) fn room_for(blocks: impl Iterator<Item = Self>) -> Self {
        blocks.map(Self::padded).reduce(Self::union).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn size(self) -> IVec2 {
        (self.max - self.min).max(IVec2::ZERO)
    }

    pub(crate) fn area(self) -> u64 {
        self.size().x as u64 * self.size().y as u64
    }

    #[inline(always)]
    pub(super) fn contains(self, tile: IVec2) -> bool {
        tile.cmpge(self.min).all() && tile.cmplt(self.max).all()
    }

    #[inline(always)]
    pub(crate) fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub(super) fn tiles(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y)
            .flat_map(move |y| (self.min.x..self.max.x).map(move |x| IVec2::new(x, y)))
    }

    /// The place of one of its tiles, row by row.
    #[inline(always)]
    pub(super) fn index(self, tile: IVec2) -> usize {
        ((tile.y - self.min.y) * (self.max.x - self.min.x) + (tile.x - self.min.x)) as usize
    }

    pub(crate) fn middle(self) -> Vec2 {
        corner_of(self.min + self.max) / 2.0
    }

    /// It with so many tiles more on every side.
    pub(crate) fn grown(self, tiles: i32) -> Self {
        Self { min: self.min - tiles, max: self.max + tiles }
    }

    pub(crate) fn moved(self, by: IVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn padded(self) -> Self {
        let down = |tile: IVec2| (tile - MARGIN).div_euclid(IVec2::splat(GROWTH)) * GROWTH;
        Self { min: down(self.min), max: -down(-self.max) }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tiles {
    /// All beyond is open.
    pub(super) bounds: Block,
    bits: Column<u8>,
    /// Differs between grids that differ, so that what is derived from one is never used for another.
    #[serde(skip)]
    pub(super) stamp: u64,
}

clone_reusing!(Tiles { bounds, bits, stamp });

impl Tiles {
    /// A grid of blocks that fit in one. Where they overlap, it blocks whatever any of them does.
    pub(crate) fn with(blocks: &[(Block, Tile)]) -> Self {
        let mut tiles = Self::default();
        tiles.grow(Block::room_for(blocks.iter().map(|&(block, _)| block)));
        for &(block, tile) in blocks {
            tiles.change(block, |bits| bits | tile.0);
        }
        tiles.stamp = Checksum::of(&tiles).0;
        tiles
    }

    /// Whether nothing has ever been built.
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.bits.is_empty()
    }

    pub(crate) fn at(&self, point: Vec2) -> Tile {
        self.get(tile_of(point))
    }

    #[inline(always)]
    pub(super) fn get(&self, tile: IVec2) -> Tile {
        if self.bounds.contains(tile) {
            Tile(self.bits[self.bounds.index(tile)])
        } else {
            Tile::OPEN
        }
    }

    /// Whether any tile of a block stops bodies.
    #[inline(always)]
    pub(super) fn is_obstructed(&self, block: Block) -> bool {
        let Block { min, max } = block;
        let is_inside = (min.cmpge(self.bounds.min) & max.cmple(self.bounds.max)).all();
        if is_inside && (max - min - 1).cmpeq((max - min - 1) & 1).all() {
            // Most bodies lie on at most four tiles, which can be read without a branch to mispredict.
            let (first, last, across) =
                (self.bounds.index(min), self.bounds.index(max - 1), (max.x - min.x - 1) as usize);
            let bits = self.bits[first]
                | self.bits[first + across]
                | self.bits[last - across]
                | self.bits[last];
            return Tile(bits).blocks(Passage::Movement);
        }
        let block = block.within(self.bounds);
        let width = block.size().x as usize;
        width > 0
            && (block.min.y..block.max.y).any(|y| {
                let row = &self.bits[self.bounds.index(IVec2::new(block.min.x, y))..][..width];
                row.iter().any(|&bits| Tile(bits).blocks(Passage::Movement))
            })
    }

    /// The least corner of each tile in a block that is not open, row by row.
    pub(crate) fn built(&self, block: Block) -> impl Iterator<Item = (Vec2, Tile)> {
        let tiles = block.within(self.bounds).tiles().map(|tile| (corner_of(tile), self.get(tile)));
        tiles.filter(|&(_, tile)| tile != Tile::OPEN)
    }

    /// Sets every tile of a block. Returns false, and does nothing, if the grid would be too large.
    pub(crate) fn lay(&mut self, block: Block, tile: Tile) -> bool {
        let bits = tile.0 & Tile::WALL.0;
        if bits != 0 && !self.grow(block.padded()) {
            return false;
        }
        let block = block.within(self.bounds);
        self.change(block, |_| bits);
        self.stamp = Checksum::of(&(self.stamp, block, bits)).0;
        true
    }

    /// The block must be within the grid.
    fn change(&mut self, block: Block, change: impl Fn(u8) -> u8) {
        for y in (block.min.y..block.max.y).filter(|_| block.area() > 0) {
            let start = self.bounds.index(IVec2::new(block.min.x, y));
            let row = &mut self.bits[start..][..block.size().x as usize];
            row.iter_mut().for_each(|bits| *bits = change(*bits));
        }
    }

    fn grow(&mut self, needed: Block) -> bool {
        let bounds = if self.is_empty() { needed } else { self.bounds.union(needed) };
        if bounds.area() > MAX_TERRAIN_TILES as u64 {
            return false;
        }
        if bounds != self.bounds {
            let mut bits = vec![0; bounds.area() as usize];
            let rows = self.bits.chunks(self.bounds.size().x.max(1) as usize);
            for (row, y) in rows.zip(self.bounds.min.y..) {
                bits[bounds.index(IVec2::new(self.bounds.min.x, y))..][..row.len()]
                    .copy_from_slice(row);
            }
            (self.bounds, self.bits.0) = (bounds, bits);
        }
        true
    }

    pub(crate) fn restore(&mut self) -> Audit {
        let Block { min, max } = self.bounds;
        let furthest = (2.0 * MAX_COORDINATE / TILE_SIZE) as i32;
        let is_near = |corner: &i32| (-furthest..=furthest).contains(corner);
        ensure([min.x, min.y, max.x, max.y].iter().all(is_near), "the terrain's place")?;
        let is_whole = self.bounds.area() == self.bits.len() as u64
            && self.bits.len() <= MAX_TERRAIN_TILES
            && (!self.is_empty() || self.bounds == Block::default());
        ensure(is_whole && self.bits.iter().all(|&bits| bits <= Tile::WALL.0), "the terrain")?;
        self.stamp = Checksum::of(self).0;
        Ok(())
    }
}
