//! Draws a run. It reads views and events, and changes nothing.

mod attacks;
mod bodies;
mod camera;
mod debug;
mod dungeon;
mod effects;
mod fixtures;
mod looks;
mod map;
mod overlays;
mod scene;
mod sparks;
mod terrain;

use bullet_heaven::{Content, EnemyId, PilotView, Sim};
use bullet_heaven_neon::{Color, Painter, Session, Vec2, scenery};

use self::bodies::Crowd;
use self::camera::Camera;
use self::effects::Effects;
pub(crate) use self::looks::{Looks, seat_color};
use self::scene::Scene;

/// What drawing a run remembers from frame to frame.
pub(crate) struct Field {
    looks: Looks,
    camera: Camera,
    effects: Effects,
    crowd: Crowd,
    /// Of the region, which changes gradually.
    tint: Option<Color>,
    /// Seconds of animation.
    clock: f32,
    /// How far the frame is from the last tick but one to the last.
    fraction: f32,
    /// Whether hit circles are shown.
    pub is_debugging: bool,
}

impl Field {
    pub(crate) fn new(content: &Content) -> Self {
        Self {
            looks: Looks::new(content, false),
            camera: Camera::default(),
            effects: Effects::default(),
            crowd: Crowd::default(),
            tint: None,
            clock: 0.0,
            fraction: 1.0,
            is_debugging: false,
        }
    }

    /// Takes a tick's events. Call it after every tick, since the next replaces them.
    pub(crate) fn observe(&mut self, sim: &Sim, session: &Session) {
        self.effects.observe(
            sim,
            &self.looks,
            self.camera.view(),
            self.crowd.bosses(),
            &session.settings,
        );
    }

    /// Lets a frame's time pass. `fraction` is the `FixedStep`'s.
    pub(crate) fn advance(&mut self, sim: &Sim, fraction: f32, seconds: f32, session: &Session) {
        // Slow sines are all that it feeds, and they would coarsen as it grew.
        self.clock = (self.clock + seconds) % 3600.0;
        self.fraction = fraction;
        self.effects.age(seconds);
        self.camera.follow(sim, fraction, seconds, &session.viewport);
        let tint = map::tint(sim);
        let eased = |old: Color| old.mix(tint, (4.0 * seconds).max(0.05));
        self.tint = Some(self.tint.filter(|old| old.distance(tint) > 1_200).map_or(tint, eased));
    }

    /// Forgets its effects, as after a jump in time.
    pub(crate) fn clear(&mut self) {
        self.effects = Effects::default();
    }

    pub(crate) fn looks(&self) -> &Looks {
        &self.looks
    }

    /// The bosses that were alive when it was last painted.
    pub(crate) fn bosses(&self) -> &[EnemyId] {
        self.crowd.bosses()
    }

    pub(crate) fn clock(&self) -> f32 {
        self.clock
    }

    /// Where a pilot is on the screen, in points.
    pub(crate) fn on_screen(&self, pilot: PilotView<'_>, session: &Session) -> Vec2 {
        self.camera.lens(&session.viewport, Vec2::ZERO).project(pilot.position().into())
            / session.viewport.scale
    }

    pub(crate) fn paint(&mut self, sim: &Sim, painter: &mut Painter, session: &Session) {
        let Session { settings, viewport, .. } = session;
        self.looks.refresh(sim.content(), settings.color_blind);
        self.camera.follow(sim, self.fraction, 0.0, viewport);
        let lens =
            self.camera.lens(viewport, self.effects.shake(self.clock) * settings.shake.share());
        painter.lens = lens;
        let scene = &mut Scene {
            sim,
            dungeon: sim.dungeon(),
            session,
            painter,
            lens,
            looks: &self.looks,
            view: self.camera.view().grown(20.0),
            tint: self.tint.unwrap_or_else(|| map::tint(sim)),
            fraction: self.fraction,
            clock: self.clock,
        };

        terrain::draw(scene);
        map::draw(scene);
        dungeon::draw_fog(scene);
        dungeon::draw(scene);
        attacks::draw_zones(scene, bullet_heaven::Side::Friendly);
        attacks::draw_friendly_shots(scene);
        self.effects.draw(scene);
        bodies::draw_shadows(scene);
        bodies::draw_pickups(scene);
        self.crowd.draw(scene, self.effects.flashing());
        bodies::draw_drones(scene);
        scene.painter.bloom();
        scenery::vignette(scene.painter, viewport);
        self.effects.draw_numbers(scene);

        // What the player must see goes over everything else, and does not bloom.
        scene.painter.lens = lens;
        attacks::draw_zones(scene, bullet_heaven::Side::Hostile);
        attacks::draw_telegraphs(scene);
        dungeon::draw_escape(scene);
        bodies::draw_pilots(scene);
        attacks::draw_hostile_shots(scene);
        if self.is_debugging {
            debug::draw_hit_circles(scene);
        }
        overlays::draw(scene, self.crowd.bosses(), self.effects.hurt());
        dungeon::draw_minimap(scene);
    }
}
