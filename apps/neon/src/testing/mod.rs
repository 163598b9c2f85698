//! Driving an app as a player would: with no window, or in a real one under Xvfb.
//!
//! These are for tests, so they panic, with what was on the screen, when something is not there.

mod desktop;
mod driver;
mod screenshot;
mod snapshot;

pub use self::desktop::{Desktop, Window, assert_needs_a_display};
pub use self::driver::{Driver, viewports, wordy};
pub use self::screenshot::Screenshot;
pub(crate) use self::snapshot::Snapshot;
