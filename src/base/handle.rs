//! Generational handles to the rows of a table whose rows move.

use std::fmt;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::audit::{Audit, ensure};
use super::column::Column;
use super::reuse::clone_reusing;

/// Stands for a row or a slot where there is none.
pub(crate) const VACANT: u32 = u32::MAX;

/// A slot, which never moves, and which of the slot's occupants is meant.
#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable, Serialize, Deserialize,
)]
#[repr(C)]
pub(crate) struct Handle {
    pub slot: u32,
    pub generation: u32,
}

impl Handle {
    /// A handle that finds nothing.
    pub(crate) const NONE: Self = Self { slot: VACANT, generation: 0 };

    pub(crate) fn index(self) -> usize {
        self.slot as usize
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.slot, self.generation)
    }
}

/// The two-way map between handles and rows. Its owner moves its own columns in step with it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Roster {
    /// By slot. They are apart because a sort rewrites every row, and no generation.
    rows: Column<u32>,
    generations: Column<u32>,
    free: Column<u32>,
    /// The slot of each row.
    owners: Column<u32>,
}

clone_reusing!(Roster { rows, generations, free, owners });

impl Roster {
    /// How many handles are live.
    pub(crate) fn len(&self) -> usize {
        self.rows.len() - self.free.len()
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.rows.len()
    }

    /// The slot of each row, or [`VACANT`] for a row that was vacated.
    pub(crate) fn owners(&self) -> &[u32] {
        &self.owners
    }

    pub(crate) fn row(&self, handle: Handle) -> Option<usize> {
        let is_current = self.generations.get(handle.index()) == Some(&handle.generation);
        self.row_of_slot(handle.slot).filter(|_| is_current)
    }

    pub(crate) fn row_of_slot(&self, slot: u32) -> Option<usize> {
        self.rows.get(slot as usize).filter(|&&row| row != VACANT).map(|&row| row as usize)
    }

    /// The handle of a row that is not vacant.
    pub(crate) fn handle(&self, row: usize) -> Handle {
        let slot = self.owners[row];
        Handle { slot, generation: self.generations[slot as usize] }
    }

    /// Forgets every handle, so that the next are numbered from zero again.
    pub(crate) fn clear(&mut self) {
        self.rows.clear();
        self.generations.clear();
        self.free.clear();
        self.owners.clear();
    }

    /// Makes a handle for a new last row.
    pub(crate) fn push(&mut self) -> Handle {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.rows.push(0);
            self.generations.push(0);
            // Room to free every slot, so that only growth allocates, and never an ending.
            self.free.reserve(self.rows.capacity());
            self.rows.len() as u32 - 1
        });
        self.seat_last(slot);
        self.handle(self.owners.len() - 1)
    }

    /// Ends a row's handle, and leaves the row vacant until [`Self::reorder`] drops it.
    pub(crate) fn vacate(&mut self, row: usize) {
        let owner = std::mem::replace(&mut self.owners[row], VACANT);
        let slot = owner as usize;
        (self.rows[slot], self.generations[slot]) =
            (VACANT, self.generations[slot].wrapping_add(1));
        self.free.push(owner);
    }

    /// Moves a handle to a new last row, and leaves its old row vacant.
    pub(crate) fn move_to_end(&mut self, row: usize) {
        let slot = std::mem::replace(&mut self.owners[row], VACANT);
        self.seat_last(slot);
    }

    /// Ends a row's handle and moves the last row into its place, as `Vec::swap_remove` does.
    pub(crate) fn swap_remove(&mut self, row: usize) {
        self.vacate(row);
        self.owners.swap_remove(row);
        if let Some(&moved) = self.owners.get(row) {
            self.rows[moved as usize] = row as u32;
        }
    }

    /// Makes row `n` what was row `order[n]`. The order lists just the rows that are not vacant.
    pub(crate) fn reorder(&mut self, order: &[u32], spare: &mut Vec<u32>) {
        let (owners, rows) = (&self.owners[..], &mut self.rows[..]);
        spare.clear();
        spare.extend(order.iter().enumerate().map(|(row, &from)| {
            let slot = owners[from as usize];
            rows[slot as usize] = row as u32;
            slot
        }));
        std::mem::swap(&mut self.owners.0, spare);
    }

    fn seat_last(&mut self, slot: u32) {
        self.rows[slot as usize] = self.owners.len() as u32;
        self.owners.push(slot);
    }

    /// Checks that each slot is either free, once, or the owner of the row that it names.
    pub(crate) fn audit(&self) -> Audit {
        let seated = self.owners.iter().zip(0..).filter(|&(&slot, _)| slot != VACANT);
        let free = self.free.iter().map(|slot| (slot, VACANT));
        let mut seen = vec![false; self.rows.len()];
        for (&slot, row) in seated.chain(free) {
            let agrees = self.rows.get(slot as usize) == Some(&row);
            ensure(agrees && !std::mem::replace(&mut seen[slot as usize], true), "a handle")?;
        }
        ensure(!seen.contains(&false) && self.generations.len() == seen.len(), "a handle")
    }

    /// As [`Self::audit`], for a table of `rows` rows with none vacant.
    pub(crate) fn audit_dense(&self, rows: usize) -> Audit {
        self.audit()?;
        ensure(self.owners.len() == rows && self.len() == rows, "the length of a table")
    }
}
