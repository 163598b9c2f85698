//! All that the director has to hand.

use super::progress::Progress;
use crate::base::math::{Bound, Vec2};
use crate::content::Defs;
use crate::content::story::Plot;
use crate::content::story::defs::{Lines, RoomDef};
use crate::world::state::World;
use crate::world::state::dialogue::Line;
use crate::world::systems::talk;

/// Enemies arrive at least this far from every pilot, if one of so many tries finds such a place.
pub(super) const CLEARANCE: f32 = 260.0;
const TRIES: usize = 12;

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

    /// A place in the room that is clear of the pilots, or as clear as can be found.
    pub(super) fn place_apart(&mut self, radius: f32) -> Vec2 {
        let block = self.plot.floor.rooms[self.progress.room].block;
        let reach =
            (block.rectangle().1 / 2.0 - radius).to_array().map(|reach| reach.at_least(0.0));
        let mut best = (-1.0, block.middle());
        for _ in 0..TRIES {
            let spot = block.middle()
                + Vec2::from(reach.map(|reach| self.world.random.spawns.around_zero(reach)));
            let clearance = self.world.clearance(spot);
            if clearance >= CLEARANCE + radius {
                return spot;
            }
            best = if clearance > best.0 { (clearance, spot) } else { best };
        }
        best.1
    }
}
