//! The circles that the rules collide.

use bullet_heaven::Side;
use bullet_heaven_neon::{Color, Quad, theme};

use super::scene::Scene;

pub(super) fn draw_hit_circles(scene: &mut Scene<'_>) {
    let sim = scene.sim;
    let of = |side| if side == Side::Hostile { theme::GOLD } else { theme::CYAN };
    let circles =
        (sim.enemies().map(|it| (it.previous(), it.position(), it.radius(), Color::WHITE)))
            .chain(sim.shots().map(|it| (it.previous(), it.position(), it.radius(), of(it.side()))))
            .chain(sim.zones().map(|it| (it.previous(), it.position(), it.radius(), of(it.side()))))
            .chain(sim.drones().map(|it| (it.previous(), it.position(), it.radius(), theme::CYAN)))
            .chain(sim.pickups().map(|it| (it.previous(), it.position(), it.radius(), theme::GOOD)))
            .chain(sim.pilots().map(|it| (it.previous(), it.position(), it.radius(), theme::BAD)));
    for (previous, position, radius, color) in circles {
        if let Some(at) = scene.place(previous, position, radius) {
            scene.painter.draw(Quad::disc(at, radius).edge(color, 1.0));
        }
    }
}
