//! Gathers a frame's quads.

use ggez::glam::Vec2;

use super::atlas::Atlas;
use super::color::Color;
use super::fonts::{Block, Font, Fonts, Words};
use super::quad::{Quad, Stencil};
use super::rect::Rect;
use super::silhouette::Silhouette;

const UNCLIPPED: [f32; 2] = [-1e6, 1e6];

/// From the units that things are drawn in to pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// Pixels to a unit.
    pub scale: f32,
    /// The pixel that the origin falls on.
    pub offset: Vec2,
}

impl Lens {
    /// With the origin at the window's top left corner.
    pub fn scaled(scale: f32) -> Self {
        Self { scale, offset: Vec2::ZERO }
    }

    /// The pixel that a point falls on.
    #[inline]
    pub fn project(self, point: Vec2) -> Vec2 {
        point * self.scale + self.offset
    }

    /// The point that falls on a pixel.
    pub(crate) fn unproject(self, pixel: Vec2) -> Vec2 {
        (pixel - self.offset) / self.scale
    }
}

/// One frame, back to front. However much is in it, it costs the GPU the same few draw calls.
pub struct Painter {
    /// What is drawn from now on goes through this.
    pub lens: Lens,
    clip: [f32; 2],
    quads: Vec<Quad>,
    /// How many of the quads lie beneath the bloom.
    pub(crate) blooming: usize,
    pub(crate) atlas: Atlas,
    pub(crate) fonts: Fonts,
}

impl Painter {
    pub(crate) fn new() -> Self {
        Self {
            lens: Lens::scaled(1.0),
            clip: UNCLIPPED,
            quads: Vec::new(),
            blooming: 0,
            atlas: Atlas::new(),
            fonts: Fonts::new(),
        }
    }

    pub(crate) fn begin_frame(&mut self) {
        self.quads.clear();
        self.blooming = 0;
        if self.atlas.is_full {
            self.atlas = Atlas::new();
        }
    }

    /// All that has been drawn in this frame.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// Draws over all that came before.
    #[inline]
    pub fn draw(&mut self, mut quad: Quad) {
        quad.center = self.lens.project(quad.center);
        (quad.scale, quad.clip) = (self.lens.scale, self.clip);
        self.quads.push(quad);
    }

    /// Adds a soft light that fades to nothing at a radius.
    #[inline]
    pub fn halo(&mut self, center: Vec2, radius: f32, light: Color) {
        self.draw(Quad::image(self.atlas.halo, center, Vec2::splat(radius)).fill(light));
    }

    /// Where a silhouette is in the atlas, for this frame's [`Quad::outline`]s.
    pub fn stencil(&mut self, silhouette: &Silhouette) -> Stencil {
        self.atlas.outline(silhouette).unwrap_or_default()
    }

    /// What has been drawn so far blooms, if bloom is on. What follows stays sharp.
    pub fn bloom(&mut self) {
        self.blooming = self.quads.len();
    }

    /// Draws one line, centred on a point, over a shadow.
    pub fn label(&mut self, text: impl Into<String>, font: Font, center: Vec2, color: Color) {
        const WIDEST: f32 = 280.0;
        let block =
            self.fonts.block(&Words { text: text.into(), font, max_lines: Some(1) }, WIDEST);
        let rect = Rect::around(center, block.size);
        let shadow = Color([0, 0, 0, color.0[3]]);
        self.write(&block, rect.moved(Vec2::ONE), 0.5, shadow, usize::MAX);
        self.write(&block, rect, 0.5, color, usize::MAX);
    }

    /// What follows fades out toward the top and the bottom of a rectangle.
    pub(crate) fn clip(&mut self, rect: Option<Rect>) {
        let rows = |rect: Rect| [rect.min, rect.max].map(|corner| self.lens.project(corner).y);
        self.clip = rect.map_or(UNCLIPPED, rows);
    }

    /// Draws the first so many glyphs of a block. `align` is 0 for the start of a line and 1 for its end.
    pub(crate) fn write(&mut self, block: &Block, rect: Rect, align: f32, ink: Color, most: usize) {
        let lens = self.lens;
        let glyphs = block.lines.iter().flat_map(|line| {
            let align = if line.is_right_to_left { 1.0 - align } else { align };
            let indent = (rect.size().x - line.width) * align;
            // Whole pixels keep stems sharp.
            let pen = lens.project(rect.min + Vec2::X * indent).round();
            let pen = (pen.x, pen.y + (line.baseline * lens.scale).round());
            line.glyphs.iter().map(move |glyph| glyph.physical(pen, lens.scale))
        });
        for placed in glyphs.take(most) {
            if let Some(glyph) = self.atlas.glyph(&mut self.fonts, placed.cache_key) {
                let corner = Vec2::new(placed.x as f32, placed.y as f32) + glyph.offset;
                let center = lens.unproject(corner + glyph.size / 2.0);
                self.draw(
                    Quad::image(glyph.stencil, center, glyph.size / 2.0 / lens.scale).fill(ink),
                );
            }
        }
    }
}
