//! What each pilot's hands are doing.

use std::collections::VecDeque;

use bullet_heaven::limits::MAX_PILOTS;
use bullet_heaven::{Bot, Button, Choice, Input, Sim};
use glam::Vec2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Hands {
    pub movement: Vec2,
    pub aim: Vec2,
    pub bot: Option<Bot>,
}

/// Something done in one tick only.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Gesture {
    Press(usize, Button),
    Choose(usize, Choice),
    Release,
}

#[derive(Debug, Default)]
pub(crate) struct Controls {
    pub hands: [Hands; MAX_PILOTS],
    queued: VecDeque<Gesture>,
    last: Option<Gesture>,
}

impl Controls {
    pub(super) fn choose(&mut self, seat: usize, choice: Choice) {
        self.queued.push_back(Gesture::Choose(seat, choice));
    }

    /// A button that is still down from the last tick must come up before it can be pressed again.
    pub(super) fn press(&mut self, seat: usize, button: Button) {
        let press = Gesture::Press(seat, button);
        self.queued.extend(
            (self.queued.back().copied().or(self.last) == Some(press)).then_some(Gesture::Release),
        );
        self.queued.push_back(press);
    }

    pub(crate) fn has_gesture(&self) -> bool {
        !self.queued.is_empty()
    }

    pub(super) fn inputs(&mut self, sim: &Sim) -> [Input; MAX_PILOTS] {
        self.last = self.queued.pop_front();
        let mut inputs = [Input::default(); MAX_PILOTS];
        for (input, hands) in inputs.iter_mut().zip(&mut self.hands) {
            if let Some(bot) = &mut hands.bot {
                *input = bot.input(sim);
            } else if hands.movement != Vec2::ZERO || hands.aim != Vec2::ZERO {
                *input = Input::moving(hands.movement).aiming(hands.aim);
            }
        }
        match self.last {
            Some(Gesture::Press(seat, button)) => inputs[seat] = inputs[seat].pressing(button),
            Some(Gesture::Choose(seat, choice)) => inputs[seat] = inputs[seat].choosing(choice),
            Some(Gesture::Release) | None => {}
        }
        inputs
    }
}
