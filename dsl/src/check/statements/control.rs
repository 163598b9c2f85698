//! Checking the statements that steer a case: checks, waits, loops and locals.

use bullet_heaven::{ContentId, RoomId};

use super::{CaseChecker, Context};
use crate::check::expressions::Typer;
use crate::check::literals::{check_word, constant_number};
use crate::check::mismatch::mismatch;
use crate::check::scope::Scope;
use crate::check::set_up::seat_number;
use crate::diagnostic::Diagnostic;
use crate::dialect::Control;
use crate::form::{Form, Kind};
use crate::program::{Node, Op};
use crate::source::Span;
use crate::syntax::tree::{Expr, Filling, Part, Statement, Term, filling};
use crate::value::Type;

impl CaseChecker<'_, '_> {
    pub(super) fn control<'a>(
        &mut self,
        control: Control,
        form: &Form,
        parts: &'a [Part],
        span: Span,
        context: &Context<'a>,
    ) -> Result<(), Diagnostic> {
        let scope = context.scope;
        let exprs: Vec<(&Kind, &Expr)> = parts
            .iter()
            .filter_map(|part| match part {
                Part::Slot(name, Filling::Expr(expr)) => Some((&form.slot(name)?.kind, expr)),
                _ => None,
            })
            .collect();
        if let Some(Filling::Statement(inner)) = filling(parts, "statement") {
            return self.nested(control, inner, exprs.first().map(|&(_, expr)| expr), context);
        }
        if control == Control::Let {
            return self.keep(exprs[0].1, exprs[1].1, span, context);
        }
        let Some(mut typer) = self.typer() else { return Ok(()) };
        let rooms = Type::Id(RoomId::SECTION);
        let room = (control == Control::Goto).then(|| typer.typed(exprs[0].1, scope, rooms).ok());
        let first = room.flatten().map_or_else(|| typer.slot(exprs[0].0, exprs[0].1, scope), Ok)?;
        let op = match control {
            Control::Expect => Op::Expect(first),
            Control::Always => Op::Always(first),
            Control::Wait => Op::Wait(first),
            Control::Idle => Op::Idle(first),
            Control::Goto => Op::Goto(first),
            Control::Until => Op::Until(first, typer.slot(exprs[1].0, exprs[1].1, scope)?),
            Control::Pin => pin(&mut typer, first, exprs[1].1)?,
            _ => return self.repeat(first, parts, span, context),
        };
        self.push(op, span, context)
    }

    /// `pilot N:` and `refuse`, which change how the statement within them is run.
    fn nested<'a>(
        &mut self,
        control: Control,
        inner: &'a Statement,
        argument: Option<&'a Expr>,
        context: &Context<'a>,
    ) -> Result<(), Diagnostic> {
        let mut context = context.deeper();
        if control == Control::Pilot {
            context.seat = argument
                .map(|number| seat_number(number, context.scope))
                .transpose()?
                .map(|number| number - 1);
        } else {
            let (reason, dialect) = (
                argument.map(|reason| context.scope.word(reason, "a reason")).transpose()?,
                self.shared.dialect,
            );
            reason.iter().try_for_each(|(reason, span)| {
                check_word(&dialect.content, &[], &dialect.reasons, reason, *span)
            })?;
            context.refusal = Some(reason.map(|(reason, _)| reason));
        }
        self.statement(inner, &context)
    }

    fn keep<'a>(
        &mut self,
        name: &'a Expr,
        value: &'a Expr,
        span: Span,
        context: &Context<'a>,
    ) -> Result<(), Diagnostic> {
        // Plain arithmetic needs no run, so set-up may still follow it.
        let is_constant = constant_number(value, context.scope).is_some();
        let node = if self.begun.is_none() && is_constant {
            let dialect = self.shared.dialect;
            Typer {
                dialect,
                content: &dialect.content,
                locals: &self.locals,
                findings: self.shared.findings,
                depth: 0,
            }
            .node(value, context.scope)
        } else {
            self.first_need = self.first_need.or((!is_constant).then_some(span));
            let Some(mut typer) = self.typer() else { return Ok(()) };
            typer.node(value, context.scope)
        };
        let local = self.declare(
            name,
            context.scope,
            node.as_ref().map(|node| node.of).map_err(Clone::clone),
        )?;
        self.push(Op::Let(local, node?), span, context)
    }

    fn repeat<'a>(
        &mut self,
        count: Node,
        parts: &'a [Part],
        span: Span,
        context: &Context<'a>,
    ) -> Result<(), Diagnostic> {
        let inner = Context {
            loops: Some(context.times() * count.constant_number().unwrap_or(1.0)),
            ..context.deeper()
        };
        let start = self.steps.len();
        self.push(Op::Repeat(count, 0), span, context)?;
        if let Some(Filling::Block(body)) = filling(parts, "block") {
            self.block(body, &inner);
        }
        self.push(Op::Again(start + 1), span, &inner)?;
        let end = self.steps.len();
        if let Op::Repeat(_, after) = &mut self.steps[start].op {
            *after = end;
        }
        Ok(())
    }
}

/// Any literal will do for a value that has not been blessed yet, so only its being a literal is checked.
fn pin(typer: &mut Typer<'_>, value: Node, literal: &Expr) -> Result<Op, Diagnostic> {
    if value.of.is_entity() || matches!(value.of, Type::Point | Type::Area) {
        return Err(mismatch(&value, "a number, a word or a checksum", None));
    }
    let scope = Scope::default();
    let node = typer
        .typed(literal, scope, value.of)
        .or_else(|mistake| typer.node(literal, scope).map_err(|_| mistake));
    let is_written_out = !matches!(literal.it, Term::Variable(_) | Term::Binary(..));
    match node {
        Ok(node) if is_written_out && node.constant().is_some() => Ok(Op::Pin(value, node)),
        Err(mistake) if is_written_out => Err(mistake),
        _ => {
            Err(Diagnostic::new(literal.span, "`pin` takes a literal, which `--bless` can rewrite")
                .help("to compare two values, use `expect`"))
        }
    }
}
