//! A replay that can be sought in.

use std::path::Path;

use anyhow::{Context, Result};
use bullet_heaven::{Content, Divergence, Playback, Sim};
use bullet_heaven_lab::files;
use bullet_heaven_neon::screens::sentence;

use super::Feed;

/// To go back, it plays on from a copy of the run. It keeps at most so many, at least so many ticks apart.
const MARKS: (u64, u64) = (100, 300);

pub(crate) struct Tape {
    playback: Playback,
    played: u64,
    length: u64,
    marks: Vec<Playback>,
    divergence: Option<Divergence>,
}

impl Tape {
    pub(crate) fn open(path: &Path, content: &Content) -> Result<Self> {
        let replay = files::read_replay(path)?;
        let playback =
            replay.play(content).with_context(|| format!("cannot play {}", path.display()))?;
        let marks = vec![playback.clone()];
        Ok(Self { playback, played: 0, length: replay.ticks(), marks, divergence: None })
    }

    fn spacing(&self) -> u64 {
        self.length.div_ceil(MARKS.0).max(MARKS.1)
    }
}

impl Feed for Tape {
    fn sim(&self) -> &Sim {
        self.playback.sim()
    }

    fn failure(&self) -> Option<String> {
        self.divergence.as_ref().map(sentence)
    }

    fn progress(&self) -> Option<(u64, u64)> {
        Some((self.played, self.length))
    }

    fn step(&mut self) -> bool {
        let goes_on = self.divergence.is_none()
            && self.playback.step().map_err(|divergence| self.divergence = Some(divergence))
                == Ok(true);
        self.played += u64::from(goes_on);
        if self.played == self.marks.len() as u64 * self.spacing() {
            self.marks.push(self.playback.clone());
        }
        goes_on
    }

    fn jump(&mut self, tick: u64) {
        let mark = (tick / self.spacing()).min(self.marks.len() as u64 - 1);
        if !(mark * self.spacing()..=tick).contains(&self.played) {
            self.playback = self.marks[mark as usize].clone();
            (self.played, self.divergence) = (mark * self.spacing(), None);
        }
    }
}
