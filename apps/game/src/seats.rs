//! From keys, the mouse and gamepads to each pilot's [`Input`].

use bullet_heaven::{Button, Input};
use bullet_heaven_neon::input::{
    Control, Controls, Deed, KeySet, MouseButton, Pad, PadButton, Stick, key_name,
};
use bullet_heaven_neon::{Session, Vec2};

/// A pointer that is this near, in points, is on the ship and does not move it.
const ON_THE_SHIP: f32 = 12.0;

const BUTTONS: [(Button, Deed); 4] = [
    (Button::Warp, Deed::Warp),
    (Button::Drones, Deed::Drones),
    (Button::Stats, Deed::Stats),
    (Button::Escape, Deed::Escape),
];

/// What one player has their hands on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Device {
    Keys(KeySet),
    Mouse,
    Pad(Pad),
}

/// A seat's devices. A lone pilot has them all. Otherwise the keyboard's halves take the first seats
/// that gamepads would leave empty, and the bot flies a seat that has nothing.
pub(crate) fn devices(seat: usize, pilots: usize, controls: &Controls) -> Vec<Device> {
    let (first, second) =
        (vec![Device::Keys(KeySet::First), Device::Mouse], Device::Keys(KeySet::Second));
    let mut pads = controls.pads().map(Device::Pad);
    let on_keys = pilots.saturating_sub(controls.pads().len()).min(2);
    match (seat, on_keys) {
        _ if pilots == 1 => first.into_iter().chain([second]).chain(pads).collect(),
        (0, 0) => pads.next().into_iter().chain(first).collect(),
        (0, _) => first,
        (1, 2) => vec![second],
        _ => pads.nth(seat - on_keys).into_iter().collect(),
    }
}

/// What a player is doing. `ship` is where their pilot is on the screen, in points.
pub(crate) fn input(devices: &[Device], ship: Vec2, session: &Session) -> Input {
    let steering = devices.iter().map(|device| device.steering(ship, session));
    let (movement, aim) =
        steering.fold((Vec2::ZERO, Vec2::ZERO), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    let held =
        BUTTONS.into_iter().filter(|&(_, deed)| devices.iter().any(|it| it.holds(deed, session)));
    held.fold(Input::moving(movement).aiming(aim), |input, (button, _)| input.pressing(button))
}

/// What to call the control that does a deed, for the device that the player is using.
pub(crate) fn prompt(devices: &[Device], deed: Deed, session: &Session) -> Option<String> {
    let is_in_use =
        |device: &&Device| matches!(device, Device::Pad(_)) == session.controls.is_on_a_pad();
    let key = |set, deed| key_name(session.settings.keys.key(set, deed));
    let keys = |set, deeds: [Deed; 4], button: &str| {
        let mouse =
            if set == KeySet::First { format!(" or {button} mouse") } else { String::new() };
        deeds.map(|deed| key(set, deed)).join(" ") + &mouse
    };
    Some(match (*devices.iter().find(is_in_use).or(devices.first())?, deed) {
        (Device::Keys(set), Deed::Up) => {
            keys(set, [Deed::Up, Deed::Left, Deed::Down, Deed::Right], "right")
        }
        (Device::Keys(set), Deed::AimUp) => {
            keys(set, [Deed::AimUp, Deed::AimLeft, Deed::AimDown, Deed::AimRight], "left")
        }
        (Device::Keys(set), _) => key(set, deed),
        (_, Deed::Up) => "Left stick".into(),
        (_, Deed::AimUp) => "Right stick".into(),
        (_, Deed::Warp) => "A".into(),
        (_, Deed::Drones) => "X".into(),
        (_, Deed::Escape) => "B".into(),
        _ => "Y".into(),
    })
}

impl Device {
    pub(crate) fn name(self) -> String {
        match self {
            Self::Keys(KeySet::First) | Self::Mouse => "Left keys".into(),
            Self::Keys(KeySet::Second) => "Right keys".into(),
            Self::Pad(Pad(number)) => format!("Gamepad {}", number + 1),
        }
    }

    /// Its controls for a deed.
    pub(crate) fn controls(self, deed: Deed, session: &Session) -> Vec<Control> {
        let pad_buttons: &[PadButton] = match deed {
            Deed::Up => &[PadButton::Up],
            Deed::Down => &[PadButton::Down],
            Deed::Left => &[PadButton::Left],
            Deed::Right => &[PadButton::Right],
            Deed::Warp => &[PadButton::South, PadButton::RightTrigger],
            Deed::Drones => &[PadButton::West, PadButton::LeftTrigger],
            Deed::Stats => &[PadButton::North],
            Deed::Escape => &[PadButton::East],
            _ => &[],
        };
        match self {
            Self::Keys(set) => vec![Control::Key(session.settings.keys.key(set, deed))],
            Self::Mouse => {
                Vec::from_iter((deed == Deed::Warp).then_some(Control::Mouse(MouseButton::Middle)))
            }
            Self::Pad(pad) => pad_buttons.iter().map(|&button| Control::Pad(pad, button)).collect(),
        }
    }

    fn holds(self, deed: Deed, session: &Session) -> bool {
        self.controls(deed, session).into_iter().any(|control| session.controls.is_down(control))
    }

    /// Where it moves, and where it aims.
    fn steering(self, ship: Vec2, session: &Session) -> (Vec2, Vec2) {
        let controls = &session.controls;
        let axis = |less, more| {
            f32::from(self.holds(more, session)) - f32::from(self.holds(less, session))
        };
        let movement = Vec2::new(axis(Deed::Left, Deed::Right), axis(Deed::Up, Deed::Down));
        match self {
            Self::Keys(_) => (
                movement,
                Vec2::new(axis(Deed::AimLeft, Deed::AimRight), axis(Deed::AimUp, Deed::AimDown)),
            ),
            Self::Pad(pad) => {
                (movement + controls.stick(pad, Stick::Left), controls.stick(pad, Stick::Right))
            }
            Self::Mouse => {
                let (toward, distance) = (controls.pointer() - ship).normalize_and_length();
                let held = |button| toward * f32::from(controls.is_down(Control::Mouse(button)));
                (
                    held(MouseButton::Right) * f32::from(distance > ON_THE_SHIP),
                    held(MouseButton::Left),
                )
            }
        }
    }
}
