//! Each seat's input: the player's, or the bot's where there is no player.

use bullet_heaven::limits::MAX_PILOTS;
use bullet_heaven::{Bot, Button, Choice, Input, OfferView, PilotView, Sim};
use bullet_heaven_neon::Session;
use bullet_heaven_neon::input::{Control, Deed};

use crate::field::Field;
use crate::seats::{self, Device};

#[derive(Default)]
pub(super) struct Hands {
    /// What was chosen or tapped on the screen since the last frame, by seat.
    choices: [Option<Choice>; MAX_PILOTS],
    taps: [Option<Button>; MAX_PILOTS],
    bots: [Option<Bot>; MAX_PILOTS],
}

impl Hands {
    pub(super) fn choose(&mut self, seat: usize, choice: Choice) {
        self.choices[seat].get_or_insert(choice);
    }

    pub(super) fn press(&mut self, seat: usize, button: Button) {
        self.taps[seat] = Some(button);
    }

    /// What the players are doing in this frame. While they are choosing, their sticks work the menu.
    pub(super) fn held(
        &mut self,
        sim: &Sim,
        field: &Field,
        is_choosing: bool,
        session: &Session,
    ) -> [Input; MAX_PILOTS] {
        let mut inputs = [Input::default(); MAX_PILOTS];
        for pilot in sim.pilots() {
            let seat = pilot.id().seat();
            let input = seats::input(
                &devices(pilot, sim, session),
                field.on_screen(pilot, session),
                session,
            );
            let stats = input.is_pressed(Button::Stats).then_some(Button::Stats);
            let input = if is_choosing {
                stats.into_iter().fold(Input::default(), Input::pressing)
            } else {
                input
            };
            let input = self.taps[seat].take().into_iter().fold(input, Input::pressing);
            inputs[seat] = self.choices[seat].take().into_iter().fold(input, Input::choosing);
        }
        inputs
    }

    /// Fills in a tick's empty seats.
    pub(super) fn add_bots(
        &mut self,
        inputs: &mut [Input; MAX_PILOTS],
        sim: &Sim,
        session: &Session,
    ) {
        // The bot would dismiss a line before anyone had read it.
        for pilot in sim
            .pilots()
            .filter(|&pilot| sim.line().is_none() && devices(pilot, sim, session).is_empty())
        {
            let seat = pilot.id().seat();
            inputs[seat] = self.bots[seat].get_or_insert_with(|| Bot::new(pilot.id())).input(sim);
        }
    }
}

pub(super) fn devices(pilot: PilotView<'_>, sim: &Sim, session: &Session) -> Vec<Device> {
    seats::devices(pilot.id().seat(), sim.pilots().count(), &session.controls)
}

/// The first player who has cards, and may choose among them now. Players take their turns.
pub(super) fn chooser<'a>(
    sim: &'a Sim,
    session: &Session,
) -> Option<(PilotView<'a>, OfferView<'a>)> {
    let mut offers = sim.pilots().filter_map(|pilot| Some((pilot, pilot.offer()?)));
    offers.find(|&(pilot, offer)| {
        sim.can(pilot.id(), offer.skip()).is_ok() && !devices(pilot, sim, session).is_empty()
    })
}

/// Whether a control does a deed, for anyone.
pub(super) fn does(control: Control, deed: Deed, session: &Session) -> bool {
    seats::devices(0, 1, &session.controls)
        .into_iter()
        .any(|device| device.controls(deed, session).contains(&control))
}
