//! Knockback, which is owed at once and carried out over several ticks.

use crate::base::crowd::ANCHORED;
use crate::base::math::{Vec2, capped};
use crate::world::state::World;
use crate::world::terms::Target;

/// The furthest that knockback can be owed.
const MAX_SHOVE: f32 = 10_000.0;

/// The share of what is left of a knockback that one tick carries out.
const SHOVE_RATE: f32 = 0.2;

/// Throws a target by `impulse` over its mass, in the ticks to come.
pub(super) fn shove(world: &mut World, target: Target, impulse: Vec2) {
    match target {
        Target::Pilot(id) => {
            let flight = &mut world.pilots[id].flight;
            flight.shove = capped(flight.shove + impulse, MAX_SHOVE);
        }
        Target::Enemy(id) => {
            let mass = world.enemies.living_row(id).map(|row| world.enemies.crowd.bodies.mass[row]);
            if let Some(mass) = mass.filter(|&mass| mass < ANCHORED) {
                let owed = world.enemies.shoves.get(id.0).copied().unwrap_or_default();
                world.enemies.shoves.set(id.0, capped(owed + impulse / mass, MAX_SHOVE));
            }
        }
    }
}

/// Takes this tick's step out of a knockback. The last step leaves exactly zero.
pub(super) fn shove_step(owed: &mut Vec2) -> Vec2 {
    let step = if owed.length_squared() < 1.0 { *owed } else { *owed * SHOVE_RATE };
    *owed -= step;
    step
}
