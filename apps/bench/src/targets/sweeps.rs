//! Sweeping on one core and on all, and reporting on the result.

use std::fs;
use std::ops::RangeInclusive;
use std::time::Instant;

use anyhow::Result;
use bullet_heaven::Content;
use bullet_heaven_lab::{Log, Record, Report, Sweep};

use super::row::{Row, Target, row};
use crate::measure::Timings;

const RUNS: u64 = 40;

pub(super) fn rows(seed: u64) -> Result<Vec<Row>> {
    let seeds = seed..=seed.saturating_add(RUNS - 1);
    let (all, records) = sweep(seeds.clone())?;
    // A sweep of one seed can use only one core.
    let one = seeds.map(|seed| Ok(sweep(seed..=seed)?.0)).sum::<Result<f64>>()?;
    let cores = std::thread::available_parallelism()?;
    let (small, large) = (report(&records, 1_000)?, report(&records, 10_000)?);
    Ok(vec![
        row(format!("A sweep of {RUNS} five-minute runs, on one core"), one, "s", Target::None),
        row(format!("  on {cores}"), one / all, "× as fast", Target::AtLeast(1.8)),
        row("Reading 10,000 runs, and making their report", large, "ms", Target::None),
        row("  against 1,000", large / small, "×", Target::AtMost(12.0)),
    ])
}

/// Seconds, and the records.
fn sweep(seeds: RangeInclusive<u64>) -> Result<(f64, Vec<Record>)> {
    let (content, mut sweep, mut records) = (Content::bundled(), Sweep::new(seeds), Vec::new());
    sweep.minutes = Some(5.0);
    let began = Instant::now();
    sweep.run(&content, |record| {
        records.push(record);
        anyhow::Ok(())
    })?;
    Ok((began.elapsed().as_secs_f64(), records))
}

/// Milliseconds from a file of so many runs to its page and CSV.
fn report(records: &[Record], runs: u64) -> Result<f64> {
    let (content, file, mut lines) =
        (Content::bundled(), tempfile::NamedTempFile::new()?, String::new());
    for (seed, mut record) in (0..runs).zip(records.iter().cloned().cycle()) {
        record.summary.seed = seed;
        lines += &record.to_line();
    }
    fs::write(&file, lines)?;
    let make = || {
        let report = Report::new(vec![Log::read(file.path())?], &content);
        anyhow::Ok((report.html(), report.csv()))
    };
    make()?;
    Ok(Timings::of(3, make).median())
}
