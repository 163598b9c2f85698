//! Seconds, which authors and hosts use, and ticks, which the state counts.

/// How many times a second a host calls [`Sim::tick`](crate::Sim::tick).
pub const TICKS_PER_SECOND: u32 = 60;

/// [`TICKS_PER_SECOND`], for arithmetic.
pub(crate) const TICK_RATE: f32 = TICKS_PER_SECOND as f32;

/// The clock stops here, after 414 days, so that adding a duration to it cannot overflow.
pub(crate) const END_OF_TIME: u32 = u32::MAX / 2;

/// The whole number of ticks nearest to `seconds`.
pub(crate) fn ticks(seconds: f32) -> u32 {
    ((f64::from(seconds) * f64::from(TICKS_PER_SECOND) + 0.5) as u32).min(END_OF_TIME)
}

pub(crate) fn seconds(ticks: u32) -> f32 {
    ticks as f32 / TICK_RATE
}

/// As [`seconds`], for the length of a whole run.
pub(crate) fn exact_seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}
