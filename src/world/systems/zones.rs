//! Areas that last, and strike whoever is in them at intervals.

use super::hits;
use crate::base::math::{MAX_COORDINATE, Vec2, capped, turned, within_map};
use crate::base::shape::Shape;
use crate::base::time::{TICK_RATE, ticks};
use crate::content::Defs;
use crate::content::defs::delivery::{Delivery, Field};
use crate::content::limits::MAX_ZONES;
use crate::world::state::World;
use crate::world::state::attacks::{Salvo, Zone};
use crate::world::terms::{Event, ZoneId};

/// Adds a zone at `position`, tied to `anchor`, unless there are too many. It strikes in this tick.
pub(crate) fn open(world: &mut World, salvo: &Salvo, field: &Field, anchor: Vec2, position: Vec2) {
    if world.attacks.zones.len() >= MAX_ZONES {
        return;
    }
    let (now, blow, position) = (world.now(), salvo.blow, within_map(position));
    let owner = salvo.attacker.filter(|_| field.follows);
    let anchor = if owner.is_some() { salvo.origin } else { anchor };
    world.attacks.zones.push(Zone {
        tag: 0,
        blow,
        owner,
        anchor,
        offset: capped(position - anchor, MAX_COORDINATE / 2.0),
        position,
        previous: position,
        radius: salvo.stats.size,
        next_pulse: now,
        last_tick: now + ticks(salvo.stats.duration).saturating_sub(1),
    });
    let (zone, source) =
        (ZoneId(world.attacks.zone_roster.push()), world.ledger[blow.account].source);
    world.events.push(Event::Zone {
        zone,
        side: blow.side,
        source,
        position: position.into(),
        tag: 0,
    });
}

pub(crate) fn advance(world: &mut World, defs: &Defs) {
    let now = world.now();
    // Backwards, since closing one moves the last into its place.
    for row in (0..world.attacks.zones.len()).rev() {
        let mut zone = world.attacks.zones[row];
        let anchor = zone.owner.map_or(Some(zone.anchor), |owner| world.living_position(owner));
        let (Some(anchor), Delivery::Zone(field)) =
            (anchor, &defs.attack(zone.blow.attack).delivery)
        else {
            close(world, row);
            continue;
        };
        zone.offset = turned(zone.offset, field.turn.0 / TICK_RATE);
        (zone.anchor, zone.previous, zone.position) =
            (anchor, zone.position, within_map(anchor + zone.offset));
        if now >= zone.next_pulse {
            zone.next_pulse = now + field.interval.ticks();
            let shape = Shape::Circle { center: zone.position.into(), radius: zone.radius };
            hits::strike_area(world, defs, &shape, zone.blow, Some(zone.tag));
        }
        world.attacks.zones[row] = zone;
        if now >= zone.last_tick {
            close(world, row);
        }
    }
}

/// Takes a zone away. The last row takes its place.
pub(crate) fn close(world: &mut World, row: usize) {
    let zone = ZoneId(world.attacks.zone_roster.handle(row));
    world.attacks.zone_roster.swap_remove(row);
    let Zone { blow, position, tag, .. } = world.attacks.zones.swap_remove(row);
    world.events.push(Event::ZoneEnd {
        zone,
        side: blow.side,
        source: world.ledger[blow.account].source,
        position: position.into(),
        tag,
    });
}
