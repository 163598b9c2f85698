//! Pickups being drawn in and collected.

use super::effects::{self, Occasion};
use super::{rewards, upgrades};
use crate::base::math::{Bound, MAX_COORDINATE, Vec2, capped};
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::content::limits::MAX_PILOTS;
use crate::world::state::World;
use crate::world::state::pickups::Pickup;
use crate::world::terms::{Event, PilotId, Source};

/// A pickup that is drawn in starts at this many units a tick, and gains on any pilot from there.
const FIRST_SPEED: f32 = 4.0;
const ACCELERATION: f32 = 0.4;

#[derive(Clone, Copy)]
struct Collector {
    id: PilotId,
    position: Vec2,
    radius: f32,
    pull: f32,
}

pub(crate) fn collect(world: &mut World, defs: &Defs) {
    let collectors: [Option<Collector>; MAX_PILOTS] = std::array::from_fn(|seat| {
        let pilot = world.pilots.in_seat(seat).filter(|pilot| pilot.is_standing())?;
        let [radius, pull] =
            [Stat::HullRadius, Stat::PickupRadius].map(|stat| world.stat(defs, pilot.id, stat));
        Some(Collector { id: pilot.id, position: pilot.flight.position, radius, pull })
    });
    // Backwards, since collecting one moves the last into its place.
    for row in (0..world.pickups.records.len()).rev() {
        if let Some(pilot) = advance(defs, &mut world.pickups.records[row], &collectors) {
            take(world, defs, row, pilot);
        }
    }
}

/// Moves a pickup, and says who has reached it.
fn advance(defs: &Defs, pickup: &mut Pickup, collectors: &[Option<Collector>]) -> Option<PilotId> {
    let def = &defs.pickups[pickup.kind];
    let within = |position: Vec2, collector: &Collector, reach: f32| {
        position.distance_squared(collector.position) <= reach * reach
    };
    pickup.previous = pickup.position;
    let drawn_to =
        collectors.get(usize::from(pickup.drawn_to)).and_then(Option::as_ref).or_else(|| {
            collectors.iter().flatten().find(|collector| {
                def.magnetic && within(pickup.position, collector, collector.pull)
            })
        });
    if let Some(collector) = drawn_to {
        pickup.drawn_to = collector.id.seat() as u16;
        pickup.speed = (pickup.speed + ACCELERATION).at_least(FIRST_SPEED).at_most(MAX_COORDINATE);
        pickup.position += capped(collector.position - pickup.position, pickup.speed);
    } else {
        (pickup.drawn_to, pickup.speed) = (Pickup::AT_REST, 0.0);
    }
    let mut reached = collectors
        .iter()
        .flatten()
        .filter(|collector| within(pickup.position, collector, collector.radius + def.radius.0));
    reached.next().map(|collector| collector.id)
}

pub(crate) fn take(world: &mut World, defs: &Defs, row: usize, pilot: PilotId) {
    let (pickup, weapon) = (world.pickups.id(row), world.pickups.weapon(defs, row));
    let Pickup { kind, position, tag, xp, .. } = world.pickups.remove(defs, row);
    world.events.push(Event::Collect { pickup, kind, position: position.into(), tag, pilot, xp });
    rewards::earn_xp(world, defs, xp);
    weapon.into_iter().for_each(|kind| upgrades::arm_team(world, defs, kind));
    if let Some(effects) = &defs.pickups[kind].on_collect {
        let occasion = Occasion::of_pilot(world, pilot, Source::Pickup(kind));
        effects::apply(world, defs, effects, &occasion);
    }
}
