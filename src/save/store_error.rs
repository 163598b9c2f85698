//! Why a save could not be opened or written.

use std::io;
use std::path::PathBuf;

use super::loaded::SaveFormatError;

/// A step of opening or saving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[non_exhaustive]
pub enum SaveStep {
    /// Making the folder, and locking the file beside the save.
    #[strum(to_string = "lock")]
    Lock,
    /// Reading the save that is there.
    #[strum(to_string = "read")]
    Read,
    /// Keeping bytes that would otherwise be lost, in a `.corrupt` file.
    #[strum(to_string = "set aside what is in the way of")]
    SetAside,
    /// Copying the old save to `.bak`.
    #[strum(to_string = "back up")]
    BackUp,
    /// Making the temporary file.
    #[strum(to_string = "create a temporary file for")]
    Create,
    /// Writing it.
    #[strum(to_string = "write")]
    Write,
    /// Syncing it.
    #[strum(to_string = "sync")]
    Sync,
    /// Reading it back.
    #[strum(to_string = "read back")]
    Verify,
    /// Renaming it over the old save, and syncing the folder. Only after a failure here may the
    /// file be the new save.
    #[strum(to_string = "replace")]
    Replace,
}

/// Why a save could not be opened or written. Nothing that was on disk has been lost.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// Another process, or another store in this one, has it open.
    #[error("{} is in use by another program", .0.display())]
    InUse(PathBuf),
    /// The file is newer, of no known version or too large, and so is never touched.
    #[error("{} is left as it is: {cause}", path.display())]
    #[non_exhaustive]
    Untouchable {
        /// The save.
        path: PathBuf,
        /// Why.
        cause: SaveFormatError,
    },
    /// What was to be saved would not load whole, so it was not written.
    #[error("nothing was saved, since it would not load again: {0}")]
    WouldNotLoad(SaveFormatError),
    /// The file system failed.
    #[error("cannot {step} {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The save.
        path: PathBuf,
        /// At which step.
        step: SaveStep,
        /// How.
        cause: io::Error,
    },
}
