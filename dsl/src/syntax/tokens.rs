//! The smallest parts of the language. Each skips the spaces before it, and none passes a line's end.

use std::sync::Arc;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, tag_no_case, take_till, take_while, take_while1};
use nom::character::complete::{char, digit1, hex_digit1, one_of};
use nom::combinator::{opt, recognize, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Input as _, Parser};
use nom_locate::LocatedSpan;

use super::tree::{Name, Term};
use crate::diagnostic::Diagnostic;
use crate::source::{Span, Spanned};

/// Words that cannot be names.
pub(crate) const RESERVED: [&str; 8] =
    ["and", "or", "not", "in", "within", "because", "true", "false"];

/// The rest of a file, with the file's number.
pub(super) type Input<'a> = LocatedSpan<&'a str, usize>;
pub(super) type Parsed<'a, T> = IResult<Input<'a>, T, Stuck<'a>>;

#[derive(Debug)]
pub(super) enum Stuck<'a> {
    /// Any of these would have done here.
    Expected(Input<'a>, Vec<String>),
    /// The cause is known, so no other reading is tried.
    Wrong(Diagnostic),
}

impl<'a> ParseError<Input<'a>> for Stuck<'a> {
    fn from_error_kind(input: Input<'a>, _: ErrorKind) -> Self {
        Self::Expected(input, Vec::new())
    }

    fn append(_: Input<'a>, _: ErrorKind, other: Self) -> Self {
        other
    }

    /// The reading that got further is the one that was meant.
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Expected(here, mut these), Self::Expected(there, those))
                if here.location_offset() == there.location_offset() =>
            {
                let new: Vec<String> =
                    those.into_iter().filter(|what| !these.contains(what)).collect();
                these.extend(new);
                Self::Expected(here, these)
            }
            (Self::Expected(here, _), other @ Self::Expected(there, _))
                if there.location_offset() > here.location_offset() =>
            {
                other
            }
            (first, _) => first,
        }
    }
}

pub(super) fn expected<'a, T>(input: Input<'a>, what: impl Into<String>) -> Parsed<'a, T> {
    Err(nom::Err::Error(Stuck::Expected(skip_spaces(input), vec![what.into()])))
}

pub(super) fn wrong<'a, T>(diagnostic: Diagnostic) -> Parsed<'a, T> {
    Err(nom::Err::Failure(Stuck::Wrong(diagnostic)))
}

pub(super) fn between(from: Input<'_>, to: Input<'_>) -> Span {
    Span { file: from.extra, start: from.location_offset(), end: to.location_offset() }
}

pub(super) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// Any script will do, as in content, but not the marks that word processors put in for ASCII's.
pub(super) fn is_word_char(c: char) -> bool {
    c == '_'
        || c.is_ascii_alphanumeric()
        || !(c.is_ascii()
            || c.is_whitespace()
            || c.is_control()
            || "“”„‘’«»–—−×≤≥≠…，（）\u{feff}\u{200b}".contains(c))
}

/// Splits off the longest start of the input whose characters all pass a test.
pub(super) fn split_while(input: Input<'_>, test: impl Fn(char) -> bool) -> (Input<'_>, Input<'_>) {
    take_while::<_, _, Stuck<'_>>(test).parse(input).unwrap_or((input, input))
}

pub(super) fn skip_spaces(input: Input<'_>) -> Input<'_> {
    split_while(input, |c| (c.is_whitespace() || c == '\u{200b}') && !is_line_end(c)).0
}

/// Runs a parser after any spaces, and notes where its text is.
pub(super) fn spanned<'a, T>(
    input: Input<'a>,
    parser: impl FnOnce(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, Spanned<T>> {
    let start = skip_spaces(input);
    parser(start).map(|(rest, it)| (rest, Spanned { it, span: between(start, rest) }))
}

pub(super) fn word(input: Input<'_>) -> Parsed<'_, Name> {
    let letters = verify(take_while1(is_word_char), |word: &Input<'_>| {
        !word.starts_with(|c: char| c.is_ascii_digit())
    });
    spanned(input, |input| letters.map(|word: Input<'_>| word.to_lowercase().into()).parse(input))
}

/// A keyword in any letter case, or a mark such as `=`.
pub(super) fn literally<'a>(input: Input<'a>, text: &str) -> Parsed<'a, ()> {
    after(input, text).map_or_else(|| expected(input, format!("`{text}`")), |rest| Ok((rest, ())))
}

/// As [`literally`], for where something else would do as well and no error need be made.
pub(super) fn after<'a>(input: Input<'a>, text: &str) -> Option<Input<'a>> {
    let start = skip_spaces(input);
    let is_alike = |written: &str| {
        written.eq_ignore_ascii_case(text) || (!text.is_ascii() && written.to_lowercase() == text)
    };
    let rest =
        start.get(..text.len()).is_some_and(is_alike).then(|| start.take_from(text.len()))?;
    (!text.ends_with(is_word_char) || !rest.starts_with(is_word_char)).then_some(rest)
}

pub(super) fn comment(input: Input<'_>) -> Parsed<'_, String> {
    preceded(char('#'), take_till(is_line_end))
        .map(|text: Input<'_>| text.trim_end().to_owned())
        .parse(skip_spaces(input))
}

/// A number, a duration or a checksum.
pub(super) fn number(input: Input<'_>) -> Parsed<'_, Term> {
    if let Ok((rest, digits)) =
        preceded(tag_no_case::<_, _, Stuck<'_>>("0x"), hex_digit1).parse(input)
    {
        let too_long = Diagnostic::new(between(input, rest), "this checksum is too long")
            .help("a checksum is `0x` and 16 hexadecimal digits");
        return u64::from_str_radix(&digits, 16)
            .map_or_else(|_| wrong(too_long), |checksum| Ok((rest, Term::Checksum(checksum))));
    }
    let digits = || (digit1, many0_count((char('_'), digit1)));
    let decimal =
        alt((recognize((digits(), opt((char('.'), digits())))), recognize((char('.'), digits()))));
    let (rest, figures) =
        recognize((decimal, opt((one_of("eE"), opt(one_of("+-")), digit1)))).parse(input)?;
    let (rest, unit) = split_while(rest, is_word_char);
    let (span, written): (Span, Arc<str>) =
        (between(input, rest), format!("{figures}{unit}").to_lowercase().into());
    let Some(value) = figures.replace('_', "").parse().ok().filter(|value: &f64| *value < 1e100)
    else {
        return wrong(
            Diagnostic::new(span, "this number is too large").help("write a smaller one"),
        );
    };
    let seconds = match unit.to_lowercase().as_str() {
        "" => return Ok((rest, Term::Number(written, value))),
        "t" => value / f64::from(bullet_heaven::TICKS_PER_SECOND),
        "s" => value,
        "m" => value * 60.0,
        unit => return wrong(Diagnostic::new(span, format!("unknown unit `{unit}`")).help(UNITS)),
    };
    Ok((rest, Term::Duration(written, seconds)))
}

pub(crate) const UNITS: &str = "a duration is in ticks, seconds or minutes: `30t`, `1.5s`, `20m`";

/// Text in straight double quotes. `\"` is a quote; any other backslash is itself, as in a Windows path.
pub(super) fn text(input: Input<'_>) -> Parsed<'_, Term> {
    let body = recognize(many0_count(alt((tag("\\\""), tag("\\"), is_not("\"\\\r\n")))));
    let (rest, body) = preceded(char('"'), body).parse(input)?;
    let unclosed = Diagnostic::new(between(input, rest), "this text has no closing quote")
        .help("end it with a straight quote (\") on the same line");
    literally(rest, "\"").map_or_else(
        |_| wrong(unclosed),
        |(rest, ())| Ok((rest, Term::Text(body.replace("\\\"", "\"").into()))),
    )
}
