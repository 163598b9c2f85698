//! The data of a world. Each part can check itself after being restored from bytes.

pub(crate) mod afflictions;
pub(crate) mod attacks;
pub(crate) mod blow;
pub(crate) mod brain;
pub(crate) mod build;
pub(crate) mod dialogue;
pub(crate) mod drones;
pub(crate) mod enemies;
pub(crate) mod kits;
pub(crate) mod ledger;
pub(crate) mod pickups;
pub(crate) mod pilots;
pub(crate) mod setting;
pub(crate) mod shots;
mod workspace;
mod world;

pub(crate) use self::workspace::Spark;
pub(crate) use self::world::{HIT_WORK, World};
