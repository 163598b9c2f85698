//! Pickups appearing, and going other than by being collected.

use crate::base::math::Vec2;
use crate::content::Defs;
use crate::content::ids::{DropTableId, PickupKind, WeaponKind};
use crate::content::limits::MAX_PICKUPS;
use crate::world::state::World;
use crate::world::state::pickups::Pickup;
use crate::world::terms::{Event, PickupId};

/// How far from a death its drops land, so that they do not hide its gem.
const SCATTER: f32 = 16.0;

/// Adds a pickup, unless there are too many. A gem is never refused: past their cap it takes in an
/// older one, which also brings XP that was left behind back to the fight.
pub(crate) fn drop(
    world: &mut World,
    defs: &Defs,
    kind: PickupKind,
    position: Vec2,
    mut xp: u64,
    tag: u64,
) -> Option<PickupId> {
    let gems = world.pickups.gem_count();
    if kind != defs.gem && world.pickups.records.len() - gems >= MAX_PICKUPS {
        return None;
    }
    let mut drawn_to = Pickup::AT_REST;
    if kind == defs.gem && gems >= defs.levelling.max_gems.0 as usize {
        let older = world.pickups.next_gem(defs)?;
        let older = remove(world, defs, older);
        (xp, drawn_to) = (xp.saturating_add(older.xp), older.drawn_to);
    }
    let position = world.ground().settle(position, defs.pickups[kind].radius.0);
    let record = Pickup { tag, xp, position, previous: position, speed: 0.0, kind, drawn_to };
    let pickup = world.pickups.insert(defs, record);
    world.events.push(Event::Drop { pickup, kind, position: position.into(), tag });
    Some(pickup)
}

pub(crate) fn drop_weapon(
    world: &mut World,
    defs: &Defs,
    kind: WeaponKind,
    position: Vec2,
) -> Option<PickupId> {
    let pickup = drop(world, defs, defs.weapon_drop, position, 0, 0)?;
    world.pickups.weapons.push((pickup, kind));
    Some(pickup)
}

/// Rolls each line of a drop table, if there is such a table.
pub(crate) fn roll(world: &mut World, defs: &Defs, table: DropTableId, position: Vec2) {
    for (kind, chance) in
        defs.drop_tables.get(table).into_iter().flat_map(|table| table.chances.iter())
    {
        if world.random.loot.chance(chance.0) {
            let step = world.random.loot.heading() * SCATTER;
            let position = world.ground().slide(position, step, defs.pickups[kind].radius.0);
            drop(world, defs, kind, position, (kind == defs.gem).into(), 0);
        }
    }
}

pub(crate) fn remove(world: &mut World, defs: &Defs, row: usize) -> Pickup {
    let id = world.pickups.id(row);
    let pickup = world.pickups.remove(defs, row);
    world.events.push(Event::PickupEnd {
        pickup: id,
        kind: pickup.kind,
        position: pickup.position.into(),
        tag: pickup.tag,
    });
    pickup
}
