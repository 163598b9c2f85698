//! The dark neon look of [`bullet_heaven`]'s reference apps: a renderer on ggez, widgets, and the shop.
//!
//! An [`App`] is a stack of [`Screen`]s. Each is a small state machine that describes itself as a tree
//! of [`Node`]s, so it can be laid out, driven and tested with no window.
//!
//! ```
//! use std::time::Duration;
//! use bullet_heaven::Content;
//! use bullet_heaven_neon::{App, Session, Step, screens::Shop};
//!
//! let mut app = App::new(Session::new(Content::bundled()), |session| Step::Root(Shop::new(session).into()));
//! app.frame(Duration::from_millis(16));
//! assert!(!app.painter().quads().is_empty());
//! // `bullet_heaven_neon::window::run("Shop", app)` would show it.
//! ```

#![forbid(unsafe_code)]

mod gpu;
pub mod input;
mod paint;
pub mod scenery;
pub mod screens;
mod settings;
mod shell;
mod sound;
#[cfg(feature = "testing")]
pub mod testing;
pub mod theme;
mod ui;
pub mod window;

pub use ggez::glam::{UVec2, Vec2};

pub use crate::paint::{Color, Font, Lens, Painter, Quad, Rect, Silhouette, Stencil};
pub use crate::settings::{Percent, Settings};
pub use crate::shell::{AnyScreen, App, FrameCost, Screen, Session, Step};
pub use crate::sound::{Cue, Track};
pub use crate::ui::{Align, Node, Viewport, widgets};
