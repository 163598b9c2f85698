//! The first screen: earn gold, spend it, or break the save.

use std::time::{Duration, Instant};

use anyhow::Result;
use bullet_heaven::{Bot, Edit, Outcome, RunConfig, Sim};
use bullet_heaven_neon::screens::{Shop, sentence};
use bullet_heaven_neon::theme::{BAD, CYAN, DIM, GOLD};
use bullet_heaven_neon::widgets::{self, GAP, button, grouped, tinted_button};
use bullet_heaven_neon::{Align, Cue, Font, Node, Screen, Session, Step};

use crate::workshop::Workshop;

/// The bot leaves after so many seconds of a run, if it lasts.
const RUN_SECONDS: f64 = 300.0;
/// It plays for this much of each frame.
const PLAYING_TIME: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(crate) struct Desk {
    run: Option<(Sim, Bot)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Simulate,
    Shop,
    Workshop,
    Quit,
}

impl Desk {
    fn begin(&mut self, Session { meta, content, .. }: &mut Session) -> Result<()> {
        let difficulty = meta.difficulty(content).and_then(|id| content.info(id));
        let config = RunConfig::survival(meta.runs_played()).loadout(meta.begin_run(content));
        let sim = Sim::new(
            content,
            difficulty.into_iter().fold(config, |config, it| config.difficulty(&it.id)),
        )?;
        self.run = Some((sim.clone(), Bot::new(sim.first_pilot().id())));
        Ok(())
    }

    fn play(&mut self, session: &mut Session) -> Result<()> {
        let Some((sim, bot)) = &mut self.run else { return Ok(()) };
        let start = Instant::now();
        while sim.outcome().is_none() && start.elapsed() < PLAYING_TIME {
            let input = bot.input(sim);
            sim.tick(&[input]);
            if sim.time() >= RUN_SECONDS && sim.outcome().is_none() {
                sim.edit(Edit::EndRun(Outcome::Defeat))?;
            }
        }
        if let Some((sim, _)) = self.run.take_if(|(sim, _)| sim.outcome().is_some()) {
            let banked = session.meta.bank(&sim.summary())?;
            session.save();
            session.play(Cue::Purchase);
            session.toast(format!("The run paid {} gold", grouped(banked.gold)), GOLD);
        }
        Ok(())
    }
}

fn told(result: Result<()>, session: &mut Session) -> Step {
    if let Err(error) = result {
        session.toast(sentence(error), BAD);
    }
    Step::Stay
}

impl Screen for Desk {
    type Action = Action;

    fn view(&self, session: &Session) -> Node<Action> {
        let about =
            "The bot plays five minutes of Survival with what you have bought, and banks its gold.";
        let progress = self.run.as_ref().map_or(0.0, |(sim, _)| (sim.time() / RUN_SECONDS) as f32);
        let place = match session.save_path() {
            Some(save) => Node::text(format!("Scratch save: {}", save.display()), Font::Body, DIM),
            None => Node::text("Nothing is being saved", Font::Body, BAD),
        };
        let body = Node::column([
            Node::row([widgets::purse(session.meta.gold())]).justify(Align::Center),
            tinted_button("Simulate a run", GOLD, Action::Simulate),
            Node::meter(progress, GOLD, 4.0),
            Node::text(about, Font::Body, DIM).align(Align::Center),
            button("Open the shop", Action::Shop),
        ]);
        // Only a save that this process has locked may be damaged.
        let body = body.with(
            session.save_path().map(|_| tinted_button("Damage the save", BAD, Action::Workshop)),
        );
        let body = body.with([place.align(Align::Center)]).gap(GAP);
        widgets::sheet(
            Node::text("SHOP DEMO", Font::Title, CYAN),
            460.0,
            body,
            vec![button("Quit", Action::Quit)],
        )
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Step {
        match action {
            Action::Simulate | Action::Workshop if self.run.is_some() => Step::Stay,
            Action::Simulate => told(self.begin(session), session),
            Action::Shop => Step::Push(Shop::new(session).into()),
            Action::Workshop => Step::Push(Workshop::default().into()),
            Action::Quit => Step::Quit,
        }
    }

    fn update(&mut self, _: Duration, session: &mut Session) -> Step {
        told(self.play(session), session)
    }
}
