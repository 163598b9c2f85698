//! From events to sounds, and from the state of a run to its music.

use bullet_heaven::{Event, Outcome, Shape, Side, Sim};
use bullet_heaven_neon::{Cue, Session, Track};

use crate::field::Field;

/// Plays what the last tick did.
pub(crate) fn play(sim: &Sim, field: &Field, session: &mut Session) {
    sim.events().iter().filter_map(|event| cue(event, field)).for_each(|cue| session.play(cue));
    let is_calm = sim.outcome().is_some()
        || sim.story().is_some_and(|story| !story.is_fighting())
        || sim.dungeon().is_some_and(|dungeon| dungeon.is_in_hub());
    session.music = match (field.bosses().is_empty(), is_calm) {
        (false, _) => Track::Boss,
        (true, false) => Track::Fight,
        (true, true) => Track::Calm,
    };
}

fn cue(event: &Event, field: &Field) -> Option<Cue> {
    Some(match *event {
        Event::Shot { side: Side::Friendly, .. } => Cue::Shot,
        Event::Burst { shape: Shape::Line { .. }, .. } => Cue::Shot,
        Event::Burst { .. } => Cue::Blast,
        Event::Death { enemy, .. } if field.bosses().contains(&enemy) => Cue::BossDeath,
        Event::Death { .. } => Cue::Kill,
        Event::Reaction { .. } => Cue::Reaction,
        Event::Collect { xp: 0, .. } | Event::Revive { .. } => Cue::Pickup,
        Event::Collect { .. } => Cue::Gem,
        Event::LevelUp { .. } => Cue::LevelUp,
        Event::Hurt { .. } => Cue::Hurt,
        Event::Warp { .. } | Event::Travel { .. } => Cue::Warp,
        Event::Channel { is_open, .. } => {
            if is_open {
                Cue::Drone
            } else {
                Cue::Refusal
            }
        }
        Event::Drone { .. } => Cue::Drone,
        Event::Warning { .. } | Event::Phase { .. } => Cue::Warning,
        Event::Gate { .. } => Cue::Gate,
        Event::End { outcome: Outcome::Victory, .. } => Cue::Victory,
        Event::End { .. } => Cue::Defeat,
        _ => return None,
    })
}
