//! Which way each body of a horde goes to get round the tiles.

use glam::IVec2;

use super::flow::{Field, Spot};
use super::ground::{Ground, MOST_RADIUS, width_of};
use super::tile::TILE_SIZE;
use super::tiles::{MARGIN, corner_of, tile_of};
use crate::base::math::{Vec2, direction};

const WIDTHS: usize = (2.0 * MOST_RADIUS / TILE_SIZE) as usize;
/// How hard a body on a detour makes for the middle of its lane, so as not to meet a corner head on.
const CENTRING: f32 = 0.5 / TILE_SIZE;

/// How much of a field is out of date.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Stale {
    Nothing,
    Goals,
    #[default]
    Tiles,
}

/// A flow field for each width of body, each made when a body of that width first asks.
#[derive(Default)]
pub(crate) struct Routes {
    /// What the fields were made for.
    ground: Option<(u64, Vec2)>,
    goals: Vec<IVec2>,
    fields: [(Field, Stale); WIDTHS],
    /// The corners of a rectangle beyond which no body touches a tile.
    built: [Vec2; 2],
}

impl Routes {
    /// Must come before [`Self::detour`], whenever the ground or the goals may have changed.
    pub(crate) fn aim(&mut self, ground: Ground<'_>, goals: &[Vec2]) {
        let (made_for, tiles) =
            (Some((ground.tiles.stamp, ground.half_size)), goals.iter().map(|&goal| tile_of(goal)));
        let change = match () {
            () if made_for != self.ground => Stale::Tiles,
            () if tiles.clone().ne(self.goals.iter().copied()) => Stale::Goals,
            () => return,
        };
        self.fields
            .iter_mut()
            .filter(|(_, stale)| *stale < change)
            .for_each(|(_, stale)| *stale = change);
        self.ground = made_for;
        self.goals.clear();
        self.goals.extend(tiles);
        let (bounds, spare) = (ground.tiles.bounds, MARGIN - WIDTHS as i32 / 2 - 1);
        self.built = [corner_of(bounds.min + spare), corner_of(bounds.max - spare)];
    }

    /// The unit vector that a body should follow, or `None` if it may as well go straight to the
    /// goal at `toward` from it. One that is too wide for any way takes a narrower body's.
    #[inline(always)]
    pub(crate) fn detour(
        &mut self,
        ground: Ground<'_>,
        position: Vec2,
        radius: f32,
        toward: Vec2,
    ) -> Option<Vec2> {
        let ([least, most], goal) = (self.built, position + toward);
        let passes_by =
            (position.cmplt(least) & goal.cmplt(least)) | (position.cmpgt(most) & goal.cmpgt(most));
        if passes_by.any() || !ground.tiles.bounds.contains(tile_of(position)) {
            return None;
        }
        for width in (1..width_of(radius) + 1).rev() {
            let field = self.field(ground, width);
            if let Some(spot) = field.locate(ground, position) {
                return downhill(field, spot, position, goal, || {
                    ground.is_near_tile(position, radius)
                });
            }
            if let Some(spot) = field.locate_near(ground, position) {
                return direction(field.middle(spot) - position);
            }
        }
        None
    }

    #[inline(always)]
    fn field(&mut self, ground: Ground<'_>, width: i32) -> &mut Field {
        let (field, stale) = &mut self.fields[width as usize - 1];
        if *stale == Stale::Tiles {
            field.lay_out(ground, width);
        }
        if std::mem::replace(stale, Stale::Nothing) != Stale::Nothing {
            field.aim(&self.goals);
        }
        field
    }
}

/// Going straight is right as long as it only enters cells that are nearer, which in the open it
/// always does. So a horde closes in from all sides, and follows the grid only behind a wall.
#[inline(always)]
fn downhill(
    field: &Field,
    spot: Spot,
    position: Vec2,
    goal: Vec2,
    is_near_tile: impl Fn() -> bool,
) -> Option<Vec2> {
    // Arithmetic stands in for branches here, which a crowd would make unpredictable.
    let (apart, centring) =
        (field.cell_of(goal) - spot.cell, (field.middle(spot) - position) * CENTRING);
    // In the goal's own row or column, a tie goes to the side that the body is on, which moving only confirms.
    let sense = |apart: i32, centring: f32| {
        1 - 2 * i32::from((apart < 0) | ((apart == 0) & (centring > 0.0)))
    };
    let ahead = IVec2::new(sense(apart.x, centring.x), sense(apart.y, centring.y));
    let slope = |step: IVec2| {
        let (forward, back) = (field.descends(spot, step), field.descends(spot, -step));
        i32::from(forward) - i32::from(back & !forward)
    };
    let (x, y) = (slope(ahead * IVec2::X), slope(ahead * IVec2::Y));
    // Between two good steps there may be a corner.
    let is_cornered = (x != 0) & (y != 0) & !field.descends(spot, ahead * IVec2::new(x, y));
    let is_direct = !is_cornered & (x == i32::from(apart.x != 0)) & (y == i32::from(apart.y != 0));
    // Straight down a lane, it could meet a corner head on.
    if (x | y) == 0 || (is_direct && ((x & y) != 0 || !is_near_tile())) {
        return None;
    }
    let way = (ahead * IVec2::new(x, y * i32::from(!is_cornered))).as_vec2();
    let heading = way + (Vec2::ONE - way.abs()) * centring;
    Some(heading / heading.length())
}
