//! The enemies. What the crowd reads each tick is in its columns; the rest is here, by slot.

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::brain::Brain;
use super::ledger::{AccountId, Ledger};
use super::setting::Might;
use crate::base::agenda::Agenda;
use crate::base::audit::{Audit, ensure, up_to};
use crate::base::column::Column;
use crate::base::crowd::{Body, Crowd};
use crate::base::handle::Handle;
use crate::base::math::{Vec2, on_map};
use crate::base::reuse::clone_reusing;
use crate::base::sparse::Sparse;
use crate::content::Defs;
use crate::content::ids::{ContentId, DropTableId, ElementId, EnemyKind};
use crate::world::terms::EnemyId;

/// The most hit points that an enemy can have, however it is scaled.
pub(crate) const MAX_HP: f32 = 1e15;

/// The most that statuses can multiply a speed or damage by.
pub(crate) const MAX_STATUS_FACTOR: f32 = 100.0;

#[derive(Clone, Copy, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub(crate) struct Enemy {
    pub tag: u64,
    /// Zero from the killing blow until deaths are swept.
    pub hp: f32,
    pub max_hp: f32,
    /// Units a tick.
    pub speed: f32,
    /// The factor that its statuses put on its speed.
    pub haste: f32,
    /// The factor on its damage.
    pub power: f32,
    pub kind: EnemyKind,
    /// No table's id, if it drops nothing.
    pub drops: DropTableId,
    pub rank: Rank,
    /// The element whose status it has, or no element's id.
    pub aura: ElementId,
    /// It has no reaction before this time.
    pub calm_until: u32,
}

impl Enemy {
    pub(crate) fn aura(&self, defs: &Defs) -> Option<ElementId> {
        defs.elements.has(self.aura).then_some(self.aura)
    }
}

#[derive(Clone, Copy, PartialEq, NoUninit, CheckedBitPattern)]
#[repr(u16)]
pub(crate) enum Rank {
    Ordinary,
    Elite,
}

/// A killing blow whose rewards are still to be paid.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Killing {
    pub enemy: Handle,
    pub account: AccountId,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Enemies {
    pub crowd: Crowd,
    records: Column<Enemy>,
    /// Each is due when it next has something to decide.
    pub brains: Agenda<Brain>,
    /// Where the standing pilots and the decoys were when brains last thought.
    pub marks: Column<Vec2>,
    /// The step that each takes every tick, besides its chase.
    pub steps: Sparse<Vec2>,
    /// What is left of each knockback.
    pub shoves: Sparse<Vec2>,
    pub dying: Column<Killing>,
    /// How many of each kind there are.
    census: Column<u32>,
}

clone_reusing!(Enemies { crowd, records, brains, marks, steps, shoves, dying, census });

impl Enemies {
    pub(super) fn new(defs: &Defs) -> Self {
        Self {
            census: Column(vec![0; defs.enemies.len()]),
            dying: Column(Vec::with_capacity(256)),
            ..Self::default()
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.crowd.bodies.roster.len()
    }

    pub(crate) fn count(&self, kind: EnemyKind) -> usize {
        self.census.get(kind.index()).map_or(0, |&count| count as usize)
    }

    pub(crate) fn row(&self, id: EnemyId) -> Option<usize> {
        self.crowd.bodies.roster.row(id.0)
    }

    /// The row of an enemy that still has hit points.
    pub(crate) fn living_row(&self, id: EnemyId) -> Option<usize> {
        self.row(id).filter(|_| self.records[id.0.index()].hp > 0.0)
    }

    pub(crate) fn id(&self, row: usize) -> EnemyId {
        EnemyId(self.crowd.bodies.roster.handle(row))
    }

    pub(crate) fn position(&self, row: usize) -> Vec2 {
        self.crowd.bodies.position.get(row)
    }

    pub(crate) fn radius(&self, row: usize) -> f32 {
        self.crowd.bodies.radius[row]
    }

    pub(crate) fn at(&self, row: usize) -> &Enemy {
        &self.records[self.crowd.bodies.roster.owners()[row] as usize]
    }

    pub(crate) fn at_mut(&mut self, row: usize) -> &mut Enemy {
        &mut self.records[self.crowd.bodies.roster.owners()[row] as usize]
    }

    pub(crate) fn insert(&mut self, body: Body, enemy: Enemy) -> EnemyId {
        let handle = self.crowd.bodies.insert(body);
        match self.records.get_mut(handle.index()) {
            Some(record) => *record = enemy,
            None => self.records.push(enemy),
        }
        self.census[enemy.kind.index()] += 1;
        EnemyId(handle)
    }

    pub(crate) fn remove(&mut self, row: usize) {
        let (EnemyId(handle), kind) = (self.id(row), self.at(row).kind);
        self.census[kind.index()] -= 1;
        self.brains.remove(handle);
        self.steps.remove(handle);
        self.shoves.remove(handle);
        self.crowd.bodies.remove(row);
    }

    pub(super) fn restore(&mut self, defs: &Defs, ledger: &Ledger) -> Audit {
        let bodies = &self.crowd.bodies;
        bodies.audit()?;
        let is_sound = |enemy: &Enemy| {
            defs.enemies.has(enemy.kind)
                && (1e-6..=MAX_HP).contains(&enemy.max_hp)
                && up_to(enemy.hp, enemy.max_hp)
                && up_to(enemy.speed, 2_000.0)
                && up_to(enemy.haste, MAX_STATUS_FACTOR)
                && up_to(enemy.power, Might::MOST)
        };
        ensure(
            self.records.len() == bodies.roster.slot_count() && self.records.iter().all(is_sound),
            "an enemy",
        )?;
        let mut census = vec![0; defs.enemies.len()];
        bodies.rows().for_each(|row| census[self.at(row).kind.index()] += 1);
        ensure(census == *self.census, "the count of enemies")?;

        self.brains.restore(|handle| bodies.roster.row(handle).is_some())?;
        ensure(self.marks.iter().all(|&mark| on_map(mark)), "an enemy's plan")?;
        self.steps.restore_in(&bodies.roster)?;
        self.shoves.restore_in(&bodies.roster)?;
        let script = |handle: Handle| &defs.enemies[self.records[handle.index()].kind].script;
        ensure(
            self.brains.iter().all(|(handle, brain)| brain.is_sound(script(handle))),
            "an enemy's plan",
        )?;
        ensure(self.steps.iter().all(|(_, &step)| on_map(step)), "an enemy's step")?;
        ensure(self.shoves.iter().all(|(_, &shove)| on_map(shove)), "a knockback")?;
        ensure(self.dying.iter().all(|killing| ledger.has(killing.account)), "a death")
    }
}
