//! Moving the enemies.

use super::shoves::shove_step;
use crate::base::crowd::Motion;
use crate::base::math::Vec2;
use crate::base::terrain::Ground;
use crate::content::Defs;
use crate::world::state::World;

/// Moves every enemy by its chase, its brain's step, its knockback and its neighbours' pushes.
/// Searches are quick, and alike after a restore, only from here on in a tick.
pub(crate) fn advance(world: &mut World, defs: &Defs) {
    world.scratch.nudges.extend(world.enemies.steps.iter().map(|(handle, &step)| (handle, step)));
    let shoves = &mut world.enemies.shoves;
    for place in (0..shoves.len()).rev() {
        let (handle, owed) = shoves.at_mut(place);
        world.scratch.nudges.push((handle, shove_step(owed)));
        world.enemies.brains.rouse(handle);
        if *owed == Vec2::ZERO {
            shoves.remove(handle);
        }
    }
    let ground = Ground { tiles: &world.terrain, half_size: world.half_size() };
    let goals = &mut world.scratch.goals;
    goals.clear();
    goals.extend(world.drones.decoys(defs).map(|decoy| decoy.position));
    if goals.is_empty() {
        goals.extend(world.pilots.standing().map(|pilot| pilot.flight.position));
    }
    let motion = Motion { goals: &world.scratch.goals, nudges: &world.scratch.nudges, ground };
    world.enemies.crowd.advance(world.level, &motion);
    world.scratch.nudges.clear();
}
