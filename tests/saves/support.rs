//! Saves to test with.

use bullet_heaven::{
    Content, Document, Edit, Meta, Outcome, RunConfig, RunSummary, SaveFormat, Sim,
};
use serde_json::Value;

pub(crate) fn patched(patch: Value) -> Content {
    Content::bundled().patched([Document::new("patch.json", patch.to_string())]).unwrap()
}

pub(crate) fn with_gold(gold: u64) -> Meta {
    let mut meta = Meta::default();
    meta.deposit(gold);
    meta
}

pub(crate) fn bytes(meta: &Meta) -> Vec<u8> {
    SaveFormat::default().encode(meta).unwrap()
}

pub(crate) fn json(meta: &Meta) -> Value {
    serde_json::from_slice(&bytes(meta)).unwrap()
}

/// A save that loads whole.
pub(crate) fn load(text: impl AsRef<[u8]>) -> Meta {
    let loaded = SaveFormat::default().decode(text.as_ref()).unwrap();
    assert_eq!(loaded.dropped, []);
    loaded.meta
}

/// A run that has just begun, and holds so much gold.
pub(crate) fn begin(meta: &mut Meta, content: &Content, gold: u64) -> Sim {
    let mut sim =
        Sim::new(content, RunConfig::survival(1).loadout(meta.begin_run(content))).unwrap();
    sim.edit(Edit::GiveGold(gold)).unwrap();
    sim
}

pub(crate) fn finish(mut sim: Sim) -> RunSummary {
    sim.edit(Edit::EndRun(Outcome::Victory)).unwrap();
    sim.summary()
}

/// A save in which no field has its default.
pub(crate) fn full(content: &Content) -> Meta {
    let mut meta = with_gold(100_000);
    for item in ["greed", "greed", "unlock_talon", "unlock_bomber", "drone_bay"] {
        meta.buy(content, item).unwrap();
    }
    meta.set_ship(content, "talon").unwrap();
    meta.set_bay(content, ["bomber", "sentinel"]).unwrap();
    meta.set_difficulty(content, "hard").unwrap();
    meta.grant_skin(content, "beta").unwrap();
    (meta.tutorial_done, meta.survival_intro_seen) = (true, true);
    for (time, build) in [(130.5, Some("1.0")), (200.25, None)] {
        let mut summary = finish(begin(&mut meta, content, 40));
        (summary.time, summary.bosses) = (time, vec![Default::default()]);
        meta.bank(&summary).unwrap();
        build.map(|build| meta.take_review(build));
    }
    let sim = begin(&mut meta, content, 7);
    meta.suspend(sim.summary(), sim.snapshot()).unwrap();
    meta.set_host_field("volume", &[0.5, 1.0]).unwrap();
    meta.set_host_version(1);
    meta
}
