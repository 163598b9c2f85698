//! The start menu, over a run of the bot's.

use std::time::Duration;

use bullet_heaven::{DifficultyId, FixedStep, Meta, Mode, Sim};
use bullet_heaven_neon::screens::Shop;
use bullet_heaven_neon::theme::{BAD, CYAN, DIM, GOLD};
use bullet_heaven_neon::widgets::{self, GAP};
use bullet_heaven_neon::{
    Align, Color, Font, Node, Painter, Screen, Session, Step, Track, scenery,
};

use super::codex::Codex;
use super::hangar::Hangar;
use super::launch;
use super::play::Play;
use super::settings::SettingsScreen;
use crate::feeds::{BotRun, Feed};
use crate::field::Field;
use crate::lessons::Lessons;
use crate::run::{Plan, id_of};
use crate::words;

/// The bot's first minutes are quiet, so they are played unseen, so many ticks a frame.
const QUIET_SECONDS: f64 = 200.0;
const UNSEEN_TICKS: usize = 400;

pub(crate) struct Menu {
    seed: Option<u64>,
    /// What `--mode` asked for.
    pending: Option<Entry>,
    attract: Option<Attract>,
}

struct Attract {
    run: BotRun,
    field: Field,
    step: FixedStep,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Entry {
    Continue,
    Hangar(Mode),
    Difficulty,
    Tutorial,
    Shop,
    Codex,
    Settings,
    Quit,
    /// Past the hangar.
    Launch(Mode),
}

impl Menu {
    pub(crate) fn new(session: &Session, seed: Option<u64>, pending: Option<Entry>) -> Self {
        Self { seed, pending, attract: Attract::new(session) }
    }

    /// Comes back to it from a run.
    pub(super) fn root(seed: Option<u64>, session: &Session) -> Step {
        Step::Root(Self::new(session, seed, None).into())
    }

    fn entries(session: &Session) -> Vec<Node<Entry>> {
        let Session { meta, content, .. } = session;
        let is_new = !meta.tutorial_done && meta.runs_played() == 0 && content.story().is_ok();
        let resume = meta
            .suspended()
            .map(|run| lead("Continue", &launch::standing(run.summary()), Entry::Continue));
        let (first, later) = match is_new && resume.is_none() {
            true if meta.tutorial_lesson > 0 => {
                (Some(lead("Tutorial", "Go on where you left off", Entry::Tutorial)), None)
            }
            true => (Some(lead("Tutorial", "New here? Start with this", Entry::Tutorial)), None),
            false => (resume, Some(widgets::button("Tutorial", Entry::Tutorial))),
        };
        let difficulty = meta.difficulty(content).map(|id| {
            let color = if content.ids().first() == Some(&id) { CYAN } else { BAD };
            let name = Node::text(words::name(content, id), Font::Caption, color)
                .align(Align::Center)
                .lines(2);
            Node::row([name])
                .justify(Align::Center)
                .padding(6.0, 0.0)
                .filled(color.fade(0.15), color.fade(0.6))
                .width(92.0)
                .on(Entry::Difficulty)
        });
        let survival =
            Node::row([widgets::button("Survival", Entry::Hangar(Mode::Survival)).grow()])
                .with(difficulty)
                .gap(6.0);
        let rest = [
            ("Shop", Entry::Shop),
            ("Codex", Entry::Codex),
            ("Settings", Entry::Settings),
            ("Quit", Entry::Quit),
        ];
        let modes = first
            .into_iter()
            .chain([
                survival,
                widgets::button("Story", Entry::Hangar(Mode::Story)),
                widgets::button("Dungeon", Entry::Hangar(Mode::Dungeon)),
            ])
            .chain(later);
        modes.chain(rest.map(|(label, entry)| widgets::button(label, entry))).collect()
    }
}

/// The entry that the player most likely wants.
fn lead(label: &str, about: &str, entry: Entry) -> Node<Entry> {
    let lines = [
        Node::text(label, Font::Label, GOLD),
        Node::text(about, Font::Body, DIM).align(Align::Center),
    ];
    Node::column(lines).align(Align::Center).padding(8.0, 8.0).panel(GOLD.fade(0.6)).on(entry)
}

fn next_difficulty(session: &mut Session) {
    let Session { meta, content, .. } = session;
    let all = content.ids::<DifficultyId>();
    let later = all.iter().skip_while(|&&id| Some(id) != meta.difficulty(content)).nth(1);
    if let Some(id) = later.or(all.first()).and_then(|&next| id_of(content, next)) {
        _ = meta.set_difficulty(content, &id);
        session.save();
    }
}

impl Screen for Menu {
    type Action = Entry;

    fn view(&self, session: &Session) -> Node<Entry> {
        let viewport = &session.viewport;
        let warning =
            session.save_path().is_none().then(|| widgets::chip("Nothing is being saved", BAD));
        let name = [
            Node::text("BULLET", Font::Banner, Color::WHITE),
            Node::text("HEAVEN", Font::Banner, CYAN),
        ];
        let purse = Node::row([widgets::gold(session.meta.gold())]).padding(0.0, 6.0);
        let title = Node::column(name).with([purse]).with(warning).align(Align::Center).rigid();
        let entries = Node::scroll(0, Node::column(Self::entries(session)).gap(7.0)).up_to(330.0);
        if viewport.is_low() {
            let entries = Node::column([entries]).justify(Align::Center).up_to(330.0);
            return Node::row([title.justify(Align::Center), entries])
                .stretch()
                .justify(Align::Center)
                .gap(3.0 * GAP)
                .shaded(0.6);
        }
        let column = Node::column([title, entries]).align(Align::Center).justify(Align::Center);
        if viewport.safe.size().x < 900.0 {
            return column.padding(8.0, 8.0).shaded(0.6);
        }
        let panel = column
            .padding(24.0, 10.0)
            .filled(Color::BLACK.fade(0.72), widgets::BORDER)
            .width(380.0);
        Node::row([panel]).stretch().padding(40.0, 16.0)
    }

    fn act(&mut self, entry: Entry, session: &mut Session) -> Step {
        let plan = |mode| Plan::new(mode, self.seed, session);
        match entry {
            Entry::Continue => launch::resume(self.seed, session),
            Entry::Hangar(mode) => Step::Push(Hangar::new(plan(mode), session).into()),
            Entry::Launch(mode) => launch::new_run(&plan(mode), session),
            Entry::Tutorial => {
                launch::or_explain(Play::tutorial(Lessons::Bundled, self.seed, session))
            }
            Entry::Shop => Step::Push(Shop::new(session).into()),
            Entry::Codex => Step::Push(Codex::default().into()),
            Entry::Settings => Step::Push(SettingsScreen::default().into()),
            Entry::Quit => Step::Quit,
            Entry::Difficulty => {
                next_difficulty(session);
                Step::Stay
            }
        }
    }

    fn update(&mut self, _: Duration, session: &mut Session) -> Step {
        session.music = Track::Calm;
        self.pending.take().map_or(Step::Stay, |entry| self.act(entry, session))
    }

    fn scene(&mut self, elapsed: Duration, painter: &mut Painter, session: &Session) {
        let Some(attract) = &mut self.attract else {
            return scenery::empty(painter, &session.viewport);
        };
        let goes_on = if attract.run.sim().time() < QUIET_SECONDS {
            scenery::empty(painter, &session.viewport);
            (0..UNSEEN_TICKS).all(|_| attract.run.step())
        } else {
            attract.show(elapsed, painter, session)
        };
        if !goes_on {
            // Content that the bot cannot last in gets an empty grid, and not a busy loop.
            let has_been_seen = attract.run.sim().time() >= QUIET_SECONDS;
            self.attract = Attract::new(session).filter(|_| has_been_seen);
        }
    }

    fn reload(&mut self, session: &mut Session) -> Step {
        self.attract = Attract::new(session);
        Step::Stay
    }
}

impl Attract {
    /// It has no ticket, so it banks nothing, and it plays as a new save would.
    fn new(session: &Session) -> Option<Self> {
        let (content, new) = (&session.content, Meta::default());
        let plan = Plan {
            mode: Mode::Survival,
            seed: None,
            ships: vec![id_of(content, new.ship(content))?],
            stage: None,
            endless: false,
        };
        let config = plan.config(fastrand::u64(..), &new, content);
        let run = BotRun::new(Sim::new(content, config).ok()?);
        Some(Self { run, field: Field::new(content), step: FixedStep::default() })
    }

    fn show(&mut self, elapsed: Duration, painter: &mut Painter, session: &Session) -> bool {
        let goes_on = self.step.frame(elapsed, &[]).all(|_| {
            let goes_on = self.run.step();
            self.field.observe(self.run.sim(), session);
            goes_on
        });
        self.field.advance(self.run.sim(), self.step.fraction(), elapsed.as_secs_f32(), session);
        self.field.paint(self.run.sim(), painter, session);
        goes_on
    }
}
