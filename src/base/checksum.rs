//! Hashes of whatever serde can describe, so that a checksum covers just what a snapshot holds.

use std::convert::Infallible;
use std::fmt;
use std::hash::Hasher;
use std::num::ParseIntError;
use std::str::FromStr;

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

/// A 64-bit fingerprint. It prints and parses as 16 hexadecimal digits, and serializes as that
/// text, which readers of JSON do not round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Checksum(pub u64);

impl Checksum {
    /// The hash of `value` in postcard's encoding, which is the same on every target.
    pub(crate) fn of(value: &impl Serialize) -> Self {
        let hash = postcard::serialize_with_flavor(value, Hashing(XxHash3_64::new()));
        Self(hash.expect("hashing has no buffer to fill, and every sequence has a length"))
    }

    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        Self(XxHash3_64::oneshot(bytes))
    }
}

struct Hashing(XxHash3_64);

impl Flavor for Hashing {
    type Output = u64;
    type PushError = Infallible;
    type FinalizeError = Infallible;

    fn try_push(&mut self, byte: u8) -> Result<(), Infallible> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0.write(bytes);
        Ok(())
    }

    fn finalize(self) -> Result<u64, Infallible> {
        Ok(self.0.finish())
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Checksum {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

impl From<Checksum> for String {
    fn from(checksum: Checksum) -> Self {
        checksum.to_string()
    }
}

impl TryFrom<String> for Checksum {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
