//! Edits to the terrain and the arena.

use super::field::{place_drone, place_pickup};
use super::outcome::EditError;
use super::validate::{in_range, position};
use crate::base::math::{MAX_COORDINATE, Vec2, Vector};
use crate::base::terrain::{Block, Passage, Tile};
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::content::limits::MAX_TERRAIN_TILES;
use crate::world::state::World;
use crate::world::systems::{crew, spawning};
use crate::world::terms::{Event, Rules};

/// A rectangle must have some size, however thin it is.
const THINNEST: f32 = 0.001;

pub(super) fn set_terrain(
    world: &mut World,
    defs: &Defs,
    corner: Vector,
    size: Vector,
    tile: Tile,
) -> Result<(), EditError> {
    let corner = position(corner)?;
    let width = in_range("width", size.x, THINNEST..=MAX_COORDINATE - corner.x)?;
    let height = in_range("height", size.y, THINNEST..=MAX_COORDINATE - corner.y)?;
    let block = Block::covering(corner, Vec2::new(width, height));
    if !world.terrain.lay(block, tile) {
        return Err(EditError::Limit {
            what: "tiles in the rectangle round all terrain",
            most: MAX_TERRAIN_TILES,
        });
    }
    let (corner, size) = block.rectangle();
    world.events.push(Event::Terrain { corner: corner.into(), size: size.into(), tile });
    if tile.blocks(Passage::Movement) {
        resettle(world, defs);
    }
    Ok(())
}

pub(super) fn set_rules(world: &mut World, defs: &Defs, rules: Rules) -> Result<(), EditError> {
    rules.check()?;
    let has_shrunk = rules.half_size().cmplt(world.half_size()).any();
    world.setting.rules = rules;
    if has_shrunk {
        resettle(world, defs);
    }
    Ok(())
}

/// Moves whatever no longer fits where it is to the nearest place where it does.
fn resettle(world: &mut World, defs: &Defs) {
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
