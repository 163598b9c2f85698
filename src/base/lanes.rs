//! The few vector idioms that the kernels share.
//!
//! Every operation is exact and lane by lane, so no result depends on how many lanes there are.

use fearless_simd::{Level, Simd, prelude::*};

use super::math::Vec2;

/// Which vector instructions a `Sim` uses. Every choice gives the same bits; tests prove it.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct VectorLevel(pub(crate) Level);

impl Default for VectorLevel {
    fn default() -> Self {
        Self(Level::new())
    }
}

impl VectorLevel {
    /// Each level that this processor can run, widest first, with its name.
    pub fn available() -> Vec<(&'static str, Self)> {
        let best = Level::new();
        let levels = cfg_select! {
            any(target_arch = "x86", target_arch = "x86_64") => [
                ("avx512", best.as_avx512().map(Level::Avx512)),
                ("avx2", best.as_avx2().map(Level::Avx2)),
                ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
                ("sse2", best.as_sse2().map(Level::Sse2)),
            ],
            _ => [(if best.is_fallback() { "scalar" } else { "simd128" }, Some(best))],
        };
        levels.into_iter().filter_map(|(name, level)| Some((name, Self(level?)))).collect()
    }
}

/// The values from `at` on. Lanes past the end of the column are zero.
#[inline(always)]
pub(crate) fn load<S: Simd, V: SimdBase<S>>(simd: S, column: &[V::Element], at: usize) -> V {
    match column.get(at..at + V::LEN) {
        Some(values) => V::from_slice(simd, values),
        None => {
            let (mut lanes, rest) = (V::splat(simd, V::Element::default()), &column[at..]);
            lanes.as_mut_slice()[..rest.len()].copy_from_slice(rest);
            lanes
        }
    }
}

/// Writes the lanes from `at` on, as far as the column goes.
#[inline(always)]
pub(crate) fn store<S: Simd>(lanes: S::f32s, column: &mut [f32], at: usize) {
    match column.get_mut(at..at + S::f32s::LEN) {
        Some(values) => lanes.store_slice(values),
        None => {
            let rest = &mut column[at..];
            rest.copy_from_slice(&lanes.as_slice()[..rest.len()]);
        }
    }
}

/// The lanes that are set in a bitmask, among the first `count`, in order.
#[inline(always)]
pub(crate) fn set_lanes<S: Simd>(mask: u64, count: usize) -> impl Iterator<Item = usize> {
    let mut bits = mask & ((1 << count.min(S::f32s::LEN)) - 1);
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// A mask of the first so many lanes.
#[inline(always)]
pub(crate) fn first_lanes<S: Simd>(simd: S, count: usize) -> S::mask32s {
    S::mask32s::from_bitmask(simd, (1 << count.min(S::f32s::LEN)) - 1)
}

/// Compare and select, since targets disagree on which zero `max` returns.
#[inline(always)]
pub(crate) fn at_least<S: Simd>(value: S::f32s, floor: S::f32s) -> S::f32s {
    value.simd_gt(floor).select(value, floor)
}

#[inline(always)]
pub(crate) fn at_most<S: Simd>(value: S::f32s, ceiling: S::f32s) -> S::f32s {
    value.simd_lt(ceiling).select(value, ceiling)
}

/// One vector in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<S: Simd> {
    pub x: S::f32s,
    pub y: S::f32s,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, vector: Vec2) -> Self {
        Self { x: S::f32s::splat(simd, vector.x), y: S::f32s::splat(simd, vector.y) }
    }

    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_slice()[lane], self.y.as_slice()[lane])
    }

    #[inline(always)]
    pub(crate) fn set_lane(&mut self, lane: usize, vector: Vec2) {
        (self.x.as_mut_slice()[lane], self.y.as_mut_slice()[lane]) = vector.into();
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }

    #[inline(always)]
    pub(crate) fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }

    #[inline(always)]
    pub(crate) fn times(self, factor: S::f32s) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> S::f32s {
        self.x * other.x + self.y * other.y
    }

    /// `self` where the mask is set, and `other` elsewhere.
    #[inline(always)]
    pub(crate) fn or_else(self, mask: S::mask32s, other: Self) -> Self {
        Self { x: mask.select(self.x, other.x), y: mask.select(self.y, other.y) }
    }

    /// Each vector, shortened to `limit` if it is longer.
    #[inline(always)]
    pub(crate) fn capped(self, limit: S::f32s) -> Self {
        let length = self.dot(self).sqrt();
        self.times(limit / length).or_else(length.simd_gt(limit), self)
    }

    /// Whether a point that moves by `step` ever comes within `reach` of `self`.
    #[inline(always)]
    pub(crate) fn is_passed(self, simd: S, step: Self, reach: S::f32s) -> S::mask32s {
        let [zero, tiny, one] = [0.0, 1e-12, 1.0];
        let along = self.dot(step) / at_least::<S>(step.dot(step), S::f32s::splat(simd, tiny));
        let along = at_most::<S>(
            at_least::<S>(along, S::f32s::splat(simd, zero)),
            S::f32s::splat(simd, one),
        );
        let gap = self.minus(step.times(along));
        gap.dot(gap).simd_le(reach * reach)
    }
}
