//! Handing a tick's events to the host.

use crate::base::reuse::clone_reusing;
use crate::world::terms::Event;

/// Room for so many events is always kept.
const ORDINARY: usize = 1024;

/// The last tick's events.
#[derive(Default)]
pub(super) struct EventLog {
    pub events: Vec<Event>,
    /// Whether they are mostly a mass of edits, as when a host sets a scene.
    is_set_up: bool,
}

clone_reusing!(EventLog { events, is_set_up });

impl EventLog {
    /// Takes the world's events, of which edits made the first `from_edits`, and leaves it an empty list.
    ///
    /// The lists keep their memory, except what a one-off set-up needed.
    pub(super) fn publish(&mut self, events: &mut Vec<Event>, from_edits: usize) {
        std::mem::swap(&mut self.events, events);
        events.clear();
        let is_set_up = from_edits > ORDINARY.max(self.events.len() / 2);
        if std::mem::replace(&mut self.is_set_up, is_set_up) && !is_set_up {
            events.shrink_to(ORDINARY);
        }
        events.reserve(ORDINARY);
    }
}
