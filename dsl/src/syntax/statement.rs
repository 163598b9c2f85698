//! Reading one statement by the forms of a dialect.

use nom::error::ParseError;
use nom::multi::separated_list1;
use nom::{Input as _, Parser};
use serde_json::value::RawValue;

use super::expression::{expression, plain, reference};
use super::tokens::{
    Input, Parsed, Stuck, after, between, expected, is_line_end, literally, number, skip_spaces,
    spanned, split_while, word, wrong,
};
use super::tree::{Block, Expr, Filling, Name, Part, Sentence, Statement, Term};
use crate::diagnostic::Diagnostic;
use crate::form::{Form, Kind, Piece, Slot};
use crate::limits::MAX_NESTING;
use crate::source::Spanned;
use crate::value::Type;

/// The words before a block, which the caller reads on into.
pub(super) struct Opening<'a> {
    pub statement: Statement,
    pub rest: Input<'a>,
}

impl Opening<'_> {
    /// The block that the statement, or one within it, is waiting for.
    pub(super) fn block(&mut self) -> Option<&mut Block> {
        fn of(statement: &mut Statement) -> Option<&mut Block> {
            let Sentence::Known(_, parts) = &mut statement.it else { return None };
            match parts.last_mut()? {
                Part::Slot(_, Filling::Block(block)) => Some(block),
                Part::Slot(_, Filling::Statement(inner)) => of(inner),
                _ => None,
            }
        }
        of(&mut self.statement)
    }
}

/// Whether a statement may end here. A nested one may be followed by its parent's keyword.
fn ends(input: Input<'_>, depth: usize) -> bool {
    let next = skip_spaces(input).chars().next();
    next.is_none_or(|c| is_line_end(c) || matches!(c, '#' | '}'))
        || (depth > 0 && after(input, "because").is_some())
}

/// A statement, with any block still empty. Of the forms that fail, the one that got furthest is blamed.
pub(super) fn statement<'a>(
    input: Input<'a>,
    forms: &[Form],
    depth: usize,
) -> Parsed<'a, Statement> {
    let (after_head, head) = word(input).or_else(|_| expected(input, "a statement"))?;
    if depth > MAX_NESTING {
        return wrong(
            Diagnostic::new(
                head.span,
                format!("statements are nested more than {MAX_NESTING} deep"),
            )
            .help("write one statement a line"),
        );
    }
    spanned(input, |input| {
        let mut furthest: Option<Stuck<'a>> = None;
        for (index, form) in forms.iter().enumerate().filter(|(_, form)| form.head() == &*head.it) {
            let mut reading = Reading {
                forms,
                depth,
                parts: Vec::with_capacity(form.pieces.len()),
                unused: Vec::new(),
            };
            match reading.whole(input, form) {
                Ok((rest, ())) => {
                    reading.parts.shrink_to_fit();
                    return Ok((rest, Sentence::Known(index, reading.parts)));
                }
                Err(nom::Err::Error(stuck)) => {
                    furthest =
                        Some(furthest.into_iter().fold(stuck, |stuck, earlier| earlier.or(stuck)))
                }
                Err(failure) => return Err(failure),
            }
        }
        match (furthest, expression(input)) {
            (Some(stuck), _) => Err(nom::Err::Error(stuck)),
            (None, Ok((rest, call)))
                if ends(rest, depth) && matches!(call.it, Term::Word { base: None, .. }) =>
            {
                Ok((rest, Sentence::Call(call)))
            }
            (None, _) => wrong(super::hints::unknown_statement(&head, after_head, forms)),
        }
    })
}

/// An attempt to read a statement as one form.
struct Reading<'f> {
    forms: &'f [Form],
    depth: usize,
    parts: Vec<Part>,
    /// The keywords of options that could have come at the place reached.
    unused: Vec<&'f str>,
}

impl<'f> Reading<'f> {
    fn whole<'a>(&mut self, input: Input<'a>, form: &'f Form) -> Parsed<'a, ()> {
        let (rest, ()) = self.pieces(input, &form.pieces)?;
        let opens =
            |part: &Part| matches!(part, Part::Slot(_, Filling::Block(_) | Filling::Statement(_)));
        if ends(rest, self.depth)
            || (self.parts.last().is_some_and(opens) && skip_spaces(rest).starts_with('{'))
        {
            return Ok((rest, ()));
        }
        Err(nom::Err::Error(self.with_options(
            rest,
            Stuck::Expected(skip_spaces(rest), vec!["the end of the line".to_owned()]),
        )))
    }

    fn with_options<'a>(&self, input: Input<'a>, stuck: Stuck<'a>) -> Stuck<'a> {
        Stuck::Expected(
            skip_spaces(input),
            self.unused.iter().map(|keyword| format!("`{keyword}`")).collect(),
        )
        .or(stuck)
    }

    fn pieces<'a>(&mut self, mut input: Input<'a>, pieces: &'f [Piece]) -> Parsed<'a, ()> {
        for piece in pieces {
            let part = match piece {
                Piece::Options(groups) => {
                    input = self.options(input, groups)?.0;
                    continue;
                }
                Piece::Keyword(keyword) => literally(input, keyword)
                    .map(|(rest, ())| (rest, Part::Keyword(keyword.clone()))),
                Piece::Slot(slot) => self
                    .filling(input, slot)
                    .map(|(rest, filling)| (rest, Part::Slot(slot.name.clone(), filling))),
            };
            let (rest, part) = part.map_err(|error| match error {
                nom::Err::Error(stuck) => nom::Err::Error(self.with_options(input, stuck)),
                failure => failure,
            })?;
            self.unused.clear();
            self.parts.push(part);
            input = rest;
        }
        Ok((input, ()))
    }

    fn options<'a>(&mut self, mut input: Input<'a>, groups: &'f [Vec<Piece>]) -> Parsed<'a, ()> {
        let keyword = |group: &'f [Piece]| {
            if let Some(Piece::Keyword(keyword)) = group.first() { &**keyword } else { "" }
        };
        let mut left: Vec<&'f [Piece]> = groups.iter().map(Vec::as_slice).collect();
        while let Some(place) = left.iter().position(|group| after(input, keyword(group)).is_some())
        {
            input = self.pieces(input, left.remove(place))?.0;
        }
        self.unused = left.into_iter().map(keyword).collect();
        Ok((input, ()))
    }

    fn filling<'a>(&self, input: Input<'a>, slot: &Slot) -> Parsed<'a, Filling> {
        let expr = |(rest, expr)| (rest, Filling::Expr(expr));
        let read = match &slot.kind {
            Kind::Of(Type::Pilot | Type::Enemy) | Kind::Target | Kind::Name => {
                reference(input).map(expr)
            }
            // In `spawn tank (9, 9)` the `at` is missing: `tank` is not a function that gives a count.
            Kind::Count if is_word_then_point(input) => plain(input).map(expr),
            Kind::Word(..) | Kind::New(_) => plain(input).map(expr),
            Kind::Of(_)
            | Kind::Count
            | Kind::Whole
            | Kind::Any
            | Kind::NumberOr(_)
            | Kind::Signature => expression(input).map(expr),
            Kind::Statement => statement(input, self.forms, self.depth + 1)
                .map(|(rest, inner)| (rest, Filling::Statement(Box::new(inner)))),
            Kind::Block if ends(input, 0) || skip_spaces(input).starts_with('{') => {
                Ok((input, Filling::Block(Block::default())))
            }
            Kind::Block => return expected(input, "`{`"),
            Kind::Path => path(input).map(|(rest, keys)| (rest, Filling::Path(keys))),
            Kind::Json if skip_spaces(input).starts_with('{') => {
                json(input).map(|(rest, json)| (rest, Filling::Json(json)))
            }
            Kind::Json => expression(input).map(expr),
            Kind::Axes => axes(input).map(|(rest, axes)| (rest, Filling::Axes(axes))),
        };
        match read {
            Err(nom::Err::Error(Stuck::Expected(at, _)))
                if at.location_offset() <= skip_spaces(input).location_offset() =>
            {
                expected(input, slot.usage())
            }
            read => read,
        }
    }
}

fn is_word_then_point(input: Input<'_>) -> bool {
    let is_point = |(_, next): (_, Expr)| matches!(next.it, Term::Tuple(items) if items.len() == 2);
    word(input)
        .is_ok_and(|(rest, _)| rest.starts_with(" (") && expression(rest).is_ok_and(is_point))
}

/// The keys of `set`. Those under `extra` are the host's, and keep their letter case.
fn path(input: Input<'_>) -> Parsed<'_, Vec<Expr>> {
    let (rest, mut keys) = separated_list1(|input| literally(input, "."), key).parse(input)?;
    let is_extra = |place: &usize| {
        keys.get(*place).and_then(|key| key.it.bare_word()).is_some_and(|key| &**key == "extra")
    };
    let hosts = [0, 2].into_iter().find(is_extra).map_or(keys.len(), |place| place + 1);
    for key in &mut keys[hosts..] {
        if let Term::Word { name, .. } = &mut key.it {
            name.it = input
                [key.span.start - input.location_offset()..key.span.end - input.location_offset()]
                .into();
        }
    }
    Ok((rest, keys))
}

/// A key of `set`, which may be a level's number.
fn key(input: Input<'_>) -> Parsed<'_, Expr> {
    let (rest, digits) = split_while(skip_spaces(input), |c| c.is_ascii_digit());
    if digits.is_empty() {
        plain(input)
    } else {
        spanned(digits, number).map(|(_, digits)| (rest, digits))
    }
}

/// A JSON object that ends on its line.
fn json(input: Input<'_>) -> Parsed<'_, Name> {
    spanned(input, |input| {
        let (end, line) = split_while(input, |c| !is_line_end(c));
        match serde_json::Deserializer::from_str(&line).into_iter::<&RawValue>().next() {
            Some(Ok(raw)) => Ok((input.take_from(raw.get().len()), raw.get().into())),
            _ => wrong(
                Diagnostic::new(between(input, end), "this is not a JSON object")
                    .help("write it on one line, with its keys in double quotes; for a `$variable`, `set` that one field"),
            ),
        }
    })
}

/// `name in values`, with commas between.
fn axes(mut input: Input<'_>) -> Parsed<'_, Vec<(Name, Expr)>> {
    let mut axes = Vec::new();
    loop {
        let (rest, name): (_, Spanned<_>) =
            word(input).or_else(|_| expected(input, "the name of a variable, with no `$`"))?;
        let (rest, values) = expression(literally(rest, "in")?.0)?;
        axes.push((name, values));
        let Ok((rest, ())) = literally(rest, ",") else { return Ok((rest, axes)) };
        input = rest;
    }
}
