//! What every part of the field is drawn from.

use bullet_heaven::{DungeonView, Sim, Vector};
use bullet_heaven_neon::{Color, Font, Lens, Painter, Quad, Rect, Session, Silhouette, Vec2};

use super::looks::Looks;

/// A halo's radius, in radii of its body.
pub(super) const HALO: f32 = 3.0;

pub(super) struct Scene<'a> {
    pub sim: &'a Sim,
    pub dungeon: Option<DungeonView<'a>>,
    pub session: &'a Session,
    pub painter: &'a mut Painter,
    /// From the world to pixels.
    pub lens: Lens,
    pub looks: &'a Looks,
    /// The part of the world that is on the screen.
    pub view: Rect,
    pub tint: Color,
    pub fraction: f32,
    pub clock: f32,
}

/// Where to draw a thing, so far from one tick to the next.
#[inline]
pub(super) fn between(previous: Vector, position: Vector, fraction: f32) -> Vec2 {
    let (previous, position) = (Vec2::from(previous), Vec2::from(position));
    // Not `lerp`, which makes what stands still tremble by a bit.
    previous + (position - previous) * fraction
}

impl Scene<'_> {
    /// Where to draw a thing, unless it is in fog, or all within `reach` of it is off the screen.
    #[inline]
    pub(super) fn place(&self, previous: Vector, position: Vector, reach: f32) -> Option<Vec2> {
        let is_seen = self.view.grown(reach).contains(position.into()) && self.is_lit(position);
        is_seen.then(|| between(previous, position, self.fraction))
    }

    /// Whether a point is out of any fog.
    #[inline]
    pub(super) fn is_lit(&self, point: Vector) -> bool {
        self.dungeon.is_none_or(|dungeon| dungeon.is_visible(point))
    }

    /// From 0 to 1 and back, so many times a second.
    pub(super) fn pulse(&self, rate: f32) -> f32 {
        0.5 + 0.5 * (self.clock * rate * std::f32::consts::TAU).sin()
    }

    /// How strongly the pilots' own attacks are drawn.
    pub(super) fn opacity(&self) -> f32 {
        self.session.settings.effect_opacity.share()
    }

    /// A bright silhouette in its halo.
    pub(super) fn figure(
        &mut self,
        shape: &Silhouette,
        at: Vec2,
        radius: f32,
        facing: Vec2,
        color: Color,
    ) {
        let outline = Quad::outline(self.painter.stencil(shape), at, radius).facing(facing);
        self.painter.halo(at, HALO * radius, color.light(0.55));
        self.painter.draw(
            outline.fill(color.fade(0.4)).edge(color.mix(Color::WHITE, 0.35), stroke(radius)),
        );
    }

    /// Words at a place in the world, which keep their size whatever the zoom.
    pub(super) fn label(&mut self, text: impl Into<String>, font: Font, at: Vec2, color: Color) {
        let (lens, scale) = (self.painter.lens, self.session.viewport.scale);
        self.painter.lens = Lens::scaled(scale);
        self.painter.label(text, font, self.lens.project(at) / scale, color);
        self.painter.lens = lens;
    }
}

/// The width of the outline of a body of a radius.
#[inline]
pub(super) fn stroke(radius: f32) -> f32 {
    1.5 + radius * 0.04
}
