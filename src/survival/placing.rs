//! Finding places that no pilot can see.

use crate::base::math::{Vec2, confined};
use crate::world::state::World;

/// Random places are tried this many times before the furthest corner is taken.
const TRIES: usize = 12;

/// How far beyond sight enemies appear, as a share of it.
const DEPTH: f32 = 0.15;

/// Where a standing pilot is, chosen at random.
pub(super) fn by_a_pilot(world: &mut World) -> Vec2 {
    let chosen = world.random.spawns.below(world.pilots.standing().count() as u32);
    world.pilots.standing().nth(chosen as usize).unwrap_or(world.pilots.first()).flight.position
}

/// The nearest place to `wanted` where a circle fits, if no pilot can see it there.
pub(super) fn hidden(world: &World, wanted: Vec2, radius: f32) -> Option<Vec2> {
    let spot = world.ground().settle(wanted, radius);
    (world.clearance(spot) >= world.setting.rules.sight + radius).then_some(spot)
}

/// A place for a circle just out of sight or, in an arena too small to have one, as far off as can be.
pub(super) fn out_of_sight(world: &mut World, radius: f32) -> Vec2 {
    for _ in 0..TRIES {
        let distance =
            world.setting.rules.sight * (1.0 + DEPTH * world.random.spawns.fraction()) + radius;
        let wanted = by_a_pilot(world) + world.random.spawns.heading() * distance;
        if let Some(spot) = hidden(world, wanted, radius) {
            return spot;
        }
    }
    let Some(arena) = world.setting.rules.arena_half_size.map(Vec2::from) else {
        // With no edge, there is always room beyond the pilot who is furthest along x.
        let front = world
            .pilots
            .iter()
            .map(|pilot| pilot.flight.position)
            .reduce(|a, b| if b.x > a.x { b } else { a });
        return front.unwrap_or_default()
            + Vec2::X * (world.setting.rules.sight * (1.0 + DEPTH) + radius);
    };
    let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
        .map(|signs| confined(arena * Vec2::from(signs), radius, arena));
    corners.into_iter().max_by_key(|&corner| world.clearance(corner).to_bits()).unwrap_or_default()
}
