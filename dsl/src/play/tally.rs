//! Keeping count of events.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};

use bullet_heaven::{Button, Event, ShotEnd};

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
