//! Checking an edit or an input, and the name that it gives to what it makes.

use super::{CaseChecker, Context};
use crate::check::expressions::constant;
use crate::check::scope::Scope;
use crate::check::within::Within;
use crate::diagnostic::Diagnostic;
use crate::dialect::Action;
use crate::form::{Form, Kind};
use crate::program::Op;
use crate::source::Span;
use crate::syntax::RESERVED;
use crate::syntax::tree::{Expr, Filling, Part};
use crate::value::Type;
use crate::vocabulary::SAY;

impl CaseChecker<'_, '_> {
    pub(super) fn action<'a>(
        &mut self,
        action: &Action,
        form: &Form,
        parts: &'a [Part],
        span: Span,
        context: &Context<'a>,
    ) -> Result<(), Diagnostic> {
        let Some(mut typer) = self.typer() else { return Ok(()) };
        let (mut arguments, mut made) = (Ok(Vec::new()), None);
        for part in &parts[1..] {
            let argument = match part {
                Part::Keyword(keyword) => {
                    Ok((keyword.clone(), constant(span, Type::Condition, true)))
                }
                Part::Slot(name, Filling::Expr(expr)) => match form
                    .slot(name)
                    .map_or(&Kind::Any, |slot| &slot.kind)
                {
                    &Kind::New(Some(of)) => {
                        made = Some((expr, of));
                        continue;
                    }
                    kind => typer.slot(kind, expr, context.scope).map(|node| (name.clone(), node)),
                },
                Part::Slot(..) => continue,
            };
            arguments = arguments
                .and_then(|mut all: Vec<_>| argument.map(|one| all.push(one)).map(|()| all));
        }
        let local = made.map(|(name, of)| self.declare(name, context.scope, Ok(of))).transpose()?;
        self.push(Op::Act(action.clone(), arguments?.into(), local), span, context)?;
        let is_heard_out =
            form.head() == SAY && matches!(context.within, Within::Tutorial | Within::Lesson);
        if is_heard_out { self.push(Op::HearOut, span, context) } else { Ok(()) }
    }

    /// Gives a name a number. One that is given again for the same type keeps its number, so a loop can add to it.
    pub(super) fn declare<'a>(
        &mut self,
        name: &'a Expr,
        scope: Scope<'a>,
        of: Result<Type, Diagnostic>,
    ) -> Result<usize, Diagnostic> {
        let (word, span) = scope.word(name, "a name")?;
        let is_value = self.shared.dialect.readings.iter().any(|reading| {
            reading.base.is_none() && reading.parameters.is_empty() && *reading.name == *word
        });
        if is_value || RESERVED.contains(&&*word) || &*word == "all" {
            return Err(Diagnostic::new(span, format!("`{word}` already means something"))
                .help(format!("choose another name, such as `my_{word}`")));
        }
        let local = of.map(|of| match self.locals.get(&word) {
            Some(&Ok((number, known))) if known == of => (number, of),
            _ => (self.local_count, of),
        });
        self.locals.insert(word, local.clone());
        local
            .map(|(number, _)| number)
            .inspect(|&number| self.local_count = self.local_count.max(number + 1))
    }
}
