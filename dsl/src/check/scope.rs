//! Variables, and the mistakes found so far.

use std::sync::Arc;

use bullet_heaven::text::advice;

use crate::diagnostic::Diagnostic;
use crate::limits::{MAX_EXPANDED, MAX_MISTAKES};
use crate::source::Span;
use crate::syntax::tree::{Expr, Term};

/// How deep an expression may be once its variables are followed.
pub(super) const MAX_DEPTH: usize = 128;

/// The `$variables` of a matrix or of one use of a `define`.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope<'a> {
    pub bindings: &'a [(Arc<str>, &'a Expr)],
    /// The scope in which the bound expressions were written.
    pub outer: Option<&'a Scope<'a>>,
}

impl<'a> Scope<'a> {
    /// What an expression stands for once variables are followed, and the scope to read that in.
    pub(super) fn follow(mut self, mut expr: &'a Expr) -> Result<(&'a Expr, Self), Diagnostic> {
        while let Term::Variable(name) = &expr.it {
            let Some(&(_, bound)) = self.bindings.iter().find(|(known, _)| known == name) else {
                let help = match self.bindings {
                    [] => "`$` is for the variables of `for` and `define`; what `let` and `as` name needs none".to_owned(),
                    bindings => advice(name, bindings.iter().map(|(known, _)| &**known)),
                };
                return Err(Diagnostic::new(
                    expr.span,
                    format!("there is no variable `${name}` here"),
                )
                .help(help));
            };
            (expr, self) = (bound, self.outer.copied().unwrap_or_default());
        }
        Ok((expr, self))
    }

    pub(super) fn has(self, name: &str) -> bool {
        self.bindings.iter().any(|(known, _)| **known == *name)
    }

    /// The word that an expression is, and where it was written.
    pub(super) fn word(self, expr: &'a Expr, wanted: &str) -> Result<(Arc<str>, Span), Diagnostic> {
        let (expr, _) = self.follow(expr)?;
        let wrong = || {
            Diagnostic::new(expr.span, format!("expected {wanted}, found `{}`", expr.it))
                .help("write it as a bare word, with no quotes")
        };
        Ok((expr.it.bare_word().ok_or_else(wrong)?.clone(), expr.span))
    }

    pub(super) fn text(self, expr: &'a Expr) -> Result<Arc<str>, Diagnostic> {
        match &self.follow(expr)?.0.it {
            Term::Text(text) => Ok(text.clone()),
            other => Err(Diagnostic::new(expr.span, "expected text in quotes")
                .help(format!("write `\"{other}\"`"))),
        }
    }
}

/// What has been found wrong with a file, and how much of its budget is spent.
#[derive(Default)]
pub(super) struct Findings {
    pub mistakes: Vec<Diagnostic>,
    expanded: usize,
    /// Set when a budget is passed, after which nothing more is looked at.
    is_over: bool,
}

impl Findings {
    /// The cases of a matrix repeat one another's mistakes, and each is kept once.
    pub(super) fn add(&mut self, mistake: Diagnostic) {
        if !self.is_done() && !self.mistakes.iter().any(|known| known.is_like(&mistake)) {
            self.mistakes.push(mistake);
        }
    }

    /// Notes a mistake after which it would be no use, or too slow, to go on.
    pub(super) fn abandon(&mut self, mistake: Diagnostic) -> Diagnostic {
        self.add(mistake.clone());
        self.is_over = true;
        mistake
    }

    pub(super) fn is_done(&self) -> bool {
        self.is_over || self.mistakes.len() >= MAX_MISTAKES
    }

    pub(super) fn expand(&mut self, span: Span) -> Result<(), Diagnostic> {
        self.expanded += 1;
        if self.expanded <= MAX_EXPANDED {
            return Ok(());
        }
        let message = format!("the file expands to more than {MAX_EXPANDED} statements and values");
        Err(self.abandon(
            Diagnostic::new(span, message)
                .help("use `repeat`, which is not expanded, or a smaller matrix"),
        ))
    }
}
