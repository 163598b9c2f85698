//! The parts of screens that show a run.

pub(crate) mod dialogue;
pub(crate) mod hud;
pub(crate) mod offer;
pub(crate) mod stats;
mod titles;

pub(crate) use self::titles::Titles;
