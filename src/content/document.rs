//! The files that content is made from.

use serde::{Deserialize, Serialize};

/// The text of `data/bible.json`: the bundled game, and a good start for your own.
pub const BUNDLED_CONTENT: &str = include_str!("../../data/bible.json");

/// The text of `data/story.json`: the bundled campaign.
pub const BUNDLED_STORY: &str = include_str!("../../data/story.json");

/// The text of `data/tutorial.scn`, which `bullet_heaven_dsl` plays in the bundled campaign.
pub const BUNDLED_TUTORIAL: &str = include_str!("../../data/tutorial.scn");

/// A content file, a patch or a story, with the name that its problems are reported under.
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
        Self::new("bible.json", BUNDLED_CONTENT)
    }

    /// The bundled campaign.
    pub fn bundled_story() -> Self {
        Self::new("story.json", BUNDLED_STORY)
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }
}
