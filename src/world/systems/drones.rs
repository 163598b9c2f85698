//! What drones do while they last.

use super::search::{self, Quarry};
use super::{bays, weapons};
use crate::base::math::{Bound, Vec2, capped, direction, golden_heading, turned};
use crate::base::terrain::Passage;
use crate::base::time::{TICK_RATE, ticks};
use crate::content::Defs;
use crate::content::defs::drone::DroneDef;
use crate::content::defs::stat::Stat;
use crate::world::state::World;
use crate::world::state::blow::Blow;
use crate::world::state::drones::Drone;
use crate::world::terms::Side;

/// How far from its pilot a drone with nothing to do circles, and in how many ticks it goes round.
const ESCORT_DISTANCE: f32 = 60.0;
const ESCORT_PERIOD: u32 = 180;
/// Ticks for which it keeps to one quarry, and between looks when it has none.
const PERSISTENCE: u32 = 90;
const LOOK_INTERVAL: u32 = 6;

pub(crate) fn advance(world: &mut World, defs: &Defs) {
    // Backwards, since ending one moves the last into its place.
    for row in (0..world.drones.records.len()).rev() {
        let mut drone = world.drones.records[row];
        let def = &defs.drones[drone.kind];
        let goal = hunt(world, defs, def, &mut drone).unwrap_or_else(|| station(world, row));
        fly(world, defs, def, &mut drone, goal);
        fire(world, defs, def, &mut drone);
        repair(world, defs, def, &drone);
        world.drones.records[row] = drone;
        if world.now() >= drone.last_tick {
            bays::end(world, row);
        }
    }
}

/// Where it would be, to be near its quarry.
fn hunt(world: &mut World, defs: &Defs, def: &DroneDef, drone: &mut Drone) -> Option<Vec2> {
    let (targeting, from) = (def.hunts?, world.pilots[drone.pilot].flight.position);
    let is_lost = drone.quarry.is_some_and(|quarry| world.living_position(quarry).is_none());
    if is_lost || world.now() >= drone.next_look {
        let quarry = Quarry { side: Side::Friendly, targeting, from, range: def.leash.0 };
        drone.quarry = search::choose(world, defs, &quarry, |_, _| false);
        drone.next_look =
            world.now() + if drone.quarry.is_some() { PERSISTENCE } else { LOOK_INTERVAL };
    }
    let quarry = world.living_position(drone.quarry?)?;
    Some(quarry + capped(drone.position - quarry, def.distance.0))
}

/// Its own place in the circle round its pilot.
fn station(world: &World, row: usize) -> Vec2 {
    let turn = (world.now() % ESCORT_PERIOD) as f32 * (360.0 / ESCORT_PERIOD as f32);
    let bearing = turned(golden_heading(world.drones.id(row).0.slot), turn);
    world.pilots[world.drones.records[row].pilot].flight.position + bearing * ESCORT_DISTANCE
}

fn fly(world: &World, defs: &Defs, def: &DroneDef, drone: &mut Drone, goal: Vec2) {
    let pilot = world.pilots[drone.pilot].flight.position;
    // Drones find no way round walls, so one that is left behind a wall rejoins its pilot at once.
    let is_far = drone.position.distance(pilot) > def.leash.0.at_least(2.0 * ESCORT_DISTANCE);
    if is_far && !world.terrain.is_clear(drone.position, pilot, Passage::Movement) {
        drone.position = world.ground().settle(pilot, def.radius.0);
    }
    let haste = world.kits[drone.kit].scale(defs.stat(Stat::MoveSpeed)).at_most(1_000.0) as f32;
    let step = capped(goal - drone.position, def.speed.0 * haste / TICK_RATE);
    drone.previous = drone.position;
    drone.position = world.ground().slide(drone.position, step, def.radius.0);
}

fn fire(world: &mut World, defs: &Defs, def: &DroneDef, drone: &mut Drone) {
    let Some(attack) = def.attack.as_ref().filter(|_| world.now() >= drone.next_firing) else {
        return;
    };
    let blow = Blow {
        kit: drone.kit,
        attack: attack.id,
        ..Blow::plain(Side::Friendly, drone.account, 0.0)
    };
    let facing = direction(drone.position - drone.previous).unwrap_or(Vec2::X);
    let salvo = weapons::sight(world, defs, blow, drone.position, facing, None);
    if let Some(salvo) = salvo {
        world.attacks.queue(salvo);
        let cooldown = world.kits[drone.kit].attack_stat(defs, attack, defs.stat(Stat::Cooldown));
        drone.next_firing = world.now() + ticks(cooldown);
    }
}

/// Like regeneration, this is no event.
fn repair(world: &mut World, defs: &Defs, def: &DroneDef, drone: &Drone) {
    if def.repair.0 == 0.0 {
        return;
    }
    let near = world
        .pilots
        .standing()
        .filter(|pilot| pilot.flight.position.distance(drone.position) <= def.leash.0);
    let hulls =
        near.map(|pilot| (pilot.id, pilot.hull.hp, world.stat(defs, pilot.id, Stat::MaxHp)));
    if let Some((id, hp, max)) = hulls.min_by_key(|&(_, hp, max)| (hp / max).to_bits()) {
        let rate = f64::from(def.repair.0) * world.kits[drone.kit].scale(defs.stat(Stat::Regen));
        world.pilots[id].hull.hp = (hp + rate.at_most(1e12) as f32 / TICK_RATE).at_most(max);
    }
}
