//! What a pilot can be offered.

use serde::{Deserialize, Serialize};

use crate::content::Defs;
use crate::content::ids::{ElementId, ModKind, WeaponKind};
use crate::run::WeaponId;

/// What taking a card does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Card {
    /// Gives a weapon, at level 1.
    NewWeapon(WeaponKind),
    /// Raises a held weapon by a level.
    WeaponLevel {
        /// Which copy.
        id: WeaponId,
        /// Of what.
        kind: WeaponKind,
    },
    /// Gives a copy of a mod.
    Mod(ModKind),
    /// Gives gold. It is offered when too little else is left.
    Gold,
    /// Heals. It is offered when too little else is left.
    Healing,
    /// Gives crystals of an element.
    Crystals(ElementId),
    /// Turns a held weapon into another, at level 1. It keeps its handle.
    Evolution {
        /// Which copy.
        id: WeaponId,
        /// What it becomes.
        kind: WeaponKind,
    },
}

impl Card {
    /// The kind of weapon that it gives, raises or evolves into.
    pub fn weapon(self) -> Option<WeaponKind> {
        match self {
            Self::NewWeapon(kind)
            | Self::WeaponLevel { kind, .. }
            | Self::Evolution { kind, .. } => Some(kind),
            Self::Mod(_) | Self::Crystals(_) | Self::Gold | Self::Healing => None,
        }
    }

    /// The one card that stands for all the cards of its weapon or mod.
    pub(crate) fn item(self) -> Self {
        self.weapon().map_or(self, Self::NewWeapon)
    }

    pub(crate) fn is_in(self, defs: &Defs) -> bool {
        match self {
            Self::Mod(kind) => defs.mods.has(kind),
            Self::Crystals(element) => defs.elements.has(element),
            card => card.weapon().is_none_or(|kind| defs.weapons.has(kind)),
        }
    }

    pub(crate) fn is_spare(self) -> bool {
        matches!(self, Self::Gold | Self::Healing)
    }
}
