//! What is held down, and what that means in a menu.

use std::collections::BTreeMap;

use ggez::glam::{IVec2, Vec2};

use super::signal::{Control, Key, MouseButton, Pad, PadButton, Signal, Stick};

/// Seconds before a held direction repeats, and then between repeats.
const REPEAT: (f32, f32) = (0.4, 0.11);
/// A stick is at rest within this share of its reach.
const DEAD_ZONE: f32 = 0.2;
/// Past this share, it moves the focus.
const NUDGE: f32 = 0.6;

/// What a signal means to a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Move(IVec2),
    Confirm,
    Back,
    Tab(isize),
    Point(Vec2),
    Touch(Vec2),
    Lift,
    Wheel(Vec2, f32),
}

/// The state of every device.
#[derive(Debug, Default)]
pub struct Controls {
    held: Vec<Control>,
    /// Since the last frame, so that the shortest tap counts.
    pressed: Vec<Control>,
    sticks: BTreeMap<Pad, [Vec2; 2]>,
    pointer: Vec2,
    is_on_a_pad: bool,
    /// A direction that is held, and the seconds until it repeats.
    repeat: Option<(IVec2, f32)>,
}

impl Controls {
    /// Whether a control is down, or has been since the last frame. A press that a menu took is not.
    pub fn is_down(&self, control: Control) -> bool {
        self.held.contains(&control) || self.pressed.contains(&control)
    }

    /// Where a stick is, from nothing at the edge of its dead zone to 1 at its rim.
    pub fn stick(&self, pad: Pad, stick: Stick) -> Vec2 {
        let tilt = self.sticks.get(&pad).map_or(Vec2::ZERO, |sticks| sticks[stick as usize]);
        let share = (tilt.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE);
        tilt.normalize_or_zero() * share.clamp(0.0, 1.0)
    }

    /// The gamepads that are plugged in.
    pub fn pads(&self) -> impl ExactSizeIterator<Item = Pad> {
        self.sticks.keys().copied()
    }

    /// Where the pointer is, in points.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// Whether the last press was a gamepad's, so that prompts should name its buttons.
    pub fn is_on_a_pad(&self) -> bool {
        self.is_on_a_pad
    }

    /// Takes note of a signal, and returns what it would mean in a menu.
    pub(crate) fn hear(&mut self, signal: Signal) -> Option<Command> {
        let command = match signal {
            Signal::Press(control) => self.press(control),
            Signal::Release(control) => {
                self.held.retain(|&held| held != control);
                (control == Control::Mouse(MouseButton::Left)).then_some(Command::Lift)
            }
            Signal::Point(at) => {
                self.pointer = at;
                Some(Command::Point(at))
            }
            Signal::Wheel(notches) => Some(Command::Wheel(self.pointer, notches)),
            Signal::Tilt(pad, stick, tilt) => self.tilt(pad, stick, tilt),
            Signal::Plug(pad) => self.tilt(pad, Stick::Left, Vec2::ZERO),
            Signal::Unplug(pad) => {
                self.sticks.remove(&pad);
                self.held.retain(|held| !matches!(*held, Control::Pad(its, _) if its == pad));
                None
            }
            Signal::Blur => {
                self.held.clear();
                None
            }
        };
        if let Some(Command::Move(toward)) = command {
            self.repeat = Some((toward, REPEAT.0));
        }
        command
    }

    /// Treats a control as up until it is pressed again: the key that closes a menu must not also warp.
    pub(crate) fn swallow(&mut self, control: Control) {
        self.held.retain(|&held| held != control);
        self.pressed.retain(|&pressed| pressed != control);
    }

    /// The move of a held direction, if so many seconds bring it due.
    pub(crate) fn repeated(&mut self, seconds: f32) -> Option<Command> {
        let (toward, wait) = self.repeat.take().filter(|&(toward, _)| self.is_held(toward))?;
        let is_due = wait <= seconds;
        self.repeat = Some((toward, if is_due { REPEAT.1 } else { wait - seconds }));
        is_due.then_some(Command::Move(toward))
    }

    /// Keeps a direction that was held before a menu opened from running through it.
    pub(crate) fn stop_repeating(&mut self) {
        self.repeat = None;
    }

    pub(crate) fn end_frame(&mut self) {
        self.pressed.clear();
    }

    fn press(&mut self, control: Control) -> Option<Command> {
        self.held.push(control);
        self.pressed.push(control);
        self.is_on_a_pad = matches!(control, Control::Pad(..));
        self.meaning(control)
    }

    fn tilt(&mut self, pad: Pad, stick: Stick, tilt: Vec2) -> Option<Command> {
        let before =
            std::mem::replace(&mut self.sticks.entry(pad).or_default()[stick as usize], tilt);
        let toward = nudge(tilt).filter(|_| nudge(before).is_none())?;
        self.is_on_a_pad = true;
        (stick == Stick::Left).then_some(Command::Move(toward))
    }

    fn is_held(&self, toward: IVec2) -> bool {
        self.held.iter().any(|&control| self.meaning(control) == Some(Command::Move(toward)))
            || self.sticks.values().any(|[left, _]| nudge(*left) == Some(toward))
    }

    /// These cannot be rebound, so no binding can lock a player out of the menus.
    fn meaning(&self, control: Control) -> Option<Command> {
        use {Control as C, PadButton as B};
        Some(match control {
            C::Key(Key::ArrowUp | Key::KeyW) | C::Pad(_, B::Up) => Command::Move(IVec2::NEG_Y),
            C::Key(Key::ArrowDown | Key::KeyS) | C::Pad(_, B::Down) => Command::Move(IVec2::Y),
            C::Key(Key::ArrowLeft | Key::KeyA) | C::Pad(_, B::Left) => Command::Move(IVec2::NEG_X),
            C::Key(Key::ArrowRight | Key::KeyD) | C::Pad(_, B::Right) => Command::Move(IVec2::X),
            C::Key(Key::Enter | Key::NumpadEnter | Key::Space) | C::Pad(_, B::South) => {
                Command::Confirm
            }
            C::Key(Key::Escape) | C::Pad(_, B::East) | C::Mouse(MouseButton::Back) => Command::Back,
            C::Key(Key::KeyQ) | C::Pad(_, B::LeftShoulder) => Command::Tab(-1),
            C::Key(Key::KeyE) | C::Pad(_, B::RightShoulder) => Command::Tab(1),
            C::Mouse(MouseButton::Left) => Command::Touch(self.pointer),
            _ => return None,
        })
    }
}

fn nudge(tilt: Vec2) -> Option<IVec2> {
    let axis = if tilt.x.abs() > tilt.y.abs() { IVec2::X } else { IVec2::Y };
    (tilt.length() > NUDGE).then(|| axis * tilt.signum().as_ivec2())
}
