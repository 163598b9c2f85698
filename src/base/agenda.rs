//! Data that some entities have, and that costs next to nothing until its time comes.

use serde::{Deserialize, Serialize};

use super::audit::{Audit, ensure};
use super::column::{Column, Plain};
use super::handle::Handle;
use super::reuse::clone_reusing;
use super::sparse::Sparse;

/// A [`Sparse`] in which each value has a time when it is next due.
#[derive(Serialize, Deserialize)]
#[serde(bound = "T: Plain")]
pub(crate) struct Agenda<T> {
    entries: Sparse<T>,
    /// Apart from the values, so that finding the few that are due reads little memory.
    due: Column<u32>,
}

clone_reusing!(Agenda<T> { entries, due });

impl<T> Default for Agenda<T> {
    fn default() -> Self {
        Self { entries: Sparse::default(), due: Column::default() }
    }
}

impl<T: Copy> Agenda<T> {
    pub(crate) fn is_empty(&self) -> bool {
        self.due.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Handle, &T)> {
        self.entries.iter()
    }

    pub(crate) fn get(&self, owner: Handle) -> Option<&T> {
        self.entries.get(owner)
    }

    pub(crate) fn get_mut(&mut self, owner: Handle) -> Option<&mut T> {
        self.entries.get_mut(owner)
    }

    /// A live handle's value and time. If it has none, it gets a fresh value that is due at once.
    pub(crate) fn entry(&mut self, owner: Handle, fresh: impl FnOnce() -> T) -> (&mut T, &mut u32) {
        let place = self.entries.place(owner).unwrap_or_else(|| {
            self.entries.set(owner, fresh());
            self.due.push(0);
            self.due.len() - 1
        });
        let (_, value, due) = self.at_mut(place);
        (value, due)
    }

    /// The owner, value and time at a place in the packed list.
    pub(crate) fn at_mut(&mut self, place: usize) -> (Handle, &mut T, &mut u32) {
        let (owner, value) = self.entries.at_mut(place);
        (owner, value, &mut self.due[place])
    }

    /// Takes a value out; the last entry takes its place. An entity's end must call this.
    pub(crate) fn remove(&mut self, owner: Handle) -> Option<T> {
        self.due.swap_remove(self.entries.place(owner)?);
        self.entries.remove(owner)
    }

    /// Makes a handle's value due at once. Returns whether it has one.
    pub(crate) fn rouse(&mut self, owner: Handle) -> bool {
        self.entries.place(owner).map(|place| self.due[place] = 0).is_some()
    }

    pub(crate) fn rouse_all(&mut self) {
        self.due.fill(0);
    }

    /// Fills `places` with those of the values that are due, in order.
    pub(crate) fn list_due(&self, now: u32, places: &mut Vec<u32>) {
        places.clear();
        for (times, first) in self.due.chunks(32).zip((0..).step_by(32)) {
            // Bits first, which vectorises, and so spares a branch for each.
            let bit = |(bit, &time): (usize, &u32)| u32::from(time <= now) << bit;
            let mut bits = times.iter().enumerate().map(bit).fold(0, |bits, bit| bits | bit);
            while bits != 0 {
                places.push(first + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }

    /// Rebuilds the index after decoding, and checks that each owner is live and listed once.
    pub(crate) fn restore(&mut self, is_live: impl Fn(Handle) -> bool) -> Audit {
        ensure(self.due.len() == self.entries.len(), "the length of a table")?;
        self.entries.restore(is_live)
    }
}
