//! Numbers and ids that must be known before anything runs.

use bullet_heaven::Content;
use bullet_heaven::text::advice;

use super::scope::{MAX_DEPTH, Scope};
use crate::diagnostic::Diagnostic;
use crate::program::operate;
use crate::sections::Section;
use crate::source::Span;
use crate::syntax::tree::{Expr, Term};
use crate::value::Value;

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
