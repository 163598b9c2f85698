//! Checking expressions: every word is resolved, and every value has a type.

mod operators;
mod readings;

use std::collections::BTreeMap;
use std::sync::Arc;

use bullet_heaven::text::advice;
use bullet_heaven::{Checksum, Content, Vector};

use super::literals::check_word;
use super::mismatch::mismatch;
use super::scope::{Findings, MAX_DEPTH, Scope};
use crate::diagnostic::Diagnostic;
use crate::dialect::Dialect;
use crate::form::Kind;
use crate::limits::MAX_COUNT;
use crate::program::{Formula, Node, Whole};
use crate::sections::by_key;
use crate::source::Span;
use crate::syntax::tree::{Expr, Term};
use crate::value::{Type, Value};
use crate::vocabulary::NO_ID;

/// Whole numbers above this are not all exact.
const MAX_EXACT: f64 = (1u64 << 53) as f64;

/// A name given by `let` or `as`: its number and type, or the mistake in the statement that gave it.
pub(super) type Locals = BTreeMap<Arc<str>, Result<(usize, Type), Diagnostic>>;

pub(super) struct Typer<'t> {
    pub dialect: &'t Dialect,
    pub content: &'t Content,
    pub locals: &'t Locals,
    pub findings: &'t mut Findings,
    pub depth: usize,
}

pub(super) fn constant(span: Span, of: Type, value: impl Into<Value>) -> Node {
    Node { span, of, is: Formula::Constant(value.into()) }
}

fn position_of(name: Node) -> Node {
    Node { span: name.span, of: Type::Point, is: Formula::PositionOf(Box::new(name)) }
}

/// The middle of a room, or where an NPC stands.
fn landmark(content: &Content, id: &str) -> Option<Vector> {
    let story = content.story().ok()?;
    let room = content.id(id).ok().and_then(|room| story.room(room));
    let npc = || story.npc(content.id(id).ok()?);
    room.map(|room| room.center).or_else(|| Some(npc()?.position))
}

impl Typer<'_> {
    /// What stands in a slot.
    pub(super) fn slot<'a>(
        &mut self,
        kind: &Kind,
        expr: &'a Expr,
        scope: Scope<'a>,
    ) -> Result<Node, Diagnostic> {
        let whole = |most: f64| Whole { most };
        match kind {
            &Kind::Of(wanted) => self.typed(expr, scope, wanted),
            Kind::Count => self.whole(expr, scope, whole(MAX_COUNT.into())),
            Kind::Whole => self.whole(expr, scope, whole(MAX_EXACT)),
            Kind::Word(sections, words) => {
                let (word, span) = scope.word(expr, "an id")?;
                check_word(self.content, sections, words, &word, span)
                    .map(|()| constant(span, Type::Text, Value::Word(word)))
            }
            Kind::NumberOr(words) => match scope.follow(expr)?.0.it.bare_word() {
                Some(word) if !self.locals.contains_key(word) => self.slot(words, expr, scope),
                _ => self.slot(&Kind::Count, expr, scope),
            },
            Kind::Target | Kind::Name => {
                let node = self.node(expr, scope)?;
                let wanted =
                    if matches!(kind, Kind::Target) { "a pilot or an enemy" } else { "a name" };
                if accepts(kind, node.of) { Ok(node) } else { Err(mismatch(&node, wanted, None)) }
            }
            _ => self.node(expr, scope),
        }
    }

    fn whole<'a>(
        &mut self,
        expr: &'a Expr,
        scope: Scope<'a>,
        whole: Whole,
    ) -> Result<Node, Diagnostic> {
        let node = self.typed(expr, scope, Type::Number)?;
        match node.constant_number().map(|number| whole.check(number)) {
            Some(Ok(_)) => Ok(node),
            Some(Err(message)) => {
                Err(Diagnostic::new(node.span, message).help("write a count in that range"))
            }
            None => Ok(Node {
                span: node.span,
                of: Type::Number,
                is: Formula::Whole(Box::new(node), whole),
            }),
        }
    }

    pub(super) fn typed<'a>(
        &mut self,
        expr: &'a Expr,
        scope: Scope<'a>,
        wanted: Type,
    ) -> Result<Node, Diagnostic> {
        if let (Type::Choice(choices), Some(word)) = (wanted, scope.follow(expr)?.0.it.bare_word())
            && (choices.contains(&&**word) || !self.is_known(word))
        {
            let unknown = || {
                Diagnostic::new(expr.span, format!("this is never `{word}`"))
                    .help(advice(word, choices.iter().copied()))
            };
            return choices
                .contains(&&**word)
                .then(|| constant(expr.span, wanted, Value::Word(word.clone())))
                .ok_or_else(unknown);
        }
        if let Some(word) = scope.follow(expr)?.0.it.bare_word().filter(|word| !self.is_known(word))
        {
            if let Type::Id(section) = wanted {
                let sections: Vec<_> = by_key(section).into_iter().collect();
                check_word(self.content, &sections, &[NO_ID.to_owned()], word, expr.span)?;
                return Ok(constant(expr.span, wanted, Value::Word(word.clone())));
            }
            if let Some(place) = landmark(self.content, word).filter(|_| wanted == Type::Point) {
                return Ok(constant(expr.span, wanted, place));
            }
        }
        let node = self.node(expr, scope)?;
        match node.of {
            of if of.common(wanted).is_some() => Ok(node),
            of if of.is_entity() && wanted == Type::Point => Ok(position_of(node)),
            _ => Err(mismatch(&node, wanted, Some(wanted))),
        }
    }

    pub(super) fn node<'a>(
        &mut self,
        written: &'a Expr,
        scope: Scope<'a>,
    ) -> Result<Node, Diagnostic> {
        self.findings.expand(written.span)?;
        if self.depth == MAX_DEPTH {
            let mistake = Diagnostic::new(
                written.span,
                "this expression is too deep once its variables are followed",
            );
            return Err(self.findings.abandon(mistake.help("keep parts of it with `let`")));
        }
        let (expr, scope) = scope.follow(written)?;
        self.depth += 1;
        let node = self.term(expr, scope);
        self.depth -= 1;
        node.map(|node| Node { span: written.span, ..node })
    }

    fn term<'a>(&mut self, expr: &'a Expr, scope: Scope<'a>) -> Result<Node, Diagnostic> {
        let span = expr.span;
        Ok(match &expr.it {
            &Term::Number(_, number) => constant(span, Type::Number, number),
            &Term::Duration(_, seconds) => constant(span, Type::Duration, seconds),
            &Term::Checksum(checksum) => constant(span, Type::Checksum, Checksum(checksum)),
            Term::Text(text) => constant(span, Type::Text, Value::Word(text.clone())),
            Term::Word { base: None, name, args } => {
                self.word(span, name, args.as_deref(), scope)?
            }
            Term::Word { base: Some(base), name, args } => {
                self.field(span, base, name, args.as_deref(), scope)?
            }
            Term::Tuple(items) => self.tuple(span, items, scope)?,
            Term::Not(operand) => Node {
                span,
                of: Type::Condition,
                is: Formula::Not(Box::new(self.typed(operand, scope, Type::Condition)?)),
            },
            Term::Negated(operand) => {
                let operand = self.numeric(operand, scope)?;
                let is =
                    operand.constant_number().map(|number| Formula::Constant((-number).into()));
                Node {
                    span,
                    of: operand.of,
                    is: is.unwrap_or_else(|| Formula::Negated(Box::new(operand))),
                }
            }
            Term::Binary(left, operator, right) => {
                self.binary(span, left, *operator, right, scope)?
            }
            Term::List(_) | Term::Variable(_) => {
                return Err(Diagnostic::new(
                    span,
                    "a list stands only after `for … in`, or in `set`",
                )
                .help("a point takes round brackets: `(x, y)`"));
            }
        })
    }

    fn numeric<'a>(&mut self, expr: &'a Expr, scope: Scope<'a>) -> Result<Node, Diagnostic> {
        let node = self.node(expr, scope)?;
        if node.of.is_numeric() {
            Ok(node)
        } else {
            Err(mismatch(&node, Type::Number, Some(Type::Number)))
        }
    }

    fn tuple<'a>(
        &mut self,
        span: Span,
        items: &'a [Expr],
        scope: Scope<'a>,
    ) -> Result<Node, Diagnostic> {
        let of = match items {
            [only] => return self.node(only, scope),
            [_, _] => Type::Point,
            [_, _, _, _] => Type::Area,
            _ => {
                let mistake = Diagnostic::new(
                    span,
                    format!(
                        "a point has 2 numbers and a rectangle 4, but this has {}",
                        items.len()
                    ),
                );
                return Err(mistake.help(
                    "if one of these is a decimal comma, write a point instead, as in `1.5`",
                ));
            }
        };
        let items = items
            .iter()
            .map(|item| self.typed(item, scope, Type::Number))
            .collect::<Result<_, _>>()?;
        Ok(Node { span, of, is: Formula::Tuple(items) })
    }
}

/// Whether something of a type can stand in a slot for a name.
fn accepts(kind: &Kind, of: Type) -> bool {
    match kind {
        Kind::Target => matches!(of, Type::Pilot | Type::Enemy),
        Kind::Name => of.is_entity(),
        Kind::Of(wanted) => *wanted == of,
        _ => false,
    }
}
