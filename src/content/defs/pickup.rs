//! Things that lie on the field, and the tables that enemies drop them from.

use serde::{Deserialize, Serialize};

use super::attack::{Effects, Hook};
use crate::content::check::{Checker, check_fields};
use crate::content::ids::PickupKind;
use crate::content::numbers::{Fraction, Radius};
use crate::content::refs::Keyed;

/// The pickup that every content has, and that carries XP.
pub(crate) const GEM: &str = "gem";
/// The pickup that every content has, and that carries a weapon.
pub(crate) const WEAPON_DROP: &str = "weapon_drop";

/// A kind of thing that pilots collect.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PickupDef {
    /// It is collected when this touches a pilot's hull.
    pub radius: Radius,
    /// Whether it is drawn in within the pickup radius, or must be touched.
    pub magnetic: bool,
    /// What it does, for the pilot who collects it.
    pub on_collect: Option<Effects>,
}

check_fields!(PickupDef { radius, magnetic, on_collect } then check_effects);

impl Default for PickupDef {
    fn default() -> Self {
        Self { radius: Radius(8.0), magnetic: true, on_collect: None }
    }
}

impl PickupDef {
    fn check_effects(&self, cx: &mut Checker<'_>) {
        Effects::check_hook(self.on_collect.as_ref(), &["on_collect"], Hook::Pilot, cx);
    }
}

/// What an enemy may leave behind.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DropTableDef {
    /// The chance of each pickup. Each is rolled on its own.
    pub chances: Keyed<PickupKind, Fraction>,
}

check_fields!(DropTableDef { chances });
