//! What pilots see, and what sees them.

use super::sleepers::Sleeper;
use super::state::Dungeon;
use crate::base::math::Vec2;
use crate::base::terrain::{Block, Passage, TILE_SIZE};
use crate::content::Defs;
use crate::content::defs::dungeon::DungeonDef;
use crate::run::Outcome;
use crate::world::state::World;
use crate::world::state::setting::Might;
use crate::world::systems::spawning::{self, Arrival};
use crate::world::systems::{crew, rewards};

/// Ticks between looks for sleepers.
const LOOK_EVERY: u32 = 4;
/// The boss sleeps again once every pilot is so many tiles clear of its arena.
const LEASH: i32 = 6;

/// Whether a point is out of the fog.
pub(crate) fn is_visible(world: &World, point: Vec2) -> bool {
    let mut eyes = world.pilots.iter().map(|pilot| pilot.flight.position);
    eyes.any(|eye| sees(world, eye, point, world.setting.rules.sight))
}

fn sees(world: &World, eye: Vec2, point: Vec2, range: f32) -> bool {
    eye.distance_squared(point) <= range * range
        && world.terrain.is_clear(eye, point, Passage::Sight)
}

/// The point of a block that is nearest to another point, half a tile in from its walls.
fn nearest_in(block: Block, point: Vec2) -> Vec2 {
    let (corner, size) = block.rectangle();
    point.clamp(corner + TILE_SIZE / 2.0, corner + size - TILE_SIZE / 2.0)
}

fn holds(block: Block, point: Vec2) -> bool {
    nearest_in(block.grown(1), point) == point
}

impl Dungeon {
    /// Wakes whatever sees a pilot, and notes the areas that are seen.
    pub(super) fn look_about(&mut self, world: &mut World, defs: &Defs, def: &DungeonDef) {
        if !world.now().is_multiple_of(LOOK_EVERY) {
            return;
        }
        for id in world.pilots.ids() {
            let (eye, sight) = (world.pilots[id].flight.position, world.setting.rules.sight);
            for (area, is_seen) in
                self.plan.areas().zip(&mut self.seen).filter(|(_, is_seen)| !**is_seen)
            {
                *is_seen = sees(world, eye, nearest_in(area, eye), sight);
            }
            while world.pilots[id].is_standing()
                && let Some(place) = self.sleepers.find(eye, def.wake_range.0, |it| {
                    world.terrain.is_clear(eye, it, Passage::Sight)
                })
            {
                let Sleeper { kind, position, .. } = self.sleepers.remove(place);
                spawning::spawn(world, defs, &Arrival::new(kind, position, world.setting.might));
            }
        }
    }

    /// Wakes the boss, keeps it to its arena, and ends the dive when it is gone.
    pub(super) fn mind_boss(&mut self, world: &mut World, defs: &Defs, def: &DungeonDef) {
        let (arena, post) = (self.plan.arena(), self.plan.arena().middle());
        let mut near = world
            .pilots
            .standing()
            .map(|pilot| pilot.flight.position)
            .filter(|&at| holds(arena.grown(LEASH), at));
        let Some(boss) = self.boss else {
            if near.any(|eye| sees(world, eye, post, def.wake_range.0)) {
                drop(near);
                let might =
                    Might { hp: world.setting.might.hp * def.boss_hp.0, ..world.setting.might };
                self.boss = def.boss.as_ref().and_then(|kind| {
                    spawning::spawn(world, defs, &Arrival::new(kind.id, post, might))
                });
            }
            return;
        };
        let is_left_alone = near.next().is_none();
        drop(near);
        match world.enemies.row(boss) {
            None => {
                // There is no time left to gather what has fallen, and the build needs it.
                let xp = world
                    .pickups
                    .records
                    .iter()
                    .fold(0_u64, |xp, pickup| xp.saturating_add(pickup.xp));
                rewards::earn_xp(world, defs, xp);
                crew::end_run(world, Outcome::Victory);
            }
            Some(_) if is_left_alone => self.lull_boss(world),
            Some(row) if !holds(arena, world.enemies.position(row)) => {
                spawning::place(world, row, nearest_in(arena, world.enemies.position(row)));
            }
            Some(_) => {}
        }
    }

    fn lull_boss(&mut self, world: &mut World) {
        self.boss
            .take()
            .and_then(|boss| world.enemies.row(boss))
            .into_iter()
            .for_each(|row| spawning::remove(world, row));
    }

    /// Puts every enemy to sleep where it stands, and the boss at its post. They will wake unhurt.
    pub(super) fn lull(&mut self, world: &mut World) {
        self.lull_boss(world);
        let enemies = &world.enemies;
        let awake: Vec<_> = enemies
            .crowd
            .bodies
            .rows()
            .map(|row| (enemies.id(row), Sleeper::new(enemies.at(row).kind, enemies.position(row))))
            .collect();
        for (id, _) in &awake {
            world.enemies.row(*id).into_iter().for_each(|row| spawning::remove(world, row));
        }
        self.sleepers.add(awake.into_iter().map(|(_, sleeper)| sleeper));
    }
}
