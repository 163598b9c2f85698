//! Keys, the pointer and gamepads, whatever they came from.

mod controls;
mod keys;
mod signal;

pub(crate) use self::controls::Command;
pub use self::controls::Controls;
pub use self::keys::{Deed, KeySet, Keys, key_name};
pub use self::signal::{Control, Key, MouseButton, Pad, PadButton, Signal, Stick};
