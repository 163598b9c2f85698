//! A tutorial, played by a person.

use std::fmt;

use bullet_heaven::{Input, Meta, Outcome, Replay, Sim};

use crate::diagnostic::Mistake;
use crate::program::Op;
use crate::running::{Interpreter, Lesson, Pause};
use crate::suite::Case;

/// Ticks for which a first press of skip waits for the second.
const SKIP_WINDOW: u32 = 180;

/// A `tutorial` that takes a player's inputs in place of its `solve` blocks.
///
/// ```
/// use bullet_heaven::{BUNDLED_TUTORIAL, Bot, Meta};
/// use bullet_heaven_dsl::{Dialect, Standing, Tutorial};
///
/// let suite = Dialect::default().compile("tutorial.scn", BUNDLED_TUTORIAL)?;
/// let mut meta = Meta::default();
/// let mut tutorial = Tutorial::new(&suite.cases()[0], 1, &meta)?;
/// let mut player = Bot::new(tutorial.sim().first_pilot().id());
/// while tutorial.standing() != Standing::Finished {
///     tutorial.tick(&[player.input(tutorial.sim())])?;
///     // Draw `tutorial.sim()`, with its line and its objective.
/// }
/// tutorial.record(&mut meta);
/// assert!(meta.tutorial_done);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tutorial {
    interpreter: Interpreter,
    /// As it was when the present lesson began.
    checkpoint: Interpreter,
    standing: Standing,
    /// Ticks left in which another press skips it.
    skip_window: u32,
}

/// How a [`Tutorial`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// It goes on.
    Playing,
    /// Every pilot is down. The next tick begins the lesson again.
    Fallen,
    /// Its last lesson is over, or its story won.
    Finished,
    /// The player has skipped it.
    Skipped,
}

impl Tutorial {
    /// Begins for so many pilots, at the lesson that the save has reached. The lessons before that are
    /// played at once by their `solve` blocks, with the bot in the other seats; if those fail for this team, it begins at the first.
    pub fn new(case: &Case, pilots: usize, meta: &Meta) -> Result<Self, Mistake> {
        let first = case.teacher(pilots)?;
        let mut interpreter =
            Self::resumed(first.clone(), meta.tutorial_lesson as usize).unwrap_or(first);
        interpreter.run.controls.take_over(&[]);
        Ok(Self {
            checkpoint: interpreter.clone(),
            interpreter,
            standing: Standing::Playing,
            skip_window: 0,
        })
    }

    fn resumed(mut interpreter: Interpreter, finished: usize) -> Option<Interpreter> {
        interpreter.run.fill_seats();
        while interpreter.lessons_finished() < finished {
            interpreter.run(Pause::AtALesson).ok().filter(|&goes_on| goes_on)?;
        }
        interpreter.has_a_lesson_left().then_some(interpreter)
    }

    /// Runs the tutorial's statements up to its next tick, and plays that with the pilots' inputs.
    /// It fails only if a statement does, as a check that is false or an edit that is refused.
    pub fn tick(&mut self, inputs: &[Input]) -> Result<Standing, Mistake> {
        match self.standing {
            Standing::Finished | Standing::Skipped => return Ok(self.standing),
            Standing::Fallen => self.interpreter = self.checkpoint.clone(),
            Standing::Playing => {}
        }
        self.skip_window = self.skip_window.saturating_sub(1);
        self.interpreter.run.controls.take_over(inputs);
        let goes_on = self.play_a_tick()?;
        self.standing = match self.sim().outcome() {
            Some(Outcome::Defeat) => Standing::Fallen,
            None if goes_on => Standing::Playing,
            _ => Standing::Finished,
        };
        Ok(self.standing)
    }

    fn play_a_tick(&mut self) -> Result<bool, Mistake> {
        let interpreter = &mut self.interpreter;
        let before = interpreter.ticks;
        while interpreter.ticks == before {
            if matches!(interpreter.next_op(), Some(Op::Lesson(_))) {
                self.checkpoint = interpreter.clone();
            }
            if !interpreter.run(Pause::AtALesson).map_err(|failure| interpreter.show(&failure))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A press of the skip button. The first only asks; a second within three seconds skips.
    pub fn press_skip(&mut self) {
        if self.is_asking_to_skip() {
            self.standing = Standing::Skipped;
        } else {
            self.skip_window = SKIP_WINDOW;
        }
    }

    /// Whether one more press of skip would skip it, which the screen should say.
    pub fn is_asking_to_skip(&self) -> bool {
        self.skip_window > 0 && matches!(self.standing, Standing::Playing | Standing::Fallen)
    }

    /// The run, to draw. It has no ticket, so it banks nothing.
    pub fn sim(&self) -> &Sim {
        self.interpreter.run.sim()
    }

    /// How it stands.
    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// The lessons so far. The last is the present one.
    pub fn lessons(&self) -> &[Lesson] {
        &self.interpreter.course.lessons
    }

    /// How many lessons it has.
    pub fn lesson_count(&self) -> usize {
        self.interpreter
            .program
            .steps
            .iter()
            .filter(|step| matches!(step.op, Op::Lesson(_)))
            .count()
    }

    /// Notes in a save that it is done, or else which lesson to come back to. It is also done once the
    /// pilots have gone on past the story's first region.
    pub fn record(&self, meta: &mut Meta) {
        let is_over = matches!(self.standing, Standing::Finished | Standing::Skipped);
        meta.tutorial_done |= is_over || self.sim().summary().depth >= 2;
        meta.tutorial_lesson = if is_over { 0 } else { self.interpreter.lessons_finished() as u32 };
    }

    /// The run so far, less the tries that ended in a fall.
    pub fn replay(&self) -> Replay {
        self.interpreter.run.replay()
    }
}

impl fmt::Debug for Tutorial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tutorial")
            .field("lessons", &self.lessons())
            .field("standing", &self.standing)
            .finish_non_exhaustive()
    }
}
