//! Checking the statements of one case, and laying them out as steps.

mod actions;
mod calls;
mod control;

use std::sync::Arc;

use bullet_heaven::{Content, RunConfig};

use super::contents::Contents;
use super::expressions::{Locals, Typer};
use super::files::Items;
use super::scope::{Findings, Scope};
use super::set_up::{Place, Settings};
use super::within::Within;
use crate::diagnostic::Diagnostic;
use crate::dialect::{Control, Dialect, Meaning};
use crate::limits::{MAX_EXECUTED, MAX_TICKS};
use crate::program::{Op, Program, Step, ticks};
use crate::source::{Sources, Span};
use crate::syntax::tree::{Block, Sentence, Statement};
use crate::vocabulary::BETWEEN_RUNS;

/// What every case of a file is checked with.
pub(super) struct Shared<'s> {
    pub dialect: &'s Dialect,
    pub sources: &'s Sources,
    pub items: &'s Items,
    pub contents: Contents<'s>,
    pub findings: &'s mut Findings,
}

/// What the statements round one have laid down.
#[derive(Clone, Default)]
pub(super) struct Context<'a> {
    pub scope: Scope<'a>,
    pub seat: Option<usize>,
    pub refusal: Option<Option<Arc<str>>>,
    pub via: Arc<[Span]>,
    /// The counts of the loops round it, multiplied, as far as they are known.
    pub loops: Option<f64>,
    pub depth: usize,
    pub within: Within,
}

impl Context<'_> {
    fn times(&self) -> f64 {
        self.loops.unwrap_or(1.0)
    }

    pub(super) fn is_in_a_loop(&self) -> bool {
        self.loops.is_some()
    }

    pub(super) fn deeper(&self) -> Self {
        Self { depth: self.depth + 1, ..self.clone() }
    }
}

/// The set-up, once a statement has needed it.
struct Begun {
    content: Content,
    config: RunConfig,
}

pub(super) struct CaseChecker<'c, 's> {
    shared: &'c mut Shared<'s>,
    pub settings: Settings,
    begun: Option<Begun>,
    /// The first statement that needs a run, after which the set-up cannot change.
    first_need: Option<Span>,
    /// Whether the set-up failed, so that ids cannot be checked.
    is_adrift: bool,
    locals: Locals,
    local_count: usize,
    pub steps: Vec<Step>,
    pub checks: usize,
    /// The first check in a loop that never runs.
    pub unreachable_check: Option<Span>,
    /// Statements, ticks that must pass, and ticks that may, as far as they are known.
    pub executed: f64,
    waited: f64,
    pub most_ticks: f64,
    /// Whether to stop where the run would begin, and to keep quiet.
    pub is_preview: bool,
}

impl<'c, 's> CaseChecker<'c, 's> {
    pub(super) fn new(shared: &'c mut Shared<'s>) -> Self {
        let (settings, locals, steps) = Default::default();
        Self {
            shared,
            settings,
            begun: None,
            first_need: None,
            is_adrift: false,
            locals,
            local_count: 0,
            steps,
            checks: 0,
            unreachable_check: None,
            executed: 0.0,
            waited: 0.0,
            most_ticks: 0.0,
            is_preview: false,
        }
    }

    pub(super) fn finish(mut self, is_tutorial: bool) -> Option<Program> {
        self.begin();
        let Begun { content, config, .. } = self.begun?;
        Some(Program {
            content,
            config,
            seed: self.settings.seed.unwrap_or(1),
            is_tutorial,
            steps: self.steps.into(),
            locals: self.local_count,
        })
    }

    /// The content, as far as it has been set up.
    pub(super) fn content(&mut self) -> Content {
        self.settings
            .content(&mut self.shared.contents)
            .unwrap_or_else(|_| self.shared.dialect.content.clone())
    }

    pub(super) fn block<'a>(&mut self, block: &'a Block, context: &Context<'a>) {
        for statement in block.statements() {
            if self.is_adrift || self.shared.findings.is_done() {
                return;
            }
            if let Err(mistake) = self.statement(statement, context)
                && !self.is_preview
            {
                self.shared.findings.add(context.via.iter().fold(mistake, |mistake, &call| {
                    mistake.context(call, "in this use of a `define`")
                }));
            }
        }
    }

    pub(super) fn statement<'a>(
        &mut self,
        statement: &'a Statement,
        context: &Context<'a>,
    ) -> Result<(), Diagnostic> {
        let span = statement.span;
        self.shared.findings.expand(span)?;
        let (form, parts) = match &statement.it {
            Sentence::Known(form, parts) => (*form, parts),
            Sentence::Call(call) => return self.call(call, context),
        };
        let (dialect, sources) = (self.shared.dialect, self.shared.sources);
        let (meaning, is_built_in) = (&dialect.meanings[form], form < dialect.built_in);
        context
            .within
            .admits(meaning, &dialect.forms[form], is_built_in, context.refusal.is_some())
            .map_err(|(message, help)| Diagnostic::new(span, message).help(help))?;
        let needs_run = match dialect.meanings[form] {
            Meaning::Action(_) => !BETWEEN_RUNS.contains(&dialect.forms[form].head()),
            Meaning::Control(control) => !matches!(
                control,
                Control::Repeat | Control::Refuse | Control::Pilot | Control::Let
            ),
            Meaning::Teaching(_) => true,
            Meaning::SetUp(_) | Meaning::Item(_) => false,
        };
        self.first_need = self.first_need.or(needs_run.then_some(span));
        match (&dialect.meanings[form], &dialect.forms[form]) {
            (Meaning::Action(action), form) => self.action(action, form, parts, span, context),
            (&Meaning::Control(control @ (Control::Pilot | Control::Goto)), form) => {
                self.control(control, form, parts, span, context)
            }
            _ if context.refusal.is_some() => Err(not_refusable(span)),
            (&Meaning::Control(control), form) => self.control(control, form, parts, span, context),
            (&Meaning::Teaching(teaching), _) => self.teaching(teaching, parts, span, context),
            (&Meaning::SetUp(kind), _) => match self.first_need {
                None => {
                    self.begun = None;
                    self.settings.add(
                        kind,
                        parts,
                        Place { span, scope: context.scope, seat: context.seat, sources },
                    )
                }
                Some(first_need) => {
                    Err(Diagnostic::new(span, "this set-up comes after the run has begun")
                        .context(first_need, "the run begins here")
                        .help("move it above that line"))
                }
            },
            (Meaning::Item(_), _) => {
                Err(Diagnostic::new(span, "this stands only at the top of a file")
                    .help("move it out of the block"))
            }
        }
    }

    fn begin(&mut self) {
        if self.begun.is_some() || self.is_adrift {
            return;
        }
        let content = if self.is_preview {
            Err(Vec::new())
        } else {
            self.settings.content(&mut self.shared.contents)
        };
        match content.and_then(|content| {
            Ok((self.settings.config(&content).map_err(|mistake| vec![mistake])?, content))
        }) {
            Ok((config, content)) => self.begun = Some(Begun { content, config }),
            Err(mistakes) => {
                mistakes.into_iter().for_each(|mistake| self.shared.findings.add(mistake));
                self.is_adrift = true;
            }
        }
    }

    /// Begins the run, which is what gives ids their meaning. `None` if it cannot be set up.
    pub(super) fn typer(&mut self) -> Option<Typer<'_>> {
        self.begin();
        Some(Typer {
            dialect: self.shared.dialect,
            content: &self.begun.as_ref()?.content,
            locals: &self.locals,
            findings: self.shared.findings,
            depth: 0,
        })
    }

    pub(super) fn push(
        &mut self,
        op: Op,
        span: Span,
        context: &Context<'_>,
    ) -> Result<(), Diagnostic> {
        if context.refusal.is_some()
            || matches!(
                op,
                Op::Expect(_) | Op::Always(_) | Op::Until(..) | Op::Pin(..) | Op::Objective(..)
            )
        {
            self.checks += 1;
            self.unreachable_check =
                self.unreachable_check.or((context.times() == 0.0).then_some(span));
        }
        if let Op::Wait(duration) | Op::Idle(duration) | Op::Until(_, duration) = &op
            && let Some(seconds) = duration.constant_number()
        {
            let ticks = ticks(seconds).map_err(|message| {
                Diagnostic::new(duration.span, message).help("a tick is a sixtieth of a second")
            })?;
            self.most_ticks += ticks as f64 * context.times();
            self.waited +=
                if matches!(op, Op::Until(..)) { 0.0 } else { ticks as f64 * context.times() };
        }
        self.executed += context.times();
        self.steps.push(Step {
            op,
            span,
            seat: context.seat.unwrap_or(0),
            refusal: context.refusal.clone(),
            via: context.via.clone(),
        });
        if self.executed > MAX_EXECUTED as f64 || self.waited > MAX_TICKS as f64 {
            let help = format!(
                "a case may execute {MAX_EXECUTED} statements and last 24 hours; repeat it less"
            );
            return Err(self
                .shared
                .findings
                .abandon(Diagnostic::new(span, "the case would run for too long").help(help)));
        }
        Ok(())
    }
}

fn not_refusable(span: Span) -> Diagnostic {
    Diagnostic::new(span, "the rules cannot refuse this").help("`refuse` takes one edit or input, such as `refuse pick 4`; to deny a condition, write `expect not …`")
}
