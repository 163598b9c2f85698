//! What an enemy does when its wind-up ends.

use super::{damage, search, spawning, statuses};
use crate::base::crowd::{Probe, RADII};
use crate::base::math::Bound;
use crate::base::terrain::Passage;
use crate::content::Defs;
use crate::content::defs::action::{Action, Aid, Growth};
use crate::content::defs::attack::Attack;
use crate::content::defs::stat::Stat;
use crate::content::defs::status::Aspect;
use crate::world::state::attacks::{Aim, Salvo};
use crate::world::state::blow::Blow;
use crate::world::state::brain::Brain;
use crate::world::state::enemies::{Enemy, MAX_HP};
use crate::world::state::kits::KitId;
use crate::world::state::setting::Might;
use crate::world::state::{HIT_WORK, World};
use crate::world::terms::{AttackStats, EnemyId, Event, Side, Source};

/// The factor on an enemy's damage of one sort.
pub(crate) fn power(world: &World, defs: &Defs, id: EnemyId, enemy: &Enemy, sort: Stat) -> f32 {
    let as_boss =
        if defs.enemies[enemy.kind].boss { world.team_stat(defs, Stat::BossDamage) } else { 1.0 };
    let from_statuses = world.statuses.factor(defs, id.into(), Aspect::DamageDealt);
    enemy.power * world.team_stat(defs, sort) * as_boss * from_statuses
}

/// The numbers of an enemy's attack.
pub(crate) fn attack_stats(world: &World, defs: &Defs, row: usize, attack: &Attack) -> AttackStats {
    let (id, enemy) = (world.enemies.id(row), world.enemies.at(row));
    world.kits[KitId::BARE].attack_stats(defs, attack).amplified(power(
        world,
        defs,
        id,
        enemy,
        Stat::EnemyShotDamage,
    ))
}

/// Does every deed of an action but its lunge. Returns how many ticks its volleys will take.
pub(super) fn perform(
    world: &mut World,
    defs: &Defs,
    id: EnemyId,
    action: &Action,
    brain: &mut Brain,
) -> u32 {
    if action.teleport.is_some() {
        teleport(world, id, brain);
    }
    if let Some(growth) = &action.grow {
        grow(world, id, growth, brain);
    }
    let Some(row) = world.enemies.row(id) else { return 0 };
    let (position, radius) = (world.enemies.position(row), world.enemies.radius(row));
    let firing =
        action.attack.as_ref().map_or(0, |attack| fire(world, defs, row, attack, action, brain));
    if let Some(aid) = &action.aid {
        help(world, defs, row, aid);
    }
    spawning::spawn_around(world, defs, &action.spawn, position, radius);
    world.scratch.spent.extend(action.dies.then_some(id));
    firing
}

fn teleport(world: &mut World, enemy: EnemyId, brain: &Brain) {
    let Some(row) = world.enemies.row(enemy) else { return };
    let (Enemy { kind, tag, .. }, from) =
        (*world.enemies.at(row), world.enemies.position(row).into());
    let position = spawning::place(world, row, brain.landing).into();
    world.events.push(Event::Teleport { enemy, kind, position, tag, from });
}

fn grow(world: &mut World, id: EnemyId, growth: &Growth, brain: &mut Brain) {
    let Some(row) = world.enemies.row(id) else { return };
    let times = f32::from(brain.grown);
    brain.grown = brain.grown.saturating_add(1);
    let factor = |share: f32| (1.0 + share * f32::from(brain.grown)) / (1.0 + share * times);
    let enemy = world.enemies.at_mut(row);
    let max_hp = (enemy.max_hp * factor(growth.hp.0)).at_most(MAX_HP);
    enemy.hp = (enemy.hp + (max_hp - enemy.max_hp)).at_most(max_hp);
    (enemy.max_hp, enemy.power) =
        (max_hp, (enemy.power * factor(growth.damage.0)).at_most(Might::MOST));
    let radius = &mut world.enemies.crowd.bodies.radius[row];
    *radius = (*radius * factor(growth.size.0))
        .at_most(growth.max_radius.0.at_least(*radius))
        .at_most(*RADII.end());
    // A new row takes it out of the grid, whose cells were made for its old size.
    spawning::place(world, row, world.enemies.position(row));
}

fn fire(
    world: &mut World,
    defs: &Defs,
    row: usize,
    attack: &Attack,
    action: &Action,
    brain: &Brain,
) -> u32 {
    let enemy = *world.enemies.at(row);
    let stats = attack_stats(world, defs, row, attack);
    let account = world.ledger.account(Source::Enemy(enemy.kind), None, world.clock.time);
    let blow = Blow { attack: attack.id, ..Blow::plain(Side::Hostile, account, 0.0) };
    let target = world.pilots.nearest(brain.aim).map(|pilot| pilot.id.into());
    let aim = Aim { heading: brain.heading, point: brain.aim, target };
    // A salvo stops with its attacker, so the last deed of one that dies has none.
    let attacker = (!action.dies).then_some(world.enemies.id(row).into());
    world
        .attacks
        .queue(Salvo { attacker, ..Salvo::new(blow, stats, world.enemies.position(row), aim) });
    (stats.volleys - 1).saturating_mul(attack.interval.ticks())
}

fn help(world: &mut World, defs: &Defs, row: usize, aid: &Aid) {
    let source = Source::Enemy(world.enemies.at(row).kind);
    let account = world.ledger.account(source, None, world.clock.time);
    let probe = Probe::circle(world.enemies.position(row), aid.radius.0);
    search::touched(world, &probe, |world, rows| {
        // The grid's order is lost in a snapshot, and it has not been built again yet.
        rows.sort_unstable();
        for other in rows.iter().map(|&other| other as usize).filter(|&other| other != row) {
            let (id, Enemy { kind, max_hp, .. }) =
                (world.enemies.id(other).into(), *world.enemies.at(other));
            let is_seen =
                world.terrain.is_clear(probe.from, world.enemies.position(other), Passage::Sight);
            if defs.enemies[kind].boss || !world.spend(HIT_WORK) || !is_seen {
                continue;
            }
            damage::heal(
                world,
                defs,
                id,
                aid.heal.map_or(0.0, |share| share.0 * max_hp),
                Some(source),
            );
            for (status, stacks) in aid.status.iter() {
                statuses::give(
                    world,
                    defs,
                    id,
                    status,
                    stacks.0,
                    &Blow::plain(Side::Hostile, account, 0.0),
                );
            }
        }
    });
}
