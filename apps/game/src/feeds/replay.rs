//! A replay that can be sought in.

use std::path::Path;

use anyhow::{Context, Result};
use bullet_heaven::{Content, Divergence, Playback, Replay, Sim};
use bullet_heaven_lab::files;
use bullet_heaven_neon::screens::sentence;

use super::Feed;

/// To go back, it plays on from a copy of the run. It keeps at most so many, at least so many ticks apart.
const MARKS: (u64, u64) = (100, 300);

struct Reel<'a> {
    playback: Playback<'a>,
    played: u64,
    length: u64,
    marks: Vec<Playback<'a>>,
    divergence: Option<Divergence>,
}

self_cell::self_cell!(
    pub(crate) struct Tape {
        owner: Replay,
        #[covariant]
        dependent: Reel,
    }
);

impl Tape {
    pub(crate) fn open(path: &Path, content: &Content) -> Result<Self> {
        Self::try_new(files::read_replay(path)?, |replay| {
            let playback =
                replay.play(content).with_context(|| format!("cannot play {}", path.display()))?;
            let marks = vec![playback.clone()];
            Ok(Reel { playback, played: 0, length: replay.ticks(), marks, divergence: None })
        })
    }
}

impl Reel<'_> {
    fn spacing(&self) -> u64 {
        self.length.div_ceil(MARKS.0).max(MARKS.1)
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

impl Feed for Tape {
    fn sim(&self) -> &Sim {
        self.borrow_dependent().playback.sim()
    }

    fn step(&mut self) -> bool {
        self.with_dependent_mut(|_, reel| reel.step())
    }

    fn failure(&self) -> Option<String> {
        self.borrow_dependent().divergence.as_ref().map(sentence)
    }

    fn progress(&self) -> Option<(u64, u64)> {
        let reel = self.borrow_dependent();
        Some((reel.played, reel.length))
    }

    fn jump(&mut self, tick: u64) {
        self.with_dependent_mut(|_, reel| reel.jump(tick));
    }
}
