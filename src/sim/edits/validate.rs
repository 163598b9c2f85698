//! The checks at the host's door.

use super::outcome::EditError;
pub(super) use crate::base::audit::in_range;
use crate::base::math::{MAX_COORDINATE, Vec2, Vector};
use crate::content::Table;
use crate::content::ids::ContentId;
use crate::run::WeaponId;
use crate::world::state::World;
use crate::world::state::build::Weapon;
use crate::world::state::pilots::Pilot;
use crate::world::terms::{PilotId, Refusal, Target};

pub(super) fn vector(field: &'static str, vector: Vector, most: f32) -> Result<Vec2, EditError> {
    Ok(Vec2::new(
        in_range(field, vector.x, -most..=most)?,
        in_range(field, vector.y, -most..=most)?,
    ))
}

pub(super) fn position(position: Vector) -> Result<Vec2, EditError> {
    vector("position", position, MAX_COORDINATE)
}

pub(super) fn known<I: ContentId, T>(table: &Table<I, T>, id: I) -> Result<I, EditError> {
    if table.has(id) { Ok(id) } else { Err(EditError::ForeignId(I::NOUN)) }
}

pub(super) fn within_limit(what: &'static str, count: usize, most: usize) -> Result<(), EditError> {
    (count <= most).ok_or(EditError::Limit { what, most })
}

pub(super) fn found<T>(looked_up: Option<T>) -> Result<T, EditError> {
    looked_up.ok_or(EditError::NoSuchEntity)
}

pub(super) fn pilot(world: &mut World, id: PilotId) -> Result<&mut Pilot, EditError> {
    found(world.pilots.get(id))?;
    Ok(&mut world.pilots[id])
}

pub(super) fn weapon(world: &World, id: WeaponId) -> Result<(PilotId, Weapon), EditError> {
    let (pilot, weapon) = world.pilots.weapon(id).ok_or(EditError::NoSuchWeapon)?;
    Ok((pilot.id, *weapon))
}

/// Where a target is that is there and still has hit points.
pub(super) fn living(world: &World, target: Target) -> Result<Vec2, EditError> {
    match target {
        Target::Pilot(id) => _ = found(world.pilots.get(id))?,
        Target::Enemy(id) => _ = found(world.enemies.row(id))?,
    }
    Ok(world.living_position(target).ok_or(Refusal::Down)?)
}
