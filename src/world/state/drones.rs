//! Drones in flight.

use serde::{Deserialize, Serialize};

use super::kits::{KitId, Kits};
use super::ledger::{AccountId, Ledger};
use super::pilots::Pilots;
use crate::base::audit::{Audit, ensure};
use crate::base::handle::Roster;
use crate::base::math::{Vec2, on_map};
use crate::base::reuse::clone_reusing;
use crate::content::Defs;
use crate::content::ids::DroneKind;
use crate::content::limits::MAX_DRONES;
use crate::world::terms::{DroneId, PilotId, Target};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Drone {
    pub tag: u64,
    pub kind: DroneKind,
    pub pilot: PilotId,
    /// Its numbers, as they were at its launch.
    pub kit: KitId,
    pub account: AccountId,
    pub position: Vec2,
    pub previous: Vec2,
    /// Whom it hunts, and when it chooses afresh.
    pub quarry: Option<Target>,
    pub next_look: u32,
    pub next_firing: u32,
    pub last_tick: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Drones {
    pub roster: Roster,
    pub records: Vec<Drone>,
}

clone_reusing!(Drones { roster, records });

impl Drones {
    pub(crate) fn id(&self, row: usize) -> DroneId {
        DroneId(self.roster.handle(row))
    }

    pub(crate) fn decoys(&self, defs: &Defs) -> impl Iterator<Item = &Drone> {
        self.records.iter().filter(|drone| defs.drones[drone.kind].decoy)
    }

    pub(crate) fn nearest_decoy(&self, defs: &Defs, point: Vec2) -> Option<&Drone> {
        self.decoys(defs).min_by_key(|decoy| decoy.position.distance_squared(point).to_bits())
    }

    pub(super) fn audit(
        &self,
        defs: &Defs,
        pilots: &Pilots,
        kits: &Kits,
        ledger: &Ledger,
    ) -> Audit {
        self.roster.audit_dense(self.records.len())?;
        let is_sound = |drone: &Drone| {
            let is_known = defs.drones.has(drone.kind) && pilots.get(drone.pilot).is_some();
            let is_placed = on_map(drone.position) && on_map(drone.previous);
            is_known && is_placed && kits.has(drone.kit) && ledger.has(drone.account)
        };
        ensure(self.records.len() <= MAX_DRONES && self.records.iter().all(is_sound), "a drone")
    }
}
