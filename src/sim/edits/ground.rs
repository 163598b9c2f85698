//! Edits to the terrain and the arena.

use super::outcome::EditError;
use super::validate::{in_range, position};
use crate::base::math::{MAX_COORDINATE, Vec2, Vector};
use crate::base::terrain::{Block, Passage, Tile};
use crate::content::Defs;
use crate::content::limits::MAX_TERRAIN_TILES;
use crate::world::state::World;
use crate::world::systems::building::{lay, resettle};
use crate::world::terms::Rules;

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
    if !lay(world, block, tile) {
        return Err(EditError::Limit {
            what: "tiles in the rectangle round all terrain",
            most: MAX_TERRAIN_TILES,
        });
    }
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
