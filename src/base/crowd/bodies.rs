//! The hot columns: only what the kernels read for every body, every tick.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::base::audit::{Audit, ensure, up_to};
use crate::base::column::Column;
use crate::base::handle::{Handle, Roster, VACANT};
use crate::base::math::{MAX_COORDINATE, Vec2, on_map};
use crate::base::points::Points;
use crate::base::reuse::clone_reusing;

/// The mass of a body that nothing pushes.
pub(crate) const ANCHORED: f32 = 1e12;

/// The sizes that a body may have.
pub(crate) const RADII: RangeInclusive<f32> = 0.25..=100_000.0;

#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub position: Vec2,
    pub radius: f32,
    pub mass: f32,
    /// How far it steps toward the nearest goal each tick.
    pub pace: f32,
}

/// One row a body. A row that was vacated has a radius of zero, and goes at the next sort.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Bodies {
    pub roster: Roster,
    pub position: Points,
    /// Where each body was when the rows were last sorted, which is a tick ago.
    pub previous: Points,
    pub radius: Column<f32>,
    pub mass: Column<f32>,
    pub pace: Column<f32>,
}

clone_reusing!(Bodies { roster, position, previous, radius, mass, pace });

impl Bodies {
    /// How many rows there are, vacant ones included.
    pub(crate) fn row_count(&self) -> usize {
        self.radius.len()
    }

    /// The rows that hold a body.
    pub(crate) fn rows(&self) -> impl Iterator<Item = usize> + Clone {
        let owners = self.roster.owners().iter().enumerate();
        owners.filter_map(|(row, &slot)| (slot != VACANT).then_some(row))
    }

    pub(crate) fn insert(&mut self, body: Body) -> Handle {
        self.push_row(body);
        self.roster.push()
    }

    pub(crate) fn remove(&mut self, row: usize) {
        self.radius[row] = 0.0;
        self.roster.vacate(row);
    }

    /// Puts a body somewhere else at once. It takes a new row, outside the grid, where it is found.
    pub(crate) fn place(&mut self, row: usize, position: Vec2) {
        let radius = std::mem::take(&mut self.radius[row]);
        self.push_row(Body { position, radius, mass: self.mass[row], pace: self.pace[row] });
        self.roster.move_to_end(row);
    }

    pub(super) fn clear(&mut self) {
        self.roster.clear();
        self.position.resize(0);
        self.previous.resize(0);
        [&mut self.radius, &mut self.mass, &mut self.pace]
            .into_iter()
            .for_each(|column| column.clear());
    }

    pub(super) fn compact(&mut self) {
        let kept: Vec<u32> = self.rows().map(|row| row as u32).collect();
        let Self { roster, position, previous, radius, mass, pace } = self;
        for column in
            [&mut position.x, &mut position.y, &mut previous.x, &mut previous.y, radius, mass, pace]
        {
            column.0 = kept.iter().map(|&row| column[row as usize]).collect();
        }
        roster.reorder(&kept, &mut Vec::new());
    }

    fn push_row(&mut self, body: Body) {
        self.position.push(body.position);
        self.previous.push(body.position);
        self.radius.push(body.radius);
        self.mass.push(body.mass);
        self.pace.push(body.pace);
    }

    pub(crate) fn audit(&self) -> Audit {
        self.roster.audit()?;
        let owners = self.roster.owners();
        let rows = owners.len();
        ensure(
            [&self.radius, &self.mass, &self.pace].iter().all(|column| column.len() == rows),
            "a column",
        )?;
        ensure(
            self.position.are(rows, on_map) && self.previous.are(rows, on_map),
            "a body's position",
        )?;
        let fits = |(&slot, radius): (&u32, &f32)| match slot {
            VACANT => radius.to_bits() == 0,
            _ => RADII.contains(radius),
        };
        ensure(owners.iter().zip(self.radius.iter()).all(fits), "a body's radius")?;
        ensure(self.mass.iter().all(|mass| (1e-6..=ANCHORED).contains(mass)), "a body's mass")?;
        ensure(self.pace.iter().all(|&pace| up_to(pace, MAX_COORDINATE)), "a body's speed")
    }
}
