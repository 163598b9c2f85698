//! From a file to its cases.

use std::collections::{BTreeMap, BTreeSet};

use bullet_heaven::Mode;

use super::contents::Contents;
use super::files::{Items, Reader, Scenario};
use super::matrix::{self, Axis};
use super::scope::{Findings, Scope};
use super::set_up::seed;
use super::statements::{CaseChecker, Context, Shared};
use super::within::Within;
use crate::diagnostic::Diagnostic;
use crate::dialect::Dialect;
use crate::limits::{MAX_CASES, MAX_FILE_WORK};
use crate::program::Program;
use crate::resolver::Resolver;
use crate::source::{SourceFile, Sources, Span};

pub(crate) struct Checked {
    pub name: String,
    pub span: Span,
    /// Or why it could never test anything.
    pub program: Result<Program, Diagnostic>,
}

/// Fills `sources` with the file and all that it includes, and checks every case in them.
pub(crate) fn check(
    dialect: &Dialect,
    resolver: &dyn Resolver,
    file: SourceFile,
    sources: &mut Sources,
) -> Result<Vec<Checked>, Vec<Diagnostic>> {
    let mut findings = Findings::default();
    let mut reader = Reader {
        dialect,
        resolver,
        sources,
        findings: &mut findings,
        items: Items::default(),
        open: Vec::new(),
        names: BTreeMap::new(),
    };
    reader.read(file);
    let mut items = reader.items;
    // Each is dropped as soon as it is checked, so that its program can take over its memory.
    let scenarios = std::mem::take(&mut items.scenarios);
    // A line that did not parse may have given a name, whose every use would then be blamed too.
    if !findings.mistakes.is_empty() {
        return Err(in_order(findings));
    }
    let contents = Contents { default: &dialect.content, resolver, loaded: BTreeMap::new() };
    let mut expander = Expander {
        shared: Shared { dialect, sources, items: &items, contents, findings: &mut findings },
        cases: Vec::new(),
        work: 0.0,
    };
    for scenario in scenarios {
        if let Err(mistake) = expander.scenario(&scenario) {
            expander.shared.findings.add(mistake);
        }
    }
    let cases = expander.cases;
    if findings.mistakes.is_empty() { Ok(cases) } else { Err(in_order(findings)) }
}

fn in_order(mut findings: Findings) -> Vec<Diagnostic> {
    findings.mistakes.sort_by_key(Diagnostic::span);
    findings.mistakes
}

struct Expander<'s> {
    shared: Shared<'s>,
    cases: Vec<Checked>,
    /// Statements and ticks that the cases so far ask for.
    work: f64,
}

impl Expander<'_> {
    fn scenario(&mut self, scenario: &Scenario) -> Result<(), Diagnostic> {
        let (axes, span) = (self.axes(scenario)?, scenario.span);
        if matrix::size(&axes) > MAX_CASES.saturating_sub(self.cases.len()) {
            return Err(self.shared.findings.abandon(matrix::too_many(span)));
        }
        if let Some((_, written)) =
            axes.iter().zip(&scenario.axes).find(|(axis, _)| axis.values.is_empty())
        {
            let flaw =
                Diagnostic::new(written.1.span, "this is empty, so the scenario tests nothing")
                    .help("`1..=3` is 1, 2 and 3, and `1..3` is 1 and 2");
            self.cases.push(Checked { name: scenario.name.to_string(), span, program: Err(flaw) });
        }
        (0..matrix::size(&axes)).try_for_each(|index| {
            if self.shared.findings.is_done() { Ok(()) } else { self.case(scenario, &axes, index) }
        })
    }

    fn axes(&mut self, scenario: &Scenario) -> Result<Vec<Axis>, Diagnostic> {
        let mut axes: Vec<Axis> = Vec::new();
        for (name, written) in &scenario.axes {
            let axis = matrix::axis(name, written, || {
                // The ids are those of the content that the scenario sets up, as far as that needs no variable.
                let mut preview = CaseChecker::new(&mut self.shared);
                preview.is_preview = true;
                preview.block(&scenario.body, &Context::default());
                preview.content()
            })?;
            let mut seen = BTreeSet::new();
            if let Some(twin) = axis.values.iter().find(|value| !seen.insert(value.it.to_string()))
            {
                return Err(
                    Diagnostic::new(twin.span, "this value is listed twice").help("remove one")
                );
            }
            if axes.iter().any(|known| known.name == axis.name) {
                return Err(Diagnostic::new(
                    name.span,
                    format!("two variables are called `{}`", name.it),
                )
                .help("rename one"));
            }
            axes.push(axis);
            if matrix::size(&axes) > MAX_CASES || axes.len() > crate::limits::MAX_NESTING {
                return Err(self.shared.findings.abandon(matrix::too_many(scenario.span)));
            }
        }
        Ok(axes)
    }

    fn case(&mut self, scenario: &Scenario, axes: &[Axis], index: usize) -> Result<(), Diagnostic> {
        let (bindings, span) = (matrix::combination(axes, index), scenario.span);
        let (scope, within) = (Scope { bindings: &bindings, outer: None }, scenario.within);
        let context = Context { scope, within, ..Context::default() };
        let mut checker = CaseChecker::new(&mut self.shared);
        if within == Within::Tutorial {
            (checker.settings.mode, checker.settings.mode_span) = (Mode::Story, Some(span));
        }
        checker.settings.seed = bindings
            .iter()
            .find(|(name, _)| &**name == "seed")
            .map(|(_, value)| seed(value, Scope::default()))
            .transpose()?;
        checker.settings.is_seeded = checker.settings.seed.is_some();
        checker.block(&scenario.body, &context);

        let flaw = match (checker.unreachable_check, checker.checks) {
            (Some(check), _) => Some(
                Diagnostic::new(check, "this check can never run")
                    .help("it is in a `repeat 0`; raise the count"),
            ),
            (_, 0) if within == Within::Tutorial => Some(
                Diagnostic::new(span, "this tutorial checks nothing")
                    .help("give a `lesson` an `objective \"text\" until CONDITION`"),
            ),
            (_, 0) => Some(
                Diagnostic::new(span, "this scenario checks nothing")
                    .help("add an `expect`, `until`, `always`, `refuse` or `pin`"),
            ),
            _ => None,
        };
        self.work += checker.executed + checker.most_ticks;
        let values: Vec<String> =
            bindings.iter().map(|(name, value)| format!("{name}={}", value.it)).collect();
        let name = if values.is_empty() {
            scenario.name.to_string()
        } else {
            format!("{} [{}]", scenario.name, values.join(", "))
        };
        self.cases.extend(checker.finish(within == Within::Tutorial).map(|program| Checked {
            name,
            span,
            program: flaw.map_or(Ok(program), Err),
        }));
        if self.work > MAX_FILE_WORK as f64 {
            let mistake = Diagnostic::new(
                span,
                format!("the file asks for more than {MAX_FILE_WORK} ticks and statements"),
            );
            return Err(self.shared.findings.abandon(
                mistake.help("use a smaller matrix or shorter waits, or split the file"),
            ));
        }
        Ok(())
    }
}
