//! Reading a file and all that it includes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::scope::{Findings, Scope};
use super::within::Within;
use crate::diagnostic::Diagnostic;
use crate::dialect::{Dialect, Item, Meaning};
use crate::limits::{MAX_INCLUDES, MAX_NESTING};
use crate::resolver::Resolver;
use crate::source::{SourceFile, Sources, Span};
use crate::syntax::parse;
use crate::syntax::tree::{Block, Expr, Filling, Name, Part, Sentence, Statement, Term};

pub(super) struct Scenario {
    pub name: Arc<str>,
    pub span: Span,
    pub axes: Vec<(Name, Expr)>,
    pub within: Within,
    pub body: Block,
}

pub(super) struct Define {
    pub span: Span,
    pub parameters: Vec<Arc<str>>,
    pub body: Block,
}

/// The items of a file, with those of each included file in its place.
#[derive(Default)]
pub(super) struct Items {
    pub scenarios: Vec<Scenario>,
    pub defines: BTreeMap<Arc<str>, Define>,
}

pub(super) struct Reader<'a> {
    pub dialect: &'a Dialect,
    pub resolver: &'a dyn Resolver,
    pub sources: &'a mut Sources,
    pub findings: &'a mut Findings,
    pub items: Items,
    /// The files being read, outermost first.
    pub open: Vec<usize>,
    pub names: BTreeMap<Arc<str>, Span>,
}

impl Reader<'_> {
    pub(super) fn read(&mut self, file: SourceFile) {
        let (number, mut mistakes) = (self.sources.0.len(), Vec::new());
        let tree = parse(&file.text, number, &self.dialect.forms, &mut mistakes);
        self.sources.0.push(file);
        mistakes.into_iter().for_each(|mistake| self.findings.add(mistake));
        self.open.push(number);
        for statement in tree.lines.into_iter().filter_map(|line| line.statement) {
            if let Err(mistake) = self.item(statement) {
                self.findings.add(mistake);
            }
        }
        self.open.pop();
    }

    fn item(&mut self, statement: Statement) -> Result<(), Diagnostic> {
        let span = statement.span;
        let outside = || {
            Diagnostic::new(span, "this statement is outside any scenario")
                .help("put it in `scenario \"name\" { … }`, or remove a `}` that comes too soon")
        };
        let Sentence::Known(form, parts) = statement.it else { return Err(outside()) };
        let Meaning::Item(item) = self.dialect.meanings[form] else { return Err(outside()) };
        let (mut name, mut axes, mut body) = (None, Vec::new(), Block::default());
        for part in parts {
            match part {
                Part::Slot(_, Filling::Expr(expr)) => name = Some(expr),
                Part::Slot(_, Filling::Axes(written)) => axes = written,
                Part::Slot(_, Filling::Block(block)) => body = block,
                _ => {}
            }
        }
        let name = name.ok_or_else(outside)?;
        match item {
            Item::Include => self.include(&name),
            Item::Define => self.define(&name, body),
            Item::Scenario | Item::Tutorial => {
                let within =
                    if item == Item::Tutorial { Within::Tutorial } else { Within::Scenario };
                let (span, name) = (name.span, Scope::default().text(&name)?);
                if let Some(first) = self.names.insert(name.clone(), span) {
                    let mistake =
                        Diagnostic::new(span, format!("two scenarios are called \"{name}\""));
                    return Err(mistake
                        .context(first, "the first")
                        .help("rename one, so that each can be run alone"));
                }
                self.items.scenarios.push(Scenario { name, span, axes, within, body });
                Ok(())
            }
        }
    }

    fn define(&mut self, signature: &Expr, body: Block) -> Result<(), Diagnostic> {
        let shape = |span| {
            Diagnostic::new(span, "expected a name and any parameters")
                .help("write `define crowd(count, kind)`, with no `$` or quotes")
        };
        let Term::Word { base: None, name, args } = &signature.it else {
            return Err(shape(signature.span));
        };
        let mut parameters: Vec<Arc<str>> = Vec::new();
        for parameter in args.iter().flatten() {
            let word = parameter.it.bare_word().ok_or_else(|| shape(parameter.span))?;
            if parameters.contains(word) {
                return Err(Diagnostic::new(
                    parameter.span,
                    format!("two parameters are called `{word}`"),
                )
                .help("rename one"));
            }
            parameters.push(word.clone());
        }
        let taken = |what: &str| {
            Diagnostic::new(name.span, format!("`{}` is already {what}", name.it))
                .help("choose another name")
        };
        if self.dialect.forms.iter().any(|form| form.head() == &*name.it) {
            return Err(taken("a statement"));
        }
        match self
            .items
            .defines
            .insert(name.it.clone(), Define { span: name.span, parameters, body })
        {
            Some(first) => Err(taken("defined").context(first.span, "the first")),
            None => Ok(()),
        }
    }

    /// A file that has been included already is not included again.
    fn include(&mut self, written: &Expr) -> Result<(), Diagnostic> {
        let (span, path) =
            (written.span, self.sources.beside(written.span, &Scope::default().text(written)?));
        let identity = self.resolver.identity(&path);
        if let Some(known) = self.sources.0.iter().position(|file| file.identity == identity) {
            let Some(start) = self.open.iter().position(|&open| open == known) else {
                return Ok(());
            };
            let names: Vec<_> = self.open[start..]
                .iter()
                .chain([&known])
                .map(|&file| self.sources.0[file].path.to_string_lossy())
                .collect();
            let mistake = Diagnostic::new(span, "these files include each other")
                .note("note", names.join(" includes "));
            return Err(mistake.help("move what they share into a file that includes neither"));
        }
        if self.open.len() > MAX_NESTING || self.sources.0.len() > MAX_INCLUDES {
            let help = format!("a file may include {MAX_INCLUDES} others, {MAX_NESTING} deep");
            return Err(self
                .findings
                .abandon(Diagnostic::new(span, "too many files are included").help(help)));
        }
        let bytes = read_named(self.resolver, &path, span)?;
        let file = SourceFile::decode(&path, identity, &bytes).map_err(|(line, message)| {
            Diagnostic::new(span, format!("{}:{line}: {message}", path.display()))
        })?;
        self.read(file);
        Ok(())
    }
}

/// Reads a file that a statement names.
pub(super) fn read_named(
    resolver: &dyn Resolver,
    path: &std::path::Path,
    span: Span,
) -> Result<Vec<u8>, Diagnostic> {
    resolver.read(path).map_err(|error| {
        Diagnostic::new(span, format!("cannot read {}: {}", path.display(), error.kind()))
            .help("a path starts from the folder of the file that it is written in")
    })
}
