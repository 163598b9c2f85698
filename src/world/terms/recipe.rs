//! Progress toward an evolution or a threshold.

use crate::content::ids::{ElementId, ModKind, WeaponKind};

/// Something that a recipe counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ingredient {
    /// Crystals of an element.
    Crystals(ElementId),
    /// Copies of a mod.
    Mod(ModKind),
    /// Levels of a weapon.
    Weapon(WeaponKind),
}

/// One line of a recipe, and how near a pilot is to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Need {
    /// What is counted.
    pub ingredient: Ingredient,
    /// How many the pilot has.
    pub held: u32,
    /// How many it must have.
    pub needed: u32,
}

impl Need {
    /// Whether the pilot has enough.
    pub fn is_met(&self) -> bool {
        self.held >= self.needed
    }
}
