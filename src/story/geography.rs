//! Walls, where a point is among them, and the way on from there.

use super::progress::Progress;
use crate::base::math::{Bound, Vec2};
use crate::base::terrain::{Block, Passage, TILE_SIZE, Tile, Tiles};
use crate::content::ids::{DoorId, RoomId};
use crate::content::story::{Plot, Way};

/// A secret door passes for a wall in all but one thing.
const SECRET: Tile = Tile::OPEN.blocking(Passage::Shots).blocking(Passage::Sight);

/// How far to either side of a door the guide leads.
const DOORSTEP: f32 = 2.0 * TILE_SIZE;

/// Solid rock, with the rooms and doors cut out of it.
pub(crate) fn terrain(plot: &Plot) -> Tiles {
    let mut tiles = Tiles::with(&[(plot.floor.bounds, Tile::WALL)]);
    let rooms = plot.floor.rooms.iter().map(|(_, room)| (room.block, Tile::OPEN));
    let doors = plot.floor.doors.iter().map(|(id, door)| (door.block, open_door(plot, id)));
    rooms.chain(doors).for_each(|(block, tile)| _ = tiles.lay(block, tile));
    tiles
}

pub(super) fn open_door(plot: &Plot, door: DoorId) -> Tile {
    if plot.doors[door].secret { SECRET } else { Tile::OPEN }
}

/// Whether a body is within a block, and so clear of any gate at its edge. For a large one, a tile's
/// depth is enough.
pub(super) fn holds(block: Block, center: Vec2, radius: f32) -> bool {
    let (_, size) = block.rectangle();
    // One that slides along a wall is a hair less than its radius from it.
    let depth = radius.at_most(TILE_SIZE) - 0.25;
    (center - block.middle()).abs().cmple(size / 2.0 - depth).all()
}

/// The room that a body is in. `None` in a doorway. `last` is where it is most likely to be.
pub(super) fn room_of(plot: &Plot, last: RoomId, center: Vec2, radius: f32) -> Option<RoomId> {
    let (floor, doors) = (&plot.floor, plot.floor.rooms[last].doors.iter());
    let is_in = |&room: &RoomId| holds(floor.rooms[room].block, center, radius);
    let mut near =
        [last].into_iter().chain(doors.clone().map(|&door| floor.doors[door].beyond(last)));
    let is_in_doorway =
        || doors.clone().any(|&door| holds(floor.doors[door].block.grown(1), center, 0.0));
    near.find(is_in).or_else(|| {
        floor.rooms.iter().map(|(id, _)| id).take_while(|_| !is_in_doorway()).find(is_in)
    })
}

/// A point that takes a pilot toward the end, and that it can nearly always fly straight to.
pub(crate) fn guide(plot: &Plot, progress: &Progress, seat: usize, position: Vec2) -> Option<Vec2> {
    let room = progress.whereabouts[seat].unwrap_or(progress.room);
    let door = match plot.onward[room].filter(|_| progress.fight().is_none())? {
        Way::Portal => return Some(plot.floor.rooms[room].block.middle()),
        Way::Door(door) if progress.sealed.contains(&door) => return None,
        Way::Door(door) => plot.floor.doors[door],
    };
    let (middle, (_, size)) = (door.block.middle(), door.block.rectangle());
    let along = if door.rooms[0] == room { door.along } else { -door.along };
    let (length, width) = (size.dot(along.abs()), size.dot(along.perp().abs()));
    let offset = position - middle;
    let is_lined_up =
        offset.perp_dot(along).abs() <= width / 4.0 || offset.dot(along) > -length / 2.0;
    Some(middle + along * (length / 2.0 + DOORSTEP) * if is_lined_up { 1.0 } else { -1.0 })
}
