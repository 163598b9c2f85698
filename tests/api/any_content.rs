//! Whatever content validates, runs.

use std::collections::BTreeSet;

use bullet_heaven::fuzzing;
use bullet_heaven::{Content, Edit, Event, Feature, RunConfig, Sim};
use serde_json::{Value, json};
use strum::VariantNames;

use crate::support::{Scene, cases, for_cases, sandbox};

#[test]
fn whatever_validates_runs_soundly_and_within_the_limits() {
    let (mut ticks, mut seen) = (0, BTreeSet::new());
    for_cases(400, 8_000, |u| {
        let content = fuzzing::content(u)?;
        fuzzing::check_run(u, &content, |events| {
            ticks += 1;
            seen.extend(events.iter().map(<&str>::from));
        })
    });
    let bundled = Content::bundled();
    for_cases(60, 1_500, |u| {
        fuzzing::check_story(u, &bundled, |events| seen.extend(events.iter().map(<&str>::from)))
    });
    for_cases(30, 1_500, |u| {
        fuzzing::check_run(u, &bundled, |events| seen.extend(events.iter().map(<&str>::from)))
    });
    assert!(ticks > cases(400) * 100, "only {ticks} steps were taken");
    let unseen: Vec<_> = Event::VARIANTS.iter().filter(|kind| !seen.contains(*kind)).collect();
    assert!(unseen.is_empty(), "the cases were too tame: there was no {unseen:?}");
}

/// Plays a sandbox in which one weapon meets a ring of enemies that cannot die, and then is taken away.
fn after_one_weapon(weapon: Value, more: Value, seconds: u32) -> Sim {
    let dummy = json!({ "hp": 1e9, "speed": 0, "anchored": true, "contact_damage": 0 });
    let mut file = json!({ "enemies": { "dummy": dummy }, "weapons": { "gun": weapon } });
    more.as_object().unwrap().iter().for_each(|(key, section)| file[key] = section.clone());
    let mut sim = sandbox(&Content::from_json(file.to_string()).unwrap());
    (0..12).for_each(|place| {
        _ = sim.spawn("dummy", [40.0 + 25.0 * (place % 4) as f32, 25.0 * (place / 4) as f32])
    });
    sim.give_weapon("gun");
    sim.idle(60);
    sim.edit(Edit::Lock(Feature::Weapons)).unwrap();
    sim.idle(60 * seconds);
    sim
}

#[test]
fn reactions_that_apply_elements_do_not_chain_for_ever() {
    let burst = |element: &str| json!({ "target": "facing", "delivery": "burst", "element": element, "stats": { "size": 200 } });
    let mut echo = burst("hot");
    echo["on_hit"] = json!({ "fire": burst("cold") });
    let more = json!({
        "statuses": { "hot": { "duration": 100 }, "cold": { "duration": 100 } },
        "elements": { "hot": { "status": "hot" }, "cold": { "status": "cold" } },
        "reactions": { "echo": { "elements": ["hot", "cold"], "effects": { "fire": echo } } },
        "auras": { "reaction_cooldown": 0.01 },
    });
    let weapon = json!({ "attack": { "element": "hot", "on_hit": { "status": { "cold": 1 } } } });
    let mut sim = after_one_weapon(weapon, more, 3);
    assert!(sim.summary().reactions["echo"] > 0);
    assert_eq!(sim.idle(60), []);
}

#[test]
fn shots_that_split_and_come_back_with_no_cooldown_still_end() {
    let stats = json!({ "cooldown": 0, "duration": 0.5, "pierce": 10_000, "homing": 10_000 });
    let attack = json!({ "delivery": { "shot": { "returns": true } }, "stats": stats, "on_hit": { "split": 20 } });
    let mut sim = after_one_weapon(json!({ "attack": attack }), json!({}), 2);
    assert_eq!(sim.shots().len(), 0);
    assert_eq!(sim.idle(60), []);
}

#[test]
fn content_from_before_elements_still_plays() {
    let content = Content::from_json(include_str!("../fixtures/content_1.json")).unwrap();
    let mut sim = Sim::new(&content, RunConfig::survival(1)).unwrap();
    sim.play(120.0);
    assert!(sim.kills() > 100 && sim.first_pilot().level() > 3);
}
