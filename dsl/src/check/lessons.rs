//! Checking what is particular to tutorials: lessons, objectives and how they are solved.

use super::statements::{CaseChecker, Context};
use super::within::Within;
use crate::diagnostic::Diagnostic;
use crate::dialect::Teaching;
use crate::program::Op;
use crate::source::Span;
use crate::syntax::tree::{Filling, Part, filling};
use crate::value::Type;

impl CaseChecker<'_, '_> {
    pub(super) fn teaching<'a>(
        &mut self,
        teaching: Teaching,
        parts: &'a [Part],
        span: Span,
        context: &Context<'a>,
    ) -> Result<(), Diagnostic> {
        let (wanted, place) = match teaching {
            Teaching::Lesson => (Within::Tutorial, "directly in a `tutorial \"name\" { … }`"),
            _ => (Within::Lesson, "in a `lesson` of a tutorial"),
        };
        if context.within != wanted || (teaching == Teaching::Lesson && context.is_in_a_loop()) {
            return Err(
                Diagnostic::new(span, format!("this stands only {place}")).help("move it there")
            );
        }
        let within = |within| Context { within, ..context.deeper() };
        match teaching {
            Teaching::Lesson => self.lesson(parts, span, &within(Within::Lesson)),
            Teaching::Objective => self.objective(parts, span, context),
            Teaching::Solve => self.solve(parts, span, &within(Within::Solution)),
            Teaching::Whenever => self.whenever(parts, span, &within(Within::Response)),
        }
    }

    fn lesson<'a>(
        &mut self,
        parts: &'a [Part],
        span: Span,
        context: &Context<'a>,
    ) -> Result<(), Diagnostic> {
        let (Some(Filling::Expr(name)), Some(Filling::Block(body))) =
            (filling(parts, "name"), filling(parts, "block"))
        else {
            return Ok(());
        };
        self.push(Op::Lesson(context.scope.text(name)?), span, context)?;
        self.block(body, context);
        self.push(Op::LessonEnd, span, context)
    }

    fn objective<'a>(
        &mut self,
        parts: &'a [Part],
        span: Span,
        context: &Context<'a>,
    ) -> Result<(), Diagnostic> {
        let (Some(Filling::Expr(text)), Some(Filling::Expr(condition))) =
            (filling(parts, "text"), filling(parts, "condition"))
        else {
            return Ok(());
        };
        let Some(mut typer) = self.typer() else { return Ok(()) };
        let checked = typer
            .typed(condition, context.scope, Type::Condition)
            .and_then(|condition| Ok(Op::Objective(context.scope.text(text)?, condition)));
        // Its `solve` is not to be blamed for a mistake here.
        let opened = checked.and_then(|objective| self.push(objective, span, context));
        self.push(Op::Achieve, span, context).and(opened)
    }

    /// Its steps go between the objective and the wait for it.
    fn solve<'a>(
        &mut self,
        parts: &'a [Part],
        span: Span,
        context: &Context<'a>,
    ) -> Result<(), Diagnostic> {
        let Some(achieve) = self.steps.pop_if(|step| matches!(step.op, Op::Achieve)) else {
            return Err(Diagnostic::new(span, "there is nothing here to solve")
                .help("put it right after `objective \"text\" until CONDITION`"));
        };
        if let Some(Filling::Block(body)) = filling(parts, "block") {
            self.block(body, context);
        }
        self.steps.push(achieve);
        Ok(())
    }

    fn whenever<'a>(
        &mut self,
        parts: &'a [Part],
        span: Span,
        context: &Context<'a>,
    ) -> Result<(), Diagnostic> {
        let (Some(Filling::Expr(condition)), Some(Filling::Statement(response))) =
            (filling(parts, "condition"), filling(parts, "statement"))
        else {
            return Ok(());
        };
        let Some(mut typer) = self.typer() else { return Ok(()) };
        let (condition, start) =
            (typer.typed(condition, context.scope, Type::Condition)?, self.steps.len());
        self.push(Op::Whenever(condition, 0), span, context)?;
        self.statement(response, context)?;
        let end = self.steps.len();
        if let Op::Whenever(_, after) = &mut self.steps[start].op {
            *after = end;
        }
        Ok(())
    }
}
