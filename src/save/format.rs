//! The save format, as pure functions of bytes.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use super::decode::decode;
use super::encode::encode;
use super::host::HostFormat;
use super::loaded::{Loaded, Recovery, SaveFormatError};
use crate::meta::Meta;

/// Turns a [`Meta`] into readable JSON and back. It touches no file, so it serves a browser or a
/// cloud as well. The default keeps the host's fields without checking them.
///
/// ```
/// use bullet_heaven::SaveFormat;
///
/// let text = r#"{ "schema_version": 1, "banked_gold": 250.0, "tutorial_done": "maybe" }"#;
/// let loaded = SaveFormat::default().decode(text.as_bytes())?;
/// assert_eq!(loaded.meta.gold(), 250);
/// assert_eq!(loaded.dropped[0].field, "tutorial_done");
/// # Ok::<(), bullet_heaven::SaveFormatError>(())
/// ```
#[derive(Clone, Default)]
pub struct SaveFormat {
    host: Option<HostFormat>,
}

impl SaveFormat {
    /// The format of a game with [fields of its own](Meta::host_field), now at a version from 1.
    ///
    /// `validate` is given the version that a save's fields are in, and each one's key and value.
    /// A field that it refuses is dropped, so it should accept any key that it does not know.
    /// A save of a later version is never opened or replaced.
    pub fn with_host(
        version: u32,
        validate: impl Fn(u32, &str, &Value) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        Self { host: Some(HostFormat { version, validate: Arc::new(validate) }) }
    }

    /// The bytes of a save. It refuses any that [`decode`](Self::decode) would not load whole,
    /// with the error or the dropped field that that would give.
    pub fn encode(&self, meta: &Meta) -> Result<Vec<u8>, SaveFormatError> {
        let bytes = encode(meta, self.host.as_ref().map(|host| host.version));
        match self.decode(&bytes)?.dropped.first() {
            Some(dropped) => Err(SaveFormatError::BadField(dropped.clone())),
            None => Ok(bytes),
        }
    }

    /// Reads a save, dropping only the fields that are bad.
    pub fn decode(&self, bytes: &[u8]) -> Result<Loaded, SaveFormatError> {
        decode(bytes, self.host.as_ref(), None)
    }

    /// As [`decode`](Self::decode), but damage is made good from a backup, which is fetched only then.
    /// It never fails with [`SaveFormatError::Damaged`]: with no good backup, that gives a fresh save.
    pub fn recover(
        &self,
        bytes: &[u8],
        backup: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Result<Loaded, SaveFormatError> {
        let backup = || self.decode_whole(&backup()?);
        match self.decode(bytes) {
            Ok(loaded) if !loaded.dropped.is_empty() => {
                decode(bytes, self.host.as_ref(), backup().as_ref())
            }
            Err(SaveFormatError::Damaged(cause)) => Ok(match backup() {
                Some(meta) => {
                    Loaded { meta, recovery: Recovery::FromBackup(cause), dropped: Vec::new() }
                }
                None => Loaded { recovery: Recovery::StartedAfresh(cause), ..Loaded::default() },
            }),
            settled => settled,
        }
    }

    /// A save that loads with nothing dropped.
    pub(super) fn decode_whole(&self, bytes: &[u8]) -> Option<Meta> {
        self.decode(bytes).ok().filter(|loaded| loaded.dropped.is_empty()).map(|loaded| loaded.meta)
    }
}

impl fmt::Debug for SaveFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SaveFormat")
            .field("host_version", &self.host.as_ref().map(|host| host.version))
            .finish()
    }
}
