//! What part of the world is on the screen.

use bullet_heaven::Sim;
use bullet_heaven_neon::{Lens, Rect, Vec2, Viewport};

use super::scene::between;

/// From the middle of the screen to a corner, at most. Rooms are seen from closer.
const SURVIVAL_REACH: f32 = 800.0;
const ROOM_REACH: f32 = 720.0;
/// How much further it draws back to keep a team on the screen, and the share of the screen, clear of the HUD, that it keeps them in.
const MOST_ZOOM: f32 = 2.5;
const CLEAR: Vec2 = Vec2::new(0.7, 0.45);

#[derive(Default)]
pub(super) struct Camera {
    center: Vec2,
    /// Of the view, in the world's units.
    size: Vec2,
    zoom: Option<f32>,
}

impl Camera {
    /// It is fixed to the pilots as they are drawn, with no lag, so it is as smooth as they are at any frame rate.
    pub(super) fn follow(&mut self, sim: &Sim, fraction: f32, seconds: f32, viewport: &Viewport) {
        let places =
            sim.pilots().map(|pilot| between(pilot.previous(), pilot.position(), fraction));
        let (min, max) =
            places.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        // Directors spawn just out of sight, so the corners stay within that.
        let reach = if sim.story().is_some() || sim.dungeon().is_some() {
            ROOM_REACH
        } else {
            SURVIVAL_REACH.min(sim.rules().sight.max(300.0))
        };
        let nearest = viewport.size.normalize() * 2.0 * reach;
        let wanted = ((max - min) / (CLEAR * nearest)).max_element().clamp(1.0, MOST_ZOOM);
        let zoom =
            self.zoom.map_or(wanted, |zoom| wanted + (zoom - wanted) * (-5.0 * seconds).exp());
        *self = Self { center: min.midpoint(max), size: nearest * zoom, zoom: Some(zoom) };
    }

    pub(super) fn view(&self) -> Rect {
        Rect::around(self.center, self.size)
    }

    pub(super) fn lens(&self, viewport: &Viewport, shake: Vec2) -> Lens {
        let scale = viewport.size.x * viewport.scale / self.size.x.max(1.0);
        Lens { scale, offset: (shake - self.view().min) * scale }
    }
}
