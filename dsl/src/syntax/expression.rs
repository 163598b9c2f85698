//! Expressions, by precedence climbing.

use nom::Parser;
use nom::branch::alt;
use nom::error::ParseError;
use strum::IntoEnumIterator;

use super::tokens::{
    Input, Parsed, Stuck, after, between, expected, literally, number, skip_spaces, spanned, text,
    word, wrong,
};
use super::tree::{Expr, Operator, Term};
use crate::diagnostic::Diagnostic;
use crate::limits::{MAX_NESTING, MAX_OPERATORS};
use crate::source::Spanned;

/// Words that end an expression, or belong between two.
const JOINING: [&str; 5] = ["and", "or", "in", "within", "because"];

pub(super) fn expression(input: Input<'_>) -> Parsed<'_, Expr> {
    Reader::default().operation(input, 0)
}

/// An id, a name or a variable. It takes no operator, so that `damage boss -5` is not a subtraction.
pub(super) fn reference(input: Input<'_>) -> Parsed<'_, Expr> {
    match word(input) {
        Ok((rest, name)) if &*name.it == "pilot" && rest.starts_with('(') => {
            Reader::default().atom(input)
        }
        _ => plain(input),
    }
}

/// A word or a variable.
pub(super) fn plain(input: Input<'_>) -> Parsed<'_, Expr> {
    let bare =
        |input| word(input).map(|(rest, name)| (rest, Term::Word { base: None, name, args: None }));
    spanned(input, |input| alt((variable, bare)).parse(input))
}

fn variable(input: Input<'_>) -> Parsed<'_, Term> {
    let (rest, _) = nom::character::complete::char('$').parse(input)?;
    word(rest)
        .map(|(rest, name)| (rest, Term::Variable(name.it)))
        .or_else(|_| expected(rest, "the name of a variable"))
}

fn operator(input: Input<'_>) -> Option<(Input<'_>, Operator)> {
    let start = skip_spaces(input);
    let first = start.bytes().next()?.to_ascii_lowercase();
    let mut candidates =
        Operator::iter().filter(|operator| operator.symbol().as_bytes()[0] == first);
    candidates.find_map(|operator| Some((after(start, operator.symbol())?, operator)))
}

/// Counts how deep and how long an expression has grown, since both become depth in its tree.
#[derive(Default)]
struct Reader {
    depth: usize,
    operators: usize,
}

impl Reader {
    fn count<'a>(&mut self, from: Input<'a>, to: Input<'a>) -> Parsed<'a, ()> {
        self.operators += 1;
        if self.operators > MAX_OPERATORS || self.depth > MAX_NESTING {
            let help = format!(
                "it may have {MAX_OPERATORS} operators and {MAX_NESTING} levels of brackets; keep parts of it with `let`"
            );
            return wrong(
                Diagnostic::new(
                    between(skip_spaces(from), to),
                    "this expression is too long or too deeply nested",
                )
                .help(help),
            );
        }
        Ok((to, ()))
    }

    /// An operand, and every operator after it that holds tighter than `floor`.
    fn operation<'a>(&mut self, input: Input<'a>, floor: u8) -> Parsed<'a, Expr> {
        let (mut rest, mut left) = self.operand(input)?;
        while let Some((past, operator)) =
            operator(rest).filter(|(_, operator)| operator.precedence() > floor)
        {
            self.count(rest, past)?;
            let (past, right) = self.operation(past, operator.precedence())?;
            (rest, left) = (
                past,
                Spanned {
                    span: left.span.to(right.span),
                    it: Term::Binary(Box::new(left), operator, Box::new(right)),
                },
            );
        }
        Ok((rest, left))
    }

    fn operand<'a>(&mut self, input: Input<'a>) -> Parsed<'a, Expr> {
        let start = skip_spaces(input);
        let (rest, is_not) = match (after(start, "not"), after(start, "-")) {
            (Some(rest), _) => (rest, true),
            (_, Some(rest)) => (rest, false),
            _ => return self.fields(start),
        };
        self.count(start, rest)?;
        let (rest, operand) = self.operation(rest, if is_not { Operator::NOT } else { u8::MAX })?;
        let it =
            if is_not { Term::Not(Box::new(operand)) } else { Term::Negated(Box::new(operand)) };
        Ok((rest, Spanned { it, span: between(start, rest) }))
    }

    fn fields<'a>(&mut self, input: Input<'a>) -> Parsed<'a, Expr> {
        let (mut rest, mut base) = self.atom(input)?;
        while rest.starts_with('.')
            && !rest.starts_with("..")
            && matches!(base.it, Term::Word { .. } | Term::Variable(_))
        {
            let (past, ()) = self.count(rest, literally(rest, ".")?.0)?;
            let (past, name) = word(past).or_else(|_| expected(past, "the name of a field"))?;
            let (past, args) = self.arguments(past)?;
            (rest, base) = (
                past,
                Spanned {
                    span: between(input, past),
                    it: Term::Word { base: Some(Box::new(base)), name, args },
                },
            );
        }
        Ok((rest, base))
    }

    fn atom<'a>(&mut self, input: Input<'a>) -> Parsed<'a, Expr> {
        spanned(input, |input| match input.chars().next() {
            Some('(') => {
                self.items(input, "(", ")").map(|(rest, items)| (rest, Term::Tuple(items)))
            }
            Some('[') => self.items(input, "[", "]").map(|(rest, items)| (rest, Term::List(items))),
            Some('"') => text(input),
            Some('$') => variable(input),
            Some('0'..='9' | '.') => number(input).or_else(|error| {
                if matches!(error, nom::Err::Error(_)) {
                    expected(input, "a value")
                } else {
                    Err(error)
                }
            }),
            _ => match word(input) {
                Ok((rest, name)) if !JOINING.contains(&&*name.it) => self
                    .arguments(rest)
                    .map(|(rest, args)| (rest, Term::Word { base: None, name, args })),
                _ => expected(input, "a value"),
            },
        })
    }

    fn arguments<'a>(&mut self, input: Input<'a>) -> Parsed<'a, Option<Vec<Expr>>> {
        if skip_spaces(input).starts_with('(') {
            self.items(input, "(", ")").map(|(rest, items)| (rest, Some(items)))
        } else {
            Ok((input, None))
        }
    }

    /// Expressions between brackets, with commas between and perhaps after them.
    fn items<'a>(&mut self, input: Input<'a>, open: &str, close: &str) -> Parsed<'a, Vec<Expr>> {
        self.depth += 1;
        let (mut rest, ()) = self.count(input, literally(input, open)?.0)?;
        let mut items = Vec::with_capacity(2);
        while !skip_spaces(rest).starts_with(close) {
            // The items of a list do not deepen one another, so each has the whole allowance.
            let before = self.operators;
            let (past, item) = self.operation(rest, 0)?;
            self.operators = before;
            items.push(item);
            rest = match (literally(past, ","), literally(past, close)) {
                (Ok((past, ())), _) => past,
                (_, Ok(_)) => past,
                (Err(nom::Err::Error(comma)), Err(nom::Err::Error(close))) => {
                    return Err(nom::Err::Error(Stuck::or(comma, close)));
                }
                (Err(error), _) => return Err(error),
            };
        }
        self.depth -= 1;
        Ok((literally(rest, close)?.0, items))
    }
}
