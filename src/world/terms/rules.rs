//! What differs between modes.

use serde::{Deserialize, Serialize};

use crate::base::audit::{OutOfRange, in_range};
use crate::base::math::{MAX_COORDINATE, Vec2, Vector};

/// A pilot whose centre is this near to a portal's takes it, in any mode.
pub(crate) const PORTAL_REACH: f32 = 48.0;

/// The settings of a world. A mode fills them in, and [`Edit::SetRules`](crate::Edit::SetRules)
/// changes them. The default is the sandbox's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// How far the edge is from the origin along each axis, if there is an edge.
    pub arena_half_size: Option<Vector>,
    /// How far pilots see. Directors spawn beyond it.
    pub sight: f32,
    /// Whether an open offer stops the world.
    pub offers: OfferTiming,
    /// How far each enemy's size, speed and HP may differ from its kind's, from 0 to 1.
    pub variation: f32,
    /// A factor on all gold that is earned, from 0 to 1,000.
    pub gold_factor: f32,
    /// Whether a pilot joins with the ship's weapons.
    pub starting_weapons: bool,
    /// Whether offers and chests may hold weapons that a pilot does not have.
    pub new_weapons: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            arena_half_size: None,
            sight: 900.0,
            offers: OfferTiming::Hold,
            variation: 0.0,
            gold_factor: 1.0,
            starting_weapons: false,
            new_weapons: true,
        }
    }
}

impl Rules {
    /// The rectangle about the origin that nothing leaves.
    pub(crate) fn half_size(&self) -> Vec2 {
        self.arena_half_size.map_or(Vec2::splat(MAX_COORDINATE), Vec2::from)
    }

    pub(crate) fn check(&self) -> Result<(), OutOfRange> {
        in_range("arena_half_size", self.half_size().x, 0.0..=MAX_COORDINATE)?;
        in_range("arena_half_size", self.half_size().y, 0.0..=MAX_COORDINATE)?;
        in_range("sight", self.sight, 0.0..=MAX_COORDINATE)?;
        in_range("variation", self.variation, 0.0..=1.0)?;
        in_range("gold_factor", self.gold_factor, 0.0..=1000.0).map(|_| ())
    }
}

/// What the world does while an offer is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum OfferTiming {
    /// It stands until every pilot has chosen.
    Hold,
    /// It goes on, and the choices wait to be spent.
    Queue,
}

/// Something that [`Edit::Lock`](crate::Edit::Lock) can switch off, as a tutorial does.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Feature {
    /// Moving.
    Move,
    /// Weapons that fire by themselves.
    Weapons,
    /// Offers. Choices are still owed, and wait.
    Offers,
    /// The stats sheet.
    Stats,
    /// Aimed weapons.
    Aim,
    /// The warp.
    Warp,
    /// The drone meter, and launching.
    Drones,
    /// Crystal cards.
    Crystals,
    /// What a story's rooms hold. A room that is first entered meanwhile never plays its lines, fight,
    /// reward or NPCs.
    Story,
}
