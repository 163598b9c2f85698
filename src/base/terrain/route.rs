//! One body's whole way from one point to another.

use glam::IVec2;

use super::flow::Field;
use super::ground::{Ground, width_of};
use super::slopes::slope;
use super::tiles::{Block, tile_of};
use crate::base::math::Vec2;

/// A straight leg takes the place of at most so many cells, which keeps straightening linear.
const LONGEST_LEG: usize = 24;
/// How many tiles out of its way a body is first expected to go.
const FIRST_MARGIN: i32 = 16;

/// The points to go to in turn, the last being the nearest place to `to` where the circle fits.
pub(crate) fn route(ground: Ground<'_>, from: Vec2, to: Vec2, radius: f32) -> Option<Vec<Vec2>> {
    let to = ground.settle(to, radius);
    let is_direct = |from: Vec2, to: Vec2| ground.slide(from, to - from, radius).distance(to) < 0.5;
    if is_direct(from, to) {
        return Some(vec![to]);
    }
    let (mut cells, mut legs) = (cells(ground, from, to, radius)?, Vec::new());
    cells.push(to);
    let mut rest = &cells[..];
    while !rest.is_empty() {
        let start = legs.last().copied().unwrap_or(from);
        let direct =
            rest.iter().take(LONGEST_LEG).take_while(|&&cell| is_direct(start, cell)).count();
        let (leg, later) = rest.split_at(direct.max(1));
        legs.extend(leg.last());
        rest = later;
    }
    Some(legs)
}

/// The middle of each cell on the way. It looks in ever wider windows, so that a short way costs
/// the same on any map.
fn cells(ground: Ground<'_>, from: Vec2, to: Vec2, radius: f32) -> Option<Vec<Vec2>> {
    let ends =
        Block { min: tile_of(from).min(tile_of(to)), max: tile_of(from).max(tile_of(to)) + 1 };
    let (bounds, mut margin) = (ground.tiles.bounds, FIRST_MARGIN);
    loop {
        let window = ends.grown(margin + 2 * width_of(radius));
        let way = cells_within(ground, from, to, radius, window);
        // Any way that left the window would be longer than this.
        let longest = (ends.size().element_sum() + 2 * margin) as usize;
        if way.as_ref().is_some_and(|way| way.len() <= longest) || window.within(bounds) == bounds {
            return way;
        }
        margin *= 4;
    }
}

fn cells_within(
    ground: Ground<'_>,
    from: Vec2,
    to: Vec2,
    radius: f32,
    window: Block,
) -> Option<Vec<Vec2>> {
    let (mut field, goal) = (Field::default(), tile_of(to));
    field.lay_out(ground, width_of(radius), window);
    field.aim(&[goal]);
    let mut spot = field.locate(ground, from).or_else(|| field.locate_near(ground, from))?;
    let mut cells = vec![field.middle(spot)];
    loop {
        let slopes = field.slopes(ground, spot.index)?;
        let steps = [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].into_iter();
        let step = steps
            .filter(|&step| slopes & slope(step) != 0)
            .max_by_key(|step| step.dot(goal - spot.cell));
        let Some(step) = step else { return Some(cells) };
        spot = field.beside(spot, step);
        cells.push(field.middle(spot));
    }
}
