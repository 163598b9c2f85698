//! Generating stories, and checking that every one that loads can be finished.

use arbitrary::{Result, Unstructured};
use serde_json::{Value, json};

use super::loaders::assert_explained;
use super::runs::{Step, assert_sound, is_crowded, play_briefly, step};
use super::values::own_name;
use crate::{
    Bot, Content, Document, Edit, EnemyKind, Event, Input, Outcome, RunConfig, Sim,
    TICKS_PER_SECOND, WeaponKind,
};

/// Rooms lie on a grid of so many cells a side, each of so many tiles.
const CELLS: i32 = 3;
const CELL: i32 = 16;
/// How long the bot has to finish a generated story, in ticks.
const PATIENCE: u32 = 10 * 60 * TICKS_PER_SECOND;

/// A story of up to nine rooms for some content. Most load; a few have a door that joins nothing or
/// an end that cannot be reached.
pub fn story_json(u: &mut Unstructured<'_>, content: &Content) -> Result<Value> {
    let count = u.int_in_range(1..=CELLS * CELLS)?;
    let mut story = json!({
        "schema_version": 1, "start": "r0", "end": format!("r{}", count - 1),
        "regions": { "a": {}, "b": { "order": 1, "power": u.choose(&[0.0, 0.5, 2.0, 1000.0])? } },
        "speakers": { "a": {} },
        "lines": { "a": { "text": "A" }, "b": { "text": "B", "speaker": "a", "teaching": true } },
    });
    for place in 0..count {
        story["rooms"][format!("r{place}")] = room(u, content, place, count)?;
        let is_second_door = place >= CELLS && place % CELLS > 0 && u.arbitrary()?;
        let before = [
            (place % CELLS > 0).then(|| place - 1),
            (place >= CELLS && (is_second_door || place % CELLS == 0)).then(|| place - CELLS),
        ];
        for other in before.into_iter().flatten() {
            let rooms = [place, other].map(|place| format!("r{place}"));
            let width = u.choose(&[None, None, Some(2), Some(3)])?;
            story["doors"][format!("d{place}_{other}")] =
                json!({ "rooms": rooms, "secret": u.ratio(1, 4)?, "width": width });
        }
        if place < count - 1 && u.ratio(1, 3)? {
            story["npcs"][format!("n{place}")] = json!({
                "speaker": "a", "room": format!("r{place}"), "x": u.int_in_range(-1..=1)?,
                "lines": lines(u)?, "again": lines(u)?, "reward": reward(u, content)?,
            });
        }
    }
    Ok(story)
}

fn room(u: &mut Unstructured<'_>, content: &Content, place: i32, count: i32) -> Result<Value> {
    let [width, height] = [u.int_in_range(2..=7)? * 2, u.int_in_range(2..=7)? * 2];
    let kind =
        *u.choose(&["arena", "arena", "boss", "safe", "secret", "corridor", "corridor", "portal"])?;
    let kind = if place % CELLS < CELLS - 1 && kind == "portal" { "safe" } else { kind };
    let mut room = json!({
        "region": u.choose(&["a", "b"])?, "kind": kind, "lines": lines(u)?, "reward": reward(u, content)?,
        "x": place % CELLS * CELL - width / 2, "y": place / CELLS * CELL - height / 2, "width": width, "height": height,
    });
    match kind {
        "portal" => room["leads_to"] = format!("r{}", u.int_in_range(0..=count - 1)?).into(),
        "arena" | "boss" => room["encounter"] = encounter(u, content)?,
        _ => {}
    }
    let boss = content.defs().enemies.iter().find(|(_, def)| def.boss).filter(|_| kind == "boss");
    if let Some((boss, _)) = boss {
        room["encounter"]["waves"][0]["enemy"] = content.own_info(boss).id.clone().into();
        room["encounter"]["cues"][0]["when"] = json!({ "boss": { "below": 1 } });
        room["encounter"]["spill"] =
            json!({ "enemy": own_name::<EnemyKind>(u, content)?, "every": 0.2, "most": 3 });
    }
    Ok(room)
}

fn encounter(u: &mut Unstructured<'_>, content: &Content) -> Result<Value> {
    let mut waves = Vec::new();
    for _ in 0..u.int_in_range(1..=3)? {
        waves.push(json!({
            "enemy": own_name::<EnemyKind>(u, content)?, "count": u.int_in_range(1..=4)?, "lines": lines(u)?,
            "delay": u.choose(&[0.0, 0.1, 1.0])?, "hp": u.choose(&[0.0, 0.25, 1.0])?,
        }));
    }
    let when = u.choose(&[json!("hurt"), json!({ "hull": { "below": 1 } })])?.clone();
    Ok(
        json!({ "opening": lines(u)?, "closing": lines(u)?, "waves": waves, "cues": [{ "when": when, "lines": lines(u)? }] }),
    )
}

fn lines(u: &mut Unstructured<'_>) -> Result<&'static [&'static str]> {
    u.choose(&[&[][..], &[], &["a"], &["b", "a"]]).copied()
}

fn reward(u: &mut Unstructured<'_>, content: &Content) -> Result<Option<Value>> {
    let reward = json!({ "heal": 0.5, "weapon": own_name::<WeaponKind>(u, content)? });
    Ok(u.ratio(1, 3)?.then_some(reward))
}

/// Generates a story and flies about in it at random, telling `watch` of each tick's events. Then the
/// bot takes over, invulnerable, and with every enemy killed for it each second.
///
/// # Panics
///
/// If the run is unsound, or if the bot does not reach the end.
pub fn check_story(
    u: &mut Unstructured<'_>,
    content: &Content,
    mut watch: impl FnMut(&[Event]),
) -> Result<()> {
    let file = story_json(u, content)?.to_string();
    let Ok(content) = content.with_story(Document::new("story", file.as_str())) else {
        return Ok(());
    };
    let config =
        RunConfig::story(u.arbitrary()?).pilots(u.int_in_range(1..=4)?).reshuffled(u.arbitrary()?);
    let mut sim = Sim::new(&content, config).expect("a story that loads starts a run");
    for pilot in sim.pilots().map(|pilot| pilot.id()).collect::<Vec<_>>() {
        _ = sim.edit(Edit::SetInvulnerable { pilot, invulnerable: true });
    }
    for _ in 0..u.int_in_range(0..=30)? {
        let flown = step(u, &sim)?;
        for step in flown.split().filter(|step| matches!(step, Step::Ticks(..))) {
            step.apply(&mut sim);
            watch(sim.events());
        }
    }
    assert_sound(&sim);
    escort(&mut sim, watch);
    assert_sound(&sim);
    assert!(
        sim.outcome() == Some(Outcome::Victory) || is_crowded(&sim),
        "stuck in {:?} of {file}",
        sim.story()
    );
    Ok(())
}

fn escort(sim: &mut Sim, mut watch: impl FnMut(&[Event])) {
    let mut bots: Vec<Bot> = sim.pilots().map(|pilot| Bot::new(pilot.id())).collect();
    for tick in 0..PATIENCE {
        if sim.outcome().is_some() || is_crowded(sim) {
            return;
        }
        let doomed = sim.enemies().filter(|_| tick.is_multiple_of(TICKS_PER_SECOND));
        for enemy in doomed.map(|enemy| enemy.id()).collect::<Vec<_>>() {
            _ = sim.edit(Edit::Kill(enemy.into()));
        }
        let inputs: Vec<Input> = bots.iter_mut().map(|bot| bot.input(sim)).collect();
        sim.tick(&inputs);
        watch(sim.events());
    }
}

/// Loads any bytes as a story for some content.
///
/// # Panics
///
/// If a refusal names no problem, or if what loads does not play soundly.
pub fn check_story_bytes(bytes: &[u8], content: &Content) {
    match content.with_story(Document::new("story", bytes)) {
        Ok(content) => {
            let mut sim =
                Sim::new(&content, RunConfig::story(1)).expect("a story that loads starts a run");
            play_briefly(&mut sim, 120);
            assert_sound(&sim);
        }
        Err(error) => assert_explained(&error),
    }
}
