//! What runs leave behind besides gold, and the moment to ask for a review.

use super::state::{Best, Meta, ReviewReason, key_of};
use crate::base::text::is_same_id;
use crate::content::Content;
use crate::content::ids::ContentId;
use crate::run::{Mode, Outcome, RunSummary};

/// A new best time is worth asking after only if it is at least so many seconds.
const NOTABLE_TIME: f64 = 120.0;
/// Where the best time is kept for content that has no difficulties.
const NO_DIFFICULTY: &str = "default";

/// Records.
impl Meta {
    /// The longest run of Survival on a difficulty, in seconds. `None` asks for runs that had none.
    pub fn best_time(&self, difficulty: Option<&str>) -> Option<f64> {
        let key = key_of(&self.best_survival_by_mode, difficulty.unwrap_or(NO_DIFFICULTY));
        self.best_survival_by_mode.get(&key).map(|best| best.0)
    }

    /// Bosses killed, in all banked runs.
    pub fn bosses_killed(&self) -> u64 {
        self.bosses_killed_total
    }

    /// Runs banked.
    pub fn runs_played(&self) -> u64 {
        self.runs_played
    }

    /// Runs banked as victories.
    pub fn runs_won(&self) -> u64 {
        self.runs_won
    }

    /// Story runs banked. Each after the first is [reshuffled](crate::RunConfig::reshuffled).
    pub fn story_runs(&self) -> u64 {
        self.story_runs
    }

    /// Whether the codex has an enemy, a weapon, a mod, a reaction, a drone, a status or a pickup.
    pub fn has_met<I: ContentId>(&self, content: &Content, id: I) -> bool {
        let (met, info) = (self.codex.get(I::SECTION), content.info(id));
        met.zip(info).is_some_and(|(met, info)| {
            met.contains(&info.id) || met.iter().any(|name| is_same_id(name, &info.id))
        })
    }

    /// Why it would be a good moment to ask for a store review, if it would.
    pub fn pending_review(&self) -> Option<ReviewReason> {
        self.review_pending
    }

    /// Takes the pending reason, unless one has been taken in this build of the game. Then it waits
    /// for another build.
    pub fn take_review(&mut self, build: &str) -> Option<ReviewReason> {
        let reason =
            self.review_pending.take_if(|_| self.review_asked_in.as_deref() != Some(build))?;
        self.review_asked_in = Some(build.to_owned());
        Some(reason)
    }

    /// Adds a run to the records, and says whether its time is a new best.
    pub(super) fn record(&mut self, summary: &RunSummary) -> bool {
        let is_first_boss = self.bosses_killed_total == 0 && !summary.bosses.is_empty();
        self.bosses_killed_total =
            self.bosses_killed_total.saturating_add(summary.bosses.len() as u64);
        self.runs_played = self.runs_played.saturating_add(1);
        self.runs_won =
            self.runs_won.saturating_add((summary.outcome == Some(Outcome::Victory)).into());
        self.story_runs = self.story_runs.saturating_add((summary.mode == Mode::Story).into());
        for (section, ids) in &summary.met {
            self.codex.entry(section.clone()).or_default().extend(ids.iter().cloned());
        }
        let is_best = summary.mode == Mode::Survival && self.record_time(summary);
        if is_first_boss {
            self.review_pending = Some(ReviewReason::FirstBoss);
        } else if is_best && summary.time >= NOTABLE_TIME {
            self.review_pending.get_or_insert(ReviewReason::NewBest);
        }
        is_best
    }

    fn record_time(&mut self, summary: &RunSummary) -> bool {
        let difficulty = summary.difficulty.as_deref();
        let best = Best::try_from(summary.time)
            .ok()
            .filter(|time| time.0 > self.best_time(difficulty).unwrap_or(0.0));
        let key = key_of(&self.best_survival_by_mode, difficulty.unwrap_or(NO_DIFFICULTY));
        self.best_survival_by_mode.extend(best.map(|best| (key, best)));
        best.is_some()
    }
}
