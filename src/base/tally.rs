//! Sums that keep their fractions exactly.

use serde::{Deserialize, Serialize};

const UNIT: u64 = 1_000_000;

/// An amount counted in millionths, so that ten times 0.7 is 7 and not 6.9999999.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Tally(u64);

impl Tally {
    pub(crate) fn exactly(amount: u64) -> Self {
        Self(amount.saturating_mul(UNIT))
    }

    /// `amount × factor`, with the factor rounded first to shed the error of its binary form.
    pub(crate) fn scaled(amount: u64, factor: f64) -> Self {
        Self(amount.saturating_mul((factor * UNIT as f64 + 0.5) as u64))
    }

    pub(crate) fn whole(self) -> u64 {
        self.0 / UNIT
    }

    pub(crate) fn to_f64(self) -> f64 {
        self.0 as f64 / UNIT as f64
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    pub(crate) fn minus(self, amount: u64) -> Option<Self> {
        self.0.checked_sub(amount.checked_mul(UNIT)?).map(Self)
    }
}
