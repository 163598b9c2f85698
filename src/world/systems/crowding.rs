//! Moving the enemies.

use super::hits::shove_step;
use crate::base::crowd::Motion;
use crate::base::math::Vec2;
use crate::content::limits::MAX_PILOTS;
use crate::world::state::World;

/// Moves every enemy by its chase, its brain's step, its knockback and its neighbours' pushes.
/// Searches are quick, and alike after a restore, only from here on in a tick.
pub(crate) fn advance(world: &mut World) {
    let shoves = &mut world.enemies.shoves;
    for place in (0..shoves.len()).rev() {
        let (handle, owed) = shoves.at_mut(place);
        world.scratch.nudges.push((handle, shove_step(owed)));
        if *owed == Vec2::ZERO {
            shoves.remove(handle);
        }
    }
    let (mut goals, mut count) = ([Vec2::ZERO; MAX_PILOTS], 0);
    for pilot in world.pilots.standing() {
        goals[count] = pilot.flight.position;
        count += 1;
    }
    let motion = Motion {
        goals: &goals[..count],
        nudges: &world.scratch.nudges,
        half_size: world.half_size(),
    };
    world.enemies.crowd.advance(world.level, &motion);
    world.scratch.nudges.clear();
}
