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

#[derive(Clone, Debug, Default)]
pub(crate) struct Controls {
    pub hands: [Hands; MAX_PILOTS],
    queued: VecDeque<Gesture>,
    last: Option<Gesture>,
    /// What people are doing, once they have the controls.
    live: Option<[Input; MAX_PILOTS]>,
    /// Who flies a pilot that no statement is flying.
    stand_ins: [Option<Bot>; MAX_PILOTS],
}

impl Controls {
    pub(crate) fn choose(&mut self, seat: usize, choice: Choice) {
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

    /// Gives the controls to people, whose inputs these are until more are given.
    pub(crate) fn take_over(&mut self, inputs: &[Input]) {
        self.live = Some(std::array::from_fn(|seat| inputs.get(seat).copied().unwrap_or_default()));
    }

    /// Has the bot fly every pilot but the first, whenever no statement does.
    pub(super) fn fill_seats(&mut self, sim: &Sim) {
        sim.pilots()
            .skip(1)
            .for_each(|pilot| self.stand_ins[pilot.id().seat()] = Some(Bot::new(pilot.id())));
    }

    /// Whether a pilot's offers and lines are answered with no statement.
    pub(crate) fn has_bot(&self, seat: usize) -> bool {
        self.hands[seat].bot.is_some() || self.stand_ins[seat].is_some()
    }

    pub(crate) fn is_live(&self) -> bool {
        self.live.is_some()
    }

    pub(crate) fn let_go(&mut self) {
        (self.hands, self.queued) = Default::default();
    }

    pub(crate) fn has_gesture(&self) -> bool {
        !self.queued.is_empty()
    }

    pub(super) fn inputs(&mut self, sim: &Sim) -> [Input; MAX_PILOTS] {
        self.last = self.queued.pop_front();
        if let Some(inputs) = self.live {
            return inputs;
        }
        let mut inputs = [Input::default(); MAX_PILOTS];
        for ((input, hands), stand_in) in
            inputs.iter_mut().zip(&mut self.hands).zip(&mut self.stand_ins)
        {
            if let Some(bot) = &mut hands.bot {
                *input = bot.input(sim);
            } else if hands.movement != Vec2::ZERO || hands.aim != Vec2::ZERO {
                *input = Input::moving(hands.movement).aiming(hands.aim);
            } else if let Some(bot) = stand_in {
                *input = bot.input(sim);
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
