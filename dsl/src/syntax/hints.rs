//! Putting a parse error into words, with its likely cause.

use bullet_heaven::text::nearest;

use super::tokens::{Input, UNITS, between, is_line_end, is_word_char, skip_spaces, split_while};
use super::tree::Name;
use crate::diagnostic::Diagnostic;
use crate::form::Form;
use crate::source::Span;

/// `line` is where the statement began, and `at` where none of `wanted` was found.
pub(super) fn unexpected(
    line: Input<'_>,
    at: Input<'_>,
    wanted: &[String],
    forms: &[Form],
) -> Diagnostic {
    let (after_word, word) = split_while(at, is_word_char);
    let found = at.chars().next().filter(|&c| !is_line_end(c) && c != '#');
    let (span, shown) = match found {
        None => (between(at, at), "the end of the line".to_owned()),
        Some(c) if word.is_empty() => {
            (Span { end: at.location_offset() + c.len_utf8(), ..between(at, at) }, format!("`{c}`"))
        }
        Some(_) => (between(at, after_word), format!("`{word}`")),
    };
    let wanted_text = match wanted {
        [] => "something else".to_owned(),
        [only] => only.clone(),
        [first @ .., last] => format!("{} or {last}", first.join(", ")),
    };
    let diagnostic = Diagnostic::new(span, format!("expected {wanted_text}, found {shown}"));
    let before = &line[..at.location_offset() - line.location_offset()];
    let keywords = wanted.iter().filter_map(|what| what.strip_prefix('`')?.strip_suffix('`'));
    let misspelt = nearest(&word, keywords)
        .filter(|_| !word.is_empty())
        .map(|keyword| format!("did you mean `{keyword}`?"));
    diagnostic.help(
        cause(before, &at).map(str::to_owned).or(misspelt).unwrap_or_else(|| usage(before, forms)),
    )
}

/// A habit from elsewhere that explains what stands here.
fn cause(before: &str, here: &str) -> Option<&'static str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let starts = |marks: &[&str]| marks.iter().any(|mark| here.starts_with(mark));
    let word = here.split(|c| !is_word_char(c)).next().unwrap_or_default().to_lowercase();
    Some(match () {
        () if starts(&["“", "”", "„", "‘", "’", "«"]) => {
            "this is a curly quote; type a straight one (\")"
        }
        () if starts(&["'"]) => "text takes double quotes (\")",
        () if starts(&["–", "—", "−"]) => "this is a dash; type a minus sign (-)",
        () if starts(&["≤", "≥", "≠", "×"]) => "type this in ASCII: `<=`, `>=`, `!=` or `*`",
        () if before.ends_with(is_digit)
            && here.strip_prefix(',').is_some_and(|rest| rest.starts_with(is_digit))
            && !before.ends_with(')') =>
        {
            "if this is a decimal comma, write a point instead, as in `1.5`; a point in space takes brackets, as in `(1, 5)`"
        }
        () if starts(&["//", "/*", "--"]) || (here.starts_with('/') && before.ends_with('/')) => {
            "a comment starts with `#`"
        }
        () if starts(&[";"]) => "a statement ends with its line; leave out the `;`",
        () if starts(&["&&", "||", "!"]) => "conditions are joined with `and`, `or` and `not`",
        () if starts(&["="])
            && !before.trim_end().ends_with('=')
            && ["expect", "until", "always"]
                .iter()
                .any(|check| before.to_lowercase().contains(check)) =>
        {
            "to compare, write `==`"
        }
        () if before.trim_end().ends_with(is_digit)
            && ["t", "s", "m", "tick", "ticks", "second", "seconds", "minute", "minutes"]
                .contains(&word.as_str()) =>
        {
            UNITS
        }
        () => return None,
    })
}

/// The forms that begin as the statement does, or as the last one within it does.
fn usage(before: &str, forms: &[Form]) -> String {
    let before = before.to_lowercase();
    let inner = before
        .rsplit(':')
        .next()
        .filter(|inner| !inner.trim().is_empty() && before.starts_with("pilot"))
        .unwrap_or(&before);
    let words: Vec<&str> =
        inner.split(|c| !is_word_char(c)).filter(|word| !word.is_empty()).collect();
    let words = if words.len() > 1 && words[0] == "refuse" { &words[1..] } else { &words };
    let shared =
        |form: &Form| form.usage.split(' ').zip(words).take_while(|(a, b)| a == *b).count();
    let most = forms.iter().map(shared).max().unwrap_or(0);
    if most == 0 {
        return "a line holds one statement, such as `wait 1s`, or a comment after `#`".to_owned();
    }
    let usages: Vec<String> = forms
        .iter()
        .filter(|form| shared(form) == most)
        .map(|form| format!("`{}`", form.usage))
        .collect();
    format!("write {}", usages.join("\nor "))
}

pub(super) fn unknown_statement(head: &Name, after: Input<'_>, forms: &[Form]) -> Diagnostic {
    let help = match nearest(&head.it, forms.iter().map(Form::head)) {
        _ if skip_spaces(after).starts_with(['=', '.', '<', '>']) => "to check a value, begin the line with `expect`; to keep one, with `let`".to_owned(),
        Some(close) => format!("did you mean `{close}`?"),
        None if &*head.it == "assert" => "did you mean `expect`?".to_owned(),
        None => "the manual lists every statement; a `define` takes its arguments in brackets, as in `crowd(10, tank)`".to_owned(),
    };
    Diagnostic::new(head.span, format!("unknown statement `{}`", head.it)).help(help)
}
