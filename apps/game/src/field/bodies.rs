//! Enemies, pickups, drones and pilots.

use bullet_heaven::{ContentId, EnemyId, EnemyView, PilotView};
use bullet_heaven_neon::{Color, Font, Quad, Rect, Stencil, Vec2, theme};

use super::looks::seat_color;
use super::scene::{HALO, Scene, between, stroke};

const UP: Vec2 = Vec2::NEG_Y;

/// Draws the enemies. Its lists are kept only so that a frame allocates none.
#[derive(Default)]
pub(super) struct Crowd {
    /// Every core goes over every halo, so the cores wait here.
    cores: Vec<Quad>,
    stencils: Vec<Option<Stencil>>,
    bosses: Vec<EnemyId>,
    /// Bosses and elites, which are drawn over the rest.
    notables: Vec<EnemyId>,
}

impl Crowd {
    pub(super) fn bosses(&self) -> &[EnemyId] {
        &self.bosses
    }

    pub(super) fn draw(
        &mut self,
        scene: &mut Scene<'_>,
        flashing: impl Iterator<Item = (EnemyId, f32)>,
    ) {
        // A thick crowd's halos would add up to white.
        let glow = (0.5 / (1.0 + self.cores.len() as f32 / 150.0)).max(0.1);
        self.cores.clear();
        self.bosses.clear();
        self.notables.clear();
        self.stencils.clear();
        self.stencils.resize(scene.looks.enemies.len(), None);
        let (sim, lure) = (scene.sim, scene.view.center());
        for enemy in sim.enemies() {
            if enemy.is_boss() {
                self.bosses.push(enemy.id());
            }
            let reach = HALO * enemy.radius();
            let Some(at) = scene.place(enemy.previous(), enemy.position(), reach) else { continue };
            if enemy.is_boss() || enemy.is_elite() {
                self.notables.push(enemy.id());
                continue;
            }
            let own = scene.looks.enemies.of(enemy.kind()).color;
            let color = if enemy.is_targeted() { scene.looks.aura(enemy.aura()) } else { own };
            scene.painter.halo(at, reach, color.light(glow));
            let core = self.outline(scene, enemy, at, lure);
            self.cores.push(
                core.fill(Color::BLACK.mix(own, 0.3))
                    .edge(color.mix(Color::WHITE, 0.12), stroke(enemy.radius())),
            );
        }
        self.cores.iter().for_each(|&core| scene.painter.draw(core));

        for place in 0..self.notables.len() {
            sim.enemy(self.notables[place])
                .into_iter()
                .for_each(|enemy| self.draw_notable(scene, enemy, lure));
        }
        for (enemy, strength) in
            flashing.filter_map(|(id, strength)| Some((sim.enemy(id)?, strength)))
        {
            let at = between(enemy.previous(), enemy.position(), scene.fraction);
            // A boss is hit all the time, and must keep its colour.
            let light = Color::WHITE.light(strength * if enemy.is_boss() { 0.12 } else { 0.4 });
            let flash = self.outline(scene, enemy, at, lure);
            scene.painter.draw(flash.fill(light).edge(light, stroke(enemy.radius())));
        }
    }

    /// An enemy faces the pilots, since its own motion trembles in a crowd.
    #[inline]
    fn outline(
        &mut self,
        scene: &mut Scene<'_>,
        enemy: EnemyView<'_>,
        at: Vec2,
        lure: Vec2,
    ) -> Quad {
        let shape = &scene.looks.enemies.of(enemy.kind()).shape;
        let stencil = *self.stencils[enemy.kind().index()]
            .get_or_insert_with(|| scene.painter.stencil(shape));
        let facing =
            if enemy.is_targeted() && !enemy.is_boss() { (lure - at).normalize_or(UP) } else { UP };
        Quad::outline(stencil, at, enemy.radius()).facing(facing)
    }

    fn draw_notable(&mut self, scene: &mut Scene<'_>, enemy: EnemyView<'_>, lure: Vec2) {
        let (at, radius) =
            (between(enemy.previous(), enemy.position(), scene.fraction), enemy.radius());
        let (own, aura) =
            (scene.looks.enemies.of(enemy.kind()).color, scene.looks.aura(enemy.aura()));
        let (color, ring) = if enemy.is_boss() {
            (own, enemy.aura().map_or(own, |_| aura))
        } else {
            (aura, theme::GOLD)
        };
        scene.painter.halo(at, HALO * radius, color.light(0.55 + 0.15 * scene.pulse(0.8)));
        scene.painter.draw(Quad::disc(at, radius * 1.3).fill(Color::BLACK.fade(0.55)));
        for turn in 0..3 {
            let heading = Vec2::from_angle(scene.clock + turn as f32 * std::f32::consts::TAU / 3.0);
            scene
                .painter
                .draw(Quad::sector(at, radius * 1.45, heading, 70.0).fill(ring.light(0.45)));
        }
        let core = self.outline(scene, enemy, at, lure).fill(Color::BLACK.mix(own, 0.25));
        scene.painter.draw(core.edge(color.mix(Color::WHITE, 0.2), stroke(radius)));
        if !enemy.is_boss() {
            draw_bar(scene, at, radius * 1.6, enemy.hp() / enemy.max_hp(), theme::GOLD);
        }
    }
}

/// A small bar, so far beneath a body.
fn draw_bar(scene: &mut Scene<'_>, at: Vec2, below: f32, share: f32, color: Color) {
    let track = Rect::around(at + Vec2::Y * below, Vec2::new(40.0, 4.0));
    scene.painter.draw(Quad::rect(track.grown(1.5), 4.0).fill(Color::BLACK.fade(0.8)));
    scene.painter.draw(
        Quad::rect(Rect::new(track.min, track.size() * Vec2::new(share, 1.0)), 2.0).fill(color),
    );
}

pub(super) fn draw_pickups(scene: &mut Scene<'_>) {
    let (sim, looks, mut gem) = (scene.sim, scene.looks, None);
    for pickup in sim.pickups() {
        let Some(at) = scene.place(pickup.previous(), pickup.position(), 160.0) else { continue };
        let look =
            pickup.weapon().map_or(looks.pickups.of(pickup.kind()), |kind| looks.weapons.of(kind));
        if pickup.is_gem() {
            // A gem grows with its XP, up to twice its size.
            let radius = pickup.radius() * (0.7 + 0.1 * pickup.xp().max(1).ilog2().min(12) as f32);
            let stencil = *gem.get_or_insert_with(|| scene.painter.stencil(&look.shape));
            scene.painter.halo(at, HALO * radius, looks.gem.light(0.35));
            scene.painter.draw(
                Quad::outline(stencil, at, radius).fill(looks.gem.fade(0.75)).edge(looks.gem, 1.0),
            );
            continue;
        }
        let radius = pickup.radius().max(if pickup.weapon().is_some() { 18.0 } else { 9.0 });
        let ring = Quad::bubble(at, radius * (1.55 + 0.2 * scene.pulse(1.0)));
        scene.painter.draw(ring.fill(look.color.light(0.2)).edge(look.color.light(0.6), 1.0));
        scene.figure(&look.shape, at, radius, UP, look.color);
        if let Some(kind) = pickup.weapon() {
            let name = crate::words::name(sim.content(), kind);
            scene.label(name, Font::Caption, at + Vec2::Y * (radius * 1.8 + 14.0), look.color);
        }
    }
}

pub(super) fn draw_drones(scene: &mut Scene<'_>) {
    for drone in scene.sim.drones() {
        let Some(at) = scene.place(drone.previous(), drone.position(), 100.0) else { continue };
        let look = scene.looks.drones.of(drone.kind());
        let facing = (Vec2::from(drone.position()) - Vec2::from(drone.previous())).normalize_or(UP);
        if drone.is_decoy() {
            let ripple = scene.clock.fract();
            let ring = Quad::disc(at, drone.radius() * (1.5 + 3.0 * ripple));
            scene.painter.draw(ring.edge(look.color.light(0.6 * (1.0 - ripple)), 1.5));
        }
        let color = look.color.fade(drone.time_left().clamp(0.3, 1.0));
        scene.figure(
            &look.shape,
            at,
            drone.radius(),
            if drone.is_decoy() { UP } else { facing },
            color,
        );
    }
}

/// A dark pool round each pilot, over their own attacks, keeps what is nearest in sight.
pub(super) fn draw_shadows(scene: &mut Scene<'_>) {
    for pilot in scene.sim.pilots() {
        let at = between(pilot.previous(), pilot.position(), scene.fraction);
        (0..2).for_each(|_| scene.painter.halo(at, 5.0 * pilot.radius(), Color::BLACK));
    }
}

pub(super) fn draw_pilots(scene: &mut Scene<'_>) {
    let (session, is_a_team) = (scene.session, scene.sim.pilots().count() > 1);
    let skin = session.meta.skin(&session.content).and_then(|skin| session.content.info(skin));
    for pilot in scene.sim.pilots() {
        let (at, seat) =
            (between(pilot.previous(), pilot.position(), scene.fraction), pilot.id().seat());
        draw_pilot(scene, pilot, at, skin.map(|skin| Color::of(skin.color, theme::GOLD)));
        if pilot.is_down() && is_a_team {
            let heading = Vec2::from_angle(pilot.revival() * std::f32::consts::PI).rotate(UP);
            let progress = Quad::sector(at, 3.0 * pilot.radius(), heading, 360.0 * pilot.revival());
            scene.painter.draw(progress.fill(theme::GOOD.fade(0.7)));
        } else if pilot.hp() < pilot.max_hp() && !pilot.is_down() {
            let share = pilot.hp() / pilot.max_hp();
            draw_bar(
                scene,
                at,
                2.2 * pilot.radius(),
                share,
                scene.looks.danger.mix(scene.looks.gem, 2.0 * share - 0.4),
            );
        }
        if is_a_team {
            scene.label(
                format!("P{}", seat + 1),
                Font::Caption,
                at + UP * 2.6 * pilot.radius(),
                seat_color(seat),
            );
        }
    }
}

fn draw_pilot(scene: &mut Scene<'_>, pilot: PilotView<'_>, at: Vec2, skin: Option<Color>) {
    let (radius, halo) = (pilot.radius(), seat_color(pilot.id().seat()));
    let facing = Vec2::from(pilot.heading()).normalize_or(UP);
    let stencil = scene.painter.stencil(&scene.looks.ships.of(pilot.ship()).shape);
    let hull = Quad::outline(stencil, at, radius).facing(facing);
    if pilot.is_down() {
        return scene
            .painter
            .draw(hull.edge(halo.fade(0.4 + 0.4 * scene.pulse(1.5)), stroke(radius)));
    }
    let step = Vec2::from(pilot.position()) - Vec2::from(pilot.previous());
    let wake = step.clamp_length_max(16.0) * (2.2 + 0.6 * scene.pulse(9.0));
    for puff in 1..=4 {
        let (behind, share) =
            (at - facing * radius * 0.6 - wake * puff as f32, 1.0 - puff as f32 / 5.0);
        scene.painter.halo(
            behind,
            radius * (0.4 + share),
            skin.unwrap_or(halo).light(share * step.length().min(1.0)),
        );
    }
    scene.painter.halo(at, HALO * radius, halo.light(0.9));
    let is_blinking =
        pilot.grace() > 0.0 && scene.session.settings.flashes && scene.pulse(8.0) > 0.5;
    let white = Color::WHITE.fade(if is_blinking || pilot.is_warping() { 0.45 } else { 1.0 });
    scene.painter.draw(hull.fill(white).edge(skin.unwrap_or(white), stroke(radius) * 1.2));
    if let Some(skin) = skin {
        scene
            .painter
            .draw(Quad::bubble(at, 1.7 * radius).fill(skin.light(0.3)).edge(skin.light(0.7), 1.2));
    }
}
