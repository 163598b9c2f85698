//! A grid of tiles: what it blocks, how circles move against it, and the way round it.

mod flow;
mod ground;
mod route;
mod routes;
mod sight;
mod slopes;
mod tile;
mod tiles;

pub(crate) use self::ground::Ground;
pub(crate) use self::route::route;
pub(crate) use self::routes::{Routes, Walkers};
pub use self::tile::{Passage, TILE_SIZE, Tile};
pub use self::tiles::MAX_TERRAIN_TILES;
pub(crate) use self::tiles::{Block, Tiles};
