//! A look at a drone.

use super::scene::{Scene, debug_by};
use crate::base::math::Vector;
use crate::base::time::seconds;
use crate::content::Info;
use crate::content::ids::DroneKind;
use crate::world::state::drones::Drone;
use crate::world::terms::{AttackStats, DroneId, PilotId};

/// A drone in flight.
#[derive(Clone, Copy)]
pub struct DroneView<'a> {
    pub(in crate::sim) scene: Scene<'a>,
    pub(in crate::sim) row: usize,
}

debug_by!(DroneView: id, kind, pilot, position, previous, time_left, stats, tag);

impl<'a> DroneView<'a> {
    /// Its handle.
    pub fn id(&self) -> DroneId {
        self.scene.world.drones.id(self.row)
    }

    /// Its class.
    pub fn kind(&self) -> DroneKind {
        self.record().kind
    }

    /// Its name, colour and the rest.
    pub fn info(&self) -> &'a Info {
        self.scene.content.own_info(self.kind())
    }

    /// Whose it is.
    pub fn pilot(&self) -> PilotId {
        self.record().pilot
    }

    /// Where its centre is.
    pub fn position(&self) -> Vector {
        self.record().position.into()
    }

    /// Where it was a tick ago, for interpolation.
    pub fn previous(&self) -> Vector {
        self.scene.previous(self.record().previous, self.record().position)
    }

    /// Its radius.
    pub fn radius(&self) -> f32 {
        self.scene.defs().drones[self.kind()].radius.0
    }

    /// Whether enemies go after it.
    pub fn is_decoy(&self) -> bool {
        self.scene.defs().drones[self.kind()].decoy
    }

    /// Seconds until it ends.
    pub fn time_left(&self) -> f32 {
        seconds(self.record().last_tick.saturating_sub(self.scene.world.now()))
    }

    /// The numbers of its attack, if it has one.
    pub fn stats(&self) -> Option<AttackStats> {
        let (defs, kit) = (self.scene.defs(), &self.scene.world.kits[self.record().kit]);
        Some(kit.attack_stats(defs, defs.drones[self.kind()].attack.as_ref()?))
    }

    /// The host's own number for it.
    pub fn tag(&self) -> u64 {
        self.record().tag
    }

    fn record(&self) -> &'a Drone {
        &self.scene.world.drones.records[self.row]
    }
}
