//! Authored numbers, each of a type that knows its range.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};

use super::check::{Check, Checker};
use crate::base::time::ticks;

pub(super) fn check_range(
    cx: &mut Checker<'_>,
    keys: &[&str],
    what: &str,
    value: f32,
    range: &RangeInclusive<f32>,
) {
    let (least, most) = (range.start(), range.end());
    let found = if value.is_finite() { &value as &dyn fmt::Display } else { &"a huge number" };
    cx.require(
        range.contains(&value),
        keys,
        format_args!("expected {what} from {least} to {most}, found {found}"),
    );
}

macro_rules! numbers {
    ($($name:ident: $what:literal, $range:expr, default $default:literal;)+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
        pub(crate) struct $name(pub f32);

        impl $name {
            pub(super) const RANGE: RangeInclusive<f32> = $range;
        }

        impl Default for $name {
            fn default() -> Self {
                Self($default)
            }
        }

        impl Check for $name {
            fn check(&mut self, cx: &mut Checker<'_>) {
                check_range(cx, &[], $what, self.0, &Self::RANGE);
            }
        }
    )+};
}

numbers! {
    Seconds: "seconds", 0.0..=86_400.0, default 0.0;
    Period: "seconds", 0.01..=86_400.0, default 1.0;
    Distance: "a distance", 0.0..=1_000_000.0, default 0.0;
    Length: "a length", 0.5..=1_000_000.0, default 1.0;
    Coordinate: "a coordinate", -1_000_000.0..=1_000_000.0, default 0.0;
    Radius: "a radius", 0.5..=5_000.0, default 12.0;
    Speed: "a speed", 0.0..=60_000.0, default 0.0;
    Mass: "a mass", 0.001..=1_000_000.0, default 1.0;
    Health: "hit points", 0.001..=1e9, default 10.0;
    Amount: "an amount", 0.0..=1e9, default 0.0;
    Number: "a number", -1e9..=1e9, default 0.0;
    Factor: "a factor", 0.0..=1_000.0, default 1.0;
    Fraction: "a fraction", 0.0..=1.0, default 1.0;
    Weight: "a weight", 0.0..=1_000_000.0, default 1.0;
    Degrees: "degrees", -3_600.0..=3_600.0, default 0.0;
    Arc: "degrees", 0.0..=360.0, default 360.0;
}

impl Seconds {
    pub(crate) fn ticks(self) -> u32 {
        ticks(self.0)
    }
}

impl Period {
    /// Never zero.
    pub(crate) fn ticks(self) -> u32 {
        ticks(self.0).max(1)
    }
}

/// A whole number. Its default is its least value.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Count<const LEAST: u32, const MOST: u32>(pub u32);

impl<const LEAST: u32, const MOST: u32> Default for Count<LEAST, MOST> {
    fn default() -> Self {
        Self(LEAST)
    }
}

impl<const LEAST: u32, const MOST: u32> Check for Count<LEAST, MOST> {
    fn check(&mut self, cx: &mut Checker<'_>) {
        let message =
            format_args!("expected a whole number from {LEAST} to {MOST}, found {}", self.0);
        cx.require((LEAST..=MOST).contains(&self.0), &[], message);
    }
}

/// A whole number from 1 to 1,000 that is the key of an object, such as a weapon's level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Rank(pub u32);

impl<'de> Deserialize<'de> for Rank {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = String::deserialize(deserializer)?;
        // Only one spelling, so that "2" and "02" cannot both be keys.
        let rank = key
            .parse()
            .ok()
            .filter(|rank: &u32| (1..=1000).contains(rank) && rank.to_string() == key);
        rank.map(Self).ok_or_else(|| {
            Error::invalid_value(Unexpected::Str(&key), &"a key from \"1\" to \"1000\"")
        })
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A whole number of tiles, either way from somewhere.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Offset(pub i32);

impl Offset {
    pub(super) const MOST: i32 = 30_000;
}

impl Check for Offset {
    fn check(&mut self, cx: &mut Checker<'_>) {
        let most = Self::MOST as f32;
        check_range(cx, &[], "tiles", self.0 as f32, &(-most..=most));
    }
}
