//! Edits that speak to the player, and that work a story's gates.

use super::outcome::EditError;
use super::validate::{known, within_limit};
use crate::content::ids::{ContentId, DoorId};
use crate::content::limits::{MAX_LINES, MAX_TEXT_BYTES};
use crate::story::Telling;
use crate::world::state::World;
use crate::world::state::dialogue::Line;
use crate::world::systems::talk;

pub(super) fn say(world: &mut World, speaker: String, text: String) -> Result<(), EditError> {
    within_limit("lines waiting to be read", world.dialogue.lines.len() + 1, MAX_LINES)?;
    within_limit("bytes in a line", speaker.len().max(text.len()), MAX_TEXT_BYTES)?;
    talk::say(world, Line::Said { speaker, text });
    Ok(())
}

pub(super) fn set_objective(world: &mut World, text: Option<String>) -> Result<(), EditError> {
    within_limit("bytes in an objective", text.as_ref().map_or(0, String::len), MAX_TEXT_BYTES)?;
    world.dialogue.objective = text;
    Ok(())
}

pub(super) fn set_gate(
    story: Option<Telling<'_>>,
    door: DoorId,
    sealed: bool,
) -> Result<(), EditError> {
    let mut story = story.ok_or(EditError::ForeignId(DoorId::NOUN))?;
    story.bar(known(&story.plot.doors, door)?, sealed);
    Ok(())
}
