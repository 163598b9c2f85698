//! Maths, random streams, handles, the spatial grid, checksums and text. Knows no game.

pub(crate) mod agenda;
pub(crate) mod audit;
pub(crate) mod checksum;
pub(crate) mod column;
pub(crate) mod crowd;
pub(crate) mod handle;
pub(crate) mod json;
pub(crate) mod lanes;
pub(crate) mod math;
pub(crate) mod points;
pub(crate) mod random;
pub(crate) mod reuse;
pub(crate) mod shape;
pub(crate) mod sparse;
pub(crate) mod tally;
pub(crate) mod terrain;
pub mod text;
pub(crate) mod time;
