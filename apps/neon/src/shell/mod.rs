//! An app without its window: a stack of screens, and what they share.

mod app;
mod saver;
mod screen;
mod session;
mod toasts;

pub use self::app::App;
pub use self::screen::{AnyScreen, Screen, Step};
pub use self::session::{FrameCost, Session};
