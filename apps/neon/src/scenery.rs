//! The ground that everything stands on.

use ggez::glam::Vec2;

use crate::paint::{Color, Lens, Painter, Quad, Rect};
use crate::theme;
use crate::ui::Viewport;

const SPACING: f32 = 100.0;

/// Fills a rectangle with the background, and a wash of colour.
pub fn ground(painter: &mut Painter, view: Rect, tint: Color) {
    painter.draw(Quad::rect(view.grown(SPACING), 0.0).fill(theme::BACKGROUND.mix(tint, 0.02)));
}

/// Draws the part of the grid that lies in a rectangle.
pub fn grid(painter: &mut Painter, within: Rect, color: Color) {
    let (first, last) = ((within.min / SPACING).ceil(), (within.max / SPACING).floor());
    for (axis, along) in [(0, Vec2::Y), (1, Vec2::X)] {
        for index in first[axis] as i32..=last[axis] as i32 {
            let across = (Vec2::ONE - along) * index as f32 * SPACING;
            let [from, to] = [within.min, within.max].map(|corner| across + corner * along);
            let strength = if index % 5 == 0 { 0.46 } else { 0.27 };
            painter.draw(Quad::line(from, to, 0.0).glow(color.light(strength * 0.3), 9.0));
            painter.draw(Quad::line(from, to, 0.6).fill(color.light(strength)));
        }
    }
}

/// Darkens the window's corners, and leaves the lens in points.
pub fn vignette(painter: &mut Painter, viewport: &Viewport) {
    painter.lens = Lens::scaled(viewport.scale);
    painter.draw(Quad::vignette(viewport.whole(), 0.6).fill(Color::BLACK.fade(0.5)));
}

/// The grid, with nothing on it.
pub fn empty(painter: &mut Painter, viewport: &Viewport) {
    painter.lens = Lens::scaled(viewport.scale);
    ground(painter, viewport.whole(), theme::GRID);
    grid(painter, viewport.whole(), theme::GRID);
    vignette(painter, viewport);
}
