//! All that the director has to hand.

use super::progress::Progress;
use crate::content::Defs;
use crate::content::story::Plot;
use crate::content::story::defs::{Lines, RoomDef};
use crate::world::state::World;
use crate::world::state::dialogue::Line;
use crate::world::systems::talk;

/// A story being told in a world.
pub(crate) struct Telling<'a> {
    pub world: &'a mut World,
    pub progress: &'a mut Progress,
    pub defs: &'a Defs,
    pub plot: &'a Plot,
}

impl<'a> Telling<'a> {
    /// The room that was entered last.
    pub(super) fn room(&self) -> &'a RoomDef {
        &self.plot.rooms[self.progress.room]
    }

    pub(super) fn say(&mut self, lines: &Lines) {
        for line in lines {
            if !(self.progress.is_reshuffled && self.plot.lines[line.id].teaching) {
                talk::say(self.world, Line::Authored(line.id));
            }
        }
    }
}
