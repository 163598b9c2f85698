//! The edits that have options.

use serde::{Deserialize, Serialize};

use crate::base::math::Vector;
use crate::content::ids::EnemyKind;
use crate::run::WeaponId;
use crate::world::terms::{Side, Target};

/// An enemy to add. It comes alone, without its escort.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Spawn {
    pub(super) kind: EnemyKind,
    pub(super) position: Vector,
    pub(super) hp_factor: f32,
    pub(super) damage_factor: f32,
    pub(super) tag: u64,
}

impl Spawn {
    /// An enemy as content describes it. It appears at the nearest place where it fits.
    pub fn new(kind: EnemyKind, position: impl Into<Vector>) -> Self {
        Self { kind, position: position.into(), hp_factor: 1.0, damage_factor: 1.0, tag: 0 }
    }

    /// A factor on its kind's HP.
    pub fn hp_factor(self, hp_factor: f32) -> Self {
        Self { hp_factor, ..self }
    }

    /// A factor on all the damage that it deals.
    pub fn damage_factor(self, damage_factor: f32) -> Self {
        Self { damage_factor, ..self }
    }

    /// The host's own number for it, which its events carry.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }
}

/// A shot to fire. Its numbers are just as given: no bonus changes them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Shoot {
    pub(super) from: Vector,
    pub(super) toward: Vector,
    pub(super) side: Side,
    pub(super) speed: f32,
    pub(super) damage: f32,
    pub(super) radius: f32,
    pub(super) pierce: u32,
    pub(super) knockback: f32,
    pub(super) life: f32,
    pub(super) homing: f32,
    pub(super) weapon: Option<WeaponId>,
    pub(super) tag: u64,
}

impl Shoot {
    /// A friendly shot at a point: speed 600, damage 10, radius 4, and a life of two seconds.
    /// If the two points are the same, it flies along the x axis.
    pub fn new(from: impl Into<Vector>, toward: impl Into<Vector>) -> Self {
        let (from, toward) = (from.into(), toward.into());
        Self {
            from,
            toward,
            side: Side::Friendly,
            speed: 600.0,
            damage: 10.0,
            radius: 4.0,
            pierce: 0,
            knockback: 0.0,
            life: 2.0,
            homing: 0.0,
            weapon: None,
            tag: 0,
        }
    }

    /// Makes it hurt pilots instead of enemies.
    pub fn hostile(self) -> Self {
        Self { side: Side::Hostile, ..self }
    }

    /// Units a second.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Damage of each hit.
    pub fn damage(self, damage: f32) -> Self {
        Self { damage, ..self }
    }

    /// Its radius.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// How many targets it passes through, so that it hits one more than this.
    pub fn pierce(self, pierce: u32) -> Self {
        Self { pierce, ..self }
    }

    /// How far a hit throws a body of mass 1.
    pub fn knockback(self, knockback: f32) -> Self {
        Self { knockback, ..self }
    }

    /// Seconds until it expires.
    pub fn life(self, life: f32) -> Self {
        Self { life, ..self }
    }

    /// Degrees a second that it turns toward the nearest target.
    pub fn homing(self, homing: f32) -> Self {
        Self { homing, ..self }
    }

    /// The held weapon whose shot it is. That weapon is credited, and its element, rolls, effects
    /// and mods apply.
    pub fn weapon(self, weapon: WeaponId) -> Self {
        Self { weapon: Some(weapon), ..self }
    }

    /// The host's own number for it, which its events carry.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }
}

/// Damage to deal. Armour, rolls, statuses and invulnerability all count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Damage {
    pub(super) target: Target,
    pub(super) amount: f32,
    pub(super) impulse: Vector,
    pub(super) is_attack: bool,
    pub(super) weapon: Option<WeaponId>,
}

impl Damage {
    /// Damage that lands even during a pilot's grace or warp.
    pub fn new(target: impl Into<Target>, amount: f32) -> Self {
        Self {
            target: target.into(),
            amount,
            impulse: [0.0, 0.0].into(),
            is_attack: false,
            weapon: None,
        }
    }

    /// Makes it an attack like an enemy's, which a pilot's grace or warp turns aside.
    pub fn as_attack(self) -> Self {
        Self { is_attack: true, ..self }
    }

    /// How far, and which way, it throws a body of mass 1.
    pub fn knockback(self, impulse: impl Into<Vector>) -> Self {
        Self { impulse: impulse.into(), ..self }
    }

    /// The held weapon whose hit it is. That weapon is credited, and its element, rolls, effects and
    /// mods apply. The amount and the knockback stay as given.
    pub fn weapon(self, weapon: WeaponId) -> Self {
        Self { weapon: Some(weapon), ..self }
    }
}
