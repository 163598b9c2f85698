//! Watching a run that plays itself.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use bullet_heaven::{Content, FixedStep, TICKS_PER_SECOND};
use bullet_heaven_neon::input::{Control, Key, Signal};
use bullet_heaven_neon::screens::Dialog;
use bullet_heaven_neon::theme::{CYAN, DIM, TEXT};
use bullet_heaven_neon::widgets::{self, BORDER};
use bullet_heaven_neon::{Align, Color, Font, Node, Painter, Screen, Session, Silhouette, Step};

use super::launch;
use super::play::Play;
use crate::feeds::{Feed, Tape};
use crate::field::Field;
use crate::lessons::Lessons;
use crate::panels::hud::Hud;
use crate::panels::{Titles, dialogue};
use crate::{sounds, words};

const SPEEDS: [f32; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;
const LEAP: i64 = 10 * TICKS_PER_SECOND as i64;
/// A long seek takes this much of each frame, so that the window stays alive.
const SEEKING_TIME: Duration = Duration::from_millis(25);

const PLAY: Silhouette = Silhouette::new("M-5-8 8 0-5 8Z");
const PAUSE: Silhouette = Silhouette::new("M-4-8V8M4-8V8");
const STEP: Silhouette = Silhouette::new("M-7-7 3 0-7 7ZM7-7V7");
const BACK: Silhouette = Silhouette::new("M-1-7-8 0-1 7M8-7 1 0 8 7");
const ON: Silhouette = Silhouette::new("M1-7 8 0 1 7M-8-7-1 0-8 7");

/// A file to show in place of the menu.
#[derive(Clone)]
pub(crate) enum Show {
    Replay(PathBuf),
    Scenario(PathBuf),
}

impl Show {
    pub(crate) fn feed(&self, content: &Content) -> Result<Box<dyn Feed>> {
        match self {
            Self::Replay(path) => Ok(Box::new(Tape::open(path, content)?)),
            Self::Scenario(path) => Lessons::File(path.clone()).demonstration(content),
        }
    }

    /// A tutorial is played, and anything else watched.
    pub(crate) fn open(self, session: &Session) -> Result<Step> {
        if let Self::Scenario(path) = &self {
            let lessons = Lessons::File(path.clone());
            if lessons.suite(&session.content)?.cases().iter().any(|case| case.is_tutorial()) {
                return Play::tutorial(lessons, None, session);
            }
        }
        let watch = Watch::new(self.feed(&session.content)?);
        Ok(Step::Root(Watch { show: Some(self), ..watch }.into()))
    }
}

/// The screen that shows a [`Feed`], under the HUD.
pub struct Watch {
    feed: Box<dyn Feed>,
    /// What it was opened from. Only then has it any controls.
    show: Option<Show>,
    field: Field,
    titles: Titles,
    step: FixedStep,
    speed: usize,
    is_paused: bool,
    seeking: Option<u64>,
}

/// What can be chosen while watching.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// Quits.
    Quit,
    /// Pauses, or goes on.
    Toggle,
    /// Plays one tick.
    Step,
    /// Goes so many speeds up.
    Speed(isize),
    /// Goes so many ticks on.
    Leap(i64),
    /// Goes to so many tenths of the way.
    Seek(u64),
    /// Shows or hides the debug overlay.
    Debug,
}

impl Watch {
    /// Plays a feed at its own speed.
    pub fn new(feed: Box<dyn Feed>) -> Self {
        Self {
            field: Field::new(feed.sim().content()),
            feed,
            show: None,
            titles: Titles::default(),
            step: FixedStep::new(64),
            speed: NORMAL_SPEED,
            is_paused: false,
            seeking: None,
        }
    }

    /// Plays on to a time of the run, with all its effects, and stands there.
    pub(crate) fn still_at(mut self, seconds: f64, session: &Session) -> Result<Self> {
        let tick = 1.0 / TICKS_PER_SECOND as f32;
        while self.feed.sim().time() < seconds || self.feed.sim().ticks() == 0 {
            let ended = words::clock(self.feed.sim().time());
            ensure!(
                self.tick(session),
                "the run ends at {ended}, before the time of the screenshot"
            );
            self.advance(1.0, tick, session);
        }
        Ok(Self { is_paused: true, ..self })
    }

    fn tick(&mut self, session: &Session) -> bool {
        let (before, goes_on) = (self.feed.sim().ticks(), self.feed.step());
        // A feed may stand on one tick for a while, and that tick's events happened only once.
        if self.feed.sim().ticks() != before {
            self.field.observe(self.feed.sim(), session);
            self.titles.observe(self.feed.sim());
        }
        goes_on
    }

    fn advance(&mut self, fraction: f32, seconds: f32, session: &Session) {
        self.field.advance(self.feed.sim(), fraction, seconds, session);
        self.titles.age(seconds);
    }

    fn seek(&mut self, to: impl Fn(u64, u64) -> u64) {
        if let Some((played, length)) = self.feed.progress() {
            let goal = to(self.seeking.unwrap_or(played), length).min(length);
            self.feed.jump(goal);
            self.field.clear();
            self.seeking = Some(goal);
        }
    }

    fn go_on_seeking(&mut self, goal: u64) {
        let start = Instant::now();
        while start.elapsed() < SEEKING_TIME {
            if self.feed.progress().is_none_or(|(played, _)| played >= goal) || !self.feed.step() {
                return self.seeking = None;
            }
        }
    }

    fn controls(&self) -> Node<Action> {
        let leap = |icon, ticks| {
            self.feed.progress().map(|_| widgets::icon_button(icon, Action::Leap(ticks)))
        };
        let toggle =
            widgets::icon_button(if self.is_paused { PLAY } else { PAUSE }, Action::Toggle)
                .first(true);
        let speed =
            widgets::button(format!("{}×", SPEEDS[self.speed]), Action::Speed(1)).width(92.0);
        let buttons = [
            leap(BACK, -LEAP),
            Some(toggle),
            Some(widgets::icon_button(STEP, Action::Step)),
            leap(ON, LEAP),
            Some(speed),
        ];
        let caption = Some(self.feed.caption()).filter(|caption| !caption.is_empty());
        let caption = caption
            .map(|caption| Node::text(caption, Font::Body, TEXT).align(Align::Center).lines(3));
        let panel = Node::column(caption).with(self.feed.progress().map(timeline));
        let panel =
            panel.with([Node::row(buttons.into_iter().flatten()).justify(Align::Center).gap(6.0)]);
        panel.gap(2.0).padding(10.0, 6.0).filled(Color::BLACK.fade(0.8), BORDER).up_to(620.0)
    }
}

/// A bar in as many parts as can be tapped on a phone.
fn timeline((played, length): (u64, u64)) -> Node<Action> {
    const PARTS: u64 = 5;
    let share = played as f32 / length.max(1) as f32 * PARTS as f32;
    let part = |part: u64| {
        let bar = Node::meter((share - part as f32).clamp(0.0, 1.0), CYAN, 5.0);
        Node::column([bar])
            .justify(Align::Center)
            .share()
            .on(Action::Seek(part * 10 / PARTS))
            .tap_only()
    };
    let time = |ticks| {
        Node::text(words::clock(ticks as f64 / f64::from(TICKS_PER_SECOND)), Font::Number, DIM)
    };
    Node::row([time(played), Node::row((0..PARTS).map(part)).gap(2.0).share(), time(length)])
        .gap(8.0)
}

impl Screen for Watch {
    type Action = Action;

    fn view(&self, session: &Session) -> Node<Action> {
        let sim = self.feed.sim();
        let hud = Hud { sim, field: &self.field, titles: &self.titles, session, press: None };
        let status = match sim.line() {
            Some(line) => dialogue::view(line, usize::MAX, "", &session.viewport),
            None => hud.pilots(),
        };
        let controls = self.show.as_ref().map(|_| self.controls());
        let status = (controls.is_none() || !session.viewport.is_low()).then_some(status);
        hud.view(Vec::new(), status.into_iter().chain(controls).collect())
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Step {
        match action {
            Action::Quit => return Step::Quit,
            Action::Toggle => self.is_paused ^= true,
            Action::Step => {
                self.is_paused = true;
                self.tick(session);
                self.advance(1.0, 1.0 / TICKS_PER_SECOND as f32, session);
            }
            Action::Speed(by) => {
                self.speed = (self.speed as isize + by).rem_euclid(SPEEDS.len() as isize) as usize
            }
            Action::Leap(ticks) => self.seek(|from, _| from.saturating_add_signed(ticks)),
            Action::Seek(tenths) => self.seek(|_, length| length * tenths / 10),
            Action::Debug => self.field.is_debugging ^= true,
        }
        Step::Stay
    }

    fn back(&self) -> Option<Action> {
        Some(Action::Quit)
    }

    fn shortcut(&self, signal: Signal, _: &Session) -> Option<Action> {
        use Key::*;
        let Signal::Press(Control::Key(key)) = signal else { return None };
        let digits =
            [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
        Some(match key {
            Space => Action::Toggle,
            Period => Action::Step,
            Comma => Action::Leap(-1),
            Minus => Action::Speed(-1),
            Equal => Action::Speed(1),
            PageUp => Action::Leap(-LEAP),
            PageDown => Action::Leap(LEAP),
            F3 => Action::Debug,
            _ => Action::Seek(digits.iter().position(|&digit| digit == key)? as u64),
        })
    }

    fn update(&mut self, elapsed: Duration, session: &mut Session) -> Step {
        if let Some(goal) = self.seeking {
            self.go_on_seeking(goal);
        }
        if self.is_paused || self.seeking.is_some() {
            self.advance(1.0, 0.0, session);
            return Step::Stay;
        }
        let (elapsed, before) = (elapsed.mul_f32(SPEEDS[self.speed]), self.feed.sim().ticks());
        let due = self.step.frame(elapsed, &[]).len();
        self.is_paused = !(0..due).all(|_| self.tick(session));
        let has_moved = self.feed.sim().ticks() != before;
        if has_moved {
            sounds::play(self.feed.sim(), &self.field, session);
        }
        self.advance(self.step.fraction(), elapsed.as_secs_f32(), session);
        let failure = self.feed.failure().filter(|_| self.is_paused);
        failure.map_or(Step::Stay, |why| Step::Push(Dialog::notice("It failed", [why]).into()))
    }

    fn scene(&mut self, _: Duration, painter: &mut Painter, session: &Session) {
        self.field.paint(self.feed.sim(), painter, session);
    }

    fn reload(&mut self, session: &mut Session) -> Step {
        self.show.clone().map_or(Step::Stay, |show| launch::or_explain(show.open(session)))
    }
}
