//! Lines being said and dismissed.

use crate::world::state::World;
use crate::world::state::dialogue::Line;
use crate::world::terms::{Event, PilotId, Refusal};

/// Queues a line. The world stands until it is dismissed.
pub(crate) fn say(world: &mut World, line: Line) {
    world.dialogue.lines.push_back(line);
    if world.dialogue.lines.len() == 1 {
        announce(world);
    }
}

pub(super) fn check_dismissal(world: &World, serial: u32) -> Result<(), Refusal> {
    Refusal::NoLine.when(!world.dialogue.is_open())?;
    Refusal::StaleLine.when(serial != world.dialogue.dismissed)
}

pub(super) fn dismiss(world: &mut World, pilot: PilotId) {
    let dialogue = &mut world.dialogue;
    let line = dialogue.lines.pop_front().and_then(|line| line.id());
    dialogue.dismissed = dialogue.dismissed.wrapping_add(1);
    dialogue.read.extend(line);
    world.events.push(Event::Dismissal { line, pilot });
    announce(world);
}

fn announce(world: &mut World) {
    world.events.extend(world.dialogue.lines.front().map(|line| Event::Line { line: line.id() }));
}
