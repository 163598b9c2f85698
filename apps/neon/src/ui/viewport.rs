//! The window, in the points that layout is done in.

use ggez::glam::Vec2;

use crate::paint::Rect;

/// A window this large, at a density of 1, has a pixel to a point. A larger one has larger points.
const NOMINAL: Vec2 = Vec2::new(1280.0, 720.0);
/// Points shrink rather than leave the window's short side with fewer than this.
const LEAST_SIDE: f32 = 360.0;

/// All that layout knows of a window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Its size in points.
    pub size: Vec2,
    /// The part of it that no notch or bezel hides.
    pub safe: Rect,
    /// Pixels to a point.
    pub scale: f32,
}

impl Viewport {
    /// For a window of so many pixels, on a display of a density, with the player's UI scale.
    pub fn new(pixels: Vec2, density: f32, ui_scale: f32) -> Self {
        let pixels = pixels.max(Vec2::ONE);
        let scale = (pixels / NOMINAL).min_element().max(density) * ui_scale;
        let scale = scale.min(pixels.min_element() / LEAST_SIDE);
        let size = pixels / scale;
        Self { size, safe: Rect::new(Vec2::ZERO, size), scale }
    }

    /// Keeps layout so many points clear of the top and left, and of the bottom and right.
    pub fn inset(self, start: Vec2, end: Vec2) -> Self {
        Self { safe: Rect { min: start, max: self.size - end }, ..self }
    }

    /// The whole of it, in points.
    pub fn whole(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.size)
    }

    /// Whether it is as narrow as a phone held upright.
    pub fn is_narrow(&self) -> bool {
        self.safe.size().x < 600.0
    }

    /// Whether it is as small as a phone, whichever way up.
    pub fn is_small(&self) -> bool {
        self.is_narrow() || self.is_low()
    }

    /// Whether it is as low as a phone on its side.
    pub fn is_low(&self) -> bool {
        self.safe.size().y < 520.0
    }
}

impl Default for Viewport {
    fn default() -> Self {
        Self::new(NOMINAL, 1.0, 1.0)
    }
}
