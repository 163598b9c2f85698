//! Short-lived lights. Each is a function of its age, so it looks the same at any frame rate.

use std::f32::consts::TAU;

use bullet_heaven::Shape;
use bullet_heaven_neon::{Color, Quad, Vec2};

use super::attacks::area;
use super::scene::Scene;

/// A line no wider than this is lightning, and a wider one a beam.
const THIN: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// A ring that grows to a radius.
    Ring(Vec2, f32),
    /// So many shards that fly out to a radius.
    Pop(Vec2, f32, u8),
    Sparkle(Vec2),
    /// An area that a pilot's attack has struck.
    Strike(Shape),
    /// One that an enemy's has.
    Blast(Shape),
}

pub(super) struct Spark {
    pub form: Form,
    pub color: Color,
    pub age: f32,
    pub life: f32,
    /// From 0 to 1, so that no two look alike.
    pub twist: f32,
}

impl Spark {
    pub(super) fn draw(&self, scene: &mut Scene<'_>) {
        let done = self.age / self.life;
        let (out, left) = (1.0 - (1.0 - done).powi(3), 1.0 - done);
        let strength =
            left * if matches!(self.form, Form::Blast(_)) { 1.0 } else { scene.opacity() };
        let (light, painter) =
            (|share: f32| self.color.light(share * strength), &mut *scene.painter);
        match self.form {
            Form::Ring(at, radius) => {
                painter.draw(
                    Quad::bubble(at, radius * (0.2 + 0.8 * out))
                        .fill(light(0.25))
                        .edge(light(0.9), 1.0 + 2.0 * left),
                );
            }
            Form::Pop(at, radius, shards) => {
                painter.halo(at, radius, light(0.7 * left));
                for shard in 0..shards {
                    let turn = (f32::from(shard) + self.twist) / f32::from(shards) * TAU;
                    let reach = Vec2::from_angle(turn) * radius * (0.8 + 0.3 * (turn * 7.0).sin());
                    painter.draw(
                        Quad::line(at + reach * out * (0.55 + 0.45 * done), at + reach * out, 1.1)
                            .fill(light(1.0)),
                    );
                }
            }
            Form::Sparkle(at) => {
                let at = at + Vec2::from_angle(self.twist * TAU) * (14.0 + 16.0 * out);
                for arm in [Vec2::X, Vec2::Y].map(|arm| arm * 7.0 * left) {
                    painter.draw(Quad::line(at - arm, at + arm, 0.8).fill(light(1.0)));
                }
            }
            Form::Strike(Shape::Line { from, to, radius, .. })
            | Form::Blast(Shape::Line { from, to, radius, .. }) => {
                let (from, to) = (Vec2::from(from), Vec2::from(to));
                let kinks = if radius <= THIN { 5 } else { 1 };
                let point = |kink: u8| {
                    let sway = if kink.is_multiple_of(kinks) {
                        0.0
                    } else {
                        (self.twist * 90.0 + f32::from(kink) * 2.4).sin()
                    };
                    from.lerp(to, f32::from(kink) / f32::from(kinks))
                        + (to - from).perp() * sway * 0.09
                };
                for (a, b) in (0..kinks).map(|kink| (point(kink), point(kink + 1))) {
                    painter.draw(Quad::line(a, b, 0.0).glow(light(0.7), 8.0 + 2.0 * radius));
                    let core = self.color.mix(Color::WHITE, 0.6).light(strength);
                    painter.draw(Quad::line(a, b, (0.3 * radius * left).max(0.8)).fill(core));
                }
            }
            Form::Strike(shape) | Form::Blast(shape) => {
                // These cover and do not add, since dozens can lie on one spot.
                let fill = self
                    .color
                    .fade(strength * if matches!(self.form, Form::Blast(_)) { 0.7 } else { 0.22 });
                area(shape, 0.6 + 0.4 * out).into_iter().for_each(|area| {
                    painter.draw(area.fill(fill).edge(self.color.fade(0.7 * strength), 1.5))
                });
            }
        }
    }
}
