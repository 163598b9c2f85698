//! Running the steps that only tutorials have.

use std::sync::Arc;

use bullet_heaven::{Edit, TICKS_PER_SECOND};

use super::course::Lesson;
use super::interpreter::{Flow, Interpreter, Progress};
use crate::diagnostic::Diagnostic;
use crate::program::{Node, Op, Step};

/// Under test, an objective must be met within so many minutes of the end of its `solve`.
const SOLVING_MINUTES: u64 = 10;

impl Interpreter {
    pub(crate) fn lessons_finished(&self) -> usize {
        self.course.lessons.iter().filter(|lesson| lesson.end.is_some()).count()
    }

    pub(crate) fn has_a_lesson_left(&self) -> bool {
        self.program.steps[self.at..].iter().any(|step| matches!(step.op, Op::Lesson(_)))
    }

    pub(super) fn begin_lesson(&mut self, name: &str) {
        let start = self.run.sim().ticks();
        self.course.lessons.push(Lesson { name: name.to_owned(), start, end: None });
        self.run.tally.forget_counts();
    }

    pub(super) fn end_lesson(&mut self) {
        let end = Some(self.run.sim().ticks());
        self.course.lessons.last_mut().into_iter().for_each(|lesson| lesson.end = end);
        self.course.responses.clear();
    }

    pub(super) fn respond_from_now(&mut self) {
        let responses = &mut self.course.responses;
        responses.extend((!responses.contains(&self.at)).then_some(self.at));
    }

    /// Makes the edits of each `whenever` whose condition holds.
    pub(super) fn respond(&mut self) -> Result<(), Diagnostic> {
        let program = Arc::clone(&self.program);
        for at in self.course.responses.clone() {
            let Op::Whenever(condition, after) = &program.steps[at].op else { continue };
            self.run.seat = program.steps[at].seat;
            if self.run.sim().outcome().is_none() && self.evaluator().get(condition)? {
                program.steps[at + 1..*after].iter().try_for_each(|step| self.perform(step))?;
            }
        }
        Ok(())
    }

    pub(super) fn open_objective(&mut self, step: &Step, text: &str) -> Result<Flow, Diagnostic> {
        self.show_objective(step, Some(text.to_owned()))?;
        self.course.objective = Some((self.at, self.loops.len()));
        Ok(if self.run.controls.is_live() { Flow::Jump(self.next_achieve()) } else { Flow::Next })
    }

    /// Ends the open objective if it is met, however far its `solve` has got.
    pub(super) fn close_objective(&mut self) -> Result<Option<Flow>, Diagnostic> {
        let program = Arc::clone(&self.program);
        let Some((at, loops)) = self.course.objective else { return Ok(None) };
        self.run.seat = program.steps[at].seat;
        if !self.condition().map_or(Ok(false), |condition| self.evaluator().get(condition))? {
            return Ok(None);
        }
        self.show_objective(&program.steps[at], None)?;
        (self.course.objective, self.checks) = (None, self.checks + 1);
        self.loops.truncate(loops);
        self.run.controls.let_go();
        Ok(Some(Flow::Jump(self.next_achieve() + 1)))
    }

    /// Plays a tick of the wait for an objective. A player has as long as it takes.
    pub(super) fn achieve(&mut self, step: &Step) -> Result<Flow, Diagnostic> {
        if self.run.controls.is_live() {
            self.progress = Progress::Waiting;
            return self.tick(step);
        }
        let patience = SOLVING_MINUTES * 60 * u64::from(TICKS_PER_SECOND);
        let left = if let Progress::Counting(left) = self.progress { left } else { patience };
        if let (0, Some(condition)) = (left, self.condition()) {
            let late = format!("this objective was not met within {SOLVING_MINUTES} minutes");
            let help =
                "it needs a `solve { … }` whose inputs meet it, with all that they use unlocked";
            return Err(self.evaluator().explain(&self.sources, condition, &late).help(help));
        }
        self.progress = Progress::Counting(left.saturating_sub(1));
        self.require_motion(step)?;
        self.tick(step)
    }

    /// Plays a tick of the wait for what has been said to be dismissed.
    pub(super) fn hear_out(&mut self, step: &Step) -> Result<Flow, Diagnostic> {
        self.progress = Progress::Waiting;
        if self.run.sim().line().is_some() { self.tick(step) } else { Ok(Flow::Next) }
    }

    fn condition(&self) -> Option<&Node> {
        let (at, _) = self.course.objective?;
        if let Op::Objective(_, condition) = &self.program.steps[at].op {
            Some(condition)
        } else {
            None
        }
    }

    fn next_achieve(&self) -> usize {
        let later = self.program.steps[self.at..].iter();
        self.at + later.take_while(|step| !matches!(step.op, Op::Achieve)).count()
    }

    /// A run that has ended takes no edit, and needs no objective.
    fn show_objective(&mut self, step: &Step, text: Option<String>) -> Result<(), Diagnostic> {
        if self.run.sim().outcome().is_none() {
            self.run
                .edit(Edit::SetObjective(text))
                .map_err(|stop| Diagnostic::new(step.span, stop.to_string()))?;
        }
        Ok(())
    }
}
