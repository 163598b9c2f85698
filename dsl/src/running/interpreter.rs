//! Running a program, one tick at a time.

use std::sync::Arc;

use bullet_heaven::{Meta, RunConfig};

use super::course::Course;
use super::evaluate::Evaluator;
use super::options::Options;
use crate::diagnostic::{Diagnostic, Mistake};
use crate::dialect::Dialect;
use crate::play::Run;
use crate::program::{Op, Program, Step};
use crate::source::{Sources, Span};
use crate::stop::Stop;
use crate::value::Value;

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
    pub(super) dialect: Arc<Dialect>,
    pub(super) sources: Arc<Sources>,
    pub program: Arc<Program>,
    pub(super) options: Options,
    pub run: Run,
    pub(super) at: usize,
    pub(super) progress: Progress,
    pub(super) locals: Vec<Option<Value>>,
    /// The passes left of each loop that it is in.
    pub(super) loops: Vec<u32>,
    /// The `always` steps in force.
    pub(super) watched: Vec<usize>,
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
            self.trace_step(step);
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
}
