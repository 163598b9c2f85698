//! Shots in flight, of both sides.

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::blow::Blow;
use super::kits::Kits;
use super::ledger::Ledger;
use crate::base::audit::{Audit, ensure, up_to};
use crate::base::column::Column;
use crate::base::handle::{Handle, Roster};
use crate::base::math::{Vec2, on_map};
use crate::base::points::Points;
use crate::base::reuse::clone_reusing;
use crate::base::sparse::Sparse;
use crate::base::time::END_OF_TIME;
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::content::limits::MAX_PILOTS;
use crate::world::terms::{ShotId, Side};

/// The furthest that a shot goes in a tick, whatever its speed curve says.
pub(crate) const MAX_STEP: f32 = 20_000.0;

#[derive(Clone, Copy, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub(crate) struct Shot {
    pub tag: u64,
    pub blow: Blow,
    /// From the pilot to where it appeared, which its first sweep covers too.
    pub lead: Vec2,
    /// The first and last ticks in which it flies.
    pub first_tick: u32,
    pub last_tick: u32,
    /// How many targets it may pass through, and how many it has.
    pub pierce: u32,
    pub pierced: u32,
}

/// The bit of [`Shots::due`] that marks a friendly shot. No time reaches it.
pub(crate) const FRIENDLY: u32 = END_OF_TIME + 1;

impl Shot {
    fn due(&self, tick: u32) -> u32 {
        tick.min(END_OF_TIME) | if self.blow.side == Side::Friendly { FRIENDLY } else { 0 }
    }
}

/// What steers a shot that homes or follows a curve.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Guide {
    pub heading: Vec2,
    /// Units a tick, before the curve.
    pub speed: f32,
    /// Degrees a tick.
    pub homing: f32,
    pub target: Handle,
}

/// A shot that may hit or end in this tick.
pub(crate) struct Flagged {
    pub row: u32,
    /// Where it began the tick.
    pub from: Vec2,
    /// Whether it passes the pilot in each seat.
    pub passes: [bool; MAX_PILOTS],
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Shots {
    pub roster: Roster,
    pub position: Points,
    /// Units a tick.
    pub step: Points,
    pub radius: Column<f32>,
    /// From when a shot needs a closer look even if no body is near, and its [`FRIENDLY`] bit. The
    /// flight kernel reads this and no record.
    pub due: Column<u32>,
    pub records: Column<Shot>,
    pub guides: Sparse<Guide>,
    /// By slot, whom each shot has hit. The lists keep their memory for the slot's next shot.
    marks: Vec<Column<Handle>>,
    mark_count: u32,
    /// How many are friendly. Derived.
    #[serde(skip)]
    friendly: usize,
}

clone_reusing!(Shots {
    roster,
    position,
    step,
    radius,
    due,
    records,
    guides,
    marks,
    mark_count,
    friendly
});

impl Shots {
    pub(crate) fn len(&self) -> usize {
        self.records.len()
    }

    pub(crate) fn id(&self, row: usize) -> ShotId {
        ShotId(self.roster.handle(row))
    }

    pub(crate) fn friendly_count(&self) -> usize {
        self.friendly
    }

    pub(crate) fn has_hostile(&self) -> bool {
        self.friendly < self.len()
    }

    pub(crate) fn is_of(&self, side: Side, row: usize) -> bool {
        (self.due[row] & FRIENDLY != 0) == (side == Side::Friendly)
    }

    pub(crate) fn rows_of(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&row| self.is_of(side, row))
    }

    pub(crate) fn insert(&mut self, position: Vec2, step: Vec2, radius: f32, shot: Shot) -> ShotId {
        self.position.push(position);
        self.step.push(step);
        self.radius.push(radius);
        let is_friendly = shot.blow.side == Side::Friendly;
        // A friendly shot's first sweep covers its lead, of which the kernel knows nothing.
        self.due.push(shot.due(if is_friendly { shot.first_tick } else { shot.last_tick }));
        self.friendly += usize::from(is_friendly);
        self.records.push(shot);
        ShotId(self.roster.push())
    }

    /// Notes that a shot has had its first sweep.
    pub(crate) fn note_flown(&mut self, row: usize) {
        self.due[row] = self.records[row].due(self.records[row].last_tick);
    }

    /// The last row takes its place.
    pub(crate) fn remove(&mut self, row: usize) {
        let handle = self.roster.handle(row);
        self.unmark(ShotId(handle));
        self.friendly -= usize::from(self.is_of(Side::Friendly, row));
        self.guides.remove(handle);
        self.roster.swap_remove(row);
        self.position.swap_remove(row);
        self.step.swap_remove(row);
        self.radius.swap_remove(row);
        self.due.swap_remove(row);
        self.records.swap_remove(row);
    }

    pub(crate) fn marks(&self, id: ShotId) -> &[Handle] {
        self.marks.get(id.0.index()).map_or(&[], |marks| marks)
    }

    pub(crate) fn mark_count(&self) -> usize {
        self.mark_count as usize
    }

    /// Keeps a shot from ever hitting a target again.
    pub(crate) fn mark(&mut self, id: ShotId, target: Handle) {
        if self.marks.len() <= id.0.index() {
            self.marks.resize_with(id.0.index() + 1, Column::default);
        }
        self.marks[id.0.index()].push(target);
        self.mark_count += 1;
    }

    /// Lets a shot hit everyone again.
    pub(crate) fn unmark(&mut self, id: ShotId) {
        if let Some(marks) = self.marks.get_mut(id.0.index()) {
            self.mark_count -= marks.len() as u32;
            marks.clear();
        }
    }

    pub(super) fn restore(&mut self, defs: &Defs, kits: &Kits, ledger: &Ledger) -> Audit {
        let rows = self.len();
        self.roster.audit_dense(rows)?;
        let is_step = |step: Vec2| step.length() <= 2.0 * MAX_STEP;
        ensure(
            self.position.are(rows, on_map) && self.step.are(rows, is_step),
            "a shot's position",
        )?;
        let is_timely =
            |(shot, due): (&Shot, &u32)| (shot.due(0)..=shot.due(shot.last_tick)).contains(due);
        ensure(self.radius.len() == rows && self.due.len() == rows, "a column")?;
        ensure(self.records.iter().zip(self.due.iter()).all(is_timely), "a shot's life")?;
        self.friendly = self.rows_of(Side::Friendly).count();
        ensure(
            self.radius.iter().all(|&radius| up_to(radius, *Stat::Size.range().end())),
            "a shot's radius",
        )?;
        ensure(self.records.iter().all(|shot| on_map(shot.lead)), "a shot's position")?;
        self.records.iter().try_for_each(|shot| shot.blow.audit(defs, kits, ledger))?;

        self.guides.restore_in(&self.roster)?;
        let is_sound = |guide: &Guide| {
            guide.heading.is_normalized()
                && up_to(guide.speed, MAX_STEP)
                && up_to(guide.homing, 180.0)
        };
        ensure(self.guides.iter().all(|(_, guide)| is_sound(guide)), "a shot's steering")?;
        ensure(
            self.marks.iter().map(|marks| marks.len()).sum::<usize>() == self.mark_count(),
            "a shot's hits",
        )
    }
}
