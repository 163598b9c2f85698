//! One square of terrain.

use serde::{Deserialize, Serialize};

/// The side of a tile. Tiles have their corners at multiples of it.
pub const TILE_SIZE: f32 = 32.0;

/// Something that a tile can block.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::EnumIter,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Passage {
    /// Pilots, enemies and drones.
    Movement,
    /// Shots, beams and blasts.
    Shots,
    /// Choosing a target, and noticing a pilot.
    Sight,
}

impl Passage {
    #[inline]
    pub(super) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// What one square of terrain blocks. Any combination will do.
///
/// ```
/// use bullet_heaven::{Passage, Tile};
///
/// let smoke = Tile::OPEN.blocking(Passage::Sight);
/// assert!(smoke.blocks(Passage::Sight) && !smoke.blocks(Passage::Movement));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tile(pub(super) u8);

impl Tile {
    /// Blocks nothing.
    pub const OPEN: Self = Self(0);
    /// Blocks movement.
    pub const PIT: Self = Self::OPEN.blocking(Passage::Movement);
    /// Blocks movement and shots.
    pub const BARRICADE: Self = Self::PIT.blocking(Passage::Shots);
    /// Blocks movement, shots and sight.
    pub const WALL: Self = Self::BARRICADE.blocking(Passage::Sight);

    /// This tile, blocking one thing more.
    #[must_use]
    pub const fn blocking(self, passage: Passage) -> Self {
        Self(self.0 | passage.bit())
    }

    /// Whether it blocks something.
    #[inline]
    pub const fn blocks(self, passage: Passage) -> bool {
        self.0 & passage.bit() != 0
    }
}
