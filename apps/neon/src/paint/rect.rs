//! Rectangles.

use ggez::glam::Vec2;

/// A rectangle along the axes. `y` grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// Its top left corner.
    pub min: Vec2,
    /// Its bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// From its top left corner.
    pub fn new(corner: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let min = corner.into();
        Self { min, max: min + size.into() }
    }

    /// From its middle.
    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self::new(center - size / 2.0, size)
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Larger by a margin on every side.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Moved by an offset.
    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Whether a point is in it.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (point.cmpge(self.min) & point.cmple(self.max)).all()
    }

    /// Whether it shares any area with another.
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmplt(other.max) & other.min.cmplt(self.max)).all()
    }

    /// Its part that is within another, or the nearest edge of that one.
    pub fn within(self, other: Self) -> Self {
        let keep = |point: Vec2| point.max(other.min).min(other.max);
        Self { min: keep(self.min), max: keep(self.max) }
    }
}
