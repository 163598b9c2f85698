//! What any definition may say for people and for the host, as opposed to rules.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};

/// How a definition is presented. Only its id and its order count as rules.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Info {
    /// Its key in the content file, in lower case.
    #[serde(skip)]
    pub id: String,
    /// What players call it. The id, with spaces and a capital, unless content says otherwise.
    pub name: String,
    /// A description.
    pub text: String,
    /// Its colour.
    pub color: Option<Color>,
    /// What it is good for.
    pub tags: Vec<CardTag>,
    /// Its place in lists, lowest first. Ties go by id.
    pub order: i32,
    /// Whatever the host wants to keep here; null if nothing.
    pub extra: serde_json::Value,
}

impl Info {
    pub(super) const KEYS: [&str; 6] = ["name", "text", "color", "tags", "order", "extra"];

    pub(super) fn with_id(mut self, id: &str) -> Self {
        if self.name.is_empty() {
            let mut letters = id.chars().map(|letter| if letter == '_' { ' ' } else { letter });
            self.name =
                letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        }
        self.id = id.to_owned();
        self
    }
}

/// What a card is good for. Tags describe; they never change a weight or a stat.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CardTag {
    /// Taking hits.
    Tank,
    /// Healing, and hindering enemies.
    Support,
    /// Dealing damage.
    Damage,
    /// Moving, collecting and the rest.
    Utility,
    /// Drones.
    Drone,
}

/// Red, green and blue in sRGB, written `"#ff5275"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 3]);

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let digits =
            text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(u32::to_be_bytes) {
            Some([_, red, green, blue]) => Ok(Self([red, green, blue])),
            None => Err(Error::invalid_value(Unexpected::Str(&text), &"a colour like \"#ff5275\"")),
        }
    }
}

impl std::fmt::Display for Color {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
