//! Who is behind a blow.

use bytemuck::{CheckedBitPattern, NoUninit};
use serde::{Deserialize, Serialize};

use crate::content::Defs;
use crate::content::ids::{
    DroneKind, EnemyKind, ModKind, PickupKind, ReactionId, StatusKind, WeaponKind,
};
use crate::run::WeaponId;

/// What damage is credited to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Source {
    /// An edit that names no weapon.
    Host,
    /// A held weapon, and whatever its hits set off.
    Weapon {
        /// Which copy.
        id: WeaponId,
        /// Of what.
        kind: WeaponKind,
    },
    /// An attack that a mod fired.
    Mod(ModKind),
    /// Damage over time.
    Status(StatusKind),
    /// An attack that a pickup fired.
    Pickup(PickupKind),
    /// An enemy's touch or attack.
    Enemy(EnemyKind),
    /// A reaction of two elements.
    Reaction(ReactionId),
    /// A drone's attack.
    Drone(DroneKind),
}

impl Source {
    pub(crate) fn is_in(self, defs: &Defs) -> bool {
        match self {
            Self::Host => true,
            Self::Weapon { kind, .. } => defs.weapons.has(kind),
            Self::Mod(kind) => defs.mods.has(kind),
            Self::Status(kind) => defs.statuses.has(kind),
            Self::Pickup(kind) => defs.pickups.has(kind),
            Self::Enemy(kind) => defs.enemies.has(kind),
            Self::Reaction(id) => defs.reactions.has(id),
            Self::Drone(kind) => defs.drones.has(kind),
        }
    }
}

/// Whose an attack is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, NoUninit, CheckedBitPattern, Serialize, Deserialize,
)]
#[repr(u8)]
pub enum Side {
    /// It hurts enemies only.
    Friendly,
    /// It hurts pilots only.
    Hostile,
}
