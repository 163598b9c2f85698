//! From ggez's events to signals and frames.

use ggez::event::EventHandler;
use ggez::glam::{UVec2, Vec2};
use ggez::input::keyboard::KeyInput;
use ggez::winit::keyboard::PhysicalKey;
use ggez::winit::window::Fullscreen;
use ggez::{Context, GameResult};

#[cfg(any(feature = "devices", not(target_os = "linux")))]
use super::devices::Devices;
use crate::gpu::Gpu;
use crate::input::{Control, MouseButton, Signal};
use crate::shell::App;
use crate::ui::Viewport;

pub(super) struct Handler {
    app: App,
    gpu: Gpu,
    #[cfg(any(feature = "devices", not(target_os = "linux")))]
    devices: Devices,
    is_fullscreen: bool,
}

impl Handler {
    pub(super) fn new(context: &Context, app: App) -> Self {
        Self {
            app,
            gpu: Gpu::new(&context.gfx),
            #[cfg(any(feature = "devices", not(target_os = "linux")))]
            devices: Devices::open(),
            is_fullscreen: false,
        }
    }

    fn tell(&mut self, signal: Signal) -> GameResult {
        self.app.signal(signal);
        Ok(())
    }

    fn tell_key(&mut self, input: &KeyInput, signal: fn(Control) -> Signal) -> GameResult {
        match input.event.physical_key {
            PhysicalKey::Code(key) if !input.event.repeat => self.tell(signal(Control::Key(key))),
            _ => Ok(()),
        }
    }

    fn point(&mut self, x: f32, y: f32) -> GameResult {
        self.tell(Signal::Point(Vec2::new(x, y) / self.app.session.viewport.scale))
    }

    fn fit_window(&mut self, context: &Context) {
        let (window, session) = (context.gfx.window(), &mut self.app.session);
        let settings = &session.settings;
        if std::mem::replace(&mut self.is_fullscreen, settings.fullscreen) != settings.fullscreen {
            window.set_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        let density = window.scale_factor() as f32;
        let viewport = Viewport::new(pixels(context).as_vec2(), density, settings.ui_scale.share());
        let margin = viewport.size * settings.screen_margin.share();
        session.viewport = viewport.inset(margin, margin);
    }
}

fn pixels(context: &Context) -> UVec2 {
    let frame = context.gfx.frame();
    UVec2::new(frame.width(), frame.height())
}

impl EventHandler for Handler {
    fn update(&mut self, context: &mut Context) -> GameResult {
        #[cfg(any(feature = "devices", not(target_os = "linux")))]
        self.devices.serve(&mut self.app);
        self.app.session.cues.clear();
        if self.app.has_ended() {
            context.request_quit();
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        self.fit_window(context);
        self.app.frame(context.time.delta());
        let App { session, painter, .. } = &mut self.app;
        let calls = self.gpu.draw(&context.gfx, painter, pixels(context), session.settings.bloom);
        session.last_frame.draw_calls = calls;
        context.gfx.present(&self.gpu.picture)
    }

    fn key_down_event(&mut self, _: &mut Context, input: KeyInput, _: bool) -> GameResult {
        self.tell_key(&input, Signal::Press)
    }

    fn key_up_event(&mut self, _: &mut Context, input: KeyInput) -> GameResult {
        self.tell_key(&input, Signal::Release)
    }

    fn mouse_button_down_event(
        &mut self,
        _: &mut Context,
        button: MouseButton,
        x: f32,
        y: f32,
    ) -> GameResult {
        // A touch begins with no motion before it.
        self.point(x, y)?;
        self.tell(Signal::Press(Control::Mouse(button)))
    }

    fn mouse_button_up_event(
        &mut self,
        _: &mut Context,
        button: MouseButton,
        _: f32,
        _: f32,
    ) -> GameResult {
        self.tell(Signal::Release(Control::Mouse(button)))
    }

    fn mouse_motion_event(
        &mut self,
        _: &mut Context,
        x: f32,
        y: f32,
        _: f32,
        _: f32,
    ) -> GameResult {
        self.point(x, y)
    }

    fn mouse_wheel_event(&mut self, _: &mut Context, _: f32, y: f32) -> GameResult {
        // ggez gives a wheel's notches and a touchpad's pixels alike.
        self.tell(Signal::Wheel(if y.abs() > 3.0 { y / 60.0 } else { y }))
    }

    fn focus_event(&mut self, _: &mut Context, gained: bool) -> GameResult {
        if gained { Ok(()) } else { self.tell(Signal::Blur) }
    }

    /// Returns whether to stay.
    fn quit_event(&mut self, _: &mut Context) -> GameResult<bool> {
        if !self.app.has_ended() {
            self.app.quit();
        }
        Ok(!self.app.has_ended())
    }
}
