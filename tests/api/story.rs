//! Stories: loading them, playing them through, and what they leave alone.

use std::assert_matches;

use bullet_heaven::fuzzing::{self, Result, Step, Unstructured};
use bullet_heaven::{
    BUNDLED_STORY, Bot, ConfigError, Content, Document, Door, Edit, Event, Input, Outcome,
    Recorder, Replay, RestoreError, RoomKind, RunConfig, Sim,
};
use serde_json::{Value, json};

use crate::support::for_cases;

const SMALL: &str = include_str!("../fixtures/story_1.json");

/// Far longer than the campaign takes.
const AN_HOUR: u64 = 60 * 60 * 60;

/// A story with one value replaced or, for null, removed. It is on one line.
fn edited(story: &str, pointer: &str, value: Value) -> Document {
    let mut story: Value = serde_json::from_str(story).unwrap();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    let object = story.pointer_mut(parent).unwrap().as_object_mut().unwrap();
    _ = if value.is_null() { object.remove(key) } else { object.insert(key.to_owned(), value) };
    Document::new("s.json", story.to_string())
}

fn play_out(sim: &mut Sim) -> Option<Outcome> {
    let (mut bots, start): (Vec<Bot>, _) =
        (sim.pilots().map(|pilot| Bot::new(pilot.id())).collect(), sim.ticks());
    while sim.outcome().is_none() && sim.ticks() < start + AN_HOUR {
        let inputs: Vec<Input> = bots.iter_mut().map(|bot| bot.input(sim)).collect();
        sim.tick(&inputs);
    }
    sim.outcome()
}

#[test]
fn the_bot_wins_the_first_run_and_most_later_ones_and_never_sticks() {
    let content = Content::bundled();
    let play = |config| play_out(&mut Sim::new(&content, config).unwrap());
    assert_eq!(play(RunConfig::story(1)), Some(Outcome::Victory));
    let outcomes: Vec<_> =
        (1..=50).map(|seed| play(RunConfig::story(seed).reshuffled(true))).collect();
    assert!(!outcomes.contains(&None), "{outcomes:?}");
    assert!(outcomes.iter().filter(|&&outcome| outcome == Some(Outcome::Victory)).count() >= 40);
}

#[test]
fn gates_and_meetings_say_where_they_happen() {
    let content = Content::bundled();
    let (map, mut sim) =
        (content.story().unwrap(), Sim::new(&content, RunConfig::story(1)).unwrap());
    let (mut bot, mut gates, mut meetings) = (Bot::new(sim.first_pilot().id()), 0, 0);
    while gates == 0 || meetings == 0 {
        assert!(sim.outcome().is_none() && sim.ticks() < AN_HOUR);
        sim.tick(&[bot.input(&sim)]);
        for event in sim.events() {
            match *event {
                Event::Gate { door, position, .. } => {
                    let Door { corner, size, .. } = map.door(door).unwrap();
                    assert_eq!(position, [corner.x + size.x / 2.0, corner.y + size.y / 2.0].into());
                    gates += 1;
                }
                Event::Meeting { npc, position, .. } => {
                    assert_eq!(position, map.npc(npc).unwrap().position);
                    meetings += 1;
                }
                _ => {}
            }
        }
    }
}

/// Some of the team fly at random while the bot takes the rest onward, so that they scatter.
fn wander(u: &mut Unstructured<'_>, sim: &mut Sim) -> Result<()> {
    let mut bots: Vec<Bot> = sim.pilots().map(|pilot| Bot::new(pilot.id())).collect();
    while !u.is_empty() {
        let (Step::Ticks(random, _), by_bot) =
            (fuzzing::step(u, sim)?, u.arbitrary::<[bool; 2]>()?)
        else {
            continue;
        };
        for _ in 0..u.int_in_range(1..=600)? {
            let input = |(seat, bot): (usize, &mut Bot)| {
                if by_bot[seat] {
                    bot.input(sim)
                } else {
                    random.get(seat).copied().unwrap_or_default()
                }
            };
            let inputs: Vec<Input> = bots.iter_mut().enumerate().map(input).collect();
            sim.tick(&inputs);
        }
    }
    Ok(())
}

#[test]
fn no_way_of_flying_strands_a_team_in_the_campaign() {
    let content = Content::bundled();
    for pilots in [1, 2] {
        for_cases(12, 6_000, |u| {
            let config = RunConfig::story(u.arbitrary()?).pilots(pilots).reshuffled(u.arbitrary()?);
            let mut sim = Sim::new(&content, config).unwrap();
            for pilot in sim.pilots().map(|pilot| pilot.id()).collect::<Vec<_>>() {
                sim.edit(Edit::SetInvulnerable { pilot, invulnerable: true }).unwrap();
            }
            wander(u, &mut sim)?;
            assert_eq!(play_out(&mut sim), Some(Outcome::Victory), "{:?}", sim.story());
            Ok(())
        });
    }
}

#[test]
fn every_region_has_eight_rooms_a_secret_and_a_boss() {
    let content = Content::bundled();
    let story = content.story().unwrap();
    for region in content.ids() {
        let kinds: Vec<_> =
            story.rooms().filter(|room| room.region == region).map(|room| room.kind).collect();
        assert!(
            kinds.len() >= 8
                && kinds.contains(&RoomKind::Secret)
                && kinds.contains(&RoomKind::Boss)
        );
    }
    assert_eq!(story.rooms().filter(|room| room.kind == RoomKind::Boss).count(), 4);
}

#[test]
fn editing_the_story_changes_no_run_of_survival() {
    let bundled = Content::bundled();
    let other = bundled.with_story(Document::new("small.json", SMALL)).unwrap();
    let [mut first, second] =
        [&bundled, &other].map(|content| Sim::new(content, RunConfig::survival(5)).unwrap());
    assert_eq!(first.snapshot(), second.snapshot());
    let mut second = Sim::restore(&other, &first.snapshot()).unwrap();
    for sim in [&mut first, &mut second] {
        let mut bot = Bot::new(sim.first_pilot().id());
        (0..3600).for_each(|_| sim.tick(&[bot.input(sim)]));
    }
    assert_eq!((first.checksum(), first.kills() > 0), (second.checksum(), true));
}

#[test]
fn a_story_run_restores_under_other_words_but_not_other_rules() {
    let content = Content::bundled();
    let mut sim = Sim::new(&content, RunConfig::story(1)).unwrap();
    sim.tick(&[]);
    let restore = |pointer, value| {
        Sim::restore(
            &content.with_story(edited(BUNDLED_STORY, pointer, value)).unwrap(),
            &sim.snapshot(),
        )
    };
    let translated = restore("/lines/wake/text", json!("Te voilà.")).unwrap();
    assert_eq!(
        (translated.line().unwrap().text(), translated.checksum()),
        ("Te voilà.", sim.checksum())
    );
    assert_eq!(
        restore("/rooms/ember_start/objective", json!("À l'est")).unwrap().objective(),
        Some("À l'est")
    );
    assert_matches!(
        restore("/regions/null/power", json!(6)),
        Err(RestoreError::OtherContent { .. })
    );
}

#[test]
fn a_replay_carries_its_own_story() {
    let content = Content::bundled().with_story(Document::new("small.json", SMALL)).unwrap();
    let mut sim = Sim::new(&content, RunConfig::story(1)).unwrap();
    let (mut recorder, mut bot) = (Recorder::new(&sim), Bot::new(sim.first_pilot().id()));
    while sim.outcome().is_none() && sim.ticks() < AN_HOUR {
        let input = bot.input(&sim);
        recorder.tick(&mut sim, &[input]);
    }
    let replay = Replay::from_bytes(&recorder.replay(&sim).to_bytes()).unwrap();
    let again = replay.play(&Content::bundled()).unwrap().verify().unwrap().summary();
    assert_eq!(
        (again.outcome, again.region.as_deref(), again.depth),
        (Some(Outcome::Victory), Some("high"), 2)
    );
}

#[test]
fn a_patch_that_breaks_the_story_breaks_only_story_runs() {
    let patch =
        Document::new("patch.json", r#"{ "enemies": { "fold_warden": null }, "dungeon": null }"#);
    let content = Content::bundled().patched([patch]).unwrap();
    assert!(Sim::new(&content, RunConfig::survival(1)).is_ok());
    let Err(ConfigError::Story(error)) = Sim::new(&content, RunConfig::story(1)) else {
        panic!("it began")
    };
    assert_eq!(error.problems()[0].path, "rooms.null_warden.encounter.waves.0.enemy");
}

/// Each case is a pointer and a value on one line, and on the next the first message that it gets.
#[test]
fn each_mistake_in_a_story_is_explained() {
    let (content, cases) = (Content::bundled(), include_str!("../fixtures/broken_stories.txt"));
    let explain = |case: &str| {
        let (pointer, value) = case.split_once(' ').unwrap();
        let error = content
            .with_story(edited(SMALL, pointer, serde_json::from_str(value).unwrap()))
            .unwrap_err();
        format!("{case}\n{}\n\n", error.problems()[0])
    };
    let explained: String =
        cases.lines().filter(|line| line.starts_with('/')).map(explain).collect();
    assert!(
        explained.trim_end() == cases.replace("\r\n", "\n").trim_end(),
        "these differ:\n{explained}"
    );
}

#[test]
fn a_mistake_is_given_its_line() {
    let story = SMALL.replace(r#""rooms": ["lair", "summit"]"#, r#""rooms": ["lair", "sumit"]"#);
    let line = story.lines().position(|line| line.contains("sumit")).unwrap() + 1;
    let error = Content::bundled().with_story(Document::new("s.json", story)).unwrap_err();
    assert_eq!(
        error.to_string(),
        format!(
            "s.json:{line}: doors.top.rooms.1: there is no room `sumit`; did you mean `summit`?"
        )
    );
}
