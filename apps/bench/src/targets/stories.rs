//! Loading and playing long stories.

use anyhow::{Result, ensure};
use bullet_heaven::{Bot, Content, Document, Edit, Outcome, RunConfig, Sim};
use serde_json::{Value, json};

use super::row::{Row, Target, row};
use crate::measure::Timings;

/// Rooms are on a square grid, so many tiles apart.
const PITCH: u32 = 22;

pub(super) fn rows(seed: u64) -> Result<Vec<Row>> {
    let [small, large] = [measure(100, seed)?, measure(1_000, seed)?];
    let growth = |what: &str, ratio: f64| {
        row(format!("  against {what} of 100"), ratio, "×", Target::AtMost(12.0))
    };
    Ok(vec![
        row("Loading a story of 1,000 rooms", large.load, "ms", Target::None),
        growth("one", large.load / small.load),
        row("Beginning a run of it", large.begin, "ms", Target::None),
        row("The bot's whole run of it", large.play, "ms", Target::None),
        growth("a run", large.play / small.play),
        row("  its speed", large.seconds * 1e3 / large.play, "× real time", Target::None),
    ])
}

/// Milliseconds, and the seconds of the world's time that the run took.
struct Times {
    load: f64,
    begin: f64,
    play: f64,
    seconds: f64,
}

fn measure(rooms: u32, seed: u64) -> Result<Times> {
    let (bundled, story) = (Content::bundled(), Document::new("story", winding(rooms).to_string()));
    let content = bundled.with_story(story.clone())?;
    let begin = || Sim::new(&content, RunConfig::story(seed));
    let mut sim = begin()?;
    sim.edit(Edit::SetInvulnerable { pilot: sim.first_pilot().id(), invulnerable: true })?;
    let mut bot = Bot::new(sim.first_pilot().id());
    let play = Timings::of(1, || {
        while sim.outcome().is_none() && sim.time() < f64::from(rooms) * 60.0 {
            sim.tick(&[bot.input(&sim)]);
        }
    });
    ensure!(sim.outcome() == Some(Outcome::Victory), "the bot did not finish {rooms} rooms");
    Ok(Times {
        load: Timings::of(15, || bundled.with_story(story.clone())).median(),
        begin: Timings::of(15, begin).median(),
        play: play.mean(),
        seconds: sim.time(),
    })
}

/// A chain that winds to and fro across a square. Every room has a line and a small fight.
fn winding(rooms: u32) -> Value {
    let (side, id) = (rooms.isqrt() + 1, |place: u32| format!("r{place}"));
    let mut story = json!({ "schema_version": 1, "start": id(0), "end": id(rooms - 1), "regions": { "all": {} } });
    for place in 0..rooms {
        let (row, along) = (place / side, place % side);
        let column = if row % 2 == 0 { along } else { side - 1 - along };
        story["lines"][id(place)] = json!({ "text": "Another room." });
        story["rooms"][id(place)] = json!({
            "region": "all", "kind": "arena", "x": column * PITCH, "y": row * PITCH, "width": PITCH - 2, "height": PITCH - 2,
            "lines": [id(place)], "encounter": { "waves": [{ "enemy": "swarmer", "count": 6 }] },
        });
        if place > 0 {
            story["doors"][id(place)] = json!({ "rooms": [id(place - 1), id(place)] });
        }
    }
    story
}
