//! Sweeping on one core and on all, and reporting on the result.

use std::fs;
use std::hint::black_box;
use std::ops::RangeInclusive;
use std::time::Instant;

use anyhow::Result;
use bullet_heaven::Content;
use bullet_heaven_lab::{Log, Record, Report, Sweep};

use super::row::{Row, Target, row};
use super::tenfold;

const RUNS: u64 = 40;

pub(super) fn rows(seed: u64) -> Result<Vec<Row>> {
    let seeds = seed..=seed.saturating_add(RUNS - 1);
    let (all, records) = sweep(seeds.clone())?;
    // A sweep of one seed can use only one core.
    let one = seeds.map(|seed| Ok(sweep(seed..=seed)?.0)).sum::<Result<f64>>()?;
    let cores = std::thread::available_parallelism()?;
    let mut rows = vec![
        row(format!("A sweep of {RUNS} five-minute runs, on one core"), one, "s", Target::None),
        row(format!("  on {cores}"), one / all, "× as fast", Target::AtLeast(1.8)),
    ];
    let what = "Reading 1,000 runs, and making their report";
    rows.extend(tenfold::rows(what, (1_000, 1), |runs| report(&records, runs))?);
    Ok(rows)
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

/// Going from a file of so many runs to its page and CSV.
fn report(records: &[Record], runs: u32) -> Result<impl FnMut() + use<>> {
    let (content, file, mut lines) =
        (Content::bundled(), tempfile::NamedTempFile::new()?, String::new());
    for (seed, mut record) in (0..runs.into()).zip(records.iter().cloned().cycle()) {
        record.summary.seed = seed;
        lines += &record.to_line();
    }
    fs::write(&file, lines)?;
    let make = move || {
        let report = Report::new(vec![Log::read(file.path())?], &content);
        anyhow::Ok((report.html(), report.csv()))
    };
    make()?;
    Ok(move || _ = black_box(make()))
}
