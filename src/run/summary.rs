//! What a run came to.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::expedition::Expedition;
use crate::base::checksum::Checksum;

/// Who directs a run.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// Nobody: nothing happens that the host does not ask for.
    #[default]
    Sandbox,
    /// A stage's timeline.
    Survival,
    /// An authored campaign.
    Story,
    /// A hub, and a generated floor.
    Dungeon,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The pilots won.
    Victory,
    /// Every pilot is down.
    Defeat,
}

/// The results of a run, so far or in the end. It names things by id, and needs no content to be read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RunSummary {
    /// Who directed it.
    pub mode: Mode,
    /// Its seed.
    pub seed: u64,
    /// Its stage, in Survival.
    pub stage: Option<String>,
    /// Its difficulty, in Survival.
    pub difficulty: Option<String>,
    /// The deepest region reached, in a story.
    pub region: Option<String>,
    /// How deep that is, or a dungeon's depth, from 1. It is 0 in other modes.
    pub depth: u32,
    /// Each pilot's ship.
    pub ships: Vec<String>,
    /// `None` while it goes on.
    pub outcome: Option<Outcome>,
    /// The world's time, in seconds.
    pub time: f64,
    /// Calls of [`Sim::tick`](crate::Sim::tick).
    pub ticks: u64,
    /// The highest level among the pilots.
    pub level: u32,
    /// Whole gold in the wallet.
    pub gold: u64,
    /// Enemies killed.
    pub kills: u64,
    /// Enemies killed, by id.
    pub kills_by_kind: BTreeMap<String, u64>,
    /// Reactions set off, by id.
    pub reactions: BTreeMap<String, u64>,
    /// Bosses killed, in order.
    pub bosses: Vec<BossKill>,
    /// The id of what felled the last pilot, in a defeat; `host` for an edit.
    pub killed_by: Option<String>,
    /// What dealt damage to enemies, most first.
    pub damage: Vec<DamageRow>,
    /// What the pilots came across: ids, by their section of the content.
    pub met: BTreeMap<String, BTreeSet<String>>,
    /// In a dungeon, what outlasts the dive.
    pub expedition: Option<Expedition>,
    /// What lets it be banked, if its loadout came from [`Meta::begin_run`](crate::Meta::begin_run).
    pub ticket: Option<Ticket>,
    /// The checksum of the state that this sums up.
    pub checksum: Option<Checksum>,
}

/// The death of a boss.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BossKill {
    /// The enemy's id.
    pub id: String,
    /// When it died, in seconds of the world's time.
    pub time: f64,
}

/// One source's line in the damage table. Each held copy of a weapon has its own, and so has what
/// that evolves into.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DamageRow {
    /// The id of the weapon, mod, status, reaction, drone or pickup; `host` for edits.
    pub id: String,
    /// The content section that the id is in; empty for edits.
    pub section: String,
    /// The seat of the pilot whose it was.
    pub seat: Option<usize>,
    /// For a weapon, its handle.
    pub weapon: Option<WeaponId>,
    /// Damage dealt, overkill not counted.
    pub damage: f64,
    /// Killing blows.
    pub kills: u64,
    /// Seconds for which it was held.
    pub held: f64,
    /// Damage a second while it was held.
    pub dps: f64,
}

/// A weapon that a pilot holds or held. None is used twice in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WeaponId(pub(crate) u64);

/// A run's claim on a save, which pays once. It is no part of the run's checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ticket(pub(crate) u64);
