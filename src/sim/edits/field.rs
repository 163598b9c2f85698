//! Edits to what is on the field.

use super::orders::{Damage, Shoot, Spawn};
use super::outcome::{EditError, Made};
use super::validate::{self, found, in_range, known, living, pilot, position, vector};
use crate::base::math::{Vec2, Vector, capped, confined, direction};
use crate::base::time::TICK_RATE;
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::content::ids::{DroneKind, PickupKind, StatusKind, WeaponKind};
use crate::content::limits::{MAX_DRONES, MAX_ENEMIES, MAX_PICKUPS, MAX_SHOTS, MAX_STACKS};
use crate::run::WeaponId;
use crate::world::state::World;
use crate::world::state::blow::Blow;
use crate::world::state::ledger::AccountId;
use crate::world::state::setting::Might;
use crate::world::systems::damage::{self, Harm, Nature};
use crate::world::systems::launching::{self, Launch};
use crate::world::systems::spawning::{self, Arrival};
use crate::world::systems::{bays, building, crew, drops, hits, statuses, weapons, zones};
use crate::world::terms::{
    AttackStats, EnemyId, Entity, PilotId, Refusal, ShotEnd, ShotId, Side, Source, Target,
};

fn made(id: Option<impl Into<Entity>>, what: &'static str, most: usize) -> Result<Made, EditError> {
    id.map(|id| id.into().into()).ok_or(EditError::Limit { what, most })
}

pub(super) fn spawn(world: &mut World, defs: &Defs, order: &Spawn) -> Result<Made, EditError> {
    let hp = in_range("hp_factor", order.hp_factor, 0.0..=Might::MOST)?;
    let damage = in_range("damage_factor", order.damage_factor, 0.0..=Might::MOST)?;
    let arrival = Arrival::new(
        known(&defs.enemies, order.kind)?,
        position(order.position)?,
        Might { hp, damage },
    );
    made(
        spawning::spawn(world, defs, &Arrival { tag: order.tag, ..arrival }),
        "enemies",
        MAX_ENEMIES,
    )
}

pub(super) fn shoot(world: &mut World, defs: &Defs, order: &Shoot) -> Result<Made, EditError> {
    let &Shoot {
        side,
        speed: shot_speed,
        damage,
        radius: size,
        pierce,
        knockback,
        life: duration,
        homing,
        tag,
        ..
    } = order;
    let stats = AttackStats {
        damage,
        count: 1,
        volleys: 1,
        shot_speed,
        size,
        duration,
        range: 0.0,
        knockback,
        pierce,
        homing,
    };
    stats.check().map_err(|error| match error.field {
        "shot_speed" => error.named("speed"),
        "size" => error.named("radius"),
        "duration" => error.named("life"),
        _ => error,
    })?;
    let (from, toward) = (position(order.from)?, vector("toward", order.toward, 1e18)?);
    let blow = blow(world, defs, order.weapon, side)?.with_stats(&stats);
    let launch = Launch {
        tag,
        ..Launch::new(blow, &stats, from, direction(toward - from).unwrap_or(Vec2::X))
    };
    made(launching::launch(world, defs, &launch, world.now() + 1), "shots", MAX_SHOTS)
}

/// A weapon's blow, or else the host's own.
fn blow(
    world: &World,
    defs: &Defs,
    weapon: Option<WeaponId>,
    side: Side,
) -> Result<Blow, EditError> {
    let Some(weapon) = weapon else { return Ok(Blow::plain(side, AccountId::HOST, 0.0)) };
    Refusal::FriendlyFire.when(side == Side::Hostile)?;
    let blow = weapons::blow(defs, &validate::weapon(world, weapon)?.1);
    Ok(Blow { attack: defs.attack(blow.attack).striking().id, ..blow })
}

pub(super) fn drop(
    world: &mut World,
    defs: &Defs,
    kind: PickupKind,
    at: Vector,
    xp: u32,
) -> Result<Made, EditError> {
    made(
        drops::drop(world, defs, known(&defs.pickups, kind)?, position(at)?, xp.into(), 0),
        "pickups",
        MAX_PICKUPS,
    )
}

pub(super) fn drop_weapon(
    world: &mut World,
    defs: &Defs,
    kind: WeaponKind,
    at: Vector,
) -> Result<Made, EditError> {
    made(
        drops::drop_weapon(world, defs, known(&defs.weapons, kind)?, position(at)?),
        "pickups",
        MAX_PICKUPS,
    )
}

pub(super) fn add_drone(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    kind: DroneKind,
    at: Vector,
) -> Result<Made, EditError> {
    pilot(world, id)?;
    made(
        bays::add(world, defs, id, known(&defs.drones, kind)?, position(at)?),
        "drones",
        MAX_DRONES,
    )
}

/// The entity's row in its table, or a pilot's seat.
fn row(world: &World, entity: Entity) -> Result<usize, EditError> {
    found(match entity {
        Entity::Pilot(id) => world.pilots.get(id).map(|_| id.seat()),
        Entity::Enemy(id) => world.enemies.row(id),
        Entity::Shot(id) => world.shots.roster.row(id.0),
        Entity::Pickup(id) => world.pickups.roster.row(id.0),
        Entity::Zone(id) => world.attacks.zone_roster.row(id.0),
        Entity::Drone(id) => world.drones.roster.row(id.0),
    })
}

pub(super) fn remove(world: &mut World, defs: &Defs, entity: Entity) -> Result<(), EditError> {
    let row = row(world, entity)?;
    match entity {
        Entity::Pilot(id) => {
            Refusal::PilotCount.when(world.pilots.iter().count() == 1)?;
            crew::leave(world, defs, id);
        }
        Entity::Enemy(_) => spawning::remove(world, row),
        Entity::Shot(_) => launching::end(world, defs, row, ShotEnd::Removed),
        Entity::Pickup(_) => _ = drops::remove(world, defs, row),
        Entity::Zone(_) => zones::close(world, defs, row),
        Entity::Drone(_) => bays::end(world, row),
    }
    Ok(())
}

pub(super) fn place(
    world: &mut World,
    defs: &Defs,
    entity: Entity,
    to: Vector,
) -> Result<(), EditError> {
    let (row, to) = (row(world, entity)?, confined(position(to)?, 0.0, world.half_size()));
    match entity {
        Entity::Pilot(id) => crew::place(world, defs, id, to),
        Entity::Enemy(_) => _ = spawning::place(world, row, to),
        Entity::Drone(_) => building::place_drone(world, defs, row, to),
        Entity::Shot(_) => world.shots.position.set(row, to),
        Entity::Pickup(_) => building::place_pickup(world, defs, row, to),
        Entity::Zone(_) => {
            let zone = &mut world.attacks.zones[row];
            (zone.owner, zone.offset, zone.anchor, zone.position, zone.previous) =
                (None, Vec2::ZERO, to, to, to);
        }
    }
    Ok(())
}

pub(super) fn steer(
    world: &mut World,
    enemy: EnemyId,
    velocity: Option<Vector>,
) -> Result<(), EditError> {
    row(world, enemy.into())?;
    let velocity = velocity
        .map(|velocity| vector("velocity", velocity, *Stat::MoveSpeed.range().end()))
        .transpose()?;
    let (step, until) =
        velocity.map_or((Vec2::ZERO, 0), |velocity| (velocity / TICK_RATE, u32::MAX));
    spawning::steer(world, enemy, step, until);
    Ok(())
}

pub(super) fn steer_shot(
    world: &mut World,
    shot: ShotId,
    velocity: Vector,
) -> Result<(), EditError> {
    let row = row(world, shot.into())?;
    let fastest = *Stat::ShotSpeed.range().end();
    let velocity = capped(vector("velocity", velocity, fastest)?, fastest);
    world.shots.guides.remove(shot.0);
    world.shots.step.set(row, velocity / TICK_RATE);
    Ok(())
}

pub(super) fn set_tag(world: &mut World, entity: Entity, tag: u64) -> Result<(), EditError> {
    let row = row(world, entity)?;
    *match entity {
        Entity::Pilot(id) => &mut world.pilots[id].tag,
        Entity::Enemy(_) => &mut world.enemies.at_mut(row).tag,
        Entity::Shot(_) => &mut world.shots.records[row].tag,
        Entity::Pickup(_) => &mut world.pickups.records[row].tag,
        Entity::Zone(_) => &mut world.attacks.zones[row].tag,
        Entity::Drone(_) => &mut world.drones.records[row].tag,
    } = tag;
    Ok(())
}

pub(super) fn damage(world: &mut World, defs: &Defs, order: &Damage) -> Result<(), EditError> {
    let damage = in_range("amount", order.amount, Stat::Damage.range())?;
    let impulse = Vec2::from(order.impulse);
    let knockback = in_range("knockback", impulse.length(), Stat::Knockback.range())?;
    living(world, order.target)?;
    let blow = Blow { damage, knockback, ..blow(world, defs, order.weapon, order.target.foes())? };
    let nature = if order.is_attack { Nature::Attack } else { Nature::Direct };
    hits::strike(
        world,
        defs,
        &Harm { target: order.target, blow, nature, shot_tag: None },
        direction(impulse).unwrap_or(Vec2::X),
    );
    Ok(())
}

pub(super) fn kill(world: &mut World, defs: &Defs, target: Target) -> Result<(), EditError> {
    living(world, target)?;
    let blow = blow(world, defs, None, target.foes())?;
    damage::deal(world, defs, &Harm { target, blow, nature: Nature::Fatal, shot_tag: None });
    Ok(())
}

pub(super) fn heal(
    world: &mut World,
    defs: &Defs,
    target: Target,
    amount: f32,
) -> Result<(), EditError> {
    let amount = in_range("amount", amount, Stat::Damage.range())?;
    living(world, target)?;
    damage::heal(world, defs, target, amount, Some(Source::Host));
    Ok(())
}

pub(super) fn revive(world: &mut World, defs: &Defs, id: PilotId) -> Result<(), EditError> {
    Refusal::NotDown.when(pilot(world, id)?.is_standing())?;
    crew::revive(world, defs, id);
    Ok(())
}

pub(super) fn give_status(
    world: &mut World,
    defs: &Defs,
    target: Target,
    kind: StatusKind,
    stacks: u32,
    weapon: Option<WeaponId>,
) -> Result<(), EditError> {
    in_range("stacks", stacks as f32, 1.0..=MAX_STACKS as f32)?;
    living(world, target)?;
    let by = blow(world, defs, weapon, target.foes())?;
    statuses::give(world, defs, target, known(&defs.statuses, kind)?, stacks, &by);
    Ok(())
}

pub(super) fn take_status(
    world: &mut World,
    defs: &Defs,
    target: Target,
    kind: StatusKind,
) -> Result<(), EditError> {
    row(world, target.into())?;
    Ok(Refusal::NotHeld.when(!statuses::cure(world, defs, target, known(&defs.statuses, kind)?))?)
}
