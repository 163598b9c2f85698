//! One body's whole way from one point to another.

use glam::IVec2;

use super::flow::Field;
use super::ground::{Ground, width_of};
use super::tiles::tile_of;
use crate::base::math::Vec2;

/// A straight leg takes the place of at most so many cells, which keeps straightening linear.
const LONGEST_LEG: usize = 24;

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

/// The middle of each cell on the way.
fn cells(ground: Ground<'_>, from: Vec2, to: Vec2, radius: f32) -> Option<Vec<Vec2>> {
    let (mut field, goal) = (Field::default(), tile_of(to));
    field.lay_out(ground, width_of(radius));
    field.aim(&[goal]);
    let mut spot = field.locate(ground, from).or_else(|| field.locate_near(ground, from))?;
    let mut cells = vec![field.middle(spot)];
    loop {
        let steps = [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].into_iter();
        let step = steps
            .filter(|&step| field.descends(spot, step))
            .max_by_key(|step| step.dot(goal - spot.cell));
        let Some(step) = step else { return Some(cells) };
        spot = field.beside(spot, step);
        cells.push(field.middle(spot));
    }
}
