//! What is drawn on the glass: arrows to things out of sight, and the signs of being hurt.

use bullet_heaven::EnemyId;
use bullet_heaven_neon::{Color, Lens, Quad, Silhouette, Vec2, theme};

use super::looks::seat_color;
use super::scene::{Scene, between};

/// Below this share of its hull, a pilot sees the border pulse.
const LOW_HULL: f32 = 0.3;
const ARROW: Silhouette = Silhouette::new("M0-9 8 5 0 1-8 5Z");
/// A pickup this large is a prize, such as a chest, and is pointed to.
const PRIZE: f32 = 16.0;
const MOST_PRIZES: usize = 6;

pub(super) fn draw(scene: &mut Scene<'_>, bosses: &[EnemyId], hurt: f32) {
    let (sim, looks, session) = (scene.sim, scene.looks, scene.session);
    scene.painter.lens = Lens::scaled(session.viewport.scale);
    let window = session.viewport.whole();
    if session.settings.flashes && hurt > 0.0 {
        scene.painter.draw(Quad::vignette(window, 0.1).fill(looks.danger.fade(0.45 * hurt)));
    }
    if sim.pilots().any(|pilot| !pilot.is_down() && pilot.hp() < LOW_HULL * pilot.max_hp()) {
        let beat = if session.settings.flashes { scene.pulse(1.2) } else { 0.4 };
        scene
            .painter
            .draw(Quad::rect(window, 0.0).glow(looks.danger.fade(0.35 + 0.4 * beat), 90.0));
    }

    for boss in bosses.iter().filter_map(|&boss| sim.enemy(boss)) {
        let look = looks.enemies.of(boss.kind());
        point_to(
            scene,
            between(boss.previous(), boss.position(), scene.fraction),
            &look.shape,
            look.color,
        );
    }
    let prizes = sim.pickups().filter(|pickup| {
        !pickup.is_gem() && (pickup.radius() >= PRIZE || pickup.weapon().is_some())
    });
    let prizes: Vec<_> =
        prizes.filter(|prize| scene.is_lit(prize.position())).take(MOST_PRIZES).collect();
    for prize in prizes {
        let look =
            prize.weapon().map_or(looks.pickups.of(prize.kind()), |kind| looks.weapons.of(kind));
        point_to(scene, prize.position().into(), &look.shape, look.color);
    }
    for pilot in sim.pilots() {
        let at = between(pilot.previous(), pilot.position(), scene.fraction);
        point_to(scene, at, &looks.ships.of(pilot.ship()).shape, seat_color(pilot.id().seat()));
        if let Some(next) =
            sim.story().filter(|_| !sim.is_held()).and_then(|story| story.guide(pilot.id()))
        {
            let toward = (Vec2::from(next) - at).normalize_or_zero();
            let from = scene.lens.project(at) / session.viewport.scale;
            draw_arrow(
                scene,
                from + toward * (52.0 + 5.0 * scene.pulse(1.0)),
                toward,
                theme::TEXT.fade(0.7),
            );
        }
    }
}

/// Puts an arrow at the edge of the screen, toward a place that is beyond it.
fn point_to(scene: &mut Scene<'_>, place: Vec2, shape: &Silhouette, color: Color) {
    if scene.view.contains(place) {
        return;
    }
    let safe = scene.session.viewport.safe;
    let toward = (place - scene.view.center()).normalize_or_zero();
    // Further in at the top and bottom, to clear the HUD.
    let room = safe.size() / 2.0 - Vec2::new(44.0, (safe.size().y * 0.2).min(130.0));
    let at = safe.center() + toward * (room / toward.abs()).min_element();
    scene.painter.draw(Quad::disc(at, 17.0).fill(Color::BLACK.fade(0.8)).edge(color, 1.5));
    scene.figure(shape, at, 9.0, Vec2::NEG_Y, color);
    draw_arrow(scene, at + toward * (25.0 + 3.0 * scene.pulse(2.0)), toward, color);
}

fn draw_arrow(scene: &mut Scene<'_>, at: Vec2, toward: Vec2, color: Color) {
    let arrow = Quad::outline(scene.painter.stencil(&ARROW), at, 8.0).facing(toward);
    scene.painter.draw(arrow.fill(color).edge(color, 1.0));
}
