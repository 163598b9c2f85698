//! A run, stopped and continued.

use super::envelope::{self, RestoreError};
use crate::base::checksum::Checksum;
use crate::content::Content;
use crate::run::RunSummary;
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

    /// A snapshot under a summary, which is what carries the ticket.
    pub(super) fn seal(&self, summary: RunSummary) -> Vec<u8> {
        envelope::seal(KIND, self.content.rules_hash(), summary, &(&self.world, &self.director))
    }

    /// Continues a run from a snapshot, bit for bit. Its handles are still good.
    ///
    /// The content must have the same rules; its names, text and colours may differ.
    pub fn restore(content: &Content, snapshot: &[u8]) -> Result<Self, RestoreError> {
        let (header, (mut world, director)): (_, (World, Director)) =
            envelope::open(KIND, snapshot)?;
        check_rules(header.rules_hash, content)?;
        world.restore(content.defs())?;
        director.audit(content.defs())?;
        Ok(Self::assemble(content, world, director, header.summary.ticket))
    }
}

fn check_rules(saved: Checksum, content: &Content) -> Result<(), RestoreError> {
    let given = content.rules_hash();
    if saved == given { Ok(()) } else { Err(RestoreError::OtherContent { saved, given }) }
}
