//! Runs as bytes: snapshots, which continue, and replays, which play again.

mod envelope;
mod recorder;
mod replay;
mod snapshot;

pub use self::envelope::{RestoreError, saved_summary};
pub use self::recorder::Recorder;
pub use self::replay::{Divergence, Playback, Replay};
