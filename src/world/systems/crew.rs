//! Pilots joining, falling, getting up and leaving, and the end of a run.

use super::{bays, sheets, upgrades};
use crate::base::math::{Bound, Vec2};
use crate::base::time::ticks;
use crate::content::Defs;
use crate::content::defs::stat::{Stat, whole};
use crate::content::ids::ShipId;
use crate::content::limits::MAX_BAY;
use crate::run::Outcome;
use crate::world::state::World;
use crate::world::terms::{Event, PilotId};

/// How many ordinary periods of grace a pilot gets on getting up, in the middle of what felled it.
const REVIVAL_GRACE: f32 = 4.0;

/// Seats a pilot, unless every seat is taken.
pub(crate) fn join(
    world: &mut World,
    defs: &Defs,
    ship: ShipId,
    position: Vec2,
) -> Option<PilotId> {
    let id = world.pilots.seat(world.random.seed, ship, position)?;
    let chosen = world.setting.bay.iter().copied();
    world.pilots[id].build.bay =
        chosen.chain(defs.ships[ship].drones.iter().map(|kind| kind.id)).take(MAX_BAY).collect();
    if world.setting.rules.starting_weapons {
        for weapon in &defs.ships[ship].weapons {
            upgrades::arm(world, id, weapon.id, 1);
        }
    }
    sheets::rebuild(world, defs);
    world.pilots[id].hull.hp = world.stat(defs, id, Stat::MaxHp);
    place(world, defs, id, position);
    Some(id)
}

pub(crate) fn leave(world: &mut World, defs: &Defs, id: PilotId) {
    bays::recall(world, id);
    world
        .events
        .push(Event::Leave { pilot: id, position: world.pilots[id].flight.position.into() });
    world.ledger.close_where(world.clock.time, |account| account.pilot == Some(id));
    world.statuses.clear(id.into());
    world.pilots.unseat(id);
    sheets::rebuild(world, defs);
}

/// Puts a pilot at once at the nearest place to a point where it fits.
pub(crate) fn place(world: &mut World, defs: &Defs, id: PilotId, position: Vec2) {
    let position = world.ground().settle(position, world.stat(defs, id, Stat::HullRadius));
    let flight = &mut world.pilots[id].flight;
    (flight.position, flight.previous) = (position, position);
}

pub(crate) fn revive(world: &mut World, defs: &Defs, id: PilotId) {
    let hp = (world.stat(defs, id, Stat::MaxHp) * defs.co_op.revive_hp.0)
        .at_least(*Stat::MaxHp.range().start());
    let grace_until = world.now() + ticks(world.stat(defs, id, Stat::Grace) * REVIVAL_GRACE);
    let pilot = &mut world.pilots[id];
    let hull = &mut pilot.hull;
    (hull.hp, hull.grace_until, hull.felled_by, hull.down, hull.reviving) =
        (hp, grace_until, None, false, 0);
    world.events.push(Event::Revive { pilot: id, position: pilot.flight.position.into() });
}

/// Settles this tick's falls, helps the fallen up, and ends the run if nobody is left.
pub(crate) fn settle(world: &mut World, defs: &Defs) {
    for id in world.pilots.ids() {
        if world.pilots[id].hull.down {
            tend(world, defs, id);
        } else {
            fall(world, defs, id);
        }
    }
    if world.pilots.standing().next().is_none() {
        end_run(world, Outcome::Defeat);
    }
}

fn fall(world: &mut World, defs: &Defs, id: PilotId) {
    let pilot = &mut world.pilots[id];
    let Some(source) = pilot.hull.felled_by else { return };
    pilot.hull.down = true;
    (pilot.flight.shove, pilot.flight.warp_until) = (Vec2::ZERO, 0);
    world.events.push(Event::Down { pilot: id, position: pilot.flight.position.into(), source });
    world.ledger.killed_by = Some(source);
    world.statuses.clear(id.into());
    if world.pilots[id].hull.revives_used < whole(world.stat(defs, id, Stat::Revives)) {
        world.pilots[id].hull.revives_used += 1;
        revive(world, defs, id);
    }
}

fn tend(world: &mut World, defs: &Defs, id: PilotId) {
    let position = world.pilots[id].flight.position;
    let is_near = |helper: Vec2| helper.distance(position) <= defs.co_op.revive_radius.0;
    let is_helped = world.pilots.standing().any(|helper| is_near(helper.flight.position));
    let hull = &mut world.pilots[id].hull;
    hull.reviving =
        if is_helped { hull.reviving.saturating_add(1) } else { hull.reviving.saturating_sub(1) };
    if hull.reviving >= defs.co_op.revive_time.ticks() {
        revive(world, defs, id);
    }
}

/// Ends the run, unless it has ended.
pub(crate) fn end_run(world: &mut World, outcome: Outcome) {
    if world.clock.outcome.is_none() {
        world.clock.outcome = Some(outcome);
        world.events.push(Event::End { outcome });
    }
}
