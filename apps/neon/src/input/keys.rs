//! Which key does what in flight.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::signal::Key;

/// What a key can be bound to.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumIter,
    strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
#[allow(missing_docs, reason = "each is named for what it does")]
pub enum Deed {
    Up,
    Down,
    Left,
    Right,
    AimUp,
    AimDown,
    AimLeft,
    AimRight,
    Warp,
    Drones,
    Stats,
    Escape,
}

/// Half of a keyboard. Two players can have one each, and one player has both.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::EnumIter,
)]
#[serde(rename_all = "snake_case")]
pub enum KeySet {
    /// Round WASD, with the mouse.
    First,
    /// Round the arrows.
    Second,
}

/// The keys that the player has changed. No key has two meanings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys(BTreeMap<KeySet, BTreeMap<Deed, Key>>);

impl Keys {
    /// The keys that pause, confirm, skip or work the window, which cannot be bound.
    pub const RESERVED: [Key; 5] = [Key::Escape, Key::Enter, Key::Backspace, Key::F3, Key::F11];

    /// The key for a deed.
    pub fn key(&self, set: KeySet, deed: Deed) -> Key {
        use Key::*;
        let defaults = match set {
            KeySet::First => {
                [KeyW, KeyS, KeyA, KeyD, KeyI, KeyK, KeyJ, KeyL, Space, KeyE, Tab, KeyQ]
            }
            KeySet::Second => [
                ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Numpad8, Numpad5, Numpad4, Numpad6,
                ShiftRight, Slash, Period, Comma,
            ],
        };
        self.0
            .get(&set)
            .and_then(|keys| keys.get(&deed))
            .copied()
            .unwrap_or(defaults[deed as usize])
    }

    /// What a key does.
    pub(crate) fn deed(&self, key: Key) -> Option<(KeySet, Deed)> {
        let mut all = KeySet::iter().flat_map(|set| Deed::iter().map(move |deed| (set, deed)));
        all.find(|&(set, deed)| self.key(set, deed) == key)
    }

    /// Binds a key. Whatever else had it takes the key that it replaces, and is returned.
    pub fn bind(&mut self, set: KeySet, deed: Deed, key: Key) -> Option<(KeySet, Deed)> {
        let (freed, ousted) = (self.key(set, deed), self.deed(key).filter(|&it| it != (set, deed)));
        if let Some((set, deed)) = ousted {
            self.0.entry(set).or_default().insert(deed, freed);
        }
        self.0.entry(set).or_default().insert(deed, key);
        ousted
    }
}

/// What a player would call a key: `W`, `Up`, `Right Shift`.
pub fn key_name(key: Key) -> String {
    let code = format!("{key:?}");
    let short = ["Key", "Digit", "Arrow"].into_iter().find_map(|prefix| code.strip_prefix(prefix));
    let mut name = String::new();
    for letter in short.unwrap_or(&code).chars() {
        if !letter.is_lowercase() && name.ends_with(char::is_lowercase) {
            name.push(' ');
        }
        name.push(letter);
    }
    match name.split_once(' ') {
        Some((key, side @ ("Left" | "Right"))) => format!("{side} {key}"),
        _ => name,
    }
}
