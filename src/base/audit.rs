//! Checks on what comes from outside: numbers at the doors, and state restored from bytes.

use std::ops::RangeInclusive;

/// The part of a restored state that cannot be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unsound(pub &'static str);

pub(crate) type Audit = Result<(), Unsound>;

pub(crate) fn ensure(sound: bool, what: &'static str) -> Audit {
    sound.ok_or(Unsound(what))
}

/// Whether `value` is in `0.0..=limit`, and so is not NaN.
pub(crate) fn up_to(value: f32, limit: f32) -> bool {
    (0.0..=limit).contains(&value)
}

/// A number that is not finite, or is outside its range.
pub(crate) struct OutOfRange {
    pub field: &'static str,
    pub found: f32,
    pub range: RangeInclusive<f32>,
}

impl OutOfRange {
    pub(crate) fn named(self, field: &'static str) -> Self {
        Self { field, ..self }
    }
}

pub(crate) fn in_range(
    field: &'static str,
    found: f32,
    range: RangeInclusive<f32>,
) -> Result<f32, OutOfRange> {
    if range.contains(&found) { Ok(found) } else { Err(OutOfRange { field, found, range }) }
}
