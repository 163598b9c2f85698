//! Recording a run.

use super::replay::{Replay, Step, Tape};
use crate::base::column::Column;
use crate::base::time::TICKS_PER_SECOND;
use crate::content::Document;
use crate::content::limits::{MAX_PILOTS, MAX_REPLAY_TICKS};
use crate::run::{Mode, RunSummary};
use crate::sim::edits::{Edit, EditError, Made};
use crate::sim::game::Sim;
use crate::world::terms::Input;

/// Stands in front of a [`Sim`]'s two doors, and writes down what goes through them.
///
/// ```
/// use bullet_heaven::{Content, Input, Recorder, Replay, RunConfig, Sim};
///
/// let content = Content::bundled();
/// let mut sim = Sim::new(&content, RunConfig::survival(1))?;
/// let mut recorder = Recorder::new(&sim);
/// for _ in 0..300 {
///     recorder.tick(&mut sim, &[Input::moving([0.0, 1.0])]);
/// }
/// let bytes = recorder.replay(&sim).to_bytes();
///
/// let again = Replay::from_bytes(&bytes)?.play(&content)?.verify()?;
/// assert_eq!(again.checksum(), sim.checksum());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recorder {
    tape: Tape,
    ticks: u64,
    interval: u32,
    /// The finished replay, once it is as long as a replay may be.
    full: Option<Replay>,
}

impl Recorder {
    /// Starts from a run as it stands, at its beginning or later, with a checksum every second.
    pub fn new(sim: &Sim) -> Self {
        let story = sim.content.story_document().filter(|_| sim.mode() == Mode::Story);
        let tape = Tape {
            story: story.filter(|&story| *story != Document::bundled_story()).cloned(),
            patches: sim.content.patches().to_vec(),
            start: Column(sim.seal(unticketed(sim))),
            steps: Vec::new(),
        };
        Self { tape, ticks: 0, interval: TICKS_PER_SECOND, full: None }
    }

    /// Takes a checksum every so many ticks instead. With 1, a divergence is placed exactly.
    #[must_use]
    pub fn check_every(self, ticks: u32) -> Self {
        Self { interval: ticks.max(1), ..self }
    }

    /// [`Sim::tick`], recorded. After [`MAX_REPLAY_TICKS`] the run goes on and the recording does not.
    pub fn tick(&mut self, sim: &mut Sim, inputs: &[Input]) {
        sim.tick(inputs);
        if self.full.is_some() {
            return;
        }
        let inputs = &inputs[..inputs.len().min(MAX_PILOTS)];
        let inputs = &inputs[..inputs
            .iter()
            .rposition(|&input| input != Input::default())
            .map_or(0, |last| last + 1)];
        match self.tape.steps.last_mut() {
            Some(Step::Ticks(last, count)) if last == inputs => *count += 1,
            _ => self.tape.steps.push(Step::Ticks(inputs.iter().copied().collect(), 1)),
        }
        self.ticks += 1;
        if self.ticks == MAX_REPLAY_TICKS {
            self.full = Some(self.replay(sim));
        } else if self.ticks.is_multiple_of(self.interval.into()) {
            self.tape.steps.push(check(sim));
        }
    }

    /// [`Sim::edit`], recorded unless it fails.
    pub fn edit(&mut self, sim: &mut Sim, edit: impl Into<Edit>) -> Result<Made, EditError> {
        let edit = edit.into();
        let made = sim.edit(edit.clone())?;
        self.tape.steps.extend(self.full.is_none().then_some(Step::Edit(edit)));
        Ok(made)
    }

    /// The replay of the run so far. Recording can go on.
    pub fn replay(&self, sim: &Sim) -> Replay {
        self.full.clone().unwrap_or_else(|| {
            let mut tape = self.tape.clone();
            tape.steps.push(check(sim));
            Replay { rules_hash: sim.rules_hash(), summary: unticketed(sim), tape: tape.into() }
        })
    }
}

fn check(sim: &Sim) -> Step {
    Step::Check(Column(sim.checksums().map(|(_, checksum)| checksum.0).collect()))
}

/// A replay holds no ticket, so watching one banks nothing.
fn unticketed(sim: &Sim) -> RunSummary {
    RunSummary { ticket: None, ..sim.summary() }
}
