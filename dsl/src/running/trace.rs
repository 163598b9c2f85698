//! Telling how a case went: its trace, and the notes on a failure.

use super::interpreter::Interpreter;
use crate::diagnostic::Diagnostic;
use crate::play::describe;
use crate::program::{Op, Step};

/// A trace keeps so many lines.
const MAX_TRACE_LINES: usize = 1_000_000;

impl Interpreter {
    /// Adds to a failure where the case stood.
    pub(super) fn situate(&self, failure: Diagnostic, step: &Step) -> Diagnostic {
        let sim = self.run.sim();
        let failure = step
            .via
            .iter()
            .fold(failure, |failure, &call| failure.context(call, "in this use of a `define`"));
        let failure = failure.note(
            "at",
            format!(
                "tick {} ({:.2}s of the world's time), seed {}",
                sim.ticks(),
                sim.time(),
                self.program.seed
            ),
        );
        let events: Vec<String> = self
            .run
            .tally
            .recent
            .iter()
            .map(|(tick, event)| format!("tick {tick}: {}", describe(sim.content(), event)))
            .collect();
        failure.note(
            "last events",
            if events.is_empty() { "none".to_owned() } else { events.join("\n") },
        )
    }

    pub(super) fn trace_step(&mut self, step: &Step) {
        if self.options.trace
            && !matches!(step.op, Op::Again(_) | Op::LessonEnd | Op::Achieve | Op::HearOut)
        {
            self.trace_line(self.run.sim().ticks(), self.sources.text(step.span).to_owned());
        }
    }

    pub(super) fn trace_events(&mut self) {
        for (tick, event) in
            self.run.tally.untraced.as_mut().map(std::mem::take).unwrap_or_default()
        {
            self.trace_line(tick, format!("    {}", describe(&self.program.content, &event)));
        }
    }

    fn trace_line(&mut self, tick: u64, text: String) {
        match self.trace.len() {
            ..MAX_TRACE_LINES => self.trace.push(format!("{tick:>6}  {text}")),
            MAX_TRACE_LINES => {
                self.trace.push(format!("the trace stops after {MAX_TRACE_LINES} lines"))
            }
            _ => {}
        }
    }
}
