//! What [`Play`] shows in each of its states.

use bullet_heaven::{Button, Feature, OfferView, PilotView};
use bullet_heaven_neon::input::Deed;
use bullet_heaven_neon::theme::{BAD, CYAN, DIM, GOLD};
use bullet_heaven_neon::widgets::{self, button, tinted_button};
use bullet_heaven_neon::{Align, Font, Node, Session, Silhouette};

use super::{Action, INPUT_LOCK, Play, Sheet, hands};
use crate::field::seat_color;
use crate::panels::hud::{self, Hud};
use crate::panels::offer::Hand;
use crate::panels::{dialogue, stats};
use crate::{seats, words};

const PAUSE: Silhouette = Silhouette::new("M-4-8V8M4-8V8");
const BARS: Silhouette = Silhouette::new("M-7 8V1M0 8V-8M7 8V-3");
const SKIP: Silhouette = Silhouette::new("M-7-7 3 0-7 7ZM7-7V7");
/// Seconds for which a run shows the controls.
const HINT_SECONDS: f64 = 8.0;

impl Play {
    pub(super) fn screen(&self, session: &Session) -> Node<Action> {
        let sim = self.course.sim();
        match (self.sheet, hands::chooser(sim, session).filter(|_| self.is_choosing())) {
            (Some(sheet), _) => self.sheet(sheet, session),
            (None, Some((pilot, offer))) => self.offer(pilot, offer, session),
            (None, None) => self.flight(session),
        }
    }

    fn flight(&self, session: &Session) -> Node<Action> {
        let (sim, viewport, tutorial) =
            (self.course.sim(), &session.viewport, self.course.as_tutorial());
        let hud = Hud {
            sim,
            field: &self.field,
            titles: &self.titles,
            session,
            press: Some(Action::Press),
        };
        let corner = [
            tutorial.map(|_| (SKIP, Action::SkipTutorial)),
            (!sim.is_locked(Feature::Stats))
                .then_some((BARS, Action::Press(sim.first_pilot().id().seat(), Button::Stats))),
            Some((PAUSE, Action::Pause)),
        ];
        let corner = corner
            .into_iter()
            .flatten()
            .map(|(icon, action)| widgets::icon_button(icon, action).tap_only());
        let foot = match sim.line() {
            Some(line) => {
                let prompt = if session.controls.is_on_a_pad() { "Press A" } else { "Press Enter" };
                vec![dialogue::view(line, self.letters_typed(), prompt, viewport).on(Action::Read)]
            }
            None => {
                let is_new = tutorial.is_some() || sim.time() < HINT_SECONDS;
                let has_room = !viewport.is_low()
                    || sim.pilots().count() == 1 && self.field.bosses().is_empty();
                (is_new && has_room)
                    .then(|| hud::hints(sim, 0, session))
                    .into_iter()
                    .chain([hud.pilots()])
                    .collect()
            }
        };
        hud.view(corner.collect(), self.skip_prompt().into_iter().chain(foot).collect())
    }

    fn skip_prompt(&self) -> Option<Node<Action>> {
        let is_asking = self.course.as_tutorial()?.is_asking_to_skip();
        is_asking.then(|| {
            Node::row([widgets::chip("Press again to skip the tutorial", GOLD)])
                .justify(Align::Center)
        })
    }

    fn sheet(&self, sheet: Sheet, session: &Session) -> Node<Action> {
        let sim = self.course.sim();
        let body = stats::view(
            sim,
            if let Sheet::Stats(seat) = sheet { seat } else { 0 },
            &session.viewport,
        );
        if sheet != Sheet::Pause {
            return widgets::sheet(
                Node::text("STATS", Font::Title, CYAN),
                1000.0,
                body,
                vec![button("Close", Action::Resume)],
            );
        }
        let last = match self.course.as_tutorial() {
            Some(tutorial) if tutorial.is_asking_to_skip() => {
                tinted_button("Really skip", BAD, Action::SkipTutorial)
            }
            Some(_) => tinted_button("Skip tutorial", GOLD, Action::SkipTutorial),
            None => tinted_button("Abandon", BAD, Action::Abandon),
        };
        let choices = vec![
            button("Resume", Action::Resume),
            button("Settings", Action::Settings),
            button("Save and leave", Action::Leave),
            last,
        ];
        let (kills, gold) = (widgets::grouped(sim.kills()), widgets::grouped(sim.gold()));
        let so_far = Node::text(
            format!("Time {}   Kills {kills}   Gold {gold}", words::clock(sim.time())),
            Font::Number,
            DIM,
        );
        let body = Node::column([so_far.align(Align::Center), body])
            .with(sim.pilots().map(|pilot| hud::hints(sim, pilot.id().seat(), session)))
            .gap(14.0);
        widgets::sheet(Node::text("PAUSED", Font::Title, CYAN), 1000.0, body, choices)
    }

    fn offer(&self, pilot: PilotView<'_>, offer: OfferView<'_>, session: &Session) -> Node<Action> {
        let (sim, viewport, seat) = (self.course.sim(), &session.viewport, pilot.id().seat());
        let hand = Hand { pilot, content: sim.content(), looks: self.field.looks(), viewport };
        // Cards that are not targets yet have no focus, which shows that they are not ready.
        let is_ready = self.question.age >= INPUT_LOCK;
        let cards = offer.cards().enumerate().map(|(place, card)| {
            if is_ready {
                hand.card(card, place).on(Action::Card(place)).first(true)
            } else {
                hand.card(card, place)
            }
        });
        let who = if sim.pilots().count() > 1 { format!("P{} ", seat + 1) } else { String::new() };
        let title = match self.question.is_banishing {
            true => Node::text("BANISH A CARD", Font::Title, BAD),
            false => Node::text(format!("{who}LEVEL UP"), Font::Title, seat_color(seat)),
        };
        let waiting = (pilot.choices_owed() > 1)
            .then(|| format!("{} more to choose", pilot.choices_owed() - 1));
        let note = waiting
            .or(sim.objective().filter(|_| self.course.as_tutorial().is_some()).map(str::to_owned));
        let note =
            note.map(|note| Node::text(note, Font::Caption, GOLD).align(Align::Center).lines(1));

        let stats_key = seats::prompt(
            &seats::devices(seat, sim.pilots().count(), &session.controls),
            Deed::Stats,
            session,
        );
        let choices = [
            (pilot.rerolls() > 0)
                .then(|| (format!("Reroll ({})", pilot.rerolls()), Action::Reroll)),
            (pilot.banishes() > 0)
                .then(|| (format!("Banish ({})", pilot.banishes()), Action::Banish)),
            Some(("Skip".to_owned(), Action::Skip)),
            (!sim.is_held()).then(|| ("Later".to_owned(), Action::Later)),
            stats_key
                .filter(|_| !sim.is_locked(Feature::Stats))
                .map(|key| (format!("Stats ({key})"), Action::Press(seat, Button::Stats))),
        ];
        let choices = choices.into_iter().flatten().map(|(label, action)| {
            if is_ready { button(label, action) } else { button(label, action).tap_only() }
        });
        Node::column([title.align(Align::Center)])
            .with(self.skip_prompt().or(note))
            .with([Node::scroll(0, hand.spread(cards.collect())), widgets::buttons(choices)])
            .justify(Align::Center)
            .padding(8.0, 8.0)
            .shaded(0.75 * (0.4 + self.question.age * 4.0).min(1.0))
    }
}
