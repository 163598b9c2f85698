//! Data that only some entities have, and that costs nothing for the rest.

use serde::{Deserialize, Serialize};

use super::audit::{Audit, ensure};
use super::column::{Column, Plain};
use super::handle::{Handle, Roster, VACANT};
use super::reuse::clone_reusing;

/// A packed list of values, each of which belongs to a handle.
#[derive(Serialize, Deserialize)]
#[serde(bound = "T: Plain")]
pub(crate) struct Sparse<T> {
    owners: Column<Handle>,
    values: Column<T>,
    /// Where each slot's value is. Derived: [`Self::restore`] rebuilds it.
    #[serde(skip)]
    places: Vec<u32>,
}

clone_reusing!(Sparse<T> { owners, values, places });

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self { owners: Column::default(), values: Column::default(), places: Vec::new() }
    }
}

impl<T: Copy> Sparse<T> {
    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    /// The entry at a place in the packed list.
    pub(crate) fn at_mut(&mut self, place: usize) -> (Handle, &mut T) {
        (self.owners[place], &mut self.values[place])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Handle, &T)> {
        self.owners.iter().copied().zip(self.values.iter())
    }

    pub(crate) fn get(&self, owner: Handle) -> Option<&T> {
        self.place(owner).map(|place| &self.values[place])
    }

    pub(crate) fn get_mut(&mut self, owner: Handle) -> Option<&mut T> {
        self.place(owner).map(|place| &mut self.values[place])
    }

    /// Gives a live handle a value, in place of any that it had.
    pub(crate) fn set(&mut self, owner: Handle, value: T) {
        if let Some(held) = self.get_mut(owner) {
            *held = value;
        } else {
            self.point(owner, self.values.len());
            self.owners.push(owner);
            self.values.push(value);
        }
    }

    /// Takes a value out; the last entry takes its place. An entity's end must call this.
    pub(crate) fn remove(&mut self, owner: Handle) -> Option<T> {
        let place = self.place(owner)?;
        self.places[owner.index()] = VACANT;
        self.owners.swap_remove(place);
        if let Some(&moved) = self.owners.get(place) {
            self.point(moved, place);
        }
        Some(self.values.swap_remove(place))
    }

    pub(super) fn place(&self, owner: Handle) -> Option<usize> {
        let place = *self.places.get(owner.index())? as usize;
        (self.owners.get(place) == Some(&owner)).then_some(place)
    }

    fn point(&mut self, owner: Handle, place: usize) {
        if self.places.len() <= owner.index() {
            self.places.resize(owner.index() + 1, VACANT);
        }
        self.places[owner.index()] = place as u32;
    }

    /// Rebuilds the index after decoding, and checks that each owner is live and listed once.
    pub(crate) fn restore(&mut self, is_live: impl Fn(Handle) -> bool) -> Audit {
        ensure(self.owners.len() == self.values.len(), "the length of a table")?;
        for place in 0..self.len() {
            let owner = self.owners[place];
            ensure(is_live(owner) && self.place(owner).is_none(), "a handle")?;
            self.point(owner, place);
        }
        Ok(())
    }

    /// As [`Self::restore`], for the handles of one roster.
    pub(crate) fn restore_in(&mut self, roster: &Roster) -> Audit {
        self.restore(|owner| roster.row(owner).is_some())
    }
}
