//! What outlasts a dive. It names things by id, so that it also outlasts a change of content.

use serde::{Deserialize, Serialize};

/// How far the pilots have got in the dungeon, and what they have become.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Expedition {
    /// The deepest depth whose boss has been killed.
    pub(crate) cleared: u32,
    /// By seat.
    pub(crate) pilots: Vec<KeptBuild>,
}

impl Expedition {
    /// The deepest depth whose boss has been killed; zero if none has.
    pub fn cleared(&self) -> u32 {
        self.cleared
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct KeptBuild {
    pub xp: u64,
    /// The levels that have owed their choice, and the choices that are still owed.
    pub levels_paid: u32,
    pub choices: u32,
    pub weapons: Vec<KeptWeapon>,
    pub mods: Vec<Counted>,
    pub crystals: Vec<Counted>,
    pub offer: Vec<KeptCard>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeptWeapon {
    pub id: String,
    /// What it was before any evolution.
    pub origin: String,
    pub level: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counted {
    pub id: String,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum KeptCard {
    NewWeapon(String),
    WeaponLevel(String),
    Evolution(String),
    Mod(String),
    Crystal(String),
    Gold,
    Healing,
}
