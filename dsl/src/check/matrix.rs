//! The cases of `scenario … for`.

use std::sync::Arc;

use bullet_heaven::Content;
use bullet_heaven::text::advice;

use super::literals::constant_number;
use super::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::limits::MAX_CASES;
use crate::sections::{SECTIONS, by_key};
use crate::source::Spanned;
use crate::syntax::tree::{Expr, Name, Operator, Term};

pub(super) struct Axis {
    pub name: Arc<str>,
    pub values: Vec<Expr>,
}

pub(super) fn too_many(span: crate::source::Span) -> Diagnostic {
    Diagnostic::new(span, format!("the file has more than {MAX_CASES} cases"))
        .help("a matrix has a case for each combination; use shorter ranges, or split the file")
}

/// A variable's values. `content` is called only if they are a section's ids.
pub(super) fn axis(
    name: &Name,
    written: &Expr,
    content: impl FnOnce() -> Content,
) -> Result<Axis, Diagnostic> {
    let made = |it: Term| Spanned { it, span: written.span };
    let values = match &written.it {
        Term::List(items) => items.clone(),
        Term::Binary(first, range @ (Operator::Through | Operator::UpTo), last) => {
            let (first, end) =
                (bound(first)?, bound(last)? + i64::from(*range == Operator::Through));
            if end - first > MAX_CASES as i64 {
                return Err(too_many(written.span));
            }
            (first..end)
                .map(|number| made(Term::Number(number.to_string().into(), number as f64)))
                .collect()
        }
        other => {
            let word = other.to_string();
            let help = || {
                format!(
                    "write a range such as `1..=5`, a list such as `[a, b]`, or a section of the content: {}",
                    advice(&word, SECTIONS.iter().map(|section| section.key))
                )
            };
            let section = by_key(&word).ok_or_else(|| {
                Diagnostic::new(written.span, format!("cannot go through `{word}`")).help(help())
            })?;
            let id = |id: &str| {
                made(Term::Word {
                    base: None,
                    name: Spanned { it: id.into(), span: written.span },
                    args: None,
                })
            };
            (section.ids)(&content()).into_iter().map(id).collect()
        }
    };
    Ok(Axis { name: name.it.clone(), values })
}

fn bound(expr: &Expr) -> Result<i64, Diagnostic> {
    let number = constant_number(expr, Scope::default())
        .filter(|number| number.fract() == 0.0 && number.abs() < 9e15);
    number.map(|number| number as i64).ok_or_else(|| {
        Diagnostic::new(expr.span, "a range runs between whole numbers")
            .help("for others, write a list such as `[0.5, 1.5]`")
    })
}

/// How many combinations there are.
pub(super) fn size(axes: &[Axis]) -> usize {
    axes.iter().fold(1, |size, axis| size.saturating_mul(axis.values.len()))
}

/// One combination. The last variable changes fastest.
pub(super) fn combination(axes: &[Axis], mut index: usize) -> Vec<(Arc<str>, &Expr)> {
    let mut bindings = Vec::new();
    for axis in axes.iter().rev() {
        bindings.push((axis.name.clone(), &axis.values[index % axis.values.len()]));
        index /= axis.values.len();
    }
    bindings.reverse();
    bindings
}
