//! Shots coming and going.

use crate::base::handle::Handle;
use crate::base::math::{Vec2, within_map};
use crate::base::time::{TICK_RATE, ticks};
use crate::content::Defs;
use crate::content::defs::delivery::Flight;
use crate::content::limits::MAX_SHOTS;
use crate::world::state::World;
use crate::world::state::blow::Blow;
use crate::world::state::shots::{Guide, Shot};
use crate::world::terms::{AttackStats, Event, ShotEnd, ShotId};

/// A shot about to be fired. Rates are for a tick.
#[derive(Clone, Copy)]
pub(crate) struct Launch {
    pub blow: Blow,
    pub position: Vec2,
    /// How far it has already come from the pilot.
    pub lead: Vec2,
    pub heading: Vec2,
    pub speed: f32,
    pub radius: f32,
    pub pierce: u32,
    pub homing: f32,
    /// In ticks.
    pub life: u32,
    pub tag: u64,
}

impl Launch {
    pub(crate) fn new(blow: Blow, stats: &AttackStats, position: Vec2, heading: Vec2) -> Self {
        let (speed, homing, life) =
            (stats.shot_speed / TICK_RATE, stats.homing / TICK_RATE, ticks(stats.duration));
        Self {
            blow,
            position,
            lead: Vec2::ZERO,
            heading,
            speed,
            radius: stats.size,
            pierce: stats.pierce,
            homing,
            life,
            tag: 0,
        }
    }
}

/// Adds a shot that first flies in `first_tick`, unless there are too many.
pub(crate) fn launch(
    world: &mut World,
    defs: &Defs,
    launch: &Launch,
    first_tick: u32,
) -> Option<ShotId> {
    if world.shots.len() >= MAX_SHOTS {
        return None;
    }
    let &Launch { blow, heading, speed, radius, pierce, homing, life, tag, .. } = launch;
    let position = within_map(launch.position);
    let last_tick = first_tick.saturating_add(life.saturating_sub(1));
    let record = Shot {
        tag,
        blow,
        lead: within_map(launch.lead),
        first_tick,
        last_tick,
        pierce,
        pierced: 0,
    };
    let shot = world.shots.insert(position, heading * speed, radius, record);
    if homing > 0.0 || defs.attack(blow.attack).flight().is_some_and(Flight::is_guided) {
        world.shots.guides.set(shot.0, Guide { heading, speed, homing, target: Handle::NONE });
    }
    let (source, velocity) =
        (world.ledger[blow.account].source, (heading * speed * TICK_RATE).into());
    world.events.push(Event::Shot {
        shot,
        side: blow.side,
        source,
        element: blow.element(defs, &world.kits),
        position: position.into(),
        tag,
        velocity,
    });
    Some(shot)
}

/// Takes a shot away. The last row takes its place.
pub(crate) fn end(world: &mut World, defs: &Defs, row: usize, reason: ShotEnd) {
    let Shot { blow, tag, .. } = world.shots.records[row];
    let (shot, position) = (world.shots.id(row), world.shots.position.get(row).into());
    world.events.push(Event::ShotEnd {
        shot,
        side: blow.side,
        source: world.ledger[blow.account].source,
        element: blow.element(defs, &world.kits),
        position,
        tag,
        reason,
    });
    world.shots.remove(row);
}

/// Ends the shots that were marked for it while their rows had to stay put.
pub(crate) fn end_doomed(world: &mut World, defs: &Defs) {
    while let Some((id, reason)) = world.scratch.doomed.pop() {
        world.shots.roster.row(id.0).into_iter().for_each(|row| end(world, defs, row, reason));
    }
}
