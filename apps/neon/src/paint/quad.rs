//! The one thing that is drawn. `gpu/quads.wgsl` reads these fields in this order.

use bytemuck::{Pod, Zeroable};
use ggez::glam::Vec2;

use super::color::Color;
use super::rect::Rect;

/// How the shader fills a quad.
#[derive(Clone, Copy)]
enum Kind {
    Box,
    Glow,
    Sector,
    Image,
    Outline,
    Vignette,
}

/// A place in the atlas: left, top, right and bottom, in texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Stencil(pub(crate) [u16; 4]);

/// One shape. It shows nothing until it is given a [fill](Self::fill) or an [edge](Self::edge).
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    pub(crate) center: Vec2,
    half: Vec2,
    heading: Vec2,
    /// A box's corner radius, half a sector's angle, or where a vignette begins.
    round: f32,
    stroke: f32,
    /// The rows of pixels between which it shows.
    pub(crate) clip: [f32; 2],
    /// Pixels to a unit of `half`, `round` and `stroke`.
    pub(crate) scale: f32,
    kind: u32,
    pub(crate) stencil: Stencil,
    fill: Color,
    edge: Color,
}

impl Quad {
    /// A silhouette's stencil is this much wider than its body, to leave room for spikes and strokes.
    pub(super) const OUTLINE_REACH: f32 = 1.5;

    #[inline]
    fn new(kind: Kind, center: Vec2, half: Vec2) -> Self {
        Self { center, half, heading: Vec2::X, kind: kind as u32, ..Self::zeroed() }
    }

    /// A rectangle with rounded corners.
    pub fn rect(rect: Rect, corner: f32) -> Self {
        let half = rect.size() / 2.0;
        Self { round: corner.min(half.min_element()), ..Self::new(Kind::Box, rect.center(), half) }
    }

    /// A disc, or with only an edge a ring.
    #[inline]
    pub fn disc(center: Vec2, radius: f32) -> Self {
        Self { round: radius, ..Self::new(Kind::Box, center, Vec2::splat(radius)) }
    }

    /// Everything within a radius of a segment.
    #[inline]
    pub fn line(from: Vec2, to: Vec2, radius: f32) -> Self {
        let (heading, length) = (to - from).normalize_and_length();
        let half = Vec2::new(length / 2.0 + radius, radius);
        Self { round: radius, heading, ..Self::new(Kind::Box, from.midpoint(to), half) }
    }

    /// A slice of a disc, so many degrees wide, whose fill is strongest at the rim.
    pub fn sector(center: Vec2, radius: f32, heading: Vec2, degrees: f32) -> Self {
        let round = degrees.clamp(0.0, 360.0).to_radians() / 2.0;
        Self { heading, round, ..Self::new(Kind::Sector, center, Vec2::splat(radius)) }
    }

    /// A whole [`sector`](Self::sector).
    pub fn bubble(center: Vec2, radius: f32) -> Self {
        Self::sector(center, radius, Vec2::X, 360.0)
    }

    /// A silhouette whose body has this radius, upright.
    #[inline]
    pub fn outline(stencil: Stencil, center: Vec2, radius: f32) -> Self {
        let half = Vec2::splat(radius * Self::OUTLINE_REACH);
        Self { stencil, ..Self::new(Kind::Outline, center, half) }
    }

    /// A fill that begins a share of the way out from a rectangle's middle, and is whole in its corners.
    pub fn vignette(rect: Rect, start: f32) -> Self {
        Self { round: start, ..Self::new(Kind::Vignette, rect.center(), rect.size() / 2.0) }
    }

    #[inline]
    pub(super) fn image(stencil: Stencil, center: Vec2, half: Vec2) -> Self {
        Self { stencil, ..Self::new(Kind::Image, center, half) }
    }

    /// Turns a silhouette's top toward a unit vector.
    #[inline]
    pub fn facing(self, toward: Vec2) -> Self {
        Self { heading: toward.perp(), ..self }
    }

    /// Colours its inside.
    #[inline]
    pub fn fill(self, fill: Color) -> Self {
        Self { fill, ..self }
    }

    /// Draws its border, at least a pixel wide.
    #[inline]
    pub fn edge(self, edge: Color, width: f32) -> Self {
        Self { edge, stroke: width, ..self }
    }

    /// In place of a rectangle, a disc or a line: light that falls off from its border over a distance.
    pub fn glow(self, light: Color, reach: f32) -> Self {
        Self { kind: Kind::Glow as u32, ..self.edge(light, reach) }
    }

    /// Where it was drawn, in pixels.
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// The colour of its border.
    pub fn edge_color(&self) -> Color {
        self.edge
    }
}
