//! The shop, the save format and the store.

use anyhow::Result;
use bullet_heaven::{Content, Meta, RunConfig, SaveFormat, SaveStore, ShopItemId, Sim, Spawn};

use super::row::{Row, Target, row};
use crate::horde::workload::heading;
use crate::measure::Timings;

pub(super) fn rows(seed: u64) -> Result<Vec<Row>> {
    let (content, mut meta) = (Content::bundled(), Meta::default());
    meta.deposit(u64::MAX);
    for info in content.ids::<ShopItemId>().into_iter().filter_map(|item| content.info(item)) {
        meta.buy(&content, &info.id)?;
    }
    let mut rows = vec![
        row(
            "The shop model",
            Timings::of(200, || meta.shop(&content)).median() * 1e3,
            "µs",
            Target::None,
        ),
        row(
            "A loadout",
            Timings::of(200, || meta.loadout(&content)).median() * 1e3,
            "µs",
            Target::None,
        ),
    ];
    rows.extend(timings("A save with every item", &meta)?.1);
    let (small, small_rows) =
        timings("A save with a run of 2,500 enemies", &suspended(&content, &meta, seed, 2_500)?)?;
    let (large, _) = timings("", &suspended(&content, &meta, seed, 25_000)?)?;
    rows.extend(small_rows);
    rows.push(row("  decoding ten times the enemies", large / small, "×", Target::AtMost(12.0)));
    Ok(rows)
}

fn suspended(content: &Content, meta: &Meta, seed: u64, enemies: u32) -> Result<Meta> {
    let mut meta = meta.clone();
    let mut sim = Sim::new(content, RunConfig::survival(seed).loadout(meta.begin_run(content)))?;
    for place in 0..enemies {
        sim.edit(Spawn::new(
            content.id("swarmer")?,
            heading(place) * 12.0 * (place as f32).sqrt(),
        ))?;
    }
    meta.suspend(sim.summary(), sim.snapshot())?;
    Ok(meta)
}

/// The time to decode, and a row for each step.
fn timings(what: &str, meta: &Meta) -> Result<(f64, Vec<Row>)> {
    let (format, folder) = (SaveFormat::default(), tempfile::tempdir()?);
    let (bytes, (mut store, _)) =
        (format.encode(meta)?, SaveStore::open(folder.path().join("meta.json"))?);
    store.save(meta)?;
    let decoding = Timings::of(50, || format.decode(&bytes)).median();
    let rows = vec![
        row(what, bytes.len() as f64 / 1e3, "kB", Target::None),
        row("  decoding", decoding * 1e3, "µs", Target::None),
        row(
            "  encoding, checked",
            Timings::of(50, || format.encode(meta)).median() * 1e3,
            "µs",
            Target::None,
        ),
        row(
            "  saving, backed up and synced",
            Timings::of(50, || store.save(meta)).median() * 1e3,
            "µs",
            Target::None,
        ),
    ];
    Ok((decoding, rows))
}
