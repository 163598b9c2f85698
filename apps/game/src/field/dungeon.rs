//! A dungeon's hub, sleepers, fog and minimap.

use bullet_heaven::{Area, AreaKind, DungeonView, TILE_SIZE};
use bullet_heaven_neon::{Color, Font, Lens, Quad, Rect, Silhouette, Vec2, theme};

use super::fixtures::draw_portal;
use super::looks::seat_color;
use super::scene::{Scene, between, stroke};

const QUARTERMASTER: Silhouette =
    Silhouette::new("M0-12 9-6 9 6 0 12-9 6-9-6ZM-5 3H5M-4-3 0-6 4-3M0-6V3");
/// The hub's, and then each depth's in turn.
const TINTS: [u32; 5] = [0x2fd6c4, 0x9a6bff, 0x4a8cff, 0xd65cff, 0x5cd68a];
const MINIMAP: Vec2 = Vec2::new(176.0, 120.0);
/// Points of the minimap to a unit of the world.
const MAP_SCALE: f32 = 1.0 / 30.0;

pub(super) fn tint(dungeon: DungeonView<'_>) -> Color {
    let place = if dungeon.is_in_hub() {
        0
    } else {
        1 + (dungeon.depth() as usize - 1) % (TINTS.len() - 1)
    };
    Color::hex(TINTS[place])
}

pub(super) fn known_areas(dungeon: DungeonView<'_>) -> impl Iterator<Item = Rect> {
    dungeon.areas().filter(|area| area.is_seen).map(|area| Rect::new(area.corner, area.size))
}

pub(super) fn draw(scene: &mut Scene<'_>) {
    let Some(dungeon) = scene.dungeon else { return };
    if dungeon.is_in_hub() {
        return draw_hub(scene, dungeon);
    }
    for sleeper in dungeon.sleepers() {
        let Some(at) = scene.place(sleeper.position, sleeper.position, sleeper.radius) else {
            continue;
        };
        let stencil = scene.painter.stencil(&scene.looks.enemies.of(sleeper.kind).shape);
        let color = scene.looks.neutral.fade(0.35 + 0.15 * scene.pulse(0.3));
        scene
            .painter
            .draw(Quad::outline(stencil, at, sleeper.radius).edge(color, stroke(sleeper.radius)));
    }
}

fn draw_hub(scene: &mut Scene<'_>, dungeon: DungeonView<'_>) {
    let [portal, counter] = [dungeon.portal(), dungeon.quartermaster()].map(Vec2::from);
    draw_portal(scene, portal);
    scene.label(
        format!("Depth {}", dungeon.depth()),
        Font::Label,
        portal - Vec2::Y * 116.0,
        theme::TEXT,
    );
    let is_wanted = scene.sim.pilots().any(|pilot| pilot.offer().is_some());
    let ring = theme::GOLD.light(if is_wanted { 0.4 + 0.5 * scene.pulse(1.0) } else { 0.25 });
    scene.painter.draw(
        Quad::bubble(counter, DungeonView::QUARTERMASTER_REACH)
            .fill(ring.fade(0.3))
            .edge(ring, 1.5),
    );
    scene.figure(&QUARTERMASTER, counter, 24.0, Vec2::NEG_Y, theme::GOLD);
    scene.label("Quartermaster", Font::Label, counter - Vec2::Y * 116.0, theme::GOLD);
}

/// Floor that is out of sight is dimmed by a soft blot on each tile. Walls stay, as they are remembered.
pub(super) fn draw_fog(scene: &mut Scene<'_>) {
    let Some(dungeon) = scene.dungeon.filter(|dungeon| !dungeon.is_in_hub()) else { return };
    let view = scene.view.grown(2.0 * TILE_SIZE);
    for area in known_areas(dungeon).filter(|area| area.overlaps(view)) {
        let tiles = (area.size() / TILE_SIZE).as_uvec2();
        let middles = (0..tiles.y).flat_map(|y| {
            (0..tiles.x).map(move |x| area.min + (Vec2::new(x as f32, y as f32) + 0.5) * TILE_SIZE)
        });
        for middle in middles.filter(|&middle| view.contains(middle) && !dungeon.is_visible(middle))
        {
            scene.painter.halo(middle, 2.0 * TILE_SIZE, Color::BLACK.fade(0.7));
        }
    }
}

/// A ring closes on the pilot who is escaping.
pub(super) fn draw_escape(scene: &mut Scene<'_>) {
    let escape = scene.dungeon.and_then(|dungeon| dungeon.escape());
    if let Some((pilot, done)) =
        escape.and_then(|(pilot, done)| Some((scene.sim.pilot(pilot)?, done)))
    {
        let at = between(pilot.previous(), pilot.position(), scene.fraction);
        let ring = Quad::bubble(at, pilot.radius() + 110.0 * (1.0 - done));
        scene
            .painter
            .draw(ring.fill(theme::CYAN.light(0.2 + 0.5 * done)).edge(Color::WHITE.fade(0.8), 2.0));
    }
}

pub(super) fn draw_minimap(scene: &mut Scene<'_>) {
    let Some(dungeon) = scene.dungeon.filter(|dungeon| !dungeon.is_in_hub()) else { return };
    let viewport = &scene.session.viewport;
    let size = if viewport.is_small() { MINIMAP * 0.6 } else { MINIMAP };
    let below_the_hud = if viewport.is_narrow() { 190.0 } else { 76.0 };
    let panel =
        Rect::new([viewport.safe.max.x - size.x - 8.0, viewport.safe.min.y + below_the_hud], size);
    let (map, glass) = (
        Lens { scale: MAP_SCALE, offset: panel.center() - scene.view.center() * MAP_SCALE },
        panel.grown(-5.0),
    );
    scene.painter.lens = Lens::scaled(viewport.scale);
    scene.painter.draw(
        Quad::rect(panel, theme::CORNER)
            .fill(Color::BLACK.fade(0.75))
            .edge(theme::CYAN.fade(0.4), 1.0),
    );
    for Area { kind, corner, size, .. } in
        dungeon.areas().filter(|area| area.is_seen && area.kind != AreaKind::Hub)
    {
        let rect = Rect::new(map.project(corner.into()), Vec2::from(size) * MAP_SCALE);
        let color = if kind == AreaKind::Arena { scene.looks.danger } else { scene.tint };
        if rect.overlaps(glass) {
            scene.painter.draw(
                Quad::rect(rect.within(glass), 1.0)
                    .fill(color.fade(0.4))
                    .edge(color.fade(0.8), 1.0),
            );
        }
    }
    for pilot in scene.sim.pilots() {
        let dot = Quad::disc(map.project(pilot.position().into()).clamp(glass.min, glass.max), 3.0);
        scene.painter.draw(dot.fill(Color::WHITE).edge(seat_color(pilot.id().seat()), 1.0));
    }
}
