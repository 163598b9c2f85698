//! Mistakes and failures, shown with their lines.

use std::fmt;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use bullet_heaven::text::printable;

use crate::source::{Sources, Span};

/// What is wrong, where, and how to mend it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Parts {
    message: String,
    span: Span,
    /// Other places that bear on it.
    context: Vec<(Span, String)>,
    notes: Vec<(&'static str, String)>,
}

impl Diagnostic {
    pub(crate) fn new(span: Span, message: impl Into<String>) -> Self {
        Self(Box::new(Parts { message: message.into(), span, ..Parts::default() }))
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        self.note("help", help)
    }

    pub(crate) fn note(mut self, name: &'static str, text: impl Into<String>) -> Self {
        self.0.notes.push((name, text.into()));
        self
    }

    pub(crate) fn context(mut self, span: Span, label: impl Into<String>) -> Self {
        self.0.context.push((span, label.into()));
        self
    }

    pub(crate) fn span(&self) -> Span {
        self.0.span
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.0.span, &self.0.message) == (other.0.span, &other.0.message)
    }

    pub(crate) fn show(&self, sources: &Sources) -> Mistake {
        let Parts { message, span, context, notes } = &*self.0;
        let snippet = |file: usize| {
            let primary = (file == span.file).then(|| AnnotationKind::Primary.span(span.range()));
            let others = context.iter().filter(|(span, _)| span.file == file);
            let others =
                others.map(|(span, label)| AnnotationKind::Context.span(span.range()).label(label));
            Snippet::source(&sources.0[file].text)
                .path(sources.0[file].path.to_string_lossy())
                .annotations(primary.into_iter().chain(others))
        };
        let mut files = vec![span.file];
        for (span, _) in context {
            files.extend((!files.contains(&span.file)).then_some(span.file));
        }
        let notes =
            notes.iter().map(|(name, text)| Level::NOTE.with_name(*name).message(printable(text)));
        let report = Level::ERROR
            .primary_title(message)
            .elements(files.into_iter().map(snippet))
            .elements(notes);
        let rendered = Renderer::plain().render(&[report]);
        Mistake {
            file: sources.0[span.file].path.clone(),
            line: sources.line(*span),
            message: message.clone(),
            rendered,
        }
    }
}

/// A mistake in a file, or the failure of a case. It prints as rustc's errors do.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{rendered}")]
#[non_exhaustive]
pub struct Mistake {
    /// The file that it is in.
    pub file: PathBuf,
    /// The line, from 1.
    pub line: usize,
    /// What is wrong, in one line.
    pub message: String,
    rendered: String,
}

impl Mistake {
    /// A mistake in a file that has no text to show.
    pub(crate) fn in_file(file: &Path, line: usize, message: String) -> Self {
        let rendered = printable(&format!("error: {}:{line}: {message}", file.display()));
        Self { file: file.to_owned(), line, message, rendered }
    }
}

/// All the mistakes that keep a file from running. There is at least one.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub struct Mistakes(pub(crate) Vec<Mistake>);

impl Mistakes {
    pub(crate) fn show(diagnostics: &[Diagnostic], sources: &Sources) -> Self {
        Self(diagnostics.iter().map(|diagnostic| diagnostic.show(sources)).collect())
    }
}

impl std::ops::Deref for Mistakes {
    type Target = [Mistake];

    fn deref(&self) -> &[Mistake] {
        &self.0
    }
}

impl From<Mistake> for Mistakes {
    fn from(mistake: Mistake) -> Self {
        Self(vec![mistake])
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

/// The same as `Display`, so that `?` in `main` and `unwrap` stay readable.
impl fmt::Debug for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl fmt::Debug for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
