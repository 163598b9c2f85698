//! From a config to a world and its director.

use super::config::{ConfigError, RunConfig};
use super::director::Director;
use crate::base::math::Vec2;
use crate::content::ids::{ContentId, StatId};
use crate::content::limits::{MAX_BAY, MAX_BONUSES, MAX_DEPTH, MAX_PILOTS};
use crate::content::refs::Ref;
use crate::content::{Content, Defs, UnknownId};
use crate::dungeon::Dungeon;
use crate::run::Mode;
use crate::story::{self, Progress, Telling};
use crate::survival::Survival;
use crate::world::state::World;
use crate::world::state::setting::Setting;
use crate::world::systems::crew;

/// How far apart the pilots start.
const PILOT_SPACING: f32 = 50.0;

impl RunConfig {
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
