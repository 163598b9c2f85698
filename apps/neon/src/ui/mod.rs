//! Screens as trees of nodes: laying one out, moving round it, and drawing it.

mod cursor;
mod draw;
mod node;
mod page;
pub(crate) mod steer;
mod viewport;
pub mod widgets;

pub(crate) use self::cursor::Cursor;
pub(crate) use self::draw::draw;
#[cfg(feature = "testing")]
pub(crate) use self::node::Look;
pub use self::node::{Align, Node};
pub(crate) use self::page::Page;
#[cfg(feature = "testing")]
pub(crate) use self::page::Placed;
pub use self::viewport::Viewport;
