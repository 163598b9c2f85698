//! Random draws made from raw PCG words, so that no dependency's update can change them.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::math::{Vec2, heading};

/// One independent sequence of random numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stream(Pcg32);

impl Stream {
    /// Streams of one seed that differ in `purpose` are unrelated, as are neighbouring seeds.
    pub(crate) fn new(seed: u64, purpose: &str) -> Self {
        let state = XxHash3_64::oneshot_with_seed(seed, purpose.as_bytes());
        Self(Pcg32::new(state, XxHash3_64::oneshot(purpose.as_bytes())))
    }

    /// A whole number in `0..bound`, or zero if that is empty.
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// A number in `0.0..1.0`.
    pub(crate) fn fraction(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number within `spread` of zero.
    pub(crate) fn around_zero(&mut self, spread: f32) -> f32 {
        (self.fraction() * 2.0 - 1.0) * spread
    }

    /// Whether something of this probability happens. A certainty either way takes no draw.
    pub(crate) fn chance(&mut self, probability: f32) -> bool {
        probability >= 1.0 || (probability > 0.0 && self.fraction() < probability)
    }

    pub(crate) fn heading(&mut self) -> Vec2 {
        heading(self.fraction() * 360.0)
    }

    /// One of the items, in proportion to its weight. `None` if nothing has any.
    pub(crate) fn weighted<T>(
        &mut self,
        items: impl Iterator<Item = (T, f32)> + Clone,
    ) -> Option<T> {
        let items = items.filter(|&(_, weight)| weight > 0.0);
        let total: f64 = items.clone().map(|(_, weight)| f64::from(weight)).sum();
        let mut left = f64::from(self.fraction()) * total;
        let mut chosen = None;
        for (item, weight) in items {
            chosen = Some(item);
            left -= f64::from(weight);
            if left < 0.0 {
                break;
            }
        }
        chosen
    }
}
