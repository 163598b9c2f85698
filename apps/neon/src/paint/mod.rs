//! A frame as a list of quads. Nothing here needs a window.

mod atlas;
mod color;
mod fonts;
mod painter;
mod quad;
mod rect;
mod silhouette;

pub(crate) use self::atlas::{Atlas, Patch};
pub use self::color::Color;
pub use self::fonts::Font;
pub(crate) use self::fonts::{Block, Fonts, Words};
pub use self::painter::{Lens, Painter};
pub use self::quad::{Quad, Stencil};
pub use self::rect::Rect;
pub use self::silhouette::Silhouette;
