//! The balance lab: many runs, played with no window on all cores, and reports on them.
//!
//! ```
//! use bullet_heaven::Content;
//! use bullet_heaven_lab::Sweep;
//!
//! let mut sweep = Sweep::new(1..=4);
//! sweep.minutes = Some(0.5);
//! let mut seeds = Vec::new();
//! sweep.run(&Content::bundled(), |record| {
//!     seeds.push(record.summary.seed);
//!     Ok::<(), bullet_heaven::ConfigError>(())
//! })?;
//! assert_eq!(seeds, [1, 2, 3, 4]);
//! # Ok::<(), bullet_heaven::ConfigError>(())
//! ```

#![forbid(unsafe_code)]

mod campaign;
mod career;
pub mod figures;
pub mod files;
mod log;
pub mod parallel;
mod player;
mod record;
mod report;
mod sweep;
mod tracker;
mod variant;
mod watchdog;

pub use crate::campaign::play_story;
pub use crate::log::{Log, SweepFile, append_to_log};
pub use crate::player::{Crew, LONGEST_RUN, Player, stopping_time};
pub use crate::record::{CareerStep, Record, Trial};
pub use crate::report::Report;
pub use crate::sweep::{Shard, Sweep};
pub use crate::tracker::{CardTally, Tracker};
pub use crate::variant::Variant;
pub use crate::watchdog::Watchdog;
