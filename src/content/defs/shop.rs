//! What lasts between runs: the shop and skins. None of it is a rule of a run.

use serde::{Deserialize, Serialize};

use super::bonus::Bonuses;
use super::delivery::check_choice;
use crate::base::math::as_written;
use crate::content::check::{Check, Checker, check_fields};
use crate::content::ids::{DroneKind, ShipId, ShopItemId, ShopSectionId, ShopTabId, WeaponKind};
use crate::content::numbers::{Count, Factor, Seconds};
use crate::content::refs::Ref;

/// Something that gold buys between runs, a level at a time.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ShopItemDef {
    /// The tab that it is on. It must be given, unless the content has no tabs.
    pub tab: Option<Ref<ShopTabId>>,
    /// The heading that it is under, on that tab.
    pub section: Option<Ref<ShopSectionId>>,
    /// The price of its first level.
    pub base_cost: Count<0, 1_000_000_000>,
    /// The factor from the price of each level to that of the next.
    pub cost_growth: Factor,
    /// How many levels can be bought.
    pub max_level: Count<1, 1000>,
    /// An item that must be bought first.
    pub requires: Option<Ref<ShopItemId>>,
    /// What each level gives every pilot.
    pub bonuses: Bonuses,
    /// `locked` weapons that it lets be offered.
    pub weapons: Vec<Ref<WeaponKind>>,
    /// Ships that cannot be chosen until it is bought.
    pub ships: Vec<Ref<ShipId>>,
    /// Classes of drone that cannot be chosen until it is bought.
    pub drones: Vec<Ref<DroneKind>>,
    /// How many more drones each level lets the bay hold.
    pub bay_slots: Count<0, 16>,
}

check_fields!(ShopItemDef {
    tab, section, base_cost, cost_growth, max_level, requires, bonuses, weapons, ships, drones,
    bay_slots,
} then check_whole);

impl Default for ShopItemDef {
    fn default() -> Self {
        Self {
            tab: None,
            section: None,
            base_cost: Count(100),
            cost_growth: Factor(2.0),
            max_level: Count(1),
            requires: None,
            bonuses: Bonuses::default(),
            weapons: Vec::new(),
            ships: Vec::new(),
            drones: Vec::new(),
            bay_slots: Count(0),
        }
    }
}

impl ShopItemDef {
    /// The price of the next level, for one who has so many. It stops at the most gold there can be.
    pub(crate) fn cost(&self, level: u32) -> u64 {
        let growth = libm::pow(as_written(self.cost_growth.0), level.into());
        // A half that is exact in decimal can fall just short in binary.
        libm::round(f64::from(self.base_cost.0) * growth * (1.0 + 1e-14)) as u64
    }

    fn check_whole(&self, cx: &mut Checker<'_>) {
        cx.require(self.tab.is_some(), &[], "a shop item needs a `tab`, from `shop_tabs`");
        let only_unlocks = self.bonuses.is_empty()
            && self.bay_slots.0 == 0
            && self.weapons.len() + self.ships.len() + self.drones.len() > 0;
        let message = "its first level unlocks everything, so later ones would give nothing";
        cx.require(!only_unlocks || self.max_level.0 == 1, &["max_level"], message);
    }
}

/// A tab or a section of the shop. It has only a name, a text and an order.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Heading {}

impl Check for Heading {
    fn check(&mut self, _: &mut Checker<'_>) {}
}

/// A look for the pilot. It cannot be bought, and changes no run.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SkinDef {
    /// What earns it. If it is left out, only the host grants it.
    pub feat: Option<Feat>,
}

check_fields!(SkinDef { feat });

/// Something that a player's records can show.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Feat {
    /// Runs won.
    Wins {
        /// How many.
        #[serde(default)]
        count: Count<1, 1_000_000>,
    },
    /// Bosses killed, in all runs together.
    Bosses {
        /// How many.
        #[serde(default)]
        count: Count<1, 1_000_000>,
    },
    /// A run of Survival that lasted.
    Survived {
        /// How long.
        time: Seconds,
    },
}

impl Check for Feat {
    fn check(&mut self, cx: &mut Checker<'_>) {
        match self {
            Self::Wins { count } => check_choice!(cx, "wins", count),
            Self::Bosses { count } => check_choice!(cx, "bosses", count),
            Self::Survived { time } => check_choice!(cx, "survived", time),
        }
    }
}
