//! A look at the terrain.

use crate::base::math::{Bound, MAX_COORDINATE, Vec2, Vector, on_map, within_map};
use crate::base::terrain::{Block, Ground, Passage, Tile, route};

/// The tiles and the arena's edge, and the very routines that the rules use on them.
///
/// A point off the map, or a radius that is negative or NaN, is never a panic: nothing is clear
/// from there, nothing fits, and nothing moves.
///
/// ```
/// use bullet_heaven::{Content, Edit, Passage, RunConfig, Sim, Tile};
///
/// let mut sim = Sim::new(&Content::bundled(), RunConfig::sandbox(1))?;
/// let (corner, size) = ([96.0, -320.0].into(), [32.0, 640.0].into());
/// sim.edit(Edit::SetTerrain { corner, size, tile: Tile::PIT })?;
///
/// let terrain = sim.terrain();
/// assert!(terrain.is_clear([0.0, 0.0], [200.0, 0.0], Passage::Shots));
/// let stopped = terrain.slide([0.0, 0.0], [200.0, 50.0], 16.0);
/// assert_eq!((stopped.x.round(), stopped.y.round()), (80.0, 50.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct TerrainView<'a>(pub(in crate::sim) Ground<'a>);

impl std::fmt::Debug for TerrainView<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TerrainView").field("tiles", &self.tiles().count()).finish()
    }
}

impl<'a> TerrainView<'a> {
    /// The tile that a point is in.
    pub fn tile_at(&self, point: impl Into<Vector>) -> Tile {
        located(point).map_or(Tile::OPEN, |point| self.0.tiles.at(point))
    }

    /// Every tile that is not open, with its least corner, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Vector, Tile)> + use<'a> {
        self.tiles_in(Vec2::splat(-MAX_COORDINATE), Vec2::splat(2.0 * MAX_COORDINATE))
    }

    /// Those of [`tiles`](Self::tiles) that a rectangle overlaps, such as the screen's.
    pub fn tiles_in<C: Into<Vector>, S: Into<Vector>>(
        &self,
        corner: C,
        size: S,
    ) -> impl Iterator<Item = (Vector, Tile)> + use<'a, C, S> {
        let (corner, size) = (Vec2::from(corner.into()), Vec2::from(size.into()));
        let (least, most) = (within_map(corner), within_map(corner + size));
        let block = if size.cmpge(Vec2::ZERO).all() {
            Block::covering(least, most - least)
        } else {
            Block::default()
        };
        self.0.tiles.built(block).map(|(corner, tile)| (corner.into(), tile))
    }

    /// Whether no tile on the line between two points blocks a passage.
    pub fn is_clear(
        &self,
        from: impl Into<Vector>,
        to: impl Into<Vector>,
        passage: Passage,
    ) -> bool {
        self.cast(from, to, passage).is_none()
    }

    /// The share of the way from one point to another at which the first tile that blocks a passage begins.
    pub fn cast(
        &self,
        from: impl Into<Vector>,
        to: impl Into<Vector>,
        passage: Passage,
    ) -> Option<f32> {
        located(from)
            .zip(located(to))
            .map_or(Some(0.0), |(from, to)| self.0.tiles.cast(from, to, passage))
    }

    /// Where a circle ends up that tries to take a step, sliding along tiles and the edge.
    /// A pilot's move in a tick is exactly this, so a host can predict it.
    pub fn slide(&self, from: impl Into<Vector>, step: impl Into<Vector>, radius: f32) -> Vector {
        let (from, step) = (from.into(), Vec2::from(step.into()));
        let start = circle(from, radius).filter(|_| step.is_finite());
        start.map_or(from, |(from, radius)| self.0.slide(from, step, radius).into())
    }

    /// The nearest place to a point where a circle fits: the point itself, if it fits there.
    pub fn nearest_free(&self, point: impl Into<Vector>, radius: f32) -> Option<Vector> {
        let (point, radius) = circle(point, radius)?;
        let spot = self.0.settle(point, radius);
        self.0.fits(spot, radius).then_some(spot.into())
    }

    /// The points that take a circle round the tiles, going straight from each to the next.
    /// The last is the [nearest free place](Self::nearest_free) to `to`. `None` if there is no way.
    pub fn route(
        &self,
        from: impl Into<Vector>,
        to: impl Into<Vector>,
        radius: f32,
    ) -> Option<Vec<Vector>> {
        let (from, radius) = circle(from, radius)?;
        Some(route(self.0, from, located(to)?, radius)?.into_iter().map(Vector::from).collect())
    }
}

fn located(point: impl Into<Vector>) -> Option<Vec2> {
    Some(point.into().into()).filter(|&point| on_map(point))
}

fn circle(center: impl Into<Vector>, radius: f32) -> Option<(Vec2, f32)> {
    located(center).zip((radius >= 0.0).then(|| radius.at_most(MAX_COORDINATE)))
}
