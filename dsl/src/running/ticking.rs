//! Letting time pass.

use bullet_heaven::{PilotView, Refusal};

use super::interpreter::{Flow, Interpreter, Progress};
use crate::diagnostic::Diagnostic;
use crate::limits::MAX_TICKS;
use crate::program::{Node, Op, Step, ticks};

impl Interpreter {
    /// Plays one tick of a duration; `None` once there are none left.
    pub(super) fn count_down(
        &mut self,
        step: &Step,
        duration: &Node,
    ) -> Result<Option<Flow>, Diagnostic> {
        let left = match self.progress {
            Progress::Counting(left) => left,
            _ => ticks(self.evaluator().get(duration)?)
                .map_err(|message| Diagnostic::new(duration.span, message))?,
        };
        let Some(left) = left.checked_sub(1) else { return Ok(None) };
        self.progress = Progress::Counting(left);
        if !matches!(step.op, Op::Idle(_)) {
            self.require_motion(step)?;
        }
        self.tick(step).map(Some)
    }

    /// Waiting on a world that stands would pass time in which nothing can be tested.
    pub(super) fn require_motion(&self, step: &Step) -> Result<(), Diagnostic> {
        let Some((why, help)) = self.standstill() else { return Ok(()) };
        Err(Diagnostic::new(step.span, format!("this needs another tick, but {why}")).help(help))
    }

    /// Why the world stands with nobody to move it on, and what to do about that.
    fn standstill(&self) -> Option<(String, &'static str)> {
        let (sim, is_tutorial) = (self.run.sim(), self.program.is_tutorial);
        if self.run.controls.is_live() || (is_tutorial && sim.line().is_some()) {
            return None;
        }
        if let Some(outcome) = sim.outcome() {
            let help = if is_tutorial {
                "the pilot must live through each `solve`: make the lesson gentler, or `heal` first"
            } else {
                "add `invulnerable` if the pilot should have lived, or use `idle` to tick on regardless"
            };
            return Some((format!("the run has ended in {outcome}"), help));
        }
        let has_bot = |pilot: PilotView<'_>| self.run.controls.has_bot(pilot.id().seat());
        if sim.line().is_some() {
            let help = "add `dismiss` or `autoplay`; `idle` ticks on regardless";
            let is_unread = !sim.pilots().any(has_bot);
            return is_unread.then(|| ("a line holds the world".to_owned(), help));
        }
        sim.is_held().then_some(())?;
        let chooser = sim.pilots().find(|&pilot| pilot.offer().is_some() && !has_bot(pilot))?;
        let help = "answer it with `pick` or `skip`, or add `autoplay` or `lock offers`; `idle` ticks on regardless";
        Some((format!("pilot {}'s offer holds the world", chooser.id().seat() + 1), help))
    }

    /// Plays a tick, then the host's logic and each `whenever`, and then checks every `always`.
    pub(super) fn tick(&mut self, step: &Step) -> Result<Flow, Diagnostic> {
        self.ticks += 1;
        if self.ticks > MAX_TICKS && !self.run.controls.is_live() {
            return Err(Diagnostic::new(step.span, "the case has lasted more than 24 hours"));
        }
        self.dismiss_a_lessons_line();
        self.run.tick().map_err(|stop| Diagnostic::new(step.span, stop.to_string()))?;
        self.run_hooks(step)?;
        self.respond()?;
        self.check_watched(step)?;
        Ok(Flow::Ticked)
    }

    /// Under test, a tutorial's lines are dismissed as they come.
    fn dismiss_a_lessons_line(&mut self) {
        let sim = self.run.sim();
        if let Some(line) =
            sim.line().filter(|_| self.program.is_tutorial && !self.run.controls.has_gesture())
        {
            let (reader, dismissal) = (sim.first_pilot().id().seat(), line.dismiss());
            self.run.controls.choose(reader, dismissal);
        }
    }

    fn run_hooks(&mut self, step: &Step) -> Result<(), Diagnostic> {
        self.run.seat = 0;
        for hook in &self.dialect.hooks {
            match hook(&mut self.run) {
                // It is shown the tick that ends the run, but can no longer answer it.
                Err(stop) if stop != Refusal::RunOver.into() => {
                    let message = format!("the host's `each_tick` failed during this: {stop}");
                    return Err(Diagnostic::new(step.span, message));
                }
                _ => {}
            }
        }
        Ok(())
    }
}
