//! The director of the dungeon: a hub, and a generated floor with a boss at its far end.

mod builds;
mod plan;
mod sleepers;
mod state;
mod travel;
mod waking;

pub(crate) use self::plan::HUB;
use self::sleepers::Sleepers;
pub(crate) use self::state::{COUNTER_REACH, Dungeon, PORTAL, QUARTERMASTER};
pub(crate) use self::waking::is_visible;
use crate::base::math::Bound;
use crate::base::random::Stream;
use crate::content::Defs;
use crate::content::defs::dungeon::DungeonDef;
use crate::run::Expedition;
use crate::world::state::World;
use crate::world::state::setting::Might;
use crate::world::systems::drops;
use crate::world::terms::{OfferTiming, Rules};

/// The factors on enemies stop growing here.
const MIGHTIEST: f32 = Might::MOST / 1e3;

impl Dungeon {
    /// Generates one, and lays it out in a world that has no pilots yet.
    pub(crate) fn open(
        world: &mut World,
        defs: &Defs,
        def: &DungeonDef,
        depth: u32,
        brought: Expedition,
    ) -> Self {
        let mut random = Stream::new(world.random.seed, &format!("dungeon {depth}"));
        let plan::Drawn { plan, terrain, dead_ends } = plan::draw(def, depth, &mut random);
        let grown =
            |growth: f32| (1..depth).fold(1.0, |might, _| (might * growth).at_most(MIGHTIEST));
        world.terrain = terrain;
        world.setting.might =
            Might { hp: grown(def.hp_growth.0), damage: grown(def.damage_growth.0) };
        world.setting.rules = Rules {
            sight: def.sight.0,
            offers: OfferTiming::Queue,
            variation: def.variation.0,
            gold_factor: def.gold.0,
            starting_weapons: true,
            ..Rules::default()
        };

        let (mut sleepers, lived_in) = (Sleepers::default(), &plan.rooms[1..plan.rooms.len() - 1]);
        sleepers.add(lived_in.iter().flat_map(|&room| {
            sleepers::populate(room, (defs, def, depth), world.ground(), &mut random)
        }));
        for (treasure, room) in def.treasure.iter().cycle().zip(dead_ends) {
            drops::drop(
                world,
                defs,
                treasure.id,
                room.middle(),
                (treasure.id == defs.gem).into(),
                0,
            );
        }
        Self {
            depth,
            seen: vec![false; plan.areas().count()],
            landing: plan.entrance(),
            plan,
            sleepers,
            boss: None,
            is_in_hub: true,
            channel: None,
            brought,
        }
    }

    /// What follows from a tick's moving and fighting.
    pub(crate) fn advance(&mut self, world: &mut World, defs: &Defs) {
        let Some(def) = defs.dungeon.as_ref().filter(|_| world.clock.outcome.is_none()) else {
            return;
        };
        self.mind_boss(world, defs, def);
        if world.clock.outcome.is_none() {
            self.travel(world, defs, def);
            self.look_about(world, defs, def);
        }
    }
}
