//! `expect`, `always` and `pin`.

use super::interpreter::{Interpreter, Pin};
use crate::diagnostic::Diagnostic;
use crate::program::{Node, Op, Step};
use crate::syntax::tree::Term;
use crate::value::Type;

impl Interpreter {
    pub(super) fn expect(&mut self, condition: &Node, message: &str) -> Result<(), Diagnostic> {
        self.checks += 1;
        if self.evaluator().get(condition)? {
            Ok(())
        } else {
            Err(self.evaluator().explain(&self.sources, condition, message))
        }
    }

    /// Checks every `always` in force, after a tick of `step`.
    pub(super) fn check_watched(&mut self, step: &Step) -> Result<(), Diagnostic> {
        for watched in self.watched.iter().map(|&index| &self.program.steps[index]) {
            self.run.seat = watched.seat;
            let Op::Always(condition) = &watched.op else { continue };
            let holds = self.evaluator().get::<bool>(condition);
            if !matches!(holds, Ok(true)) {
                let failure = holds.err().unwrap_or_else(|| {
                    self.evaluator().explain(&self.sources, condition, "this stopped being true")
                });
                return Err(failure.context(step.span, "during this"));
            }
        }
        Ok(())
    }

    pub(super) fn pin(&mut self, value: &Node, literal: &Node) -> Result<(), Diagnostic> {
        self.checks += 1;
        let actual = self.evaluator().value(value)?;
        let holds = value.of.common(literal.of).is_some()
            && actual.is_same(&self.evaluator().value(literal)?);
        let written = match value.of {
            Type::Duration => format!("{actual}s"),
            Type::Text => Term::Text(actual.to_string().into()).to_string(),
            _ => actual.to_string(),
        };
        if !holds && !self.options.bless {
            let failure =
                Diagnostic::new(value.span.to(literal.span), "this pinned value has changed")
                    .note("expected", self.sources.text(literal.span));
            return Err(failure
                .note("actual", written)
                .help("if the change was meant, rewrite it with `bh test --bless` or, under cargo test, `SCN_BLESS=1`"));
        }
        // Two values are enough to show that a pin cannot be blessed.
        let met: Vec<&Pin> =
            self.pins.iter().rev().filter(|pin| pin.span == literal.span).collect();
        if self.options.bless && met.len() < 2 && met.iter().all(|pin| pin.literal != written) {
            self.pins.push(Pin { span: literal.span, literal: written, holds });
        }
        Ok(())
    }
}
