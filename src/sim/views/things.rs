//! Looks at shots, zones and pickups.

use super::scene::{Scene, debug_by};
use crate::base::math::Vector;
use crate::base::time::{TICK_RATE, seconds};
use crate::content::Info;
use crate::content::defs::attack::Delivery;
use crate::content::ids::{ElementId, PickupKind, WeaponKind};
use crate::world::state::attacks::Zone;
use crate::world::state::pickups::Pickup;
use crate::world::state::shots::Shot;
use crate::world::terms::{PickupId, ShotId, Side, Source, ZoneId};

/// A shot in flight.
#[derive(Clone, Copy)]
pub struct ShotView<'a> {
    pub(in crate::sim) scene: Scene<'a>,
    pub(in crate::sim) row: usize,
}

debug_by!(ShotView: id, side, source, position, velocity, radius, damage, tag);

impl<'a> ShotView<'a> {
    /// Its handle.
    #[inline]
    pub fn id(&self) -> ShotId {
        self.scene.world.shots.id(self.row)
    }

    /// Whose it is.
    #[inline]
    pub fn side(&self) -> Side {
        self.record().blow.side
    }

    /// What it is credited to.
    pub fn source(&self) -> Source {
        self.scene.world.ledger[self.record().blow.account].source
    }

    /// Where its centre is.
    #[inline]
    pub fn position(&self) -> Vector {
        self.scene.world.shots.position.get(self.row).into()
    }

    /// Where it was a tick ago, for interpolation.
    #[inline]
    pub fn previous(&self) -> Vector {
        let world = self.scene.world;
        let position = world.shots.position.get(self.row);
        let has_flown = world.now() >= self.record().first_tick;
        self.scene.previous(
            if has_flown { position - world.shots.step.get(self.row) } else { position },
            position,
        )
    }

    /// Units a second.
    #[inline]
    pub fn velocity(&self) -> Vector {
        (self.scene.world.shots.step.get(self.row) * TICK_RATE).into()
    }

    /// Its radius.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.scene.world.shots.radius[self.row]
    }

    /// Its element.
    pub fn element(&self) -> Option<ElementId> {
        self.record().blow.element(self.scene.defs(), &self.scene.world.kits)
    }

    /// The damage of each hit.
    pub fn damage(&self) -> f32 {
        self.record().blow.damage
    }

    /// Seconds until it expires.
    pub fn time_left(&self) -> f32 {
        seconds(self.record().last_tick.saturating_sub(self.scene.world.now()))
    }

    /// Whether any of a pilot's shots or areas would destroy it.
    pub fn is_fragile(&self) -> bool {
        self.record().blow.is_fragile(self.scene.defs())
    }

    /// The host's own number for it.
    #[inline]
    pub fn tag(&self) -> u64 {
        self.record().tag
    }

    #[inline]
    fn record(&self) -> &'a Shot {
        &self.scene.world.shots.records[self.row]
    }
}

/// A disc that lasts and strikes whoever is in it at intervals; or a post, such as a turret or a mine.
#[derive(Clone, Copy)]
pub struct ZoneView<'a> {
    pub(in crate::sim) scene: Scene<'a>,
    pub(in crate::sim) row: usize,
}

debug_by!(ZoneView: id, side, source, position, radius, damage, time_left, tag);

impl<'a> ZoneView<'a> {
    /// Its handle.
    pub fn id(&self) -> ZoneId {
        ZoneId(self.scene.world.attacks.zone_roster.handle(self.row))
    }

    /// Whose it is.
    #[inline]
    pub fn side(&self) -> Side {
        self.record().blow.side
    }

    /// What it is credited to.
    pub fn source(&self) -> Source {
        self.scene.world.ledger[self.record().blow.account].source
    }

    /// Where its centre is.
    #[inline]
    pub fn position(&self) -> Vector {
        self.record().position.into()
    }

    /// Where it was a tick ago, for interpolation.
    #[inline]
    pub fn previous(&self) -> Vector {
        self.scene.previous(self.record().previous, self.record().position)
    }

    /// Its radius.
    pub fn radius(&self) -> f32 {
        self.record().radius
    }

    /// Its element.
    pub fn element(&self) -> Option<ElementId> {
        self.record().blow.element(self.scene.defs(), &self.scene.world.kits)
    }

    /// The damage of each hit, its own or that of what it fires.
    pub fn damage(&self) -> f32 {
        let (defs, kits, blow) = (self.scene.defs(), &self.scene.world.kits, self.record().blow);
        let fired = || kits[blow.kit].attack_stats(defs, defs.attack(blow.attack).striking());
        if self.is_post() {
            fired().amplified(blow.scaling(defs, kits)).damage
        } else {
            blow.damage
        }
    }

    /// Whether it is a post, which fires an attack and strikes nothing itself.
    pub fn is_post(&self) -> bool {
        matches!(self.scene.defs().attack(self.record().blow.attack).delivery, Delivery::Post(_))
    }

    /// Seconds until it ends.
    pub fn time_left(&self) -> f32 {
        seconds(self.record().last_tick.saturating_sub(self.scene.world.now()))
    }

    /// The host's own number for it.
    #[inline]
    pub fn tag(&self) -> u64 {
        self.record().tag
    }

    #[inline]
    fn record(&self) -> &'a Zone {
        &self.scene.world.attacks.zones[self.row]
    }
}

/// A gem or another pickup.
#[derive(Clone, Copy)]
pub struct PickupView<'a> {
    pub(in crate::sim) scene: Scene<'a>,
    pub(in crate::sim) row: usize,
}

debug_by!(PickupView: id, kind, position, xp, weapon, tag);

impl<'a> PickupView<'a> {
    /// Its handle.
    pub fn id(&self) -> PickupId {
        self.scene.world.pickups.id(self.row)
    }

    /// Its kind.
    #[inline]
    pub fn kind(&self) -> PickupKind {
        self.record().kind
    }

    /// Its name, colour and the rest.
    pub fn info(&self) -> &'a Info {
        self.scene.content.own_info(self.kind())
    }

    /// Whether it is a gem: the kind that kills drop their XP in.
    #[inline]
    pub fn is_gem(&self) -> bool {
        self.kind() == self.scene.defs().gem
    }

    /// Where its centre is.
    #[inline]
    pub fn position(&self) -> Vector {
        self.record().position.into()
    }

    /// Where it was a tick ago, for interpolation.
    #[inline]
    pub fn previous(&self) -> Vector {
        self.scene.previous(self.record().previous, self.record().position)
    }

    /// Its radius.
    pub fn radius(&self) -> f32 {
        self.scene.defs().pickups[self.kind()].radius.0
    }

    /// The weapon that it carries, if it is a weapon drop.
    pub fn weapon(&self) -> Option<WeaponKind> {
        self.scene.world.pickups.weapon(self.scene.defs(), self.row)
    }

    /// The XP that it carries.
    #[inline]
    pub fn xp(&self) -> u64 {
        self.record().xp
    }

    /// The host's own number for it.
    #[inline]
    pub fn tag(&self) -> u64 {
        self.record().tag
    }

    #[inline]
    fn record(&self) -> &'a Pickup {
        &self.scene.world.pickups.records[self.row]
    }
}
