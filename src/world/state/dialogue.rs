//! What is waiting to be read, and what the player is told to do.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use crate::base::audit::{Audit, ensure};
use crate::content::ids::LineId;
use crate::content::limits::MAX_TEXT_BYTES;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Line {
    /// Its words stay in the story, so that a translation changes no checksum.
    Authored(LineId),
    Said {
        speaker: String,
        text: String,
    },
}

impl Line {
    pub(crate) fn id(&self) -> Option<LineId> {
        if let &Self::Authored(id) = self { Some(id) } else { None }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Dialogue {
    /// The first is being shown.
    pub lines: VecDeque<Line>,
    /// How many have been dismissed, which is also the serial of the first.
    pub dismissed: u32,
    pub read: BTreeSet<LineId>,
    /// The host's, which stands before the story's.
    pub objective: Option<String>,
}

impl Dialogue {
    pub(crate) fn is_open(&self) -> bool {
        !self.lines.is_empty()
    }

    /// Every authored line that it names. Only the director knows whether those exist.
    pub(crate) fn ids(&self) -> impl Iterator<Item = LineId> {
        self.lines.iter().filter_map(Line::id).chain(self.read.iter().copied())
    }

    pub(super) fn audit(&self) -> Audit {
        let fits = |text: &String| text.len() <= MAX_TEXT_BYTES;
        let is_sound = |line: &Line| match line {
            Line::Authored(_) => true,
            Line::Said { speaker, text } => fits(speaker) && fits(text),
        };
        ensure(self.lines.iter().all(is_sound) && self.objective.iter().all(fits), "a line")
    }
}
