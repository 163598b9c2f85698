//! What a pilot can be offered.

use serde::{Deserialize, Serialize};

use crate::content::ids::{ModKind, WeaponKind};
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
}

impl Card {
    /// The kind of weapon that it gives or raises.
    pub fn weapon(self) -> Option<WeaponKind> {
        match self {
            Self::NewWeapon(kind) | Self::WeaponLevel { kind, .. } => Some(kind),
            Self::Mod(_) | Self::Gold | Self::Healing => None,
        }
    }

    /// The one card that stands for all the cards of its weapon or mod.
    pub(crate) fn item(self) -> Self {
        self.weapon().map_or(self, Self::NewWeapon)
    }

    pub(crate) fn is_spare(self) -> bool {
        matches!(self, Self::Gold | Self::Healing)
    }
}
