//! The one vocabulary of stat effects, shared by cards, ships, loadouts and difficulties.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::base::audit::{OutOfRange, in_range};
use crate::base::math::Bound;
use crate::content::check::{Check, Checker};
use crate::content::ids::StatId;
use crate::content::numbers::{Amount, Number};
use crate::content::refs::Keyed;

/// However many penalties add up, a stat keeps this much of itself.
const ADDITIVE_FLOOR: f64 = 0.1;

/// Sums and products stop here, so that they stay finite. Every stat's range is narrower.
const SATURATION: f64 = 1e18;

pub(crate) type Bonuses = Keyed<StatId, Bonus>;

/// An effect on a stat: `(base + flat) × (1 + add) × mul`.
///
/// Where several apply, the `flat`s are summed, the `add`s are summed and the `mul`s are
/// multiplied. `1 + add` never counts for less than 0.1.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[repr(C)]
pub struct Bonus {
    /// Joins the base.
    pub flat: f32,
    /// A share that pools with other shares: 0.05 is +5%.
    pub add: f32,
    /// A multiplier, which compounds.
    pub mul: f32,
}

impl Default for Bonus {
    fn default() -> Self {
        Self { flat: 0.0, add: 0.0, mul: 1.0 }
    }
}

impl Bonus {
    /// A bonus that joins the base.
    pub fn flat(flat: f32) -> Self {
        Self { flat, ..Self::default() }
    }

    /// A bonus that pools with others of its kind: 0.05 is +5%.
    pub fn additive(add: f32) -> Self {
        Self { add, ..Self::default() }
    }

    /// A bonus that compounds.
    pub fn multiplier(mul: f32) -> Self {
        Self { mul, ..Self::default() }
    }

    pub(crate) fn check_range(self) -> Result<(), OutOfRange> {
        let most = SATURATION as f32;
        in_range("flat", self.flat, -most..=most)?;
        in_range("add", self.add, -most..=most)?;
        in_range("mul", self.mul, 0.0..=most).map(|_| ())
    }

    pub(crate) fn is_sound(self) -> bool {
        self.check_range().is_ok()
    }

    /// Adds so many copies of another bonus to this one.
    pub(crate) fn stack(&mut self, other: Self, copies: u32) {
        let copies = f64::from(copies);
        let bounded = |value: f64| value.at_most(SATURATION).at_least(-SATURATION) as f32;
        self.flat = bounded(f64::from(self.flat) + f64::from(other.flat) * copies);
        self.add = bounded(f64::from(self.add) + f64::from(other.add) * copies);
        self.mul =
            bounded(f64::from(self.mul) * libm::pow(other.mul.into(), copies).at_most(SATURATION));
    }

    pub(crate) fn on(self, base: f32) -> f64 {
        let additive = (1.0 + f64::from(self.add)).at_least(ADDITIVE_FLOOR);
        (f64::from(base) + f64::from(self.flat)) * additive * f64::from(self.mul)
    }
}

impl Check for Bonus {
    fn check(&mut self, cx: &mut Checker<'_>) {
        cx.field("flat", &mut Number(self.flat));
        cx.field("add", &mut Number(self.add));
        cx.field("mul", &mut Amount(self.mul));
    }
}
