//! Snapshots and replays, sound and otherwise.

use std::assert_matches;

use bullet_heaven::fuzzing::assert_sound;
use bullet_heaven::{
    Content, Edit, Input, Recorder, Replay, RestoreError, RunConfig, Shoot, Sim, saved_summary,
};
use serde_json::json;
use twox_hash::XxHash3_64;

use crate::support::{Scene, for_cases, patched, played, sandbox};

/// Puts right the checksum at the end of bytes that were altered.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 8);
    bytes.extend(XxHash3_64::oneshot(&bytes).to_le_bytes());
    bytes
}

fn with_header(bytes: &[u8], from: &str, to: &str) -> Vec<u8> {
    let (header, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap());
    [str::from_utf8(header).unwrap().replacen(from, to, 1).as_bytes(), rest].concat()
}

/// A small run with something in every part of its state.
fn busy(content: &Content) -> Sim {
    let mut sim = Sim::new(content, RunConfig::survival(3).pilots(2)).unwrap();
    sim.shield();
    for weapon in ["orbit", "seeker", "chronowell"] {
        sim.give_weapon(weapon);
    }
    for kind in ["poison", "split_shot", "doubleshot"] {
        sim.give_mod(kind);
    }
    for kind in ["ram", "tank", "spider", "splitter"] {
        sim.spawn(kind, [200.0, 90.0]);
    }
    sim.play(4.2);
    sim.edit(Edit::GiveLevels { pilot: sim.me(), levels: 2 }).unwrap();
    sim
}

#[test]
fn handles_stay_good_across_a_restore() {
    let content = Content::bundled();
    let mut sim = sandbox(&content);
    let (gone, kept) = (sim.spawn("swarmer", [100.0, 0.0]), sim.spawn("tank", [300.0, 0.0]));
    sim.edit(Edit::Remove(gone.into())).unwrap();
    let mut restored = Sim::restore(&content, &sim.snapshot()).unwrap();
    assert_eq!(restored.enemy(kept).unwrap().info().id, "tank");
    assert_eq!(restored.spawn("swarmer", [0.0, 0.0]), sim.spawn("swarmer", [0.0, 0.0]));
    assert!(restored.enemy(gone).is_none());
}

#[test]
fn the_checksum_notices_each_kind_of_change() {
    let start = busy(&Content::bundled());
    let (pilot, enemy) = (start.me(), start.enemies().next().unwrap());
    let nudged = [enemy.position().x.next_up(), enemy.position().y].into();
    let changes = [
        (Edit::GiveGold(1), "ledger"),
        (Edit::Draw { below: 2 }, "random"),
        (Edit::SetHostState(vec![0]), "setting"),
        (Edit::GiveXp { pilot, amount: 1 }, "pilots"),
        (Edit::Place { entity: enemy.id().into(), position: nudged }, "enemies"),
        (Shoot::new([0.0, 0.0], [1.0, 0.0]).into(), "shots"),
        (Edit::Drop { kind: start.id("gem"), position: nudged, xp: 1 }, "pickups"),
    ];
    for (edit, part) in changes {
        let mut sim = start.clone();
        sim.edit(edit).unwrap();
        let differing: Vec<&str> = sim
            .checksums()
            .zip(start.checksums())
            .filter(|(a, b)| a != b)
            .map(|(a, _)| a.0)
            .collect();
        assert_eq!(differing, [part]);
        assert_ne!(sim.checksum(), start.checksum());
    }
}

#[test]
fn every_mismatch_is_named_and_the_summary_still_reads() {
    let content = Content::bundled();
    let sim = played(&content, 1, 20.0);
    let snapshot = sim.snapshot();
    let failure = |bytes: &[u8], content: &Content| {
        assert_eq!(saved_summary(bytes).unwrap(), sim.summary());
        Sim::restore(content, bytes).unwrap_err()
    };
    let newer =
        with_header(&snapshot, r#""format_version":3"#, r#""format_version":99,"novelty":[]"#);
    assert_eq!(failure(&newer, &content), RestoreError::FormatVersion(99));
    assert_eq!(
        failure(&with_header(&snapshot, r#""rules_version":3"#, r#""rules_version":77"#), &content),
        RestoreError::RulesVersion(77)
    );
    assert_eq!(failure(&snapshot[..snapshot.len() - 1], &content), RestoreError::Damaged);
    let retuned = patched(json!({ "enemies": { "tank": { "hp": 131 } } }));
    assert!(
        matches!(failure(&snapshot, &retuned), RestoreError::OtherContent { saved, .. } if saved == content.rules_hash())
    );

    assert_eq!(
        Replay::from_bytes(&snapshot).unwrap_err(),
        RestoreError::WrongKind("snapshot".into())
    );
    assert_eq!(Sim::restore(&content, b"").unwrap_err(), RestoreError::Unrecognised);
    assert_eq!(Sim::restore(&content, b"{}\n").unwrap_err(), RestoreError::Unrecognised);
}

#[test]
fn a_snapshot_outlives_a_change_of_text_and_colours() {
    let sim = played(&Content::bundled(), 1, 5.0);
    let restyled = patched(
        json!({ "enemies": { "tank": { "name": "Panzer", "color": "#000000", "extra": { "sprite": 4 } } } }),
    );
    assert_eq!(Sim::restore(&restyled, &sim.snapshot()).unwrap().checksum(), sim.checksum());
}

#[test]
fn any_altered_byte_is_noticed() {
    let content = Content::bundled();
    let snapshot = busy(&content).snapshot();
    for place in (0..snapshot.len()).step_by(7) {
        let mut altered = snapshot.clone();
        altered[place] ^= 1;
        assert!(Sim::restore(&content, &altered).is_err(), "byte {place}");
    }
}

#[test]
fn a_forged_snapshot_is_refused_or_plays_soundly() {
    let content = Content::bundled();
    let snapshot = busy(&content).snapshot();
    let payload = snapshot.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    let (mut refused, mut accepted) = (0, 0);
    for_cases(4_000, 32, |u| {
        let mut forged = snapshot.clone();
        for _ in 0..u.int_in_range(1..=2)? {
            let place = u.int_in_range(payload..=snapshot.len() - 12)?;
            let bytes = *u.choose(&[
                &[0][..],
                &[1],
                &[0x7f],
                &[0xff],
                &[0xff; 4],
                const { &f32::MAX.to_le_bytes() },
                const { &(-1f32).to_le_bytes() },
            ])?;
            forged[place..place + bytes.len()].copy_from_slice(bytes);
        }
        let Ok(mut sim) = Sim::restore(&content, &resealed(forged)) else {
            refused += 1;
            return Ok(());
        };
        accepted += 1;
        for _ in 0..12 {
            let answer = |pilot: bullet_heaven::PilotView<'_>| {
                pilot.offer().map(|offer| Input::default().choosing(offer.pick(0)))
            };
            sim.tick(
                &sim.pilots().map(|pilot| answer(pilot).unwrap_or_default()).collect::<Vec<_>>(),
            );
        }
        assert_sound(&sim);
        Ok(())
    });
    assert!(refused > 500 && accepted > 500, "{refused} refused, {accepted} accepted");
}

#[test]
fn a_replay_holds_its_patches() {
    let mut sim = Sim::new(
        &patched(json!({ "enemies": { "swarmer": { "speed": 300 } } })),
        RunConfig::survival(1),
    )
    .unwrap();
    let mut recorder = Recorder::new(&sim);
    (0..200).for_each(|_| recorder.tick(&mut sim, &[]));
    let replay = Replay::from_bytes(&recorder.replay(&sim).to_bytes()).unwrap();
    assert_eq!(
        replay.play(&Content::bundled()).unwrap().verify().unwrap().checksum(),
        sim.checksum()
    );

    let other = Content::from_json(r#"{ "enemies": { "swarmer": {} }, "weapons": { "gun": {} } }"#)
        .unwrap();
    assert_matches!(replay.play(&other), Err(RestoreError::OtherContent { .. }));
}

#[test]
fn verification_names_the_first_bad_tick_and_the_part() {
    let content = Content::bundled();
    for (interval, last_good, tick) in [(1, 100, 101), (60, 60, 120)] {
        let mut sim = Sim::new(&content, RunConfig::survival(1)).unwrap();
        let mut recorder = Recorder::new(&sim).check_every(interval);
        (0..100).for_each(|_| recorder.tick(&mut sim, &[]));
        sim.edit(Edit::GiveGold(1)).unwrap();
        (0..100).for_each(|_| recorder.tick(&mut sim, &[]));
        let divergence = recorder.replay(&sim).play(&content).unwrap().verify().unwrap_err();
        assert_eq!(
            (divergence.last_good, divergence.tick, divergence.parts),
            (last_good, tick, vec!["ledger"])
        );
    }
}

#[test]
fn a_replay_in_the_first_format_still_gives_its_summary() {
    let bytes = include_bytes!("../fixtures/format_1.replay");
    let summary = saved_summary(bytes).unwrap();
    assert_eq!((summary.time, summary.kills, summary.damage[0].id.as_str()), (3.0, 1, "rift_bolt"));
    assert_eq!(Replay::from_bytes(bytes).unwrap_err(), RestoreError::FormatVersion(1));
}

#[test]
fn a_replay_in_the_second_format_still_gives_its_summary() {
    let bytes = include_bytes!("../fixtures/format_2.replay");
    assert_eq!(Replay::from_bytes(bytes).unwrap_err(), RestoreError::FormatVersion(2));
    let summary = saved_summary(bytes).unwrap();
    assert_eq!((summary.time, summary.kills, summary.damage[0].id.as_str()), (6.0, 4, "blaster"));
}

#[test]
fn a_replay_in_the_third_format_still_gives_its_summary() {
    let summary = saved_summary(include_bytes!("../fixtures/format_3.replay")).unwrap();
    assert_eq!((summary.time, summary.kills, summary.damage[0].id.as_str()), (6.0, 4, "blaster"));
}
