//! A look at a pilot.

use super::offer::OfferView;
use super::scene::{Scene, debug_by};
use super::weapon::WeaponView;
use crate::base::math::{Bound, Vector};
use crate::base::time::seconds;
use crate::content::defs::stat::Stat;
use crate::content::ids::{DroneKind, ElementId, ModKind, PoolId, ShipId, StatId, StatusKind};
use crate::world::state::pilots::Pilot;
use crate::world::systems::{bays, choices};
use crate::world::terms::{Card, Feature, PilotId, Refusal};

/// A pilot.
#[derive(Clone, Copy)]
pub struct PilotView<'a> {
    pub(in crate::sim) scene: Scene<'a>,
    pub(in crate::sim) pilot: &'a Pilot,
}

debug_by!(PilotView: id, ship, position, previous, hp, max_hp, grace, xp, choices_owed, offer, drone_meter, tag);

impl<'a> PilotView<'a> {
    /// Its handle.
    pub fn id(&self) -> PilotId {
        self.pilot.id
    }

    /// Its ship.
    pub fn ship(&self) -> ShipId {
        self.pilot.build.ship
    }

    /// The host's own number for it.
    pub fn tag(&self) -> u64 {
        self.pilot.tag
    }

    /// Where its centre is.
    pub fn position(&self) -> Vector {
        self.pilot.flight.position.into()
    }

    /// Where it was a tick ago, for interpolation.
    pub fn previous(&self) -> Vector {
        self.scene.previous(self.pilot.flight.previous, self.pilot.flight.position)
    }

    /// The unit vector of its last move.
    pub fn heading(&self) -> Vector {
        self.pilot.flight.heading.into()
    }

    /// Its radius.
    pub fn radius(&self) -> f32 {
        self.built_in(Stat::HullRadius)
    }

    /// Its hit points.
    pub fn hp(&self) -> f32 {
        self.pilot.hull.hp
    }

    /// Its most hit points.
    pub fn max_hp(&self) -> f32 {
        self.built_in(Stat::MaxHp)
    }

    /// Whether it has no hit points left.
    pub fn is_down(&self) -> bool {
        !self.pilot.is_standing()
    }

    /// How near a fallen pilot is to being revived by another, from 0 to 1.
    pub fn revival(&self) -> f32 {
        (self.pilot.hull.reviving as f32 / self.scene.defs().co_op.revive_time.ticks() as f32)
            .at_most(1.0)
    }

    /// Whether an edit has made it invulnerable.
    pub fn is_invulnerable(&self) -> bool {
        self.pilot.hull.invulnerable
    }

    /// Seconds of grace left after a hit.
    pub fn grace(&self) -> f32 {
        seconds(self.pilot.hull.grace_until.saturating_sub(self.scene.world.now()))
    }

    /// Whether it is in a warp.
    pub fn is_warping(&self) -> bool {
        self.pilot.is_warping(self.scene.world.now())
    }

    /// Seconds until it can warp again.
    pub fn warp_ready_in(&self) -> f32 {
        seconds(self.pilot.flight.warp_ready.saturating_sub(self.scene.world.now() + 1))
    }

    /// How many stacks of a status it has.
    pub fn stacks(&self, status: StatusKind) -> u32 {
        self.scene.world.statuses.stacks(self.id().into(), status)
    }

    /// Its level, from 1.
    pub fn level(&self) -> u32 {
        self.pilot.level(self.scene.defs())
    }

    /// All the XP that it has.
    pub fn xp(&self) -> f64 {
        self.pilot.progress.xp.to_f64()
    }

    /// How far it is from this level to the next, from 0 to 1. It is 1 at the top level.
    pub fn level_progress(&self) -> f32 {
        match self.scene.defs().thresholds[self.level() as usize - 1..] {
            [from, to, ..] => ((self.xp() - from as f64) / (to - from) as f64) as f32,
            _ => 1.0,
        }
    }

    /// How many choices it is owed, the open one included.
    pub fn choices_owed(&self) -> usize {
        self.pilot.progress.owed.len()
    }

    /// Its open offer. There is none while offers are locked.
    pub fn offer(&self) -> Option<OfferView<'a>> {
        let offer = self
            .pilot
            .progress
            .offer
            .as_ref()
            .filter(|_| !self.scene.world.setting.is_locked(Feature::Offers))?;
        Some(OfferView { scene: self.scene, pilot: self.pilot, offer })
    }

    /// How many rerolls it has left.
    pub fn rerolls(&self) -> u32 {
        choices::rerolls_left(self.scene.world, self.scene.defs(), self.id())
    }

    /// How many banishes it has left.
    pub fn banishes(&self) -> u32 {
        choices::banishes_left(self.scene.world, self.scene.defs(), self.id())
    }

    /// A stat, with every bonus counted. Those of attacks, such as `damage`, are multipliers here.
    /// An id from other content gives zero.
    pub fn stat(&self, stat: StatId) -> f32 {
        let defs = self.scene.defs();
        if defs.stats.has(stat) {
            self.scene.world.kits[self.pilot.kit].stat(defs, stat)
        } else {
            0.0
        }
    }

    /// Its weapons, in the order gained.
    pub fn weapons(&self) -> impl Iterator<Item = WeaponView<'a>> + Clone + use<'a> {
        let Self { scene, pilot } = *self;
        pilot.build.weapons.iter().map(move |weapon| WeaponView { scene, pilot: pilot.id, weapon })
    }

    /// Its mods and the copies of each, in the order gained.
    pub fn mods(&self) -> impl Iterator<Item = (ModKind, u32)> + Clone + use<'a> {
        self.pilot.build.mods.iter().copied()
    }

    /// Its crystals of an element.
    pub fn crystals(&self, element: ElementId) -> u32 {
        self.pilot.build.crystals(element)
    }

    /// The drones that a launch sends out.
    pub fn bay(&self) -> &'a [DroneKind] {
        &self.pilot.build.bay
    }

    /// How full its drone meter is, from 0 to 1.
    pub fn drone_meter(&self) -> f32 {
        (self.pilot.charge / bays::capacity(self.scene.world, self.scene.defs(), self.id()))
            .at_most(1.0)
    }

    /// Whether an edit could give it a card, and if not, why: what a shop needs to grey out a ware.
    pub fn can_take(&self, card: Card) -> Result<(), Refusal> {
        Refusal::NoSuchCard.when(!card.is_in(self.scene.defs()))?;
        self.pilot.build.can_take(self.scene.defs(), card)
    }

    /// How many of a pool's slots are free; `None` if the pool has no limit.
    pub fn free_slots(&self, pool: PoolId) -> Option<u32> {
        let (defs, build) = (self.scene.defs(), &self.pilot.build);
        Some(defs.slots(build.ship, pool)?.saturating_sub(build.slots_used(defs, pool)))
    }

    fn built_in(&self, stat: Stat) -> f32 {
        self.scene.world.stat(self.scene.defs(), self.id(), stat)
    }
}
