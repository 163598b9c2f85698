//! Shots, zones and telegraphs.

use bullet_heaven::{Shape, Side, Source, Vector, ZoneView};
use bullet_heaven_neon::{Color, Quad, Vec2, theme};

use super::scene::{HALO, Scene};

/// A shot of this radius is drawn as its weapon.
const LARGE: f32 = 12.0;
/// A zone of this radius is a faint field, and a smaller one a bright orb.
const FIELD: f32 = 64.0;

/// An area, shrunk to a share of its reach.
pub(super) fn area(shape: Shape, share: f32) -> Option<Quad> {
    Some(match shape {
        Shape::Circle { center, radius, .. } => Quad::bubble(center.into(), radius * share),
        Shape::Sector { center, radius, heading, arc, .. } => {
            Quad::sector(center.into(), radius * share, heading.into(), arc)
        }
        Shape::Line { from, to, radius, .. } => {
            Quad::line(from.into(), Vec2::from(from).lerp(to.into(), share), radius)
        }
        _ => return None,
    })
}

/// How strongly to draw each of some discs, so that together they do not wash the screen out.
fn exposure(scene: &Scene<'_>, discs: impl Iterator<Item = (Vector, f32)>) -> f32 {
    let seen = discs.filter(|&(at, _)| scene.view.contains(at.into()));
    let covered: f32 = seen.map(|(_, radius)| radius.clamp(8.0, 100.0).powi(2)).sum();
    scene.opacity() * (1.0 + covered / 20_000.0).sqrt().recip().max(0.4)
}

pub(super) fn draw_friendly_shots(scene: &mut Scene<'_>) {
    let shots = scene.sim.shots().filter(|shot| shot.side() == Side::Friendly);
    let strength = exposure(scene, shots.clone().map(|shot| (shot.position(), shot.radius())));
    for shot in shots {
        let Some(at) = scene.place(shot.previous(), shot.position(), 40.0 + HALO * shot.radius())
        else {
            continue;
        };
        let color = scene.looks.attack(shot.source(), shot.element());
        scene.painter.halo(
            at,
            HALO * shot.radius().clamp(5.0, LARGE),
            color.light(0.5 * strength * strength),
        );
        match shot.source() {
            Source::Weapon { kind, .. } if shot.radius() >= LARGE => {
                let stencil = scene.painter.stencil(&scene.looks.weapons.of(kind).shape);
                let blade = Quad::outline(stencil, at, shot.radius())
                    .facing(Vec2::from_angle(scene.clock * 12.0));
                scene.painter.draw(
                    blade.fill(color.light(0.1 * strength)).edge(color.fade(strength.sqrt()), 1.6),
                );
            }
            _ => {
                let tail = at - (Vec2::from(shot.velocity()) * 0.03).clamp_length_max(30.0);
                let radius = (shot.radius() * 0.35).clamp(1.5, 4.0);
                scene
                    .painter
                    .draw(Quad::line(tail, at, radius).fill(color.fade(0.9 * strength.sqrt())));
                scene.painter.draw(Quad::disc(at, radius).fill(Color::WHITE.fade(0.8 * strength)));
            }
        }
    }
}

/// They are the only things that are white in a ring of the danger colour, on black.
pub(super) fn draw_hostile_shots(scene: &mut Scene<'_>) {
    let danger = scene.looks.danger;
    for shot in scene.sim.shots().filter(|shot| shot.side() == Side::Hostile) {
        let radius = shot.radius().max(4.5) + 1.5;
        let Some(at) = scene.place(shot.previous(), shot.position(), HALO * radius) else {
            continue;
        };
        scene.painter.halo(at, HALO * radius, danger.light(0.7));
        scene.painter.draw(Quad::disc(at, radius + 2.5).fill(Color::BLACK.fade(0.9)));
        // One that can be shot down is hollow.
        let core = if shot.is_fragile() { Color::BLACK } else { Color::WHITE };
        scene.painter.draw(Quad::disc(at, radius).fill(core).edge(danger, radius * 0.42));
    }
}

pub(super) fn draw_zones(scene: &mut Scene<'_>, side: Side) {
    let zones = scene.sim.zones().filter(|zone| zone.side() == side);
    let strength =
        exposure(scene, zones.clone().map(|zone| (zone.position(), zone.radius() / 2.0)));
    for zone in zones {
        let Some(at) = scene.place(zone.previous(), zone.position(), zone.radius() + 60.0) else {
            continue;
        };
        let fading = (zone.time_left() * 4.0).clamp(0.25, 1.0);
        if side == Side::Hostile {
            let danger = scene.looks.danger.fade(fading);
            let fill =
                scene.looks.danger.mix(scene.looks.aura(zone.element()), 0.3).fade(0.4 * fading);
            scene.painter.draw(
                Quad::disc(at, zone.radius() + 1.5).edge(Color::BLACK.fade(0.7 * fading), 5.0),
            );
            scene.painter.draw(Quad::bubble(at, zone.radius()).fill(fill).edge(danger, 2.0));
        } else {
            draw_friendly_zone(scene, zone, at, fading * strength);
        }
    }
}

fn draw_friendly_zone(scene: &mut Scene<'_>, zone: ZoneView<'_>, at: Vec2, strength: f32) {
    let (color, radius) = (scene.looks.attack(zone.source(), zone.element()), zone.radius());
    match zone.source() {
        Source::Weapon { kind, .. } if zone.is_post() => {
            // The pilot's own colour tells a post from an enemy with the same element.
            let post = Quad::outline(
                scene.painter.stencil(&scene.looks.weapons.of(kind).shape),
                at,
                radius,
            );
            scene.painter.halo(at, HALO * radius, theme::CYAN.light(0.3 * strength * strength));
            scene
                .painter
                .draw(post.fill(color.fade(0.35 * strength)).edge(theme::CYAN.fade(strength), 1.4));
        }
        _ if radius < FIELD => {
            scene.painter.halo(at, 0.9 * radius, color.mix(Color::WHITE, 0.2).fade(0.8 * strength));
            scene.painter.draw(
                Quad::bubble(at, radius)
                    .fill(color.fade(0.22 * strength))
                    .edge(color.fade(0.9 * strength), 1.4),
            );
        }
        _ => {
            let fill = color.fade((0.14 + 0.03 * scene.pulse(1.2)) * strength);
            scene
                .painter
                .draw(Quad::bubble(at, radius).fill(fill).edge(color.fade(0.5 * strength), 1.2));
        }
    }
}

/// The outline is where it will strike, and the fill reaches the outline when it does.
pub(super) fn draw_telegraphs(scene: &mut Scene<'_>) {
    let (sim, corner) = (scene.sim, scene.view.size().length() / 2.0);
    let mut last = None;
    for telegraph in sim.telegraphs() {
        let is_seen = telegraph.shape.distance(scene.view.center()) <= corner;
        let Some(whole) = area(telegraph.shape, 1.0).filter(|_| is_seen) else { continue };
        let progress = telegraph.progress;
        if !telegraph.is_harmful {
            scene.painter.draw(whole.edge(theme::DIM.fade(0.25 + 0.4 * progress), 1.2));
            continue;
        }
        let danger = scene.looks.danger;
        scene.painter.draw(whole.fill(Color::BLACK.fade(0.3)).edge(Color::BLACK.fade(0.6), 4.0));
        area(telegraph.shape, progress)
            .into_iter()
            .for_each(|part| scene.painter.draw(part.fill(danger.fade(0.34))));
        scene.painter.draw(
            whole.edge(danger.mix(Color::WHITE, progress.powi(6)).fade(0.8 + 0.2 * progress), 2.0),
        );

        // A boss draws its breath: a ring closes in on it.
        let is_another = last.replace(telegraph.enemy) != Some(telegraph.enemy);
        if let Some(boss) = sim.enemy(telegraph.enemy).filter(|enemy| is_another && enemy.is_boss())
        {
            let at = super::scene::between(boss.previous(), boss.position(), scene.fraction);
            let ring = Quad::disc(at, boss.radius() * (3.0 - 1.7 * progress));
            scene.painter.halo(at, HALO * boss.radius(), Color::WHITE.light(0.4 * progress));
            scene.painter.draw(ring.edge(danger.mix(Color::WHITE, 0.5).fade(progress), 3.0));
        }
    }
}
