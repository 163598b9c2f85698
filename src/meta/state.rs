//! What a player keeps. Everything is named by id, so it outlives any change of content.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::base::text::is_same_id;
use crate::content::Content;
use crate::content::ids::ShopItemId;
use crate::run::{Expedition, RunSummary, Ticket};

/// The difficulty of a new save, if the content has one of this id.
const FIRST_DIFFICULTY: &str = "normal";

/// JSON that means nothing to this build, by its key, to be written back as it was read.
pub(crate) type Verbatim = BTreeMap<String, String>;

/// What a player keeps between runs. Its default is a new save.
///
/// It holds no content, so each call that needs the rules is given them. Ids that the content lacks
/// do nothing, and are kept.
///
/// ```
/// use bullet_heaven::{Content, Edit, Meta, Outcome, RunConfig, Sim};
///
/// let (content, mut meta) = (Content::bundled(), Meta::default());
/// let mut sim = Sim::new(&content, RunConfig::survival(1).loadout(meta.begin_run(&content)))?;
/// sim.edit(Edit::GiveGold(200))?;
/// sim.edit(Edit::EndRun(Outcome::Defeat))?;
///
/// meta.bank(&sim.summary())?;
/// assert!(meta.bank(&sim.summary()).is_err(), "a run pays once");
/// meta.buy(&content, "reroll")?;
/// assert_eq!((meta.gold(), meta.level(&content, "reroll")), (50, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Meta {
    /// Whether the tutorial has been finished or skipped.
    pub tutorial_done: bool,
    /// How many of its lessons have been finished: where it goes on from after quitting.
    pub tutorial_lesson: u32,
    /// Whether the introduction to Survival has been shown.
    pub survival_intro_seen: bool,
    pub(crate) banked_gold: u64,
    pub(crate) levels: BTreeMap<String, u64>,
    /// The ledger: what was paid for each level that was bought.
    pub(crate) paid: BTreeMap<String, Vec<u64>>,
    pub(crate) owned_skins: Vec<String>,
    pub(crate) equipped_skin: Option<String>,
    pub(crate) survival_difficulty: String,
    pub(crate) ship: Option<String>,
    pub(crate) bay: Option<Vec<String>>,
    /// Seconds, by difficulty.
    pub(crate) best_survival_by_mode: BTreeMap<String, Best>,
    pub(crate) bosses_killed_total: u64,
    pub(crate) runs_played: u64,
    pub(crate) runs_won: u64,
    pub(crate) story_runs: u64,
    pub(crate) expedition: Expedition,
    /// Ids, by section.
    pub(crate) codex: BTreeMap<String, BTreeSet<String>>,
    pub(crate) review_pending: Option<ReviewReason>,
    pub(crate) review_asked_in: Option<String>,
    pub(crate) next_ticket: u64,
    /// Oldest first.
    pub(crate) open_tickets: Vec<Ticket>,
    pub(crate) suspended: Option<Suspended>,
    pub(crate) host_version: Option<u32>,
    pub(crate) host: Verbatim,
    pub(crate) unknown: Verbatim,
}

impl Default for Meta {
    fn default() -> Self {
        Self {
            tutorial_done: false,
            tutorial_lesson: 0,
            survival_intro_seen: false,
            banked_gold: 0,
            levels: BTreeMap::new(),
            paid: BTreeMap::new(),
            owned_skins: Vec::new(),
            equipped_skin: None,
            survival_difficulty: FIRST_DIFFICULTY.to_owned(),
            ship: None,
            bay: None,
            best_survival_by_mode: BTreeMap::new(),
            bosses_killed_total: 0,
            runs_played: 0,
            runs_won: 0,
            story_runs: 0,
            expedition: Expedition::default(),
            codex: BTreeMap::new(),
            review_pending: None,
            review_asked_in: None,
            next_ticket: 1,
            open_tickets: Vec::new(),
            suspended: None,
            host_version: None,
            host: Verbatim::new(),
            unknown: Verbatim::new(),
        }
    }
}

impl Meta {
    pub(super) fn level_of(&self, content: &Content, item: ShopItemId) -> u32 {
        let held = self.levels.get(&key_of(&self.levels, &content.own_info(item).id));
        held.map_or(0, |&held| held.min(content.defs().shop[item].max_level.0.into()) as u32)
    }
}

/// A time in seconds, which is finite and not negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Best(pub f64);

impl TryFrom<f64> for Best {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        (0.0..=1e12).contains(&seconds).then_some(Self(seconds)).ok_or("expected a time in seconds")
    }
}

/// Why this is a good moment to ask for a store review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReviewReason {
    /// The player has killed a boss for the first time.
    FirstBoss,
    /// The player has a new best time, of at least two minutes.
    NewBest,
}

/// A run that was put aside, to be continued.
#[derive(Clone, PartialEq)]
pub struct Suspended {
    pub(crate) summary: RunSummary,
    pub(crate) snapshot: Vec<u8>,
    /// The keys of the summary, and those beside it, that a later build added.
    pub(crate) unknown: [Verbatim; 2],
}

impl Suspended {
    /// How it stood. This can be read and banked even when the run cannot continue.
    pub fn summary(&self) -> &RunSummary {
        &self.summary
    }

    /// For [`Sim::restore`](crate::Sim::restore), whose error says why if the rules have changed.
    pub fn snapshot(&self) -> &[u8] {
        &self.snapshot
    }
}

impl std::fmt::Debug for Suspended {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Suspended").field("summary", &self.summary).finish_non_exhaustive()
    }
}

/// The key under which a map has an id, or would have it.
pub(super) fn key_of<V>(map: &BTreeMap<String, V>, id: &str) -> String {
    let spelt_otherwise = || map.keys().find(|key| is_same_id(key, id));
    map.get_key_value(id)
        .map(|(key, _)| key)
        .or_else(spelt_otherwise)
        .map_or(id, String::as_str)
        .to_owned()
}
