//! A look at an enemy.

use super::scene::{Scene, debug_by};
use crate::base::math::Vector;
use crate::base::time::seconds;
use crate::content::Info;
use crate::content::ids::{ElementId, EnemyKind, StatusKind};
use crate::world::state::enemies::{Enemy, Rank};
use crate::world::systems::contact;
use crate::world::terms::EnemyId;

/// An enemy.
#[derive(Clone, Copy)]
pub struct EnemyView<'a> {
    pub(in crate::sim) scene: Scene<'a>,
    pub(in crate::sim) row: usize,
}

debug_by!(EnemyView: id, kind, position, previous, radius, hp, max_hp, phase, aura, tag);

impl<'a> EnemyView<'a> {
    /// Its handle.
    #[inline]
    pub fn id(&self) -> EnemyId {
        self.scene.world.enemies.id(self.row)
    }

    /// Its kind.
    #[inline]
    pub fn kind(&self) -> EnemyKind {
        self.record().kind
    }

    /// Its name, colour and the rest.
    pub fn info(&self) -> &'a Info {
        self.scene.content.own_info(self.kind())
    }

    /// Where its centre is.
    #[inline]
    pub fn position(&self) -> Vector {
        self.scene.world.enemies.position(self.row).into()
    }

    /// Where it was a tick ago, for interpolation.
    #[inline]
    pub fn previous(&self) -> Vector {
        let bodies = &self.scene.world.enemies.crowd.bodies;
        self.scene.previous(bodies.previous.get(self.row), bodies.position.get(self.row))
    }

    /// Its radius.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.scene.world.enemies.radius(self.row)
    }

    /// Its hit points. They are zero only between a killing edit and the end of the next tick.
    #[inline]
    pub fn hp(&self) -> f32 {
        self.record().hp
    }

    /// Its hit points when it appeared, with every factor counted.
    #[inline]
    pub fn max_hp(&self) -> f32 {
        self.record().max_hp
    }

    /// The host's own number for it.
    #[inline]
    pub fn tag(&self) -> u64 {
        self.record().tag
    }

    /// Whether it is a boss.
    pub fn is_boss(&self) -> bool {
        self.scene.defs().enemies[self.kind()].boss
    }

    /// Whether a set piece made it an elite.
    pub fn is_elite(&self) -> bool {
        self.record().rank == Rank::Elite
    }

    /// Whether weapons aim at it. They do not aim at props.
    pub fn is_targeted(&self) -> bool {
        self.scene.defs().enemies[self.kind()].targeted
    }

    /// The damage that touching it does now, before armour.
    pub fn touch_damage(&self) -> f32 {
        contact::touch_damage(self.scene.world, self.scene.defs(), self.row)
    }

    /// What it counts for toward the pressure of a stage.
    pub fn biomass(&self) -> u32 {
        self.scene.defs().enemies[self.kind()].biomass.0
    }

    /// Its phase, counting the first as 0.
    pub fn phase(&self) -> usize {
        self.scene.world.enemies.brains.get(self.id().0).map_or(0, |brain| brain.phase.into())
    }

    /// How many stacks of a status it has.
    pub fn stacks(&self, status: StatusKind) -> u32 {
        self.scene.world.statuses.stacks(self.id().into(), status)
    }

    /// The element of its aura.
    #[inline]
    pub fn aura(&self) -> Option<ElementId> {
        self.record().aura(self.scene.defs())
    }

    /// How many stacks its aura has; zero if it has none.
    pub fn aura_stacks(&self) -> u32 {
        let status = self.aura().and_then(|element| self.scene.defs().aura(element));
        status.map_or(0, |status| self.stacks(status))
    }

    /// Seconds until a status of its wears off, if nothing renews it.
    pub fn status_time_left(&self, status: StatusKind) -> f32 {
        let world = self.scene.world;
        let affliction = world.statuses.get(self.id().into(), status);
        affliction
            .map_or(0.0, |affliction| seconds(affliction.last_tick.saturating_sub(world.now())))
    }

    #[inline]
    fn record(&self) -> &'a Enemy {
        self.scene.world.enemies.at(self.row)
    }
}
