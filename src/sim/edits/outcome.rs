//! What comes of an edit.

use crate::base::audit::OutOfRange;
use crate::run::WeaponId;
use crate::world::terms::{DroneId, EnemyId, Entity, PickupId, PilotId, Refusal, ShotId};

/// What an edit made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Made {
    /// It only changed what was there.
    Nothing,
    /// An enemy, a shot, a pickup, a drone or a pilot.
    Entity(Entity),
    /// A held weapon.
    Weapon(WeaponId),
    /// A random number.
    Number(u32),
}

impl From<Entity> for Made {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

macro_rules! made {
    ($($(#[$doc:meta])* $method:ident -> $type:ty: $pattern:pat => $value:ident;)+) => {
        impl Made {$(
            $(#[$doc])*
            pub fn $method(self) -> Option<$type> {
                if let $pattern = self { Some($value) } else { None }
            }
        )+}
    };
}

made! {
    /// The enemy, if it made one.
    enemy -> EnemyId: Self::Entity(Entity::Enemy(id)) => id;
    /// The shot, if it made one.
    shot -> ShotId: Self::Entity(Entity::Shot(id)) => id;
    /// The pickup, if it made one.
    pickup -> PickupId: Self::Entity(Entity::Pickup(id)) => id;
    /// The drone, if it made one.
    drone -> DroneId: Self::Entity(Entity::Drone(id)) => id;
    /// The pilot, if it made one.
    pilot -> PilotId: Self::Entity(Entity::Pilot(id)) => id;
    /// The weapon, if it made one.
    weapon -> WeaponId: Self::Weapon(id) => id;
    /// The number, if it drew one.
    number -> u32: Self::Number(number) => number;
}

/// Why an edit changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// It is against the rules of the game as things stand.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// An entity's handle is stale.
    #[error("there is no such entity; it may have died or been removed")]
    NoSuchEntity,
    /// A weapon's handle is stale.
    #[error("no pilot holds that weapon; it may have been taken away, or its pilot may have left")]
    NoSuchWeapon,
    /// An id is not one of this run's content. It holds what sort of id.
    #[error("the {0} id is not from this run's content")]
    ForeignId(&'static str),
    /// A number is not finite, or is outside its range.
    #[error("`{field}` must be from {least} to {most}, not {found}")]
    #[non_exhaustive]
    OutOfRange {
        /// Which number.
        field: &'static str,
        /// What it was.
        found: f32,
        /// The least that it may be.
        least: f32,
        /// The most that it may be.
        most: f32,
    },
    /// One of the [limits](crate::limits) would be passed.
    #[error("there can be at most {most} {what}")]
    #[non_exhaustive]
    Limit {
        /// Of what.
        what: &'static str,
        /// The limit.
        most: usize,
    },
}

impl From<OutOfRange> for EditError {
    fn from(OutOfRange { field, found, range }: OutOfRange) -> Self {
        Self::OutOfRange { field, found, least: *range.start(), most: *range.end() }
    }
}
