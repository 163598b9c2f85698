//! The choices made before a run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::limits::{MAX_BAY, MAX_BONUSES, MAX_DEPTH, MAX_PILOTS};
use crate::content::{ContentError, UnknownId};
use crate::run::{Loadout, Mode, Ticket};

/// The choices made before a run. What is left unsaid is the content's default.
///
/// ```
/// use bullet_heaven::{Content, RunConfig, Sim};
///
/// let config = RunConfig::survival(7).difficulty("normal").pilots(2);
/// let sim = Sim::new(&Content::bundled(), config)?;
/// assert_eq!(sim.pilots().count(), 2);
/// # Ok::<(), bullet_heaven::ConfigError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct RunConfig {
    pub(super) mode: Mode,
    pub(super) seed: u64,
    pub(super) pilots: usize,
    pub(super) ship: Option<String>,
    /// In place of `ship`, by seat.
    pub(super) ships: BTreeMap<usize, String>,
    pub(super) stage: Option<String>,
    pub(super) difficulty: Option<String>,
    pub(super) endless: bool,
    /// In place of what the loadout says.
    #[serde(default)]
    pub(super) reshuffled: Option<bool>,
    /// In place of the first that the loadout has not cleared.
    #[serde(default)]
    pub(super) depth: Option<u32>,
    pub(super) loadout: Loadout,
}

/// Why a run cannot begin.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConfigError {
    /// It names something that the content lacks.
    #[error(transparent)]
    UnknownId(#[from] UnknownId),
    /// It asks for no pilots, or for more than four.
    #[error("a run has from 1 to {MAX_PILOTS} pilots, not {0}")]
    PilotCount(usize),
    /// The loadout's bonus to this stat is not finite, or multiplies by less than zero.
    #[error("the loadout's bonus to `{0}` is out of range")]
    BadBonus(String),
    /// The loadout is past its limit.
    #[error("a loadout holds at most {MAX_BONUSES} bonuses")]
    TooManyBonuses,
    /// The loadout's bay is past its limit.
    #[error("a bay holds at most {MAX_BAY} drones")]
    TooManyDrones,
    /// The content has no story, or one that does not fit it.
    #[error(transparent)]
    Story(#[from] ContentError),
    /// The content does not say what dungeons are generated from.
    #[error("the content has no `dungeon`")]
    NoDungeon,
    /// The depth is zero, or past the limit.
    #[error("a dungeon's depth is from 1 to {MAX_DEPTH}, not {0}")]
    Depth(u32),
}

impl RunConfig {
    /// A run in any mode, with one pilot.
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self {
            mode,
            seed,
            pilots: 1,
            ship: None,
            ships: BTreeMap::new(),
            stage: None,
            difficulty: None,
            endless: false,
            reshuffled: None,
            depth: None,
            loadout: Loadout::default(),
        }
    }

    /// A run that follows a stage's timeline.
    pub fn survival(seed: u64) -> Self {
        Self::new(Mode::Survival, seed)
    }

    /// A run through the content's [story](crate::Content::story).
    pub fn story(seed: u64) -> Self {
        Self::new(Mode::Story, seed)
    }

    /// A dive into a generated dungeon, from its hub.
    pub fn dungeon(seed: u64) -> Self {
        Self::new(Mode::Dungeon, seed)
    }

    /// A run with no director: no edge, no spawns, and no weapon until one is given.
    pub fn sandbox(seed: u64) -> Self {
        Self::new(Mode::Sandbox, seed)
    }

    /// How many pilots there are, from 1 to 4.
    pub fn pilots(self, pilots: usize) -> Self {
        Self { pilots, ..self }
    }

    /// The ship of every pilot.
    pub fn ship(self, ship: impl Into<String>) -> Self {
        Self { ship: Some(ship.into()), ..self }
    }

    /// Another ship for the pilot in one seat, from 0.
    pub fn ship_of(mut self, seat: usize, ship: impl Into<String>) -> Self {
        self.ships.insert(seat, ship.into());
        self
    }

    /// The stage. Only Survival has one.
    pub fn stage(self, stage: impl Into<String>) -> Self {
        Self { stage: Some(stage.into()), ..self }
    }

    /// The difficulty. It touches only Survival.
    pub fn difficulty(self, difficulty: impl Into<String>) -> Self {
        Self { difficulty: Some(difficulty.into()), ..self }
    }

    /// Whether Survival goes on after its last boss, until the pilots fall.
    pub fn endless(self, endless: bool) -> Self {
        Self { endless, ..self }
    }

    /// Whether a story drops its teaching lines, and draws its waves and weapons from the seed.
    /// If this is left unsaid, it does once the loadout's save has banked a story run.
    pub fn reshuffled(self, reshuffled: bool) -> Self {
        Self { reshuffled: Some(reshuffled), ..self }
    }

    /// The depth of a dungeon, from 1. If this is left unsaid, it is the first that the loadout's save has not cleared.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// What the pilots bring with them.
    pub fn loadout(self, loadout: Loadout) -> Self {
        Self { loadout, ..self }
    }

    pub(super) fn ticket(&self) -> Option<Ticket> {
        self.loadout.ticket
    }
}
