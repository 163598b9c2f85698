//! The files that content is made from.

use serde::{Deserialize, Serialize};

/// The text of `data/bible.json`: the bundled game, and a good start for your own.
pub const BUNDLED_JSON: &str = include_str!("../../data/bible.json");

/// A content file or a patch, with the name that its problems are reported under.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
}

impl Document {
    /// A document of JSON in UTF-8, or in UTF-16 with a byte-order mark.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// The bundled game.
    pub fn bundled() -> Self {
        Self::new("bible.json", BUNDLED_JSON)
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }
}
