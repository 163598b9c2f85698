//! A screen: a small state machine, which says what it shows and never draws it.

use std::time::Duration;

use super::session::Session;
use crate::input::{Command, Signal};
use crate::paint::Painter;
use crate::scenery;
use crate::sound::Cue;
#[cfg(feature = "testing")]
use crate::testing::Snapshot;
use crate::ui::{self, Cursor, Node, Page};

/// Where to go next.
#[must_use]
pub enum Step {
    /// Nowhere.
    Stay,
    /// To a screen on top of this one.
    Push(AnyScreen),
    /// Back to the screen beneath.
    Pop,
    /// To a screen in place of this one.
    Swap(AnyScreen),
    /// To a screen in place of them all.
    Root(AnyScreen),
    /// Out, once all is saved.
    Quit,
    /// Out, saved or not.
    Exit,
}

/// One screen of an app. Only the top one is shown, over the scene of the bottom one.
pub trait Screen: 'static {
    /// What can be chosen on it.
    type Action: Clone + PartialEq;

    /// What it shows now.
    fn view(&self, session: &Session) -> Node<Self::Action>;

    /// Does what was chosen.
    fn act(&mut self, action: Self::Action, session: &mut Session) -> Step;

    /// What Escape, or a gamepad's east button, chooses.
    fn back(&self) -> Option<Self::Action> {
        None
    }

    /// What a signal chooses, ahead of what it means in every menu.
    fn shortcut(&self, _signal: Signal, _session: &Session) -> Option<Self::Action> {
        None
    }

    /// Lets a frame pass, while it is on top.
    fn update(&mut self, _elapsed: Duration, _session: &mut Session) -> Step {
        Step::Stay
    }

    /// Paints what is behind the menus, while it is at the bottom.
    fn scene(&mut self, _elapsed: Duration, painter: &mut Painter, session: &Session) {
        scenery::empty(painter, &session.viewport);
    }

    /// Another screen has been put on top of it, or the app may be about to quit.
    fn interrupt(&mut self, _session: &mut Session) {}

    /// The session has new content, and every screen above this one is gone.
    fn reload(&mut self, _session: &mut Session) -> Step {
        Step::Stay
    }
}

/// A screen of any type, with its focus and its layout.
pub struct AnyScreen(pub(super) Box<dyn Open>);

impl<S: Screen> From<S> for AnyScreen {
    fn from(screen: S) -> Self {
        Self(Box::new(Opened { screen, cursor: Cursor::default(), page: Page::default() }))
    }
}

struct Opened<S: Screen> {
    screen: S,
    cursor: Cursor<S::Action>,
    page: Page<S::Action>,
}

/// [`Screen`] without its type of action, which cannot be boxed.
pub(super) trait Open {
    /// `None` if it meant nothing here.
    fn hear(&mut self, heard: Heard, session: &mut Session) -> Option<Step>;
    fn lay_out(&mut self, seconds: f32, painter: &mut Painter, session: &Session);
    fn draw(&self, painter: &mut Painter, session: &Session);
    fn update(&mut self, elapsed: Duration, session: &mut Session) -> Step;
    fn scene(&mut self, elapsed: Duration, painter: &mut Painter, session: &Session);
    fn interrupt(&mut self, session: &mut Session);
    fn reload(&mut self, session: &mut Session) -> Step;
    #[cfg(feature = "testing")]
    fn snapshot(&self) -> Snapshot;
}

/// A signal, and what it means in a menu. A repeated move has no signal.
pub(super) type Heard = (Option<Signal>, Option<Command>);

impl<S: Screen> Opened<S> {
    fn choose(&mut self, command: Command, session: &mut Session) -> Option<S::Action> {
        let before = self.cursor.focus.clone();
        let chosen = match command {
            Command::Back => self.screen.back(),
            _ => self.cursor.obey(&self.page, command),
        };
        match (command, &chosen) {
            (Command::Back, Some(_)) => session.play(Cue::Back),
            (_, Some(_)) => session.play(Cue::Confirm),
            _ if self.cursor.focus != before => session.play(Cue::Focus),
            _ => {}
        }
        chosen
    }
}

impl<S: Screen> Open for Opened<S> {
    fn hear(&mut self, (signal, command): Heard, session: &mut Session) -> Option<Step> {
        let shortcut = signal.and_then(|signal| self.screen.shortcut(signal, session));
        match shortcut.or_else(|| self.choose(command?, session)) {
            Some(action) => Some(self.screen.act(action, session)),
            None if matches!(command?, Command::Touch(_)) && self.cursor.is_pressing() => {
                Some(Step::Stay)
            }
            None => None,
        }
    }

    fn lay_out(&mut self, seconds: f32, painter: &mut Painter, session: &Session) {
        self.page = Page::lay_out(self.screen.view(session), &session.viewport, &mut painter.fonts);
        self.cursor.settle(&self.page, seconds);
    }

    fn draw(&self, painter: &mut Painter, session: &Session) {
        ui::draw(painter, &self.page, &self.cursor, &session.viewport);
    }

    fn update(&mut self, elapsed: Duration, session: &mut Session) -> Step {
        self.screen.update(elapsed, session)
    }

    fn scene(&mut self, elapsed: Duration, painter: &mut Painter, session: &Session) {
        self.screen.scene(elapsed, painter, session);
    }

    fn interrupt(&mut self, session: &mut Session) {
        self.screen.interrupt(session);
    }

    fn reload(&mut self, session: &mut Session) -> Step {
        self.screen.reload(session)
    }

    #[cfg(feature = "testing")]
    fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.page, &self.cursor)
    }
}
