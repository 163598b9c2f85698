//! Clocks and allocation counts.

use std::alloc::System;
use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The times of many calls, in milliseconds, and how often they allocated.
pub(crate) struct Timings {
    sorted: Vec<f64>,
    pub allocations: usize,
}

impl Timings {
    pub(crate) fn of<T>(calls: usize, mut call: impl FnMut() -> T) -> Self {
        let mut sorted = Vec::with_capacity(calls);
        let region = Region::new(ALLOCATOR);
        for _ in 0..calls {
            let start = Instant::now();
            black_box(call());
            sorted.push(start.elapsed().as_secs_f64() * 1e3);
        }
        let change = region.change();
        sorted.sort_by(f64::total_cmp);
        Self { sorted, allocations: change.allocations + change.reallocations }
    }

    pub(crate) fn mean(&self) -> f64 {
        self.sorted.iter().sum::<f64>() / self.sorted.len() as f64
    }

    pub(crate) fn median(&self) -> f64 {
        self.sorted[self.sorted.len() / 2]
    }

    /// The time that all but one call in a hundred stay within.
    pub(crate) fn slowest_in_100(&self) -> f64 {
        self.sorted[self.sorted.len() * 99 / 100]
    }
}

/// What a call returns, and how many more bytes are allocated after it than before.
pub(crate) fn bytes_kept<T>(call: impl FnOnce() -> T) -> (T, usize) {
    let region = Region::new(ALLOCATOR);
    let result = call();
    let change = region.change();
    (result, change.bytes_allocated.saturating_sub(change.bytes_deallocated))
}

/// How many bytes a call allocates, whether or not it frees them.
pub(crate) fn bytes_allocated<T>(call: impl FnOnce() -> T) -> usize {
    let region = Region::new(ALLOCATOR);
    black_box(call());
    region.change().bytes_allocated
}

/// The median of a figure that is taken several times.
pub(crate) fn median_of(rounds: usize, mut figure: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut figures = (0..rounds).map(|_| figure()).collect::<Result<Vec<_>>>()?;
    figures.sort_by(f64::total_cmp);
    Ok(figures[rounds / 2])
}
