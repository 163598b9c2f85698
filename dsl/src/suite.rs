//! A checked file, and its cases.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bullet_heaven::{RunConfig, Sim};

use crate::check::{Checked, check};
use crate::diagnostic::{Diagnostic, Mistake, Mistakes};
use crate::dialect::Dialect;
use crate::program::Program;
use crate::report::Report;
use crate::resolver::{FileSystem, Resolver};
use crate::running::{Interpreter, Options, Pause};
use crate::source::{SourceFile, Sources, Span};

impl Dialect {
    /// Reads a `.scn` file and all that it names, and finds every mistake that can be found without running it.
    pub fn load(&self, path: impl AsRef<Path>, resolver: &dyn Resolver) -> Result<Suite, Mistakes> {
        let path = path.as_ref();
        let bytes = resolver.read(path).map_err(|error| {
            Mistake::in_file(path, 1, format!("cannot read it: {}", error.kind()))
        })?;
        self.check_bytes(path, &bytes, resolver)
    }

    /// As [`load`](Self::load), for a file that is already in memory. What it names is read from disk, beside `path`.
    pub fn compile(
        &self,
        path: impl AsRef<Path>,
        bytes: impl AsRef<[u8]>,
    ) -> Result<Suite, Mistakes> {
        self.check_bytes(path.as_ref(), bytes.as_ref(), &FileSystem)
    }

    fn check_bytes(
        &self,
        path: &Path,
        bytes: &[u8],
        resolver: &dyn Resolver,
    ) -> Result<Suite, Mistakes> {
        let file = SourceFile::decode(path, resolver.identity(path), bytes)
            .map_err(|(line, message)| Mistake::in_file(path, line, message))?;
        let mut sources = Sources::default();
        let cases = check(self, resolver, file, &mut sources)
            .map_err(|mistakes| Mistakes::show(&mistakes, &sources))?;
        let (dialect, sources) = (Arc::new(self.clone()), Arc::new(sources));
        let case = |Checked { name, span, program }| Case {
            dialect: dialect.clone(),
            sources: sources.clone(),
            name,
            span,
            program: program.map(Arc::new),
        };
        Ok(Suite { cases: cases.into_iter().map(case).collect() })
    }
}

/// The cases of one file.
#[derive(Clone, Debug)]
pub struct Suite {
    cases: Vec<Case>,
}

impl Suite {
    /// One for each scenario, or for each combination of its matrix, in the order written.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The [flaws](Case::flaw) of its cases, each once, if there are any.
    pub fn flaws(&self) -> Option<Mistakes> {
        let mut flaws: Vec<_> = self.cases.iter().filter_map(Case::flaw).collect();
        flaws.dedup();
        (!flaws.is_empty()).then_some(Mistakes(flaws))
    }
}

/// One run of a scenario. It can be sent to another thread.
#[derive(Clone)]
pub struct Case {
    dialect: Arc<Dialect>,
    sources: Arc<Sources>,
    name: String,
    span: Span,
    program: Result<Arc<Program>, Diagnostic>,
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Case").field(&self.name).finish()
    }
}

impl Case {
    /// The scenario's name, and after it any variables: `pierce [seed=2]`. No other case of its file has it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that it was loaded from.
    pub fn file(&self) -> &Path {
        &self.sources.0[0].path
    }

    /// The [identity](Resolver::identity) of the file that it is written in, which may be an included one.
    /// With its name, this tells a case that two suites both have.
    pub fn origin(&self) -> &Path {
        &self.sources.0[self.span.file].identity
    }

    /// Why it is sure to fail, if it could never test anything.
    pub fn flaw(&self) -> Option<Mistake> {
        self.program.as_ref().err().map(|flaw| flaw.show(&self.sources))
    }

    /// Runs it to its end.
    pub fn run(&self, options: Options) -> Report {
        self.start(options).finish()
    }

    /// Gets ready to run it a tick at a time, as a game does to show it.
    pub fn start(&self, options: Options) -> Runner {
        let interpreter = self.interpreter(|config| config, options);
        let (interpreter, failure) = interpreter
            .map_or_else(|flaw| (None, Some(flaw)), |interpreter| (Some(interpreter), None));
        Runner { case: self.clone(), is_over: interpreter.is_none(), interpreter, failure }
    }

    /// Whether it is a `tutorial`, which a [`Tutorial`](crate::Tutorial) can play.
    pub fn is_tutorial(&self) -> bool {
        self.program.as_ref().is_ok_and(|program| program.is_tutorial)
    }

    /// Its interpreter for a team of any size, if it is a tutorial.
    pub(crate) fn teacher(&self, pilots: usize) -> Result<Interpreter, Mistake> {
        let interpreter = self.interpreter(|config| config.pilots(pilots), Options::default());
        let scenario = || {
            Diagnostic::new(self.span, "this is a scenario, not a tutorial")
                .help("begin it with `tutorial`")
        };
        interpreter
            .and_then(|interpreter| self.is_tutorial().then_some(interpreter).ok_or_else(scenario))
            .map_err(|mistake| mistake.show(&self.sources))
    }

    fn interpreter(
        &self,
        adjust: impl FnOnce(RunConfig) -> RunConfig,
        options: Options,
    ) -> Result<Interpreter, Diagnostic> {
        let program = self.program.clone()?;
        let config = adjust(program.config.clone());
        Interpreter::new(self.dialect.clone(), self.sources.clone(), program, &config, options)
            .map_err(|stop| Diagnostic::new(self.span, stop.to_string()))
    }
}

/// A case that is being run.
///
/// ```
/// use bullet_heaven_dsl::{Dialect, Options};
///
/// let suite = Dialect::default().compile("demo.scn", "scenario \"time passes\" {\n wait 1s\n expect tick == 60\n}")?;
/// let mut runner = suite.cases()[0].start(Options::default());
/// while let Some(sim) = runner.step() {
///     // Draw `sim`, and show its events.
///     assert!(sim.ticks() <= 60);
/// }
/// assert!(runner.finish().failure().is_none());
/// # Ok::<(), bullet_heaven_dsl::Mistakes>(())
/// ```
pub struct Runner {
    case: Case,
    interpreter: Option<Interpreter>,
    failure: Option<Diagnostic>,
    is_over: bool,
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("case", &self.case)
            .field("is_over", &self.is_over)
            .finish_non_exhaustive()
    }
}

impl Runner {
    /// Runs statements until just one tick has been played, and shows the run. `None` once the case is over.
    pub fn step(&mut self) -> Option<&Sim> {
        self.run(Pause::AfterATick)
    }

    fn run(&mut self, pause: Pause) -> Option<&Sim> {
        let interpreter = self.interpreter.as_mut().filter(|_| !self.is_over)?;
        match interpreter.run(pause) {
            Ok(true) => return Some(interpreter.run.sim()),
            Ok(false) if interpreter.checks > 0 => {}
            Ok(false) => {
                self.failure = Some(
                    Diagnostic::new(self.case.span, "this scenario ran no check")
                        .help("its checks are in a loop that ran no times"),
                )
            }
            Err(failure) => self.failure = Some(failure),
        }
        self.is_over = true;
        None
    }

    /// The run as it stands, unless the case could not begin.
    pub fn sim(&self) -> Option<&Sim> {
        self.interpreter.as_ref().map(|interpreter| interpreter.run.sim())
    }

    /// Runs what is left, and says how the case went.
    pub fn finish(mut self) -> Report {
        self.run(Pause::Never);
        let Self { case, interpreter, failure, .. } = self;
        let replay = interpreter
            .as_ref()
            .filter(|_| failure.is_some())
            .map(|interpreter| interpreter.run.replay());
        let (ticks, checks, pins, trace, lessons) = interpreter
            .map(|it| (it.ticks, it.checks, it.pins, it.trace, it.course.lessons))
            .unwrap_or_default();
        let (file, failure): (PathBuf, _) =
            (case.file().to_owned(), failure.map(|failure| failure.show(&case.sources)));
        Report {
            name: case.name,
            file,
            failure,
            ticks,
            checks,
            trace,
            lessons,
            replay,
            pins,
            sources: case.sources,
        }
    }
}
