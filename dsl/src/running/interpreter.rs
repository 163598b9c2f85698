//! Running a program, one tick at a time.

use std::sync::Arc;

use bullet_heaven::{Meta, Refusal, RunConfig};

use super::course::Course;
use super::evaluate::Evaluator;
use super::options::Options;
use crate::args::Args;
use crate::diagnostic::{Diagnostic, Mistake};
use crate::dialect::Dialect;
use crate::limits::MAX_TICKS;
use crate::play::{Run, describe};
use crate::program::{Node, Op, Program, Step, ticks};
use crate::source::{Sources, Span};
use crate::stop::Stop;
use crate::value::{Type, Value};

/// A trace keeps so many lines.
const MAX_TRACE_LINES: usize = 1_000_000;

/// A value that a `pin` has met.
#[derive(Clone, Debug)]
pub(crate) struct Pin {
    /// Of the literal.
    pub span: Span,
    /// As it would be written there.
    pub literal: String,
    pub holds: bool,
}

/// How far the present step has got, if it takes time.
#[derive(Clone, Copy)]
pub(super) enum Progress {
    Fresh,
    /// So many ticks are left.
    Counting(u64),
    Going {
        nearest: f32,
        stalled: u32,
    },
    /// It is waiting for its presses and choices to be played.
    Gesturing,
    /// It is waiting for as long as it takes.
    Waiting,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pause {
    AfterATick,
    /// After a tick, and also where a lesson has ended or is about to begin.
    AtALesson,
    Never,
}

pub(super) enum Flow {
    /// A tick has been played, and the step is not over.
    Ticked,
    Next,
    Jump(usize),
}

#[derive(Clone)]
pub(crate) struct Interpreter {
    dialect: Arc<Dialect>,
    pub(super) sources: Arc<Sources>,
    pub program: Arc<Program>,
    options: Options,
    pub run: Run,
    pub(super) at: usize,
    pub(super) progress: Progress,
    locals: Vec<Option<Value>>,
    /// The passes left of each loop that it is in.
    pub(super) loops: Vec<u32>,
    /// The `always` steps in force.
    watched: Vec<usize>,
    pub course: Course,
    pub checks: u64,
    pub ticks: u64,
    pub pins: Vec<Pin>,
    pub trace: Vec<String>,
}

impl Interpreter {
    pub(crate) fn new(
        dialect: Arc<Dialect>,
        sources: Arc<Sources>,
        program: Arc<Program>,
        config: &RunConfig,
        options: Options,
    ) -> Result<Self, Stop> {
        let meta = (!program.is_tutorial).then(Meta::default);
        let mut run = Run::new(&program.content, config, meta, options.paranoid)?;
        run.tally.untraced = options.trace.then(Vec::new);
        let (locals, (loops, watched, pins, trace)) =
            (vec![None; program.locals], Default::default());
        Ok(Self {
            dialect,
            sources,
            program,
            options,
            run,
            at: 0,
            progress: Progress::Fresh,
            locals,
            loops,
            watched,
            course: Course::default(),
            checks: 0,
            ticks: 0,
            pins,
            trace,
        })
    }

    /// Runs on as far as `pause` says. Returns false once every step is done.
    pub(crate) fn run(&mut self, pause: Pause) -> Result<bool, Diagnostic> {
        let program = self.program.clone();
        while let Some(step) = program.steps.get(self.at) {
            let flow = self.close_objective().transpose().unwrap_or_else(|| self.advance(step));
            if self.options.trace {
                self.trace_events();
            }
            match flow.map_err(|failure| self.situate(failure, step))? {
                Flow::Ticked if pause != Pause::Never => return Ok(true),
                Flow::Ticked => continue,
                Flow::Next => self.at += 1,
                Flow::Jump(to) => self.at = to,
            }
            self.progress = Progress::Fresh;
            let is_between =
                matches!(step.op, Op::LessonEnd) || matches!(self.next_op(), Some(Op::Lesson(_)));
            if pause == Pause::AtALesson && is_between {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(crate) fn next_op(&self) -> Option<&Op> {
        self.program.steps.get(self.at).map(|step| &step.op)
    }

    pub(crate) fn show(&self, failure: &Diagnostic) -> Mistake {
        failure.show(&self.sources)
    }

    pub(super) fn evaluator(&self) -> Evaluator<'_> {
        Evaluator { dialect: &self.dialect, run: &self.run, locals: &self.locals }
    }

    fn advance(&mut self, step: &Step) -> Result<Flow, Diagnostic> {
        let failed = |stop: Stop| Diagnostic::new(step.span, stop.to_string());
        self.run.seat = step.seat;
        if matches!(self.progress, Progress::Fresh) {
            self.run.count_step().map_err(failed)?;
            if self.options.trace
                && !matches!(step.op, Op::Again(_) | Op::LessonEnd | Op::Achieve | Op::HearOut)
            {
                self.trace_line(self.run.sim().ticks(), self.sources.text(step.span).to_owned());
            }
        }
        match &step.op {
            Op::Act(..) => return self.act(step),
            Op::Goto(place) => return self.goto(step, place),
            Op::Wait(duration) | Op::Idle(duration) => {
                return self.count_down(step, duration).map(|flow| flow.unwrap_or(Flow::Next));
            }
            Op::Until(condition, limit) if !self.evaluator().get::<bool>(condition)? => {
                return self.count_down(step, limit)?.ok_or_else(|| {
                    let late =
                        format!("this was not true within {}", self.sources.text(limit.span));
                    self.evaluator().explain(&self.sources, condition, &late)
                });
            }
            Op::Until(..) => self.checks += 1,
            Op::Let(local, value) => self.locals[*local] = Some(self.evaluator().value(value)?),
            Op::Expect(condition) => self.expect(condition, "this is not true")?,
            Op::Always(condition) => {
                self.expect(condition, "this is not true")?;
                self.watched.extend((!self.watched.contains(&self.at)).then_some(self.at));
            }
            Op::Pin(value, literal) => self.pin(value, literal)?,
            Op::Repeat(count, after) => match self.evaluator().get(count)? {
                0 => return Ok(Flow::Jump(*after)),
                count => self.loops.push(count),
            },
            Op::Lesson(name) => self.begin_lesson(name),
            Op::LessonEnd => self.end_lesson(),
            Op::Objective(text, _) => return self.open_objective(step, text),
            Op::Achieve => return self.achieve(step),
            Op::HearOut => return self.hear_out(step),
            Op::Whenever(_, after) => {
                self.respond_from_now();
                return Ok(Flow::Jump(*after));
            }
            Op::Again(start) => {
                if let Some(left @ 2..) = self.loops.pop() {
                    self.loops.push(left - 1);
                    return Ok(Flow::Jump(*start));
                }
            }
        }
        Ok(Flow::Next)
    }

    fn expect(&mut self, condition: &Node, message: &str) -> Result<(), Diagnostic> {
        self.checks += 1;
        if self.evaluator().get(condition)? {
            Ok(())
        } else {
            Err(self.evaluator().explain(&self.sources, condition, message))
        }
    }

    fn pin(&mut self, value: &Node, literal: &Node) -> Result<(), Diagnostic> {
        self.checks += 1;
        let actual = self.evaluator().value(value)?;
        let holds = value.of.common(literal.of).is_some()
            && actual.is_same(&self.evaluator().value(literal)?);
        let written = match value.of {
            Type::Duration => format!("{actual}s"),
            Type::Text => crate::syntax::tree::Term::Text(actual.to_string().into()).to_string(),
            _ => actual.to_string(),
        };
        if !holds && !self.options.bless {
            let failure =
                Diagnostic::new(value.span.to(literal.span), "this pinned value has changed")
                    .note("expected", self.sources.text(literal.span));
            return Err(failure
                .note("actual", written)
                .help("if the change was meant, rewrite it with `bh test --bless` or, under cargo test, `SCN_BLESS=1`"));
        }
        // Two values are enough to show that a pin cannot be blessed.
        let met: Vec<&Pin> =
            self.pins.iter().rev().filter(|pin| pin.span == literal.span).collect();
        if self.options.bless && met.len() < 2 && met.iter().all(|pin| pin.literal != written) {
            self.pins.push(Pin { span: literal.span, literal: written, holds });
        }
        Ok(())
    }

    fn act(&mut self, step: &Step) -> Result<Flow, Diagnostic> {
        if matches!(self.progress, Progress::Fresh) {
            self.perform(step)?;
            self.progress = Progress::Gesturing;
        }
        if self.run.controls.has_gesture() { self.tick(step) } else { Ok(Flow::Next) }
    }

    /// Does at once what a statement does. Any presses and choices are left to be played.
    pub(super) fn perform(&mut self, step: &Step) -> Result<(), Diagnostic> {
        self.run.seat = step.seat;
        if let Op::Act(action, arguments, local) = &step.op {
            let (program, starts) = (self.program.clone(), self.run.starts);
            let args =
                Args { content: &program.content, values: self.evaluator().arguments(arguments)? };
            self.run.made = None;
            let result = action(&mut self.run, &args);
            self.judge(step, result)?;
            if self.run.starts != starts {
                // The handles of the last run would find strangers in this one.
                self.locals
                    .iter_mut()
                    .filter(|local| matches!(local, Some(Value::Entity(_))))
                    .for_each(|local| *local = None);
            }
            local.iter().for_each(|&local| self.locals[local] = self.run.made.map(Value::Entity));
        }
        Ok(())
    }

    /// Passes what came of a statement if it is as the step wants: done, or under `refuse`, refused.
    pub(super) fn judge(
        &mut self,
        step: &Step,
        result: Result<(), Stop>,
    ) -> Result<(), Diagnostic> {
        let failure = |message: String| Diagnostic::new(step.span, message);
        self.checks += u64::from(step.refusal.is_some());
        match (result, &step.refusal) {
            (Ok(()), None) => Ok(()),
            (Ok(()), Some(_)) => Err(failure("this was not refused".to_owned())
                .note("expected", "a refusal")
                .note("actual", "it went through")),
            (Err(Stop::Refused { reason, message }), None) => {
                let help = format!(
                    "if that is the point, write `refuse {} because {reason}`",
                    self.sources.text(step.span)
                );
                Err(failure(format!("this was refused: {message}")).help(help))
            }
            (Err(Stop::Refused { reason, message }), Some(Some(wanted))) if *reason != **wanted => {
                Err(failure("this was refused for another reason".to_owned())
                    .note("expected", &**wanted)
                    .note("actual", format!("{reason}: {message}")))
            }
            (Err(Stop::Refused { .. }), Some(_)) => Ok(()),
            (Err(Stop::Failed(message)), _) => Err(failure(message)),
        }
    }

    /// Plays one tick of a duration; `None` once there are none left.
    fn count_down(&mut self, step: &Step, duration: &Node) -> Result<Option<Flow>, Diagnostic> {
        let left = match self.progress {
            Progress::Counting(left) => left,
            _ => ticks(self.evaluator().get(duration)?)
                .map_err(|message| Diagnostic::new(duration.span, message))?,
        };
        let Some(left) = left.checked_sub(1) else { return Ok(None) };
        self.progress = Progress::Counting(left);
        if !matches!(step.op, Op::Idle(_)) {
            self.require_motion(step)?;
        }
        self.tick(step).map(Some)
    }

    /// Waiting on a world that stands would pass time in which nothing can be tested.
    pub(super) fn require_motion(&self, step: &Step) -> Result<(), Diagnostic> {
        let sim = self.run.sim();
        let stands = |why: String, help: &str| {
            Err(Diagnostic::new(step.span, format!("this needs another tick, but {why}"))
                .help(help))
        };
        if self.run.controls.is_live() || (self.program.is_tutorial && sim.line().is_some()) {
            return Ok(());
        }
        if let Some(outcome) = sim.outcome() {
            return stands(
                format!("the run has ended in {outcome}"),
                if self.program.is_tutorial {
                    "the pilot must live through each `solve`: make the lesson gentler, or `heal` first"
                } else {
                    "add `invulnerable` if the pilot should have lived, or use `idle` to tick on regardless"
                },
            );
        }
        let is_unanswered = |seat: usize| !self.run.controls.has_bot(seat);
        if sim.line().is_some() {
            let is_unread = sim.pilots().all(|pilot| is_unanswered(pilot.id().seat()));
            let help = "add `dismiss` or `autoplay`; `idle` ticks on regardless";
            return if is_unread {
                stands("a line holds the world".to_owned(), help)
            } else {
                Ok(())
            };
        }
        match sim
            .is_held()
            .then(|| {
                sim.pilots()
                    .find(|pilot| pilot.offer().is_some() && is_unanswered(pilot.id().seat()))
            })
            .flatten()
        {
            Some(pilot) => stands(
                format!("pilot {}'s offer holds the world", pilot.id().seat() + 1),
                "answer it with `pick` or `skip`, or add `autoplay` or `lock offers`; `idle` ticks on regardless",
            ),
            None => Ok(()),
        }
    }

    /// Plays a tick, then the host's logic and each `whenever`, and then checks every `always`.
    /// Under test, a tutorial's lines are dismissed as they come.
    pub(super) fn tick(&mut self, step: &Step) -> Result<Flow, Diagnostic> {
        let failed = |stop: Stop| Diagnostic::new(step.span, stop.to_string());
        self.ticks += 1;
        if self.ticks > MAX_TICKS && !self.run.controls.is_live() {
            return Err(Diagnostic::new(step.span, "the case has lasted more than 24 hours"));
        }
        let sim = self.run.sim();
        if let Some(line) =
            sim.line().filter(|_| self.program.is_tutorial && !self.run.controls.has_gesture())
        {
            let (reader, dismissal) = (sim.first_pilot().id().seat(), line.dismiss());
            self.run.controls.choose(reader, dismissal);
        }
        self.run.tick().map_err(failed)?;
        self.run.seat = 0;
        for hook in &self.dialect.hooks {
            match hook(&mut self.run) {
                // It is shown the tick that ends the run, but can no longer answer it.
                Err(stop) if stop != Refusal::RunOver.into() => {
                    let message = format!("the host's `each_tick` failed during this: {stop}");
                    return Err(Diagnostic::new(step.span, message));
                }
                _ => {}
            }
        }
        self.respond()?;
        for watched in self.watched.iter().map(|&index| &self.program.steps[index]) {
            self.run.seat = watched.seat;
            let Op::Always(condition) = &watched.op else { continue };
            let holds = self.evaluator().get::<bool>(condition);
            if !matches!(holds, Ok(true)) {
                let failure = holds.err().unwrap_or_else(|| {
                    self.evaluator().explain(&self.sources, condition, "this stopped being true")
                });
                return Err(failure.context(step.span, "during this"));
            }
        }
        Ok(Flow::Ticked)
    }

    /// Adds to a failure where the case stood.
    fn situate(&self, failure: Diagnostic, step: &Step) -> Diagnostic {
        let sim = self.run.sim();
        let failure = step
            .via
            .iter()
            .fold(failure, |failure, &call| failure.context(call, "in this use of a `define`"));
        let failure = failure.note(
            "at",
            format!(
                "tick {} ({:.2}s of the world's time), seed {}",
                sim.ticks(),
                sim.time(),
                self.program.seed
            ),
        );
        let events: Vec<String> = self
            .run
            .tally
            .recent
            .iter()
            .map(|(tick, event)| format!("tick {tick}: {}", describe(sim.content(), event)))
            .collect();
        failure.note(
            "last events",
            if events.is_empty() { "none".to_owned() } else { events.join("\n") },
        )
    }

    fn trace_events(&mut self) {
        for (tick, event) in
            self.run.tally.untraced.as_mut().map(std::mem::take).unwrap_or_default()
        {
            self.trace_line(tick, format!("    {}", describe(&self.program.content, &event)));
        }
    }

    fn trace_line(&mut self, tick: u64, text: String) {
        match self.trace.len() {
            ..MAX_TRACE_LINES => self.trace.push(format!("{tick:>6}  {text}")),
            MAX_TRACE_LINES => {
                self.trace.push(format!("the trace stops after {MAX_TRACE_LINES} lines"))
            }
            _ => {}
        }
    }
}
