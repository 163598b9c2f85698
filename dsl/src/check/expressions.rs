//! Checking expressions: every word is resolved, and every value has a type.

use std::collections::BTreeMap;
use std::sync::Arc;

use bullet_heaven::text::advice;
use bullet_heaven::{Checksum, Content, Vector};

use super::scope::{Findings, Scope};
use crate::diagnostic::Diagnostic;
use crate::dialect::Dialect;
use crate::form::Kind;
use crate::limits::MAX_COUNT;
use crate::program::{Formula, Node, Whole, operate};
use crate::sections::{Section, by_key};
use crate::source::Span;
use crate::syntax::UNITS;
use crate::syntax::tree::{Expr, Operator, Term};
use crate::value::{Type, Value};
use crate::vocabulary::NO_ID;

/// How deep an expression may be once its variables are followed.
const MAX_DEPTH: usize = 128;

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

/// The number, or the seconds, of an expression that is only arithmetic on literals.
pub(super) fn constant_number<'a>(expr: &'a Expr, scope: Scope<'a>) -> Option<f64> {
    fn within<'a>(expr: &'a Expr, scope: Scope<'a>, budget: &mut usize) -> Option<f64> {
        *budget = budget.checked_sub(1)?;
        let (expr, scope) = scope.follow(expr).ok()?;
        match &expr.it {
            &Term::Number(_, number) | &Term::Duration(_, number) => Some(number),
            Term::Negated(operand) => within(operand, scope, budget).map(|number| -number),
            Term::Tuple(items) if items.len() == 1 => within(&items[0], scope, budget),
            Term::Binary(left, operator, right) => {
                let (left, right) = (within(left, scope, budget)?, within(right, scope, budget)?);
                if let Ok(Value::Number(number)) = operate(*operator, &left.into(), &right.into()) {
                    Some(number)
                } else {
                    None
                }
            }
            _ => None,
        }
    }
    within(expr, scope, &mut { MAX_DEPTH })
}

/// Whether a word is an id in any of some sections, or one of some words.
pub(super) fn check_word(
    content: &Content,
    sections: &[&Section],
    words: &[String],
    word: &str,
    span: Span,
) -> Result<(), Diagnostic> {
    if words.iter().any(|known| known == word)
        || sections.iter().any(|section| (section.has)(content, word))
    {
        return Ok(());
    }
    let nouns: Vec<&str> = sections.iter().map(|section| section.noun).collect();
    let message = if nouns.is_empty() {
        format!("`{word}` is not one of the choices here")
    } else {
        format!("there is no {} `{word}`", nouns.join(" or "))
    };
    let known = sections
        .iter()
        .flat_map(|section| (section.ids)(content))
        .chain(words.iter().map(String::as_str));
    Err(Diagnostic::new(span, message).help(advice(word, known)))
}

pub(super) fn mismatch(
    node: &Node,
    wanted: impl std::fmt::Display,
    wanted_type: Option<Type>,
) -> Diagnostic {
    let help = match (wanted_type, node.of, node.constant()) {
        (Some(Type::Duration), Type::Number, Some(number)) => format!(
            "give it a unit: `{number}t` for ticks, `{number}s` for seconds or `{number}m` for minutes"
        ),
        (Some(Type::Duration), ..) => UNITS.to_owned(),
        (Some(Type::Number), Type::Duration, _) => {
            "leave out the unit; only `time` and other seconds compare with a duration".to_owned()
        }
        (Some(Type::Condition), ..) => "compare it with something, as in `kills > 0`".to_owned(),
        (_, Type::Condition, _) => {
            "join comparisons with `and`, as in `1 < kills and kills < 5`".to_owned()
        }
        (Some(Type::Point), ..) => "write `(x, y)`, or a name".to_owned(),
        (Some(Type::Area), ..) => "write its least corner and its size: `(x, y, w, h)`".to_owned(),
        (Some(Type::Checksum), ..) | (_, Type::Checksum, _) => {
            "a checksum is exact, and compares only with another, such as `0x00ff00ff00ff00ff`"
                .to_owned()
        }
        (_, Type::Point, _) => "read `.x` or `.y`, or measure with `distance(A, B)`".to_owned(),
        (_, of, _) if of.is_entity() => "read one of its fields, such as `.hp` or `.x`".to_owned(),
        _ => format!("write {wanted} here"),
    };
    Diagnostic::new(node.span, format!("expected {wanted}, found {}", node.of)).help(help)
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
            Term::Word { base, name, args } => {
                self.word(span, base.as_deref(), name, args.as_deref(), scope)?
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

    fn binary<'a>(
        &mut self,
        span: Span,
        left: &'a Expr,
        operator: Operator,
        right: &'a Expr,
        scope: Scope<'a>,
    ) -> Result<Node, Diagnostic> {
        use Operator::*;
        let misplaced = |message: &str, help: &str| Err(Diagnostic::new(span, message).help(help));
        let (of, operands) = match operator {
            In => return self.count_in(span, left, right, scope),
            Near => return self.near(span, left, right, scope),
            Within => {
                return misplaced(
                    "`+-` gives the tolerance of `~=`",
                    "write `a ~= b +- 0.1`; to add a negative number, write `+ -`",
                );
            }
            Through | UpTo => {
                return misplaced(
                    "a range stands only after `for … in`",
                    "write two comparisons, joined with `and`",
                );
            }
            And | Or => (
                Type::Condition,
                [
                    self.typed(left, scope, Type::Condition)?,
                    self.typed(right, scope, Type::Condition)?,
                ],
            ),
            Equal | Unequal => (Type::Condition, self.alike(left, right, scope)?),
            Less | Greater | AtMost | AtLeast => {
                (Type::Condition, self.alike_numbers(left, right, scope)?)
            }
            Add | Subtract => self
                .alike_numbers(left, right, scope)
                .map(|[a, b]| (a.of.common(b.of).unwrap_or(a.of), [a, b]))?,
            Multiply | Divide => {
                let [a, b] = [self.numeric(left, scope)?, self.numeric(right, scope)?];
                if operator == Multiply && a.of == Type::Duration && b.of == Type::Duration {
                    return misplaced(
                        "two durations cannot be multiplied",
                        "leave the unit off one of them",
                    );
                }
                let is_ratio = operator == Divide && b.of != Type::Number;
                (
                    if is_ratio {
                        Type::Number
                    } else if a.of == Type::Number {
                        b.of
                    } else {
                        a.of
                    },
                    [a, b],
                )
            }
        };
        if let (true, Some(a), Some(b)) =
            (of.is_numeric(), operands[0].constant(), operands[1].constant())
        {
            return operate(operator, a, b)
                .map(|value| constant(span, of, value))
                .or_else(|message| misplaced(&message, "check the divisor"));
        }
        Ok(Node { span, of, is: Formula::Binary(Box::new(operands), operator) })
    }

    /// Two operands of one type. A bare word on either side may be one of the other side's choices.
    fn alike<'a>(
        &mut self,
        left: &'a Expr,
        right: &'a Expr,
        scope: Scope<'a>,
    ) -> Result<[Node; 2], Diagnostic> {
        let is_unknown = |expr: &'a Expr| {
            scope
                .follow(expr)
                .is_ok_and(|(expr, _)| expr.it.bare_word().is_some_and(|word| !self.is_known(word)))
        };
        if is_unknown(left)
            && !is_unknown(right)
            && let Ok(right @ Node { of: Type::Choice(_) | Type::Id(_), .. }) =
                self.node(right, scope)
        {
            return Ok([self.typed(left, scope, right.of)?, right]);
        }
        let mut left = self.node(left, scope)?;
        if left.of.is_entity() && self.node(right, scope)?.of == Type::Point {
            left = position_of(left);
        }
        self.typed(right, scope, left.of).map(|right| [left, right])
    }

    fn alike_numbers<'a>(
        &mut self,
        left: &'a Expr,
        right: &'a Expr,
        scope: Scope<'a>,
    ) -> Result<[Node; 2], Diagnostic> {
        let left = self.numeric(left, scope)?;
        self.typed(right, scope, left.of).map(|right| [left, right])
    }

    fn near<'a>(
        &mut self,
        span: Span,
        left: &'a Expr,
        right: &'a Expr,
        scope: Scope<'a>,
    ) -> Result<Node, Diagnostic> {
        let (right, tolerance) = match &right.it {
            Term::Binary(right, Operator::Within, tolerance) => {
                (&**right, Some(Box::new(self.numeric(tolerance, scope)?)))
            }
            _ => (right, None),
        };
        Ok(Node {
            span,
            of: Type::Condition,
            is: Formula::Near(Box::new(self.alike_numbers(left, right, scope)?), tolerance),
        })
    }
}

/// Whether something of a type can stand in a slot for a name.
pub(super) fn accepts(kind: &Kind, of: Type) -> bool {
    match kind {
        Kind::Target => matches!(of, Type::Pilot | Type::Enemy),
        Kind::Name => of.is_entity(),
        Kind::Of(wanted) => *wanted == of,
        _ => false,
    }
}
