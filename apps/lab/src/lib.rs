//! Balance sweeps: many runs of Survival, played with no window on all cores.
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
pub mod files;
mod player;
mod sweep;

pub use crate::campaign::{Watch, play_story};
pub use crate::player::{Crew, Player, stopping_time};
pub use crate::sweep::{Record, Sweep};
