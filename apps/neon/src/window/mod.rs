//! The ggez window round an [`App`].

#[cfg(any(feature = "devices", not(target_os = "linux")))]
mod devices;
mod handler;

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use bullet_heaven::text::printable;
use ggez::conf::{WindowMode, WindowSetup};
use ggez::glam::UVec2;
use ggez::winit::dpi::LogicalSize;
use ggez::{Context, ContextBuilder, GameError};

use self::handler::Handler;
use crate::shell::App;

/// The window's size when it opens, in the desktop's own units.
const SIZE: LogicalSize<f32> = LogicalSize::new(1280.0, 720.0);

/// Runs an app in a window until it quits.
pub fn run(title: &str, app: App) -> Result<()> {
    let (context, events) = open(title, true)?;
    let handler = Handler::new(&context, app);
    Ok(ggez::event::run(context, events, handler)?)
}

/// One frame of an app as it stands, as rows of RGBA. No window is shown, but a display is needed.
pub fn photograph(app: &mut App, size: UVec2) -> Result<Vec<u8>> {
    let (context, _events) = open("", false)?;
    let mut gpu = crate::gpu::Gpu::new(&context.gfx);
    gpu.draw(&context.gfx, &mut app.painter, size, app.session.settings.bloom);
    Ok(gpu.picture.to_pixels(&context)?)
}

/// The exit code of an app's `main`, after printing its error.
pub fn report(result: Result<()>) -> ExitCode {
    result
        .inspect_err(|error| {
            eprintln!("error: {}", printable(format!("{error:#}").trim_start_matches("error: ")))
        })
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn open(title: &str, visible: bool) -> Result<(Context, ggez::winit::event_loop::EventLoop<()>)> {
    let mode = WindowMode { logical_size: Some(SIZE), visible, ..WindowMode::default() };
    let builder = ContextBuilder::new("bullet_heaven", "bullet_heaven")
        .with_conf_file(false)
        .window_setup(WindowSetup::default().title(title))
        .window_mode(
            mode.resizable(true).min_dimensions(320.0, 320.0).resize_on_scale_factor_change(true),
        );
    builder.build().map_err(|error| match error {
        GameError::EventLoopError(_) => anyhow!("there is no display to open a window on"),
        GameError::GraphicsInitializationError => {
            anyhow!(
                "there is no graphics driver to draw with: it needs Vulkan, Metal or DirectX 12"
            )
        }
        error => anyhow!("cannot open a window: {error}"),
    })
}
