//! Gamepads, through gilrs. ggez's own support would refuse to start where gilrs cannot.

use ggez::glam::Vec2;
use gilrs::{Axis, Button, Event, EventType, Gilrs};

use crate::input::{Control, Pad, PadButton, Signal, Stick};

pub(super) struct Pads {
    gilrs: Gilrs,
    /// For the gamepads that were plugged in before the game began, which gilrs does not announce.
    waiting: Vec<Signal>,
}

impl Pads {
    pub(super) fn open() -> Option<Self> {
        let gilrs = Gilrs::new().ok()?;
        let waiting = gilrs.gamepads().map(|(id, _)| Signal::Plug(Pad(id.into()))).collect();
        Some(Self { gilrs, waiting })
    }

    pub(super) fn signals(&mut self) -> Vec<Signal> {
        while let Some(event) = self.gilrs.next_event() {
            self.waiting.extend(self.signal(event));
        }
        std::mem::take(&mut self.waiting)
    }

    fn signal(&self, Event { id, event, .. }: Event) -> Option<Signal> {
        let pad = Pad(id.into());
        let tilt = |stick, x, y| {
            let state = self.gilrs.gamepad(id);
            Signal::Tilt(pad, stick, Vec2::new(state.value(x), -state.value(y)))
        };
        Some(match event {
            EventType::Connected => Signal::Plug(pad),
            EventType::Disconnected => Signal::Unplug(pad),
            EventType::ButtonPressed(it, _) => Signal::Press(Control::Pad(pad, button(it)?)),
            EventType::ButtonReleased(it, _) => Signal::Release(Control::Pad(pad, button(it)?)),
            EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                tilt(Stick::Left, Axis::LeftStickX, Axis::LeftStickY)
            }
            EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
                tilt(Stick::Right, Axis::RightStickX, Axis::RightStickY)
            }
            _ => return None,
        })
    }
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}
