//! What stands for a time and acts at intervals: zones, which strike, and posts, which fire.

use super::{hits, weapons};
use crate::base::math::{MAX_COORDINATE, Vec2, capped, turned, within_map};
use crate::base::shape::Shape;
use crate::base::terrain::Passage;
use crate::base::time::{TICK_RATE, ticks};
use crate::content::Defs;
use crate::content::defs::attack::{Delivery, Post};
use crate::content::defs::delivery::Field;
use crate::content::limits::MAX_ZONES;
use crate::world::state::World;
use crate::world::state::attacks::{Salvo, Zone};
use crate::world::state::blow::Blow;
use crate::world::terms::{Event, Side, ZoneId};

/// Adds a salvo's zone or post at `position`, tied to `anchor`, unless there are too many.
/// It acts in this tick.
pub(crate) fn open(world: &mut World, defs: &Defs, salvo: &Salvo, anchor: Vec2, position: Vec2) {
    if world.attacks.zones.len() >= MAX_ZONES {
        return;
    }
    let (now, blow, position) = (world.now(), salvo.blow, within_map(position));
    let (follows, radius) = match &defs.attack(blow.attack).delivery {
        Delivery::Post(post) => (false, post.radius.0),
        delivery => (matches!(delivery, Delivery::Zone(field) if field.follows), salvo.stats.size),
    };
    let owner = salvo.attacker.filter(|_| follows);
    let anchor = if owner.is_some() { salvo.origin } else { anchor };
    world.attacks.zones.push(Zone {
        tag: 0,
        blow,
        owner,
        anchor,
        offset: capped(position - anchor, MAX_COORDINATE / 2.0),
        position,
        previous: position,
        radius,
        next_pulse: now,
        last_tick: now + ticks(salvo.stats.duration).saturating_sub(1),
    });
    world.events.push(Event::Zone {
        zone: ZoneId(world.attacks.zone_roster.push()),
        side: blow.side,
        source: world.ledger[blow.account].source,
        element: blow.element(defs, &world.kits),
        position: position.into(),
        tag: 0,
    });
}

pub(crate) fn advance(world: &mut World, defs: &Defs) {
    // Backwards, since closing one moves the last into its place.
    for row in (0..world.attacks.zones.len()).rev() {
        let mut zone = world.attacks.zones[row];
        let stands = match &defs.attack(zone.blow.attack).delivery {
            // It is still seen after its last tick, so that the next can take over with no gap.
            _ if world.now() > zone.last_tick => false,
            Delivery::Zone(field) => sweep(world, defs, field, &mut zone),
            Delivery::Post(post) => keep_watch(world, defs, post, &mut zone),
            _ => false,
        };
        world.attacks.zones[row] = zone;
        if !stands {
            close(world, defs, row);
        }
    }
}

/// Moves a zone, and strikes if it is time to. Returns false if whom it follows has fallen.
fn sweep(world: &mut World, defs: &Defs, field: &Field, zone: &mut Zone) -> bool {
    let anchor = zone.owner.map_or(Some(zone.anchor), |owner| world.living_position(owner));
    let Some(anchor) = anchor else { return false };
    zone.offset = turned(zone.offset, field.turn.0 / TICK_RATE);
    (zone.anchor, zone.previous, zone.position) =
        (anchor, zone.position, within_map(anchor + zone.offset));
    if world.now() >= zone.next_pulse {
        zone.next_pulse = world.now() + field.interval.ticks();
        if world.terrain.is_clear(anchor, zone.position, Passage::Shots) {
            let shape = Shape::Circle { center: zone.position.into(), radius: zone.radius };
            hits::strike_area(world, defs, &shape, zone.blow, Some(zone.tag));
        }
    }
    true
}

/// Has a post fire if it is time to and it has a target. Returns false if that has spent it.
fn keep_watch(world: &mut World, defs: &Defs, post: &Post, zone: &mut Zone) -> bool {
    if world.now() < zone.next_pulse {
        return true;
    }
    zone.next_pulse = world.now() + post.interval.ticks();
    let (blow, from) = (Blow { attack: post.attack.id, ..zone.blow }, zone.position);
    let salvo = weapons::sight(world, defs, blow, from, Vec2::X, None);
    // Enemies' attacks take the nearest pilot at any distance, but their posts wait for one.
    let is_due = |salvo: &Salvo| {
        let is_near = salvo.aim.point.distance(from) <= salvo.stats.range;
        blow.side == Side::Friendly
            || salvo.aim.target.is_none()
            || (is_near && world.terrain.is_clear(from, salvo.aim.point, Passage::Sight))
    };
    let Some(salvo) = salvo.filter(is_due) else { return true };
    let stats = salvo.stats.amplified(zone.blow.scaling(defs, &world.kits));
    world.attacks.queue(Salvo { stats, blow: blow.with_stats(&stats), ..salvo });
    !post.once
}

/// Takes a zone or a post away. The last row takes its place.
pub(crate) fn close(world: &mut World, defs: &Defs, row: usize) {
    let zone = ZoneId(world.attacks.zone_roster.handle(row));
    world.attacks.zone_roster.swap_remove(row);
    let Zone { blow, position, tag, .. } = world.attacks.zones.swap_remove(row);
    world.events.push(Event::ZoneEnd {
        zone,
        side: blow.side,
        source: world.ledger[blow.account].source,
        element: blow.element(defs, &world.kits),
        position: position.into(),
        tag,
    });
}
