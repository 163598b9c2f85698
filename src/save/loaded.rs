//! What comes of reading a save.

use std::fmt;

use crate::content::limits::{MAX_SAVE_BYTES, MAX_SAVE_FIELD_BYTES, MAX_SAVE_KEYS};
use crate::meta::Meta;

/// A save that has been read, and what it took to read it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Loaded {
    /// What the player has.
    pub meta: Meta,
    /// Where that came from.
    pub recovery: Recovery,
    /// The fields that could not be read.
    pub dropped: Vec<Dropped>,
}

impl Loaded {
    /// What to tell the player, a sentence at a time. There is nothing if all was well.
    pub fn notes(&self) -> Vec<String> {
        let recovery = match &self.recovery {
            Recovery::None | Recovery::NoSave => None,
            Recovery::FromBackup(cause) => {
                Some(format!("The save is damaged ({cause}), so its backup was loaded."))
            }
            Recovery::StartedAfresh(cause) => Some(format!(
                "The save is damaged ({cause}) and has no good backup, so this is a fresh save."
            )),
        };
        recovery.into_iter().chain(self.dropped.iter().map(Dropped::to_string)).collect()
    }
}

/// Where a loaded save came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recovery {
    /// From the save itself.
    None,
    /// There is no save, so it is a fresh one.
    #[default]
    NoSave,
    /// The save is damaged, so it is the backup. It holds what is wrong.
    FromBackup(String),
    /// The save is damaged and has no good backup, so it is a fresh one. It holds what is wrong.
    StartedAfresh(String),
}

/// One field of a save that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    /// Its keys, such as `levels.greed`.
    pub field: String,
    /// What was wrong with it.
    pub cause: String,
    /// Whether another copy took its place: the backup's or, in a suspended run, the snapshot's.
    pub is_restored: bool,
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = if self.is_restored { ", and was recovered from a backup" } else { "" };
        write!(f, "`{:.200}` was dropped ({:.200}){ending}.", self.field, self.cause)
    }
}

/// Why bytes give no save at all, or a save no bytes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveFormatError {
    /// They are empty, cut short or otherwise not a JSON object. It holds what is wrong.
    /// Only after this error may a backup stand in, or the bytes be replaced.
    #[error("the save is damaged: {0}")]
    Damaged(String),
    /// The save would have lost a field when it was read, so it was not encoded.
    #[error("`{:.200}` would not load again: {:.200}", .0.field, .0.cause)]
    BadField(Dropped),
    /// A later release wrote them.
    #[error(
        "the save is from a newer version: its `{field}` is {found}, and this one reads up to {supported}"
    )]
    #[non_exhaustive]
    Newer {
        /// `schema_version` or `host_version`.
        field: &'static str,
        /// The save's version.
        found: u64,
        /// The latest that can be read.
        supported: u32,
    },
    /// A version is missing, or is not a whole number from 1. It holds which.
    #[error(
        "the save's version cannot be told: `{0}` must be given once, as a whole number from 1"
    )]
    UnknownVersion(&'static str),
    /// They are past a limit.
    #[error(
        "the save is too large: the limit is {} MiB in all, {} MiB in a field and {MAX_SAVE_KEYS} keys in an object",
        MAX_SAVE_BYTES >> 20,
        MAX_SAVE_FIELD_BYTES >> 20
    )]
    TooLarge,
}
