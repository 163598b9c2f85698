//! The cases of a `.scn` file, one after another.

use anyhow::{Result, anyhow};
use bullet_heaven::Sim;
use bullet_heaven_dsl::{Options, Runner, Suite};

use super::Feed;

/// Ticks for which a case's end, and its verdict, stay on the screen.
const LINGER: u32 = 60;

pub(crate) struct Cases {
    suite: Suite,
    /// The case on the screen.
    place: usize,
    state: State,
}

enum State {
    Running(Box<Runner>),
    Over { sim: Box<Sim>, failure: Option<String>, linger: u32 },
}

impl Cases {
    pub(crate) fn new(suite: Suite) -> Result<Self> {
        let first = suite.cases().first().ok_or(anyhow!("the file has no scenario"))?;
        let runner = first.start(Options::default());
        match runner.sim() {
            Some(_) => Ok(Self { suite, place: 0, state: State::Running(runner.into()) }),
            None => Err(anyhow!(failure(runner).unwrap_or_default())),
        }
    }

    fn conclude(&mut self) {
        let over = State::Over { sim: self.sim().clone().into(), failure: None, linger: LINGER };
        if let (State::Running(runner), State::Over { failure: slot, .. }) =
            (std::mem::replace(&mut self.state, over), &mut self.state)
        {
            *slot = failure(*runner);
        }
    }

    fn begin_next(&mut self) -> bool {
        let Some(case) = self.suite.cases().get(self.place + 1) else { return false };
        let runner = case.start(Options::default());
        self.place += 1;
        self.state = match runner.sim() {
            Some(_) => State::Running(runner.into()),
            None => {
                State::Over { sim: self.sim().clone().into(), failure: failure(runner), linger: 0 }
            }
        };
        true
    }
}

fn failure(runner: Runner) -> Option<String> {
    runner.finish().failure().map(ToString::to_string)
}

impl Feed for Cases {
    fn sim(&self) -> &Sim {
        match &self.state {
            State::Running(runner) => runner.sim().expect("only a case that began is run"),
            State::Over { sim, .. } => sim,
        }
    }

    /// It stops at a failure, so that there is time to look.
    fn step(&mut self) -> bool {
        match &mut self.state {
            State::Running(runner) => {
                if runner.step().is_none() {
                    self.conclude();
                }
                true
            }
            State::Over { failure: Some(_), .. } => false,
            State::Over { linger: 0, .. } => self.begin_next(),
            State::Over { linger, .. } => {
                *linger -= 1;
                true
            }
        }
    }

    fn failure(&self) -> Option<String> {
        if let State::Over { failure, .. } = &self.state { failure.clone() } else { None }
    }

    fn caption(&self) -> String {
        let cases = self.suite.cases();
        let case = format!("{}/{} {}", self.place + 1, cases.len(), cases[self.place].name());
        match &self.state {
            State::Running(_) => case,
            State::Over { failure: None, .. } => format!("{case}: passed"),
            State::Over { .. } => format!("{case}: failed"),
        }
    }
}
