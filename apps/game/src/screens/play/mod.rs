//! Playing a run: frames in, ticks out.

mod course;
mod hands;
mod view;

use std::time::Duration;

use anyhow::Result;
use bullet_heaven::{Button, Choice, Event, FixedStep, Sim};
use bullet_heaven_neon::input::{Control, Deed, Key, PadButton, Signal};
use bullet_heaven_neon::screens::Dialog;
use bullet_heaven_neon::{Cue, Node, Painter, Screen, Session, Step, theme};

use self::course::Course;
use self::hands::Hands;
use super::settings::SettingsScreen;
use crate::field::Field;
use crate::lessons::Lessons;
use crate::panels::{Titles, dialogue};
use crate::run::Plan;
use crate::seats::Device;
use crate::sounds;

/// Seconds for which new cards take no choice, so that a button pressed for flying picks none.
const INPUT_LOCK: f32 = 0.5;

pub(super) struct Play {
    course: Course,
    hands: Hands,
    step: FixedStep,
    field: Field,
    titles: Titles,
    sheet: Option<Sheet>,
    question: Question,
    introduction: Option<Dialog>,
}

/// What the player has opened over the run. Nothing ticks beneath it.
#[derive(Clone, Copy, PartialEq)]
enum Sheet {
    Pause,
    /// With this seat's first.
    Stats(usize),
}

/// The line or the offer that is on the screen.
#[derive(Default)]
struct Question {
    /// The seat that is asked, and a choice that names this question and no other.
    asked: Option<(usize, Choice)>,
    age: f32,
    is_banishing: bool,
    /// At the quartermaster, the cards can be closed until the next visit.
    is_put_off: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Pause,
    Resume,
    Settings,
    Leave,
    Abandon,
    SkipTutorial,
    Debug,
    Press(usize, Button),
    /// Finishes typing a line, or dismisses it.
    Read,
    Card(usize),
    Reroll,
    Banish,
    Skip,
    Later,
    /// A control for flying was pressed over the cards.
    Fumble,
    Nothing,
}

impl Play {
    fn new(course: Course) -> Self {
        Self {
            field: Field::new(course.sim().content()),
            course,
            hands: Hands::default(),
            step: FixedStep::default(),
            titles: Titles::default(),
            sheet: None,
            question: Question::default(),
            introduction: None,
        }
    }

    pub(super) fn counted(sim: Sim, plan: Plan, session: &Session) -> Self {
        Self::new(Course::counted(sim, plan, session))
    }

    pub(super) fn tutorial(lessons: Lessons, seed: Option<u64>, session: &Session) -> Result<Step> {
        Ok(Step::Root(Self::new(Course::tutorial(lessons, seed, session)?).into()))
    }

    pub(super) fn paused(self) -> Self {
        Self { sheet: Some(Sheet::Pause), ..self }
    }

    pub(super) fn introduced_by(self, introduction: Option<Dialog>) -> Self {
        Self { introduction, ..self }
    }

    /// Plays the ticks that a frame has brought due.
    fn play(&mut self, elapsed: Duration, session: &mut Session) -> Result<()> {
        let held = self.hands.held(self.course.sim(), &self.field, self.is_choosing(), session);
        for mut inputs in self.step.frame(elapsed, &held) {
            self.hands.add_bots(&mut inputs, self.course.sim(), session);
            self.course.tick(&inputs, &mut self.titles, session)?;

            let sim = self.course.sim();
            self.field.observe(sim, session);
            self.titles.observe(sim);
            sounds::play(sim, &self.field, session);
            // The sheet opens when the run says so, since a tutorial can lock it.
            let opener = |event: &Event| match *event {
                Event::Press { pilot, button: Button::Stats, .. } => Some(pilot.seat()),
                _ => None,
            };
            if let Some(seat) = sim.events().iter().find_map(opener) {
                self.sheet = Some(Sheet::Stats(seat));
                break;
            }
        }
        Ok(())
    }

    fn follow_question(&mut self, seconds: f32, session: &mut Session) {
        let sim = self.course.sim();
        let offer =
            || hands::chooser(sim, session).map(|(pilot, offer)| (pilot.id().seat(), offer.skip()));
        let asked =
            sim.line().map(|line| (sim.first_pilot().id().seat(), line.dismiss())).or_else(offer);
        if asked != self.question.asked {
            self.question = Question { asked, ..Question::default() };
        }
        self.question.age += seconds;
        if self.is_typing() {
            session.play(Cue::Letter);
        }
    }

    /// Whether cards are on the screen.
    fn is_choosing(&self) -> bool {
        self.question.asked.is_some()
            && !self.question.is_put_off
            && self.course.sim().line().is_none()
    }

    fn letters_typed(&self) -> usize {
        (self.question.age * dialogue::TYPING) as usize
    }

    fn is_typing(&self) -> bool {
        self.course
            .sim()
            .line()
            .is_some_and(|line| self.letters_typed() < line.text().chars().count())
    }

    fn answer(&mut self, action: Action, session: &mut Session) {
        let sim = self.course.sim();
        let Some((pilot, offer)) =
            hands::chooser(sim, session).filter(|_| self.question.age >= INPUT_LOCK)
        else {
            return;
        };
        let choice = match action {
            Action::Card(place) if self.question.is_banishing => offer.banish(place),
            Action::Card(place) => offer.pick(place),
            Action::Reroll => offer.reroll(),
            Action::Banish if pilot.banishes() > 0 => return self.question.is_banishing ^= true,
            Action::Banish => offer.banish(0),
            _ => offer.skip(),
        };
        match sim.can(pilot.id(), choice) {
            Ok(()) => self.hands.choose(pilot.id().seat(), choice),
            Err(refusal) => {
                session.toast(bullet_heaven_neon::screens::sentence(refusal), theme::BAD);
                session.play(Cue::Refusal);
            }
        }
    }

    /// A player who was warping when the cards came is likely to press that button again, and must not pick with it.
    fn offer_shortcut(&self, control: Control, session: &Session) -> Option<Action> {
        let sim = self.course.sim();
        let theirs = hands::devices(hands::chooser(sim, session)?.0, sim, session);
        let digits = [Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4, Key::Digit5];
        let is_flying =
            [Deed::Warp, Deed::Drones].into_iter().any(|deed| hands::does(control, deed, session));
        match control {
            Control::Pad(pad, _) if !theirs.contains(&Device::Pad(pad)) => Some(Action::Nothing),
            Control::Pad(..) => {
                (is_flying && self.question.age < INPUT_LOCK).then_some(Action::Fumble)
            }
            _ if is_flying => Some(Action::Nothing),
            _ => digits.iter().position(|&key| control == Control::Key(key)).map(Action::Card),
        }
    }
}

impl Screen for Play {
    type Action = Action;

    fn view(&self, session: &Session) -> Node<Action> {
        self.screen(session)
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Step {
        match action {
            Action::Pause => {
                self.sheet = Some(Sheet::Pause);
                self.course.keep(session);
            }
            Action::Resume => self.sheet = None,
            Action::Settings => return Step::Push(SettingsScreen::default().into()),
            Action::Leave => return self.course.leave(session),
            Action::Abandon => return self.course.ask_to_abandon(session),
            Action::SkipTutorial => self.course.press_skip(),
            Action::Later => self.question.is_put_off = true,
            Action::Fumble => self.question.age = self.question.age.min(INPUT_LOCK * 0.1),
            Action::Nothing => {}
            Action::Debug => self.field.is_debugging ^= true,
            Action::Press(seat, button) => self.hands.press(seat, button),
            Action::Read if self.is_typing() => self.question.age = f32::INFINITY,
            Action::Read => self
                .question
                .asked
                .into_iter()
                .for_each(|(seat, dismissal)| self.hands.choose(seat, dismissal)),
            Action::Card(_) | Action::Reroll | Action::Banish | Action::Skip => {
                self.answer(action, session)
            }
        }
        Step::Stay
    }

    fn back(&self) -> Option<Action> {
        match self.sheet {
            Some(_) => Some(Action::Resume),
            None if self.question.is_banishing => Some(Action::Banish),
            None => (self.is_choosing() && !self.course.sim().is_held()).then_some(Action::Later),
        }
    }

    fn shortcut(&self, signal: Signal, session: &Session) -> Option<Action> {
        let control = match signal {
            Signal::Press(control) => control,
            Signal::Blur | Signal::Unplug(_) => {
                return self.sheet.is_none().then_some(Action::Pause);
            }
            _ => return None,
        };
        match (control, self.sheet) {
            (Control::Key(Key::F3), _) => Some(Action::Debug),
            (Control::Key(Key::Backspace) | Control::Pad(_, PadButton::Select), _) => {
                Some(Action::SkipTutorial)
            }
            (Control::Pad(_, PadButton::Start), Some(_)) => Some(Action::Resume),
            (Control::Pad(_, PadButton::Start), None) => Some(Action::Pause),
            (Control::Key(Key::Escape), None) if self.back().is_none() => Some(Action::Pause),
            (_, Some(Sheet::Stats(_))) if hands::does(control, Deed::Stats, session) => {
                Some(Action::Resume)
            }
            (_, None) if self.is_choosing() => self.offer_shortcut(control, session),
            _ => None,
        }
    }

    fn update(&mut self, elapsed: Duration, session: &mut Session) -> Step {
        if let Some(introduction) = self.introduction.take() {
            return Step::Push(introduction.into());
        }
        let elapsed = if self.sheet.is_some() { Duration::ZERO } else { elapsed };
        if self.sheet.is_none() {
            if let Err(error) = self.play(elapsed, session) {
                return self.course.break_off(error);
            }
            self.follow_question(elapsed.as_secs_f32(), session);
        }
        self.field.advance(self.course.sim(), self.step.fraction(), elapsed.as_secs_f32(), session);
        self.titles.age(elapsed.as_secs_f32());
        self.course.update(elapsed.as_secs_f32(), session)
    }

    fn scene(&mut self, _: Duration, painter: &mut Painter, session: &Session) {
        self.field.paint(self.course.sim(), painter, session);
    }

    fn interrupt(&mut self, session: &mut Session) {
        if self.course.sim().ticks() > 0 {
            self.sheet.get_or_insert(Sheet::Pause);
        }
        self.course.keep(session);
    }

    fn reload(&mut self, session: &mut Session) -> Step {
        self.course.restart(session)
    }
}
