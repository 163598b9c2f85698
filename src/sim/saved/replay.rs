//! A recorded run, and playing it again.

use std::fmt;
use std::sync::Arc;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::envelope::{self, RestoreError};
use super::snapshot::rules_hash;
use crate::base::audit::ensure;
use crate::base::checksum::Checksum;
use crate::base::column::Column;
use crate::content::limits::{MAX_PILOTS, MAX_REPLAY_TICKS};
use crate::content::{Content, Document};
use crate::run::RunSummary;
use crate::sim::edits::Edit;
use crate::sim::game::Sim;
use crate::world::terms::Input;

const KIND: &str = "replay";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Step {
    /// So many ticks with the same inputs.
    Ticks(ArrayVec<Input, MAX_PILOTS>, u32),
    Edit(Edit),
    /// The checksum of each part of the state.
    Check(Column<u64>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tape {
    pub patches: Vec<Document>,
    /// The story that it plays, unless that is the bundled one.
    pub story: Option<Document>,
    /// A snapshot.
    pub start: Column<u8>,
    pub steps: Vec<Step>,
}

/// A run's start, patches, story, inputs and edits, with checksums along the way.
/// A [`Recorder`](crate::Recorder) makes one.
#[derive(Clone)]
pub struct Replay {
    pub(super) rules_hash: Checksum,
    pub(super) summary: RunSummary,
    pub(super) tape: Arc<Tape>,
}

impl Replay {
    /// The replay as bytes, which begin with its [summary](crate::saved_summary).
    pub fn to_bytes(&self) -> Vec<u8> {
        envelope::seal(KIND, self.rules_hash, self.summary.clone(), &*self.tape)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RestoreError> {
        let (header, tape) = envelope::open(KIND, bytes)?;
        let replay =
            Self { rules_hash: header.rules_hash, summary: header.summary, tape: Arc::new(tape) };
        let is_checked = matches!(replay.tape.steps.last(), Some(Step::Check(_)));
        ensure(is_checked && replay.ticks() <= MAX_REPLAY_TICKS, "its length")?;
        Ok(replay)
    }

    /// How the recorded run stood when the recording ended.
    pub fn summary(&self) -> &RunSummary {
        &self.summary
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> u64 {
        self.tape
            .steps
            .iter()
            .map(|step| if let Step::Ticks(_, count) = step { u64::from(*count) } else { 0 })
            .sum()
    }

    /// Gets ready to play it. The content may be as it was recorded with, or without its patches
    /// and its story.
    pub fn play(&self, content: &Content) -> Result<Playback, RestoreError> {
        let content = if rules_hash(content, self.summary.mode) == self.rules_hash {
            content.clone()
        } else {
            let patched = Content::load(content.base().clone(), self.tape.patches.iter().cloned())?;
            self.tape
                .story
                .iter()
                .try_fold(patched, |content, story| content.with_story(story.clone()))?
        };
        let sim = Sim::restore(&content, &self.tape.start)?;
        Ok(Playback {
            tape: self.tape.clone(),
            step: 0,
            played: 0,
            last_good: sim.world.clock.ticks,
            sim,
        })
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay")
            .field("ticks", &self.ticks())
            .field("summary", &self.summary)
            .finish_non_exhaustive()
    }
}

/// Where a replay and its run first differ.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the replay diverges at tick {tick}, in: {}; it last agreed at tick {last_good}", parts.join(", "))]
#[non_exhaustive]
pub struct Divergence {
    /// The first tick found to be bad.
    pub tick: u64,
    /// The last tick found to be good. The cause lies after it.
    pub last_good: u64,
    /// The [parts of the state](Sim::checksums) that differ, or `edits` if a recorded edit failed.
    pub parts: Vec<&'static str>,
}

/// A replay being played. Clone it to keep a place to seek back to.
#[derive(Clone, Debug)]
pub struct Playback {
    tape: Arc<Tape>,
    /// The step that it is at, and the ticks played of that.
    step: usize,
    played: u32,
    last_good: u64,
    sim: Sim,
}

impl Playback {
    /// The run as far as it has been played.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// Plays one tick, with the edits before it. Returns false at the end.
    pub fn step(&mut self) -> Result<bool, Divergence> {
        while let Some(step) = self.tape.steps.get(self.step) {
            match step {
                Step::Ticks(inputs, count) if self.played < *count => {
                    self.played += 1;
                    self.sim.tick(inputs);
                    return Ok(true);
                }
                Step::Ticks(..) => self.played = 0,
                Step::Edit(edit) => {
                    _ = self.sim.edit(edit.clone()).map_err(|_| self.divergence(vec!["edits"]))?
                }
                Step::Check(recorded) => {
                    self.check(recorded)?;
                    self.last_good = self.sim.world.clock.ticks;
                }
            }
            self.step += 1;
        }
        Ok(false)
    }

    /// Plays to the end, checking every checksum, and returns the finished run.
    pub fn verify(mut self) -> Result<Sim, Divergence> {
        while self.step()? {}
        Ok(self.sim)
    }

    fn check(&self, recorded: &[u64]) -> Result<(), Divergence> {
        let differing = self
            .sim
            .checksums()
            .enumerate()
            .filter(|(part, (_, checksum))| recorded.get(*part) != Some(&checksum.0));
        let parts: Vec<&str> = differing.map(|(_, (name, _))| name).collect();
        parts.is_empty().ok_or_else(|| self.divergence(parts))
    }

    fn divergence(&self, parts: Vec<&'static str>) -> Divergence {
        Divergence { tick: self.sim.world.clock.ticks, last_good: self.last_good, parts }
    }
}
