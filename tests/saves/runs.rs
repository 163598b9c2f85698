//! Tickets, suspended runs, records and the review moment.

use std::assert_matches;

use bullet_heaven::limits::{MAX_OPEN_TICKETS, MAX_SUSPENDED_BYTES};
use bullet_heaven::{
    BankError, Content, EnemyKind, Meta, Recorder, RestoreError, ReviewReason, RunConfig,
    RunSummary, Sim, Spawn, WeaponKind,
};
use serde_json::json;

use crate::support::{begin, bytes, finish, json, load, patched};

#[test]
fn each_run_of_one_seed_pays_once_and_the_ticket_changes_no_checksum() {
    let (content, mut meta) = (Content::bundled(), Meta::default());
    let [first, second] = [(); 2].map(|()| begin(&mut meta, &content, 10));
    assert_eq!(first.checksum(), second.checksum());
    assert_eq!(meta.bank(&first.summary()), Err(BankError::Unfinished));

    let copy = Sim::restore(&content, &first.snapshot()).unwrap();
    let paid = [second, copy, first].map(|sim| meta.bank(&finish(sim)).map(|banked| banked.gold));
    assert_eq!(
        (paid, meta.gold(), meta.runs_played()),
        ([Ok(10), Ok(10), Err(BankError::Closed)], 20, 2)
    );
}

#[test]
fn a_demo_and_a_replay_hold_no_ticket() {
    let (content, mut meta) = (Content::bundled(), Meta::default());
    let demo = Sim::new(&content, RunConfig::survival(1).loadout(meta.loadout(&content))).unwrap();
    let sim = begin(&mut meta, &content, 10);
    let replay = Recorder::new(&sim).replay(&sim);
    let (before, watched) = (meta.clone(), replay.play(&content).unwrap().verify().unwrap());
    for summary in [finish(demo), finish(watched), replay.summary().clone()] {
        assert_eq!(meta.bank(&summary), Err(BankError::NoTicket));
    }
    assert_eq!(meta, before);
}

#[test]
fn an_abandoned_runs_ticket_goes_and_a_suspended_runs_stays() {
    let (content, mut meta) = (Content::bundled(), Meta::default());
    let [kept, given_up, forgotten] = [(); 3].map(|()| begin(&mut meta, &content, 10));
    meta.suspend(kept.summary(), kept.snapshot()).unwrap();
    assert_eq!(
        meta.suspend(forgotten.summary(), forgotten.snapshot()),
        Err(BankError::AnotherSuspended)
    );
    meta.abandon(&given_up.summary()).unwrap();
    assert_eq!(meta.bank(&finish(given_up)), Err(BankError::Closed));

    (0..100).for_each(|_| _ = meta.begin_run(&content));
    assert_eq!(json(&meta)["open_tickets"].as_array().unwrap().len(), MAX_OPEN_TICKETS);
    assert_eq!(meta.bank(&finish(forgotten)), Err(BankError::Closed));
    assert!(meta.bank(&finish(kept)).is_ok() && meta.suspended().is_none());
}

#[test]
fn a_suspended_run_continues_exactly_or_offers_its_summary() {
    let (content, mut meta) = (Content::bundled(), Meta::default());
    let mut sim = begin(&mut meta, &content, 25);
    (0..200).for_each(|_| sim.tick(&[]));
    meta.suspend(sim.summary(), sim.snapshot()).unwrap();
    let mut meta = load(bytes(&meta));

    let repriced =
        patched(json!({ "shop": { "greed": { "base_cost": 1 } }, "skins": { "new": {} } }));
    assert_eq!(
        Sim::restore(&repriced, meta.suspended().unwrap().snapshot()).unwrap().summary(),
        sim.summary()
    );
    let retuned = patched(json!({ "enemies": { "tank": { "hp": 1 } } }));
    assert_matches!(
        Sim::restore(&retuned, meta.suspended().unwrap().snapshot()),
        Err(RestoreError::OtherContent { .. })
    );
    assert_eq!(meta.bank_suspended().map(|banked| banked.gold), Ok(sim.gold()));
    assert_eq!(
        (meta.bank_suspended(), meta.bank(&finish(sim))),
        (Err(BankError::NotSuspended), Err(BankError::Closed))
    );
}

/// Banks a run that lasted so long and killed so many bosses, and says whether it was a new best.
fn bank(meta: &mut Meta, difficulty: &str, time: f64, bosses: usize) -> bool {
    let mut summary: RunSummary = finish(begin(meta, &Content::bundled(), 0));
    (summary.difficulty, summary.time, summary.bosses) =
        (Some(difficulty.into()), time, vec![Default::default(); bosses]);
    meta.bank(&summary).unwrap().is_new_best
}

#[test]
fn a_review_is_due_at_a_first_boss_or_a_notable_best_and_once_a_build() {
    let mut meta = Meta::default();
    assert!(bank(&mut meta, "normal", 119.0, 0) && meta.pending_review().is_none());
    assert!(bank(&mut meta, "normal", 120.0, 0));
    let mut meta = load(bytes(&meta));
    assert_eq!(
        [meta.take_review("1.0"), meta.take_review("1.1")],
        [Some(ReviewReason::NewBest), None]
    );

    assert!(!bank(&mut meta, "normal", 100.0, 2));
    assert_eq!(
        [meta.take_review("1.0"), meta.take_review("1.1")],
        [None, Some(ReviewReason::FirstBoss)]
    );
    assert!(!bank(&mut meta, "normal", 120.0, 1) && meta.pending_review().is_none());
    assert!(bank(&mut meta, "hard", 50.0, 0));
    assert_eq!(
        (meta.best_time(Some("normal")), meta.best_time(Some("hard")), meta.bosses_killed()),
        (Some(120.0), Some(50.0), 3)
    );
}

#[test]
fn the_codex_holds_what_was_met_and_a_new_save_is_on_normal() {
    let (content, mut meta) = (Content::bundled(), Meta::default());
    assert_eq!(meta.difficulty(&content), content.id("normal").ok());
    let mut sim = begin(&mut meta, &content, 0);
    sim.edit(Spawn::new(content.id("ghost").unwrap(), [500.0, 0.0])).unwrap();
    meta.bank(&finish(sim)).unwrap();
    assert_eq!(
        ["ghost", "tank"].map(|id| meta.has_met(&content, content.id::<EnemyKind>(id).unwrap())),
        [true, false]
    );
    assert_eq!(
        ["blaster", "nova"].map(|id| meta.has_met(&content, content.id::<WeaponKind>(id).unwrap())),
        [true, false]
    );
}

#[test]
fn a_run_too_large_for_the_save_is_refused_and_the_largest_is_kept() {
    let (content, mut meta) = (Content::bundled(), Meta::default());
    let summary = begin(&mut meta, &content, 10).summary();
    let refused = meta.suspend(summary.clone(), vec![0; MAX_SUSPENDED_BYTES + 1]);
    assert_eq!((refused, meta.suspended()), (Err(BankError::TooLarge), None));
    meta.suspend(summary, vec![0; MAX_SUSPENDED_BYTES]).unwrap();
    assert!(load(bytes(&meta)) == meta);
}
