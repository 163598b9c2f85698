//! One line of a log: how a run was set up, and how it went.

use std::collections::BTreeMap;

use bullet_heaven::{Checksum, Outcome, RunSummary, Sim};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::player::Player;
use crate::tracker::{CardTally, Tracker};

/// How one run went. It serializes as one flat object.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// Who flew.
    pub player: Player,
    /// What else was varied.
    #[serde(flatten)]
    pub trial: Trial,
    /// The results.
    #[serde(flatten)]
    pub summary: RunSummary,
    /// By the section and id of a card's weapon, mod or element, such as `weapons.blade`.
    pub cards: BTreeMap<String, CardTally>,
    /// For each weapon that was held, by the id that it had before any evolution: its damage, evolved or
    /// not, as a share of all the damage that was dealt while it was held.
    pub shares: BTreeMap<String, f64>,
}

/// What a run's summary does not say about how it was set up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Trial {
    /// The names of the patch files, in order.
    pub patches: Vec<String>,
    /// The content fields that were set, by path.
    pub values: BTreeMap<String, Value>,
    /// The content's [rules hash](bullet_heaven::Content::rules_hash).
    pub rules: Option<Checksum>,
    /// When it was to be stopped, if before its end.
    pub minutes: Option<f64>,
    /// Its place in a career, if it was in one.
    pub career: Option<CareerStep>,
}

/// One run of a career.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CareerStep {
    /// The career's seed, from which each run's follows.
    pub seed: u64,
    /// Which run, from 1.
    pub run: u32,
    /// The shop's levels that are owned once this run's gold is spent.
    pub bought: u32,
    /// How many levels the shop has.
    pub levels: u32,
}

/// The keys that are neither the summary's nor the trial's.
#[derive(Deserialize)]
struct Rest {
    player: Player,
    /// A line without it is no run.
    #[serde(rename = "ticks")]
    _ticks: u64,
    #[serde(default)]
    cards: BTreeMap<String, CardTally>,
    #[serde(default)]
    shares: BTreeMap<String, f64>,
}

impl Trial {
    /// Its patches and values, in a few words; empty if it has none.
    pub fn variant(&self) -> String {
        let values = self.values.iter().map(|(path, value)| format!("{path}={value}"));
        self.patches.iter().cloned().chain(values).collect::<Vec<_>>().join(" + ")
    }
}

impl Record {
    /// Of a run as it stands, which a tracker has watched. `patches` are the names of its patch files.
    pub fn new(player: Player, sim: &Sim, tracker: &Tracker, patches: Vec<String>) -> Self {
        let summary = sim.summary();
        let trial = Trial { patches, rules: Some(sim.content().rules_hash()), ..Trial::default() };
        Self {
            player,
            trial,
            cards: tracker.cards().clone(),
            shares: tracker.shares(&summary),
            summary,
        }
    }

    /// Whether it ended in victory.
    pub fn is_won(&self) -> bool {
        self.summary.outcome == Some(Outcome::Victory)
    }

    /// Whether it ended in defeat. One that was stopped is neither won nor lost.
    pub fn is_lost(&self) -> bool {
        self.summary.outcome == Some(Outcome::Defeat)
    }

    /// As one line of JSON, with its line feed.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("every key is a string") + "\n"
    }

    /// Reads a line. Keys that it does not know are passed over.
    pub fn from_line(line: &str) -> serde_json::Result<Self> {
        // In three parts, since a flattened type cannot be read under serde_json's `arbitrary_precision`.
        let Rest { player, cards, shares, .. } = serde_json::from_str(line)?;
        let (trial, summary) = (serde_json::from_str(line)?, serde_json::from_str(line)?);
        Ok(Self { player, trial, summary, cards, shares })
    }
}
