//! Gems and whatever else lies on the field.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::base::audit::{Audit, ensure, up_to};
use crate::base::column::Column;
use crate::base::handle::Roster;
use crate::base::math::{MAX_COORDINATE, Vec2, on_map};
use crate::base::reuse::clone_reusing;
use crate::content::Defs;
use crate::content::ids::{PickupKind, WeaponKind};
use crate::world::terms::PickupId;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Pickup {
    pub tag: u64,
    pub xp: u64,
    pub position: Vec2,
    pub previous: Vec2,
    /// Units a tick, while it is drawn in.
    pub speed: f32,
    pub kind: PickupKind,
    /// The seat that it is drawn to, or [`Pickup::AT_REST`].
    pub drawn_to: u16,
}

impl Pickup {
    pub(crate) const AT_REST: u16 = u16::MAX;
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Pickups {
    pub roster: Roster,
    pub records: Column<Pickup>,
    /// What each weapon drop carries, oldest first.
    pub weapons: Vec<(PickupId, WeaponKind)>,
    gems: u32,
    /// Where the search for a gem to merge goes on from.
    cursor: u32,
}

clone_reusing!(Pickups { roster, records, weapons, gems, cursor });

impl Pickups {
    pub(crate) fn gem_count(&self) -> usize {
        self.gems as usize
    }

    pub(crate) fn id(&self, row: usize) -> PickupId {
        PickupId(self.roster.handle(row))
    }

    pub(crate) fn weapon(&self, defs: &Defs, row: usize) -> Option<WeaponKind> {
        let carried =
            self.weapons.iter().take_while(|_| self.records[row].kind == defs.weapon_drop);
        carried.filter(|&&(id, _)| id == self.id(row)).map(|&(_, kind)| kind).next()
    }

    pub(crate) fn insert(&mut self, defs: &Defs, pickup: Pickup) -> PickupId {
        self.gems += u32::from(pickup.kind == defs.gem);
        self.records.push(pickup);
        PickupId(self.roster.push())
    }

    /// The last row takes its place.
    pub(crate) fn remove(&mut self, defs: &Defs, row: usize) -> Pickup {
        if self.records[row].kind == defs.weapon_drop {
            let id = self.id(row);
            self.weapons.retain(|&(other, _)| other != id);
        }
        self.roster.swap_remove(row);
        let pickup = self.records.swap_remove(row);
        self.gems -= u32::from(pickup.kind == defs.gem);
        pickup
    }

    /// The row of each gem in turn, going round and round.
    pub(crate) fn next_gem(&mut self, defs: &Defs) -> Option<usize> {
        let start = (self.cursor as usize).min(self.records.len());
        let row = (start..self.records.len())
            .chain(0..start)
            .find(|&row| self.records[row].kind == defs.gem)?;
        self.cursor = row as u32 + 1;
        Some(row)
    }

    pub(super) fn audit(&self, defs: &Defs) -> Audit {
        self.roster.audit_dense(self.records.len())?;
        let is_sound = |pickup: &Pickup| {
            defs.pickups.has(pickup.kind)
                && on_map(pickup.position)
                && on_map(pickup.previous)
                && up_to(pickup.speed, MAX_COORDINATE)
        };
        let is_carried = |&(id, kind): &(PickupId, WeaponKind)| {
            defs.weapons.has(kind)
                && self
                    .roster
                    .row(id.0)
                    .is_some_and(|row| self.records[row].kind == defs.weapon_drop)
        };
        ensure(self.weapons.iter().all(is_carried), "a pickup")?;
        let gems = self.records.iter().filter(|pickup| pickup.kind == defs.gem).count();
        ensure(self.records.iter().all(is_sound) && gems == self.gem_count(), "a pickup")
    }
}
