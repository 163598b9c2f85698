//! What a window or a test tells an app.

use ggez::glam::Vec2;
pub use ggez::winit::event::MouseButton;
/// A key, named for what a US keyboard has in its place.
pub use ggez::winit::keyboard::KeyCode as Key;

/// One gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pad(pub usize);

/// A gamepad's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for where it is")]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Start,
    Select,
    Up,
    Down,
    Left,
    Right,
}

/// A gamepad's stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    /// Moves.
    Left,
    /// Aims.
    Right,
}

/// Anything that is down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// On the keyboard.
    Key(Key),
    /// On the mouse. A touch is its left button.
    Mouse(MouseButton),
    /// On a gamepad.
    Pad(Pad, PadButton),
}

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// A control went down.
    Press(Control),
    /// A control came up.
    Release(Control),
    /// The pointer moved, to a place in points.
    Point(Vec2),
    /// The wheel turned by so many notches, away from the player.
    Wheel(f32),
    /// A stick moved. `y` grows downward.
    Tilt(Pad, Stick, Vec2),
    /// A gamepad was plugged in.
    Plug(Pad),
    /// A gamepad went away.
    Unplug(Pad),
    /// The window lost the focus.
    Blur,
}
