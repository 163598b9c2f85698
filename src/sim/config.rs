//! How a run begins.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::director::Director;
use crate::base::math::Vec2;
use crate::content::ids::{ContentId, StatId};
use crate::content::limits::{MAX_BAY, MAX_BONUSES, MAX_DEPTH, MAX_PILOTS};
use crate::content::refs::Ref;
use crate::content::{Content, ContentError, Defs, UnknownId};
use crate::dungeon::Dungeon;
use crate::run::{Loadout, Mode, Ticket};
use crate::story::{self, Progress, Telling};
use crate::survival::Survival;
use crate::world::state::World;
use crate::world::state::setting::Setting;
use crate::world::systems::crew;

/// How far apart the pilots start.
const PILOT_SPACING: f32 = 50.0;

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
    mode: Mode,
    seed: u64,
    pilots: usize,
    ship: Option<String>,
    /// In place of `ship`, by seat.
    ships: BTreeMap<usize, String>,
    stage: Option<String>,
    difficulty: Option<String>,
    endless: bool,
    /// In place of what the loadout says.
    #[serde(default)]
    reshuffled: Option<bool>,
    /// In place of the first that the loadout has not cleared.
    #[serde(default)]
    depth: Option<u32>,
    loadout: Loadout,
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

    /// A run through the content's [story](Content::story).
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

    pub(super) fn begin(&self, content: &Content) -> Result<(World, Director), ConfigError> {
        if !(1..=MAX_PILOTS).contains(&self.pilots) {
            return Err(ConfigError::PilotCount(self.pilots));
        }
        let defs = content.defs();
        let stage = chosen(content, self.stage.as_ref(), &defs.defaults.stage)?
            .unwrap_or_else(|| content.ids()[0]);
        let difficulty = chosen(content, self.difficulty.as_ref(), &defs.defaults.difficulty)?;
        let mut world = World::new(defs, self.seed, self.setting(content)?);
        let mut director = match self.mode {
            Mode::Sandbox => Director::Sandbox,
            Mode::Survival => {
                let survival = Survival::new(stage, difficulty, self.endless);
                world.setting.rules = survival.rules(defs);
                let bonuses =
                    difficulty.into_iter().flat_map(|id| defs.difficulties[id].bonuses.iter());
                world.setting.bonuses.extend(bonuses.map(|(stat, &bonus)| (stat, bonus)));
                Director::Survival(survival)
            }
            Mode::Story => {
                world.setting.rules = story::rules();
                let is_reshuffled = self.reshuffled.unwrap_or(self.loadout.knows_the_story);
                Director::Story(Box::new(Progress::new(&content.story()?.0, is_reshuffled)))
            }
            Mode::Dungeon => Director::Dungeon(Box::new(self.open_dungeon(&mut world, defs)?)),
        };
        director.lay_out(&mut world, content);
        for seat in 0..self.pilots {
            let name = self.ships.get(&seat).or(self.ship.as_ref());
            let ship = name.map_or(Ok(content.default_ship()), |name| content.id(name))?;
            // A dungeon's portal lies to the east.
            let along = if self.mode == Mode::Dungeon { Vec2::Y } else { Vec2::X };
            let id = crew::join(&mut world, defs, ship, along * (seat as f32 * PILOT_SPACING));
            director
                .dungeon()
                .zip(id)
                .into_iter()
                .for_each(|(dungeon, id)| dungeon.outfit(&mut world, content, id));
        }
        director.telling(&mut world, content).iter_mut().for_each(Telling::set_out);
        Ok((world, director))
    }

    fn open_dungeon(&self, world: &mut World, defs: &Defs) -> Result<Dungeon, ConfigError> {
        let (def, brought) =
            (defs.dungeon.as_ref().ok_or(ConfigError::NoDungeon)?, &self.loadout.expedition);
        match self.depth.unwrap_or(brought.cleared.min(MAX_DEPTH - 1) + 1) {
            depth @ 1..=MAX_DEPTH => Ok(Dungeon::open(world, defs, def, depth, brought.clone())),
            depth => Err(ConfigError::Depth(depth)),
        }
    }

    fn setting(&self, content: &Content) -> Result<Setting, ConfigError> {
        if self.loadout.bonuses.len() > MAX_BONUSES {
            return Err(ConfigError::TooManyBonuses);
        }
        let mut setting = Setting::default();
        for (stat, bonus) in &self.loadout.bonuses {
            let id: StatId = content.id(stat)?;
            setting.bonuses.push((
                id,
                bonus
                    .is_sound()
                    .then_some(*bonus)
                    .ok_or_else(|| ConfigError::BadBonus(stat.clone()))?,
            ));
        }
        setting.unlocked =
            self.loadout.unlocked.iter().map(|name| content.id(name)).collect::<Result<_, _>>()?;
        setting.unlocked.sort();
        setting.unlocked.dedup();
        setting.bay = match &self.loadout.bay {
            Some(bay) if bay.len() > MAX_BAY => return Err(ConfigError::TooManyDrones),
            Some(bay) => bay.iter().map(|name| content.id(name)).collect::<Result<_, _>>()?,
            None => content.defs().defaults.drones.iter().map(|drone| drone.id).collect(),
        };
        Ok(setting)
    }
}

fn chosen<I: ContentId>(
    content: &Content,
    name: Option<&String>,
    default: &Option<Ref<I>>,
) -> Result<Option<I>, UnknownId> {
    Ok(name
        .map(|name| content.id(name))
        .transpose()?
        .or(default.as_ref().map(|default| default.id)))
}
