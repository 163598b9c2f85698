//! Drones coming and going, and the meter that launches them.

use super::sheets;
use crate::base::math::{Bound, Vec2};
use crate::base::time::{TICK_RATE, ticks};
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::content::ids::DroneKind;
use crate::content::limits::MAX_DRONES;
use crate::world::state::World;
use crate::world::state::drones::Drone;
use crate::world::terms::{DroneId, Event, Feature, PilotId, Refusal, Source};

/// The charge of a full meter.
pub(crate) fn capacity(world: &World, defs: &Defs, id: PilotId) -> f32 {
    world.stat(defs, id, Stat::DroneMeter) * TICK_RATE
}

pub(crate) fn recharge(world: &mut World, defs: &Defs, id: PilotId) {
    if !world.setting.is_locked(Feature::Drones) {
        let charge = world.pilots[id].charge + world.stat(defs, id, Stat::DroneRecharge);
        world.pilots[id].charge = charge.at_most(capacity(world, defs, id));
    }
}

pub(crate) fn check_launch(world: &World, defs: &Defs, id: PilotId) -> Result<(), Refusal> {
    let pilot = &world.pilots[id];
    Refusal::Locked(Feature::Drones).when(world.setting.is_locked(Feature::Drones))?;
    Refusal::Down.when(!pilot.is_standing())?;
    Refusal::EmptyBay.when(pilot.build.bay.is_empty())?;
    Refusal::NotCharged.when(pilot.charge < capacity(world, defs, id))
}

/// Spends the meter on every drone in the bay.
pub(crate) fn launch(world: &mut World, defs: &Defs, id: PilotId) {
    world.pilots[id].charge = 0.0;
    for place in 0..world.pilots[id].build.bay.len() {
        let (kind, position) =
            (world.pilots[id].build.bay[place], world.pilots[id].flight.position);
        (0..defs.drones[kind].count.0).for_each(|_| _ = add(world, defs, id, kind, position));
    }
}

/// Adds a drone, unless there are too many.
pub(crate) fn add(
    world: &mut World,
    defs: &Defs,
    pilot: PilotId,
    kind: DroneKind,
    position: Vec2,
) -> Option<DroneId> {
    if world.drones.records.len() >= MAX_DRONES {
        return None;
    }
    let (def, now) = (&defs.drones[kind], world.now());
    let kit = sheets::drone_kit(defs, &world.kits[world.pilots[pilot].kit], def);
    let position = world.ground().settle(position, def.radius.0);
    let life = ticks(def.lifespan.0 * world.stat(defs, pilot, Stat::DroneLifespan));
    world.drones.records.push(Drone {
        tag: 0,
        kind,
        pilot,
        kit: world.kits.add(kit),
        account: world.ledger.open(Source::Drone(kind), pilot, now),
        position,
        previous: position,
        quarry: None,
        next_look: 0,
        next_firing: 0,
        last_tick: now + life,
    });
    let drone = DroneId(world.drones.roster.push());
    world.events.push(Event::Drone { drone, kind, pilot, position: position.into(), tag: 0 });
    Some(drone)
}

/// Takes a drone away. The last row takes its place.
pub(crate) fn end(world: &mut World, row: usize) {
    let drone = world.drones.id(row);
    world.drones.roster.swap_remove(row);
    let Drone { kind, pilot, position, tag, account, .. } = world.drones.records.swap_remove(row);
    if world.drones.records.iter().all(|other| other.account != account) {
        world.ledger[account].close(world.clock.time);
    }
    world.events.push(Event::DroneEnd { drone, kind, pilot, position: position.into(), tag });
}

/// Takes away every drone of a pilot.
pub(crate) fn recall(world: &mut World, id: PilotId) {
    while let Some(row) = world.drones.records.iter().rposition(|drone| drone.pilot == id) {
        end(world, row);
    }
}
