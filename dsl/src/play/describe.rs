//! Telling of events.

use bullet_heaven::{Content, ContentId, Event, Source, Vector};

/// An event in one line, with ids by name.
pub(crate) fn describe(content: &Content, event: &Event) -> String {
    fn id(content: &Content, id: impl ContentId) -> &str {
        content.key(id).unwrap_or("?")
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
