//! Keeping count of events, and telling of them.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};

use bullet_heaven::{Button, Content, ContentId, Event, ShotEnd, Source, Vector};

/// How many events a failure shows.
const RECENT: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    /// Each kind that there has been, by its name.
    counts: Vec<(Discriminant<Event>, &'static str, u64)>,
    /// Shots that have ended, by why.
    endings: Vec<(ShotEnd, u64)>,
    presses: Vec<(Button, u64)>,
    /// Each with its tick.
    pub recent: VecDeque<(u64, Event)>,
    /// Every event since the trace last took them, if there is a trace.
    pub untraced: Option<Vec<(u64, Event)>>,
}

impl Tally {
    pub(super) fn add(&mut self, tick: u64, events: &[Event]) {
        for event in events {
            match *event {
                Event::ShotEnd { reason, .. } => note(&mut self.endings, reason),
                Event::Press { button, .. } => note(&mut self.presses, button),
                _ => {}
            }
            match self.counts.iter_mut().find(|(kind, ..)| *kind == discriminant(event)) {
                Some((.., count)) => *count += 1,
                None => self.counts.push((discriminant(event), event.into(), 1)),
            }
        }
        for &event in &events[events.len().saturating_sub(RECENT)..] {
            if self.recent.len() == RECENT {
                self.recent.pop_front();
            }
            self.recent.push_back((tick, event));
        }
        self.untraced
            .iter_mut()
            .for_each(|untraced| untraced.extend(events.iter().map(|&event| (tick, event))));
    }

    pub(crate) fn count(&self, name: &str) -> u64 {
        self.counts.iter().find(|(_, kind, _)| *kind == name).map_or(0, |&(.., count)| count)
    }

    pub(crate) fn ended(&self, reason: ShotEnd) -> u64 {
        noted(&self.endings, reason)
    }

    pub(crate) fn pressed(&self, button: Button) -> u64 {
        noted(&self.presses, button)
    }

    pub(crate) fn forget_counts(&mut self) {
        (self.counts, self.endings, self.presses) = Default::default();
    }

    pub(super) fn restarted(&mut self) -> Self {
        Self { untraced: self.untraced.take(), ..Self::default() }
    }
}

fn note<K: PartialEq>(counts: &mut Vec<(K, u64)>, key: K) {
    match counts.iter_mut().find(|(known, _)| *known == key) {
        Some((_, count)) => *count += 1,
        None => counts.push((key, 1)),
    }
}

fn noted<K: PartialEq>(counts: &[(K, u64)], key: K) -> u64 {
    counts.iter().find(|(known, _)| *known == key).map_or(0, |&(_, count)| count)
}

/// An event in one line, with ids by name.
pub(crate) fn describe(content: &Content, event: &Event) -> String {
    fn id(content: &Content, id: impl ContentId) -> &str {
        content.info(id).map_or("?", |info| &info.id)
    }
    let at = |point: Vector| format!("at ({:.0}, {:.0})", point.x, point.y);
    let by = |source: Source| match source {
        Source::Weapon { kind, .. } => id(content, kind),
        Source::Mod(kind) => id(content, kind),
        Source::Status(kind) => id(content, kind),
        Source::Pickup(kind) => id(content, kind),
        Source::Enemy(kind) => id(content, kind),
        Source::Reaction(kind) => id(content, kind),
        Source::Drone(kind) => id(content, kind),
        _ => "the scenario",
    };
    let details = match *event {
        Event::Hit { kind, position, damage, source, .. } => {
            format!("{} {} for {damage} by {}", id(content, kind), at(position), by(source))
        }
        Event::Death { kind, position, source, .. } => {
            format!("{} {} by {}", id(content, kind), at(position), by(source))
        }
        Event::Spawn { kind, position, .. }
        | Event::Removal { kind, position, .. }
        | Event::Windup { kind, position, .. }
        | Event::Teleport { kind, position, .. }
        | Event::Phase { kind, position, .. } => {
            format!("{} {}", id(content, kind), at(position))
        }
        Event::Drop { kind, position, .. }
        | Event::Collect { kind, position, .. }
        | Event::PickupEnd { kind, position, .. } => {
            format!("{} {}", id(content, kind), at(position))
        }
        Event::Firing { source, position, .. }
        | Event::Shot { source, position, .. }
        | Event::Zone { source, position, .. }
        | Event::ZoneEnd { source, position, .. } => {
            format!("{} by {}", at(position), by(source))
        }
        Event::ShotEnd { position, reason, .. } => format!("{}: {reason}", at(position)),
        Event::Reaction { reaction, position, .. } => {
            format!("{} {}", id(content, reaction), at(position))
        }
        Event::Drone { kind, position, .. } | Event::DroneEnd { kind, position, .. } => {
            format!("{} {}", id(content, kind), at(position))
        }
        Event::Terrain { corner, .. } => at(corner),
        Event::Burst { source, .. } => format!("by {}", by(source)),
        Event::Warning { kind, seconds, .. } => format!("of {} in {seconds}s", id(content, kind)),
        Event::Status { kind, stacks, position, .. } => {
            format!("{} ×{stacks} {}", id(content, kind), at(position))
        }
        Event::Heal { amount, position, .. } => format!("for {amount} {}", at(position)),
        Event::Hurt { pilot, damage, source, .. } => {
            format!("pilot {} for {damage} by {}", pilot.seat() + 1, by(source))
        }
        Event::Refusal { pilot, reason, .. } => format!("pilot {}: {reason}", pilot.seat() + 1),
        Event::LevelUp { pilot, level, .. } => format!("pilot {} to {level}", pilot.seat() + 1),
        Event::Down { pilot, .. }
        | Event::Revive { pilot, .. }
        | Event::Warp { pilot, .. }
        | Event::Press { pilot, .. }
        | Event::Offer { pilot, .. }
        | Event::Upgrade { pilot, .. }
        | Event::Join { pilot, .. }
        | Event::Leave { pilot, .. } => format!("pilot {}", pilot.seat() + 1),
        Event::Line { line, .. } | Event::Dismissal { line, .. } => {
            line.map_or("of the scenario", |line| id(content, line)).to_owned()
        }
        Event::Room { room, .. } | Event::Clear { room, .. } => id(content, room).to_owned(),
        Event::Gate { door, sealed, .. } => {
            format!("{} {}", id(content, door), if sealed { "sealed" } else { "opened" })
        }
        Event::Meeting { npc, .. } => id(content, npc).to_owned(),
        Event::End { outcome, .. } => outcome.to_string(),
        _ => String::new(),
    };
    format!("{} {details}", <&str>::from(event))
}
