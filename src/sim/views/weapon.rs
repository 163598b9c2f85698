//! A look at a held weapon.

use super::scene::{Scene, debug_by};
use crate::base::math::Bound;
use crate::base::time::TICK_RATE;
use crate::content::Info;
use crate::content::ids::{StatId, WeaponKind};
use crate::run::WeaponId;
use crate::world::state::build::Weapon;
use crate::world::terms::{AttackStats, PilotId};

/// A weapon that a pilot holds.
#[derive(Clone, Copy)]
pub struct WeaponView<'a> {
    pub(in crate::sim) scene: Scene<'a>,
    pub(in crate::sim) pilot: PilotId,
    pub(in crate::sim) weapon: &'a Weapon,
}

debug_by!(WeaponView: id, kind, level, ready_in, stats, dealt);

impl<'a> WeaponView<'a> {
    /// Its handle.
    pub fn id(&self) -> WeaponId {
        self.weapon.id
    }

    /// Its kind.
    pub fn kind(&self) -> WeaponKind {
        self.weapon.kind
    }

    /// Its name, colour and the rest.
    pub fn info(&self) -> &'a Info {
        self.scene.content.own_info(self.kind())
    }

    /// Who holds it.
    pub fn pilot(&self) -> PilotId {
        self.pilot
    }

    /// Its level, from 1.
    pub fn level(&self) -> u32 {
        self.weapon.level
    }

    /// Seconds until it can fire again.
    pub fn ready_in(&self) -> f32 {
        self.weapon.cooling.at_least(0.0) / TICK_RATE
    }

    /// The numbers that it would fire with now.
    pub fn stats(&self) -> AttackStats {
        let defs = self.scene.defs();
        self.scene.world.kits[self.weapon.kit].attack_stats(defs, &defs.weapons[self.kind()].attack)
    }

    /// Any one stat of it, the content's own included. An id from other content gives zero.
    pub fn stat(&self, stat: StatId) -> f32 {
        let (defs, kit) = (self.scene.defs(), &self.scene.world.kits[self.weapon.kit]);
        if defs.stats.has(stat) {
            kit.attack_stat(defs, &defs.weapons[self.kind()].attack, stat)
        } else {
            0.0
        }
    }

    /// The damage that it has dealt, overkill not counted.
    pub fn dealt(&self) -> f64 {
        self.scene.world.ledger[self.weapon.account].dealt
    }
}
