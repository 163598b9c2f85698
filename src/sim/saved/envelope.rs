//! The wrapping of snapshots and replays: one line of JSON, a payload, and a checksum of both.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::audit::Unsound;
use crate::base::checksum::Checksum;
use crate::content::ContentError;
use crate::content::limits::MAX_SAVED_RUN_BYTES;
use crate::run::RunSummary;

/// Raise this when the layout of a payload changes.
const FORMAT_VERSION: u32 = 3;

/// Raise this when the same content, inputs and edits would play out differently.
const RULES_VERSION: u32 = 3;

/// How every header begins.
const MAGIC: &[u8] = br#"{"bullet_heaven":"#;

/// Why a snapshot or a replay cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The bytes do not begin as a snapshot or a replay does.
    #[error("this is not a bullet_heaven snapshot or replay")]
    Unrecognised,
    /// It is a snapshot where a replay was wanted, or the other way round. It holds what it is.
    #[error("this is a {0}, which is not what was asked for")]
    WrongKind(String),
    /// It is past [`MAX_SAVED_RUN_BYTES`].
    #[error("a snapshot or a replay may be at most {MAX_SAVED_RUN_BYTES} bytes")]
    TooLarge,
    /// It was laid out by another release. It holds that release's format version.
    #[error("it is in format version {0}, and this release reads version {FORMAT_VERSION}")]
    FormatVersion(u32),
    /// It was played by another release. It holds that release's rules version.
    #[error(
        "it was played under rules version {0}, and this release plays version {RULES_VERSION}"
    )]
    RulesVersion(u32),
    /// It was played with other content.
    #[error(
        "it was played with other content: its rules hash is {saved}, and this content's is {given}"
    )]
    #[non_exhaustive]
    OtherContent {
        /// The [rules hash](crate::Sim::rules_hash) that it was made with.
        saved: Checksum,
        /// That of the content given.
        given: Checksum,
    },
    /// A replay's patches, or its story, do not apply to the content given.
    #[error("its patches do not fit this content:\n{0}")]
    Patches(#[from] ContentError),
    /// Its checksum is wrong: it was cut short or altered.
    #[error("it is damaged: its checksum is wrong, so it was cut short or altered")]
    Damaged,
    /// Its checksum is right, but what it holds cannot be. It holds which part.
    #[error("it is damaged: {0} cannot be right")]
    Unsound(&'static str),
}

impl From<Unsound> for RestoreError {
    fn from(Unsound(what): Unsound) -> Self {
        Self::Unsound(what)
    }
}

/// Later releases may add fields, and keep the meaning of these.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    #[serde(rename = "bullet_heaven")]
    kind: String,
    format_version: u32,
    rules_version: u32,
    pub rules_hash: Checksum,
    pub summary: RunSummary,
}

/// The summary at the head of a snapshot or a replay. It needs no content, and works whichever
/// release wrote the bytes, even if the rest of them is damaged.
pub fn saved_summary(bytes: &[u8]) -> Result<RunSummary, RestoreError> {
    split(bytes).map(|(header, _)| header.summary)
}

pub(super) fn seal(
    kind: &str,
    rules_hash: Checksum,
    summary: RunSummary,
    payload: &impl Serialize,
) -> Vec<u8> {
    let header = Header {
        kind: kind.to_owned(),
        format_version: FORMAT_VERSION,
        rules_version: RULES_VERSION,
        rules_hash,
        summary,
    };
    let mut bytes = serde_json::to_vec(&header).expect("a header has only text for keys");
    bytes.push(b'\n');
    postcard::to_extend(payload, &mut bytes)
        .expect("a Vec has room, and every sequence has a length");
    bytes.extend(Checksum::of_bytes(&bytes).0.to_le_bytes());
    bytes
}

/// Checks the kind, the versions and the checksum, and only then decodes the payload.
pub(super) fn open<T: DeserializeOwned>(
    kind: &str,
    bytes: &[u8],
) -> Result<(Header, T), RestoreError> {
    let (header, payload_at) = split(bytes)?;
    if header.kind != kind {
        return Err(RestoreError::WrongKind(
            header.kind.chars().filter(char::is_ascii_alphabetic).take(20).collect(),
        ));
    }
    if header.format_version != FORMAT_VERSION {
        return Err(RestoreError::FormatVersion(header.format_version));
    }
    if header.rules_version != RULES_VERSION {
        return Err(RestoreError::RulesVersion(header.rules_version));
    }
    let sealed = bytes
        .split_last_chunk()
        .filter(|(sealed, sum)| Checksum::of_bytes(sealed).0 == u64::from_le_bytes(**sum));
    let payload =
        sealed.and_then(|(sealed, _)| sealed.get(payload_at..)).ok_or(RestoreError::Damaged)?;
    let payload =
        postcard::from_bytes_exact(payload).map_err(|_| RestoreError::Unsound("its layout"))?;
    Ok((header, payload))
}

/// The header, and where the payload begins.
fn split(bytes: &[u8]) -> Result<(Header, usize), RestoreError> {
    if bytes.len() > MAX_SAVED_RUN_BYTES {
        return Err(RestoreError::TooLarge);
    }
    if !bytes.starts_with(MAGIC) {
        return Err(RestoreError::Unrecognised);
    }
    let end = bytes.iter().position(|&byte| byte == b'\n').ok_or(RestoreError::Damaged)?;
    Ok((serde_json::from_slice(&bytes[..end]).map_err(|_| RestoreError::Damaged)?, end + 1))
}
