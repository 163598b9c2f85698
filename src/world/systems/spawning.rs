//! Enemies coming and going.

use crate::base::crowd::{ANCHORED, Body, RADII};
use crate::base::math::{Vec2, golden_heading, within_map};
use crate::base::time::TICK_RATE;
use crate::content::Defs;
use crate::content::defs::enemy::{EnemyDef, Movement};
use crate::content::defs::stage::Elite;
use crate::content::defs::stat::Stat;
use crate::content::ids::{EnemyKind, no_id};
use crate::content::limits::MAX_ENEMIES;
use crate::content::numbers::Count;
use crate::content::refs::Keyed;
use crate::world::state::brain::Brain;
use crate::world::state::enemies::{Enemy, MAX_HP, Rank};
use crate::world::state::setting::Might;
use crate::world::state::{HIT_WORK, World};
use crate::world::terms::{EnemyId, Event};

#[derive(Clone, Copy)]
pub(crate) struct Arrival<'a> {
    pub kind: EnemyKind,
    pub position: Vec2,
    pub might: Might,
    pub elite: Option<&'a Elite>,
    pub tag: u64,
}

impl Arrival<'_> {
    pub(crate) fn new(kind: EnemyKind, position: Vec2, might: Might) -> Self {
        Self { kind, position, might, elite: None, tag: 0 }
    }
}

/// Adds an enemy, at the nearest place where it fits, unless there are too many.
pub(crate) fn spawn(world: &mut World, defs: &Defs, arrival: &Arrival<'_>) -> Option<EnemyId> {
    if world.enemies.len() >= MAX_ENEMIES {
        return None;
    }
    let &Arrival { kind, might, elite, tag, .. } = arrival;
    let def = &defs.enemies[kind];
    let variation = if def.boss { 0.0 } else { world.setting.rules.variation };
    let [size, speed, health] = [(); 3].map(|()| {
        if variation == 0.0 { 1.0 } else { 1.0 + world.random.spawns.around_zero(variation) }
    });
    let (size, health) =
        elite.map_or((size, health), |elite| (size * elite.size.0, health * elite.hp.0));

    let team_hp = world.team_stat(defs, if def.boss { Stat::BossHp } else { Stat::EnemyHp });
    let hp = (def.hp.0 * health * might.hp * team_hp).clamp(0.001, MAX_HP);
    let drops = elite
        .and_then(|elite| elite.drops.as_ref())
        .or(def.drops.as_ref())
        .map_or(no_id(), |table| table.id);
    let rank = if elite.is_some() { Rank::Elite } else { Rank::Ordinary };
    let speed = def.speed.0 * speed / TICK_RATE;
    let enemy = Enemy {
        tag,
        hp,
        max_hp: hp,
        speed,
        haste: 1.0,
        power: might.damage,
        kind,
        drops,
        rank,
        aura: no_id(),
        calm_until: 0,
    };

    let radius = (def.radius.0 * size).clamp(*RADII.start(), *RADII.end());
    let position = world.ground().settle(arrival.position, radius);
    let mass = if def.anchored { ANCHORED } else { (def.mass.0 * size * size).clamp(0.001, 1e9) };
    let id = world
        .enemies
        .insert(Body { position, radius, mass, pace: brainless_pace(def, &enemy) }, enemy);
    if def.needs_brain() {
        // Enemies that arrive together should not all attack together.
        let share = if variation == 0.0 { 1.0 } else { 0.5 + world.random.spawns.fraction() };
        let mut brain = Brain::default();
        brain.wait(&def.script, world.now(), share);
        world.enemies.brains.entry(id.0, || brain);
    }
    world.events.push(Event::Spawn { enemy: id, kind, position: position.into(), tag });
    Some(id)
}

/// Spawns an enemy with its escort round it.
pub(crate) fn spawn_party(world: &mut World, defs: &Defs, leader: &Arrival<'_>) -> Option<EnemyId> {
    let (id, def) = (spawn(world, defs, leader)?, &defs.enemies[leader.kind]);
    spawn_around(world, defs, &def.escort, leader.position, def.radius.0);
    Some(id)
}

/// How far the crowd moves an enemy each tick when it has no brain to say otherwise.
pub(crate) fn brainless_pace(def: &EnemyDef, enemy: &Enemy) -> f32 {
    if matches!(def.movement, Movement::Chase) { enemy.speed * enemy.haste } else { 0.0 }
}

/// Adds so many of each kind, packed round a point and at least `clearance` from it, but never
/// beyond a wall.
pub(crate) fn spawn_around(
    world: &mut World,
    defs: &Defs,
    kinds: &Keyed<EnemyKind, Count<1, 1000>>,
    center: Vec2,
    clearance: f32,
) {
    let mut placed = 0;
    for (kind, count) in kinds.iter() {
        for _ in 0..count.0 {
            placed += 1;
            let radius = defs.enemies[kind].radius.0;
            let distance = (clearance * clearance + placed as f32 * radius * radius).sqrt();
            let position =
                world.ground().slide(within_map(center), golden_heading(placed) * distance, radius);
            let arrival = Arrival::new(kind, position, world.setting.might);
            if !world.spend(HIT_WORK) || spawn(world, defs, &arrival).is_none() {
                return;
            }
        }
    }
}

/// Takes an enemy off the field, with no reward and no event.
pub(crate) fn despawn(world: &mut World, row: usize) {
    world.statuses.clear(world.enemies.id(row).into());
    world.enemies.remove(row);
}

/// Takes an enemy off the field with no reward, and tells of it.
pub(crate) fn remove(world: &mut World, row: usize) {
    let (enemy, Enemy { kind, tag, .. }) = (world.enemies.id(row), *world.enemies.at(row));
    world.events.push(Event::Removal {
        enemy,
        kind,
        position: world.enemies.position(row).into(),
        tag,
    });
    despawn(world, row);
}

/// Has an enemy take a step each tick, in place of its own movement, before a time.
pub(crate) fn steer(world: &mut World, id: EnemyId, step: Vec2, until: u32) {
    let (brain, due) = world.enemies.brains.entry(id.0, Brain::default);
    (brain.steer, brain.steered_until, *due) = (step, until, 0);
}

/// Puts an enemy at once at the nearest place to a point where it fits, and returns that place.
pub(crate) fn place(world: &mut World, row: usize, position: Vec2) -> Vec2 {
    let position = world.ground().settle(position, world.enemies.radius(row));
    world.enemies.brains.rouse(world.enemies.id(row).0);
    world.enemies.crowd.bodies.place(row, position);
    position
}
