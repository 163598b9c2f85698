//! Making edits and giving inputs, and judging whether they were refused.

use super::interpreter::{Flow, Interpreter, Progress};
use crate::args::Args;
use crate::diagnostic::Diagnostic;
use crate::program::{Op, Step};
use crate::stop::Stop;
use crate::value::Value;

impl Interpreter {
    pub(super) fn act(&mut self, step: &Step) -> Result<Flow, Diagnostic> {
        if matches!(self.progress, Progress::Fresh) {
            self.perform(step)?;
            self.progress = Progress::Gesturing;
        }
        if self.run.controls.has_gesture() { self.tick(step) } else { Ok(Flow::Next) }
    }

    /// Does at once what a statement does. Any presses and choices are left to be played.
    pub(super) fn perform(&mut self, step: &Step) -> Result<(), Diagnostic> {
        self.run.seat = step.seat;
        if let Op::Act(action, arguments, local) = &step.op {
            let (program, starts) = (self.program.clone(), self.run.starts);
            let args =
                Args { content: &program.content, values: self.evaluator().arguments(arguments)? };
            self.run.made = None;
            let result = action(&mut self.run, &args);
            self.judge(step, result)?;
            if self.run.starts != starts {
                // The handles of the last run would find strangers in this one.
                self.locals
                    .iter_mut()
                    .filter(|local| matches!(local, Some(Value::Entity(_))))
                    .for_each(|local| *local = None);
            }
            local.iter().for_each(|&local| self.locals[local] = self.run.made.map(Value::Entity));
        }
        Ok(())
    }

    /// Passes what came of a statement if it is as the step wants: done, or under `refuse`, refused.
    pub(super) fn judge(
        &mut self,
        step: &Step,
        result: Result<(), Stop>,
    ) -> Result<(), Diagnostic> {
        let failure = |message: String| Diagnostic::new(step.span, message);
        self.checks += u64::from(step.refusal.is_some());
        match (result, &step.refusal) {
            (Ok(()), None) => Ok(()),
            (Ok(()), Some(_)) => Err(failure("this was not refused".to_owned())
                .note("expected", "a refusal")
                .note("actual", "it went through")),
            (Err(Stop::Refused { reason, message }), None) => {
                let help = format!(
                    "if that is the point, write `refuse {} because {reason}`",
                    self.sources.text(step.span)
                );
                Err(failure(format!("this was refused: {message}")).help(help))
            }
            (Err(Stop::Refused { reason, message }), Some(Some(wanted))) if *reason != **wanted => {
                Err(failure("this was refused for another reason".to_owned())
                    .note("expected", &**wanted)
                    .note("actual", format!("{reason}: {message}")))
            }
            (Err(Stop::Refused { .. }), Some(_)) => Ok(()),
            (Err(Stop::Failed(message)), _) => Err(failure(message)),
        }
    }
}
