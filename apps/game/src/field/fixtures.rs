//! What stories and dungeons both have: portals, and the bright edges of walls.

use bullet_heaven::StoryView;
use bullet_heaven_neon::{Color, Quad, Vec2};

use super::scene::Scene;

const PAD_RADIUS: f32 = StoryView::PORTAL_REACH;

pub(super) fn draw_portal(scene: &mut Scene<'_>, pad: Vec2) {
    scene.painter.halo(pad, 3.0 * PAD_RADIUS, scene.tint.light(0.7));
    scene
        .painter
        .draw(Quad::bubble(pad, PAD_RADIUS).fill(Color::WHITE.light(0.4)).edge(Color::WHITE, 2.0));
    for ring in 0..3 {
        let inward = (scene.clock * 0.5 + ring as f32 / 3.0).fract();
        let ring = Quad::disc(pad, 2.0 * PAD_RADIUS * (1.0 - inward));
        scene.painter.draw(ring.edge(scene.tint.mix(Color::WHITE, 0.4).light(inward), 2.0));
    }
}

pub(super) fn draw_edge(scene: &mut Scene<'_>, from: Vec2, to: Vec2, color: Color) {
    scene.painter.draw(Quad::line(from, to, 0.0).glow(color.light(0.4), 34.0));
    scene.painter.draw(Quad::line(from, to, 1.4).fill(color.mix(Color::WHITE, 0.3)));
}
