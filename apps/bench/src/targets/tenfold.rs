//! What ten times as much of a thing costs.

use anyhow::Result;

use super::row::{Row, Target, row};
use crate::measure::{Timings, bytes_allocated, bytes_kept, median_of};

/// The two sizes take turns, so that a busy moment on the machine falls on both.
const ROUNDS: usize = 7;

/// Rows for a job's time at one size, and for its time and memory at ten times that.
///
/// Its memory is what `prepare` keeps, and all that one call allocates.
pub(super) fn rows<T, Job: FnMut() -> T>(
    what: &str,
    (size, calls): (u32, usize),
    prepare: impl Fn(u32) -> Result<Job>,
) -> Result<Vec<Row>> {
    let weighed = |size| -> Result<(Job, f64)> {
        let (job, kept) = bytes_kept(|| prepare(size));
        let mut job = job?;
        let bytes = kept + bytes_allocated(&mut job);
        Ok((job, bytes as f64))
    };
    let ((mut small, small_bytes), (mut large, large_bytes)) =
        (weighed(size)?, weighed(10 * size)?);
    let mut least = f64::MAX;
    let growth = median_of(ROUNDS, || {
        let time = Timings::of(calls, &mut small).median();
        least = time.clamp(0.0, least);
        Ok(Timings::of(calls, &mut large).median() / time)
    })?;
    Ok(vec![
        row(what, least * 1e3, "µs", Target::None),
        row("  ten times as many: time", growth, "×", Target::AtMost(12.0)),
        row("  ten times as many: memory", large_bytes / small_bytes, "×", Target::AtMost(12.0)),
    ])
}
