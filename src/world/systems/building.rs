//! Changing the terrain under whatever stands on it.

use super::{crew, spawning};
use crate::base::math::Vec2;
use crate::base::terrain::{Block, Tile};
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::world::state::World;
use crate::world::terms::Event;

/// Sets a block of tiles, and says whether the grid had room. If they stop bodies, [`resettle`] must follow.
pub(crate) fn lay(world: &mut World, block: Block, tile: Tile) -> bool {
    let (is_laid, (corner, size)) = (world.terrain.lay(block, tile), block.rectangle());
    world.events.extend(is_laid.then_some(Event::Terrain {
        corner: corner.into(),
        size: size.into(),
        tile,
    }));
    is_laid
}

/// Moves whatever no longer fits where it is to the nearest place where it does.
pub(crate) fn resettle(world: &mut World, defs: &Defs) {
    let refuge = |world: &World, position: Vec2, radius: f32| {
        Some(world.ground().settle(position, radius)).filter(|&spot| spot != position)
    };
    for id in world.pilots.ids() {
        let radius = world.stat(defs, id, Stat::HullRadius);
        if let Some(spot) = refuge(world, world.pilots[id].flight.position, radius) {
            crew::place(world, defs, id, spot);
        }
    }
    for row in world.enemies.crowd.bodies.rows().collect::<Vec<_>>() {
        if let Some(spot) = refuge(world, world.enemies.position(row), world.enemies.radius(row)) {
            spawning::place(world, row, spot);
        }
    }
    for row in 0..world.pickups.records.len() {
        let pickup = world.pickups.records[row];
        if let Some(spot) = refuge(world, pickup.position, defs.pickups[pickup.kind].radius.0) {
            place_pickup(world, defs, row, spot);
        }
    }
    for row in 0..world.drones.records.len() {
        let drone = world.drones.records[row];
        if let Some(spot) = refuge(world, drone.position, defs.drones[drone.kind].radius.0) {
            place_drone(world, defs, row, spot);
        }
    }
}

pub(crate) fn place_pickup(world: &mut World, defs: &Defs, row: usize, to: Vec2) {
    let to = world.ground().settle(to, defs.pickups[world.pickups.records[row].kind].radius.0);
    let pickup = &mut world.pickups.records[row];
    (pickup.position, pickup.previous) = (to, to);
}

pub(crate) fn place_drone(world: &mut World, defs: &Defs, row: usize, to: Vec2) {
    let to = world.ground().settle(to, defs.drones[world.drones.records[row].kind].radius.0);
    let drone = &mut world.drones.records[row];
    (drone.position, drone.previous) = (to, to);
}
