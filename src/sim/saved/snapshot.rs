//! A run, stopped and continued.

use super::envelope::{self, RestoreError};
use crate::base::checksum::Checksum;
use crate::content::Content;
use crate::run::{Mode, RunSummary};
use crate::sim::director::Director;
use crate::sim::game::Sim;
use crate::world::state::World;

const KIND: &str = "snapshot";

impl Sim {
    /// The whole run as bytes, which begin with its [summary](crate::saved_summary).
    ///
    /// To keep a state in memory, as rollback does, `clone_from` is quicker.
    pub fn snapshot(&self) -> Vec<u8> {
        self.seal(self.summary())
    }

    /// A fingerprint of all the content that can affect it: its [content's](Content::rules_hash), with
    /// the story or the dungeon if it plays one. Peers should compare it before they start.
    pub fn rules_hash(&self) -> Checksum {
        rules_hash(&self.content, self.mode())
    }

    /// A snapshot under a summary, which is what carries the ticket.
    pub(super) fn seal(&self, summary: RunSummary) -> Vec<u8> {
        envelope::seal(KIND, self.rules_hash(), summary, &(&self.world, &self.director))
    }

    /// Continues a run from a snapshot, bit for bit. Its handles are still good.
    ///
    /// The content must have the same rules; its names, text and colours may differ.
    pub fn restore(content: &Content, snapshot: &[u8]) -> Result<Self, RestoreError> {
        let (header, (mut world, director)): (_, (World, Director)) =
            envelope::open(KIND, snapshot)?;
        check_rules(header.rules_hash, content, director.mode())?;
        world.restore(content.defs())?;
        director.audit(&world, content)?;
        Ok(Self::assemble(content, world, director, header.summary.ticket))
    }
}

/// The story and the dungeon count only toward the runs that play them.
pub(super) fn rules_hash(content: &Content, mode: Mode) -> Checksum {
    let own = match mode {
        Mode::Story => content.story().ok().map(|story| story.0.hash),
        Mode::Dungeon => Some(Checksum::of(&content.defs().dungeon)),
        Mode::Sandbox | Mode::Survival => None,
    };
    own.map_or(content.rules_hash(), |own| Checksum::of(&(content.rules_hash().0, own.0)))
}

fn check_rules(saved: Checksum, content: &Content, mode: Mode) -> Result<(), RestoreError> {
    let given = rules_hash(content, mode);
    (saved == given).ok_or(RestoreError::OtherContent { saved, given })
}
