//! The frame loop.

use std::time::{Duration, Instant};

use anyhow::Result;
use bullet_heaven::Content;

use super::screen::{AnyScreen, Heard, Step};
use super::session::Session;
use crate::input::{Command, Control, Key, Signal};
use crate::paint::Painter;
use crate::screens::{Dialog, trouble};
use crate::ui::{self, Cursor, Page};

/// Gives new content, if its files have changed since it was last asked.
type ContentSource = Box<dyn FnMut() -> Option<Result<Content>>>;

/// A stack of screens. A window, or a test, gives it signals and frames.
pub struct App {
    /// What its screens share.
    pub session: Session,
    /// It has ended once this is empty.
    stack: Vec<AnyScreen>,
    pub(crate) painter: Painter,
    source: Option<ContentSource>,
    /// Whether the player knows that saving fails, and so need not be told again.
    has_warned: bool,
}

impl App {
    /// Starts where a first step leads.
    pub fn new(session: Session, first: impl FnOnce(&mut Session) -> Step) -> Self {
        let painter = Painter::new();
        let mut app = Self { session, stack: Vec::new(), painter, source: None, has_warned: false };
        let step = first(&mut app.session);
        app.take(step);
        app
    }

    /// Asks for new content every frame. When some comes, the bottom screen reloads.
    pub fn watch_content(&mut self, source: impl FnMut() -> Option<Result<Content>> + 'static) {
        self.source = Some(Box::new(source));
    }

    /// Whether it has quit.
    pub fn has_ended(&self) -> bool {
        self.stack.is_empty()
    }

    /// The last frame.
    pub fn painter(&self) -> &Painter {
        &self.painter
    }

    /// Takes something that the player did.
    pub fn signal(&mut self, signal: Signal) {
        if signal == Signal::Press(Control::Key(Key::F11)) {
            self.session.settings.fullscreen ^= true;
            return self.session.save();
        }
        let command = self.session.controls.hear(signal);
        let was_taken = self.hear((Some(signal), command));
        if let Signal::Press(control) = signal
            && was_taken
            && !matches!(command, Some(Command::Move(_)))
        {
            self.session.controls.swallow(control);
        }
    }

    /// Saves and quits. If the save fails, it stays and says so.
    pub fn quit(&mut self) {
        self.stack.iter_mut().for_each(|screen| screen.0.interrupt(&mut self.session));
        if self.save_failure().is_some() {
            self.session.save();
        }
        let failure =
            self.session.saver.as_mut().map(|saver| saver.wait()).and(self.save_failure());
        self.has_warned = true;
        self.take(failure.map_or(Step::Exit, |why| trouble::cannot_quit(&why)));
    }

    /// Lets time pass, and paints what there is to see.
    pub fn frame(&mut self, elapsed: Duration) {
        let start = Instant::now();
        self.check_content();
        self.check_save();
        if let Some(command) = self.session.controls.repeated(elapsed.as_secs_f32()) {
            self.hear((None, Some(command)));
        }
        if let Some(top) = self.stack.last_mut() {
            let step = top.0.update(elapsed, &mut self.session);
            self.take(step);
        }
        self.session.controls.end_frame();
        self.paint(elapsed);
        let cost = &mut self.session.last_frame;
        (cost.interval, cost.work, cost.quads) =
            (elapsed, start.elapsed(), self.painter.quads().len());
    }

    fn paint(&mut self, elapsed: Duration) {
        let Self { session, stack, painter, .. } = self;
        painter.begin_frame();
        if let Some(bottom) = stack.first_mut() {
            bottom.0.scene(elapsed, painter, session);
        }
        if let Some(top) = stack.last_mut() {
            top.0.lay_out(elapsed.as_secs_f32(), painter, session);
            top.0.draw(painter, session);
        }
        session.toasts.age(elapsed.as_secs_f32());
        if let Some(toasts) = session.toasts.view() {
            let page = Page::lay_out(toasts, &session.viewport, &mut painter.fonts);
            ui::draw(painter, &page, &Cursor::default(), &session.viewport);
        }
    }

    fn hear(&mut self, heard: Heard) -> bool {
        let step = self.stack.last_mut().and_then(|top| top.0.hear(heard, &mut self.session));
        step.map(|step| {
            self.take(step);
            // The next signal may come before the next frame, and must meet the page as it now is.
            if let Some(top) = self.stack.last_mut() {
                top.0.lay_out(0.0, &mut self.painter, &self.session);
            }
        })
        .is_some()
    }

    fn take(&mut self, step: Step) {
        let depth = self.stack.len();
        let (kept, next) = match step {
            Step::Stay => return,
            Step::Quit => return self.quit(),
            Step::Push(screen) => (depth, Some(screen)),
            Step::Pop => (depth.saturating_sub(1), None),
            Step::Swap(screen) => (depth.saturating_sub(1), Some(screen)),
            Step::Root(screen) => (0, Some(screen)),
            Step::Exit => (0, None),
        };
        if let Some(top) = self.stack.last_mut().filter(|_| kept == depth) {
            top.0.interrupt(&mut self.session);
        }
        self.stack.truncate(kept);
        self.stack.extend(next);
        self.session.controls.stop_repeating();
    }

    fn save_failure(&self) -> Option<String> {
        self.session.saver.as_ref()?.failure.as_ref().map(ToString::to_string)
    }

    fn check_save(&mut self) {
        self.session.saver.iter_mut().for_each(|saver| saver.poll());
        let failure = self.save_failure();
        let had_warned = std::mem::replace(&mut self.has_warned, failure.is_some());
        if let Some(why) = failure.filter(|_| !had_warned) {
            self.take(trouble::cannot_save(&why));
        }
    }

    fn check_content(&mut self) {
        let step = match self.source.as_mut().and_then(|source| source()) {
            None => return,
            Some(Err(error)) => {
                let told =
                    [format!("{error:#}"), "The game goes on with the content that it had.".into()];
                Step::Push(Dialog::notice("The content has a problem", told).into())
            }
            Some(Ok(content)) => {
                self.session.content = content;
                self.stack.truncate(1);
                self.stack.first_mut().map_or(Step::Stay, |root| root.0.reload(&mut self.session))
            }
        };
        self.take(step);
    }

    #[cfg(feature = "testing")]
    pub(crate) fn snapshot(&self) -> Option<crate::testing::Snapshot> {
        self.stack.last().map(|top| top.0.snapshot())
    }
}
