//! The game's screens. Each is a small state machine, and says what it shows without drawing it.

mod codex;
mod hangar;
mod launch;
mod menu;
mod play;
mod results;
mod settings;
mod watch;

pub(crate) use self::menu::{Entry, Menu};
pub(crate) use self::watch::Show;
pub use self::watch::Watch;
