//! Loading and playing long stories.

use anyhow::{Result, ensure};
use bullet_heaven::{Bot, Content, Document, Edit, Outcome, RunConfig, Sim};
use serde_json::{Value, json};

use super::row::Row;
use super::tenfold;

/// Rooms are on a square grid, so many tiles apart.
const PITCH: u32 = 22;
/// A minute for each room of the longer story.
const MOST_SECONDS: f64 = 60_000.0;

pub(super) fn rows(seed: u64) -> Result<Vec<Row>> {
    let story = |rooms| Document::new("story", winding(rooms).to_string());
    let loading = |rooms| {
        let (bundled, story) = (Content::bundled(), story(rooms));
        bundled.with_story(story.clone())?;
        Ok(move || bundled.with_story(story.clone()))
    };
    let playing = |rooms| {
        let content = Content::bundled().with_story(story(rooms))?;
        ensure!(
            play(&content, seed)? == Some(Outcome::Victory),
            "the bot did not finish {rooms} rooms"
        );
        Ok(move || play(&content, seed))
    };
    let mut rows = tenfold::rows("Loading a story of 100 rooms", (100, 5), loading)?;
    rows.extend(tenfold::rows("The bot's whole run of it", (100, 1), playing)?);
    Ok(rows)
}

fn play(content: &Content, seed: u64) -> Result<Option<Outcome>> {
    let mut sim = Sim::new(content, RunConfig::story(seed))?;
    sim.edit(Edit::SetInvulnerable { pilot: sim.first_pilot().id(), invulnerable: true })?;
    let mut bot = Bot::new(sim.first_pilot().id());
    while sim.outcome().is_none() && sim.time() < MOST_SECONDS {
        sim.tick(&[bot.input(&sim)]);
    }
    Ok(sim.outcome())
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
