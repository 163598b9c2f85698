//! Finding enemies, and choosing targets.

use std::cmp::Reverse;

use crate::base::crowd::Probe;
use crate::base::math::{Bound, Vec2, confined, direction};
use crate::base::terrain::Passage;
use crate::content::Defs;
use crate::content::defs::delivery::Targeting;
use crate::world::state::World;
use crate::world::state::attacks::Aim;
use crate::world::terms::{Side, Target};

/// Runs `with` on the rows of the enemies that a probe touches: none, once the tick's work is spent.
pub(crate) fn touched<T>(
    world: &mut World,
    probe: &Probe,
    with: impl FnOnce(&mut World, &mut Vec<u32>) -> T,
) -> T {
    let mut rows = std::mem::take(&mut world.scratch.found);
    rows.clear();
    if world.spend(0) {
        let looked_at = world.enemies.crowd.find(world.level, probe, &mut rows);
        world.spend(looked_at + 8 * rows.len());
    }
    let result = with(world, &mut rows);
    world.scratch.found = rows;
    result
}

/// The row of the accepted enemy whose centre is nearest to a point, among those that reach within
/// `range` of it. Ties go to the older slot. Also returns how many bodies it looked at.
pub(crate) fn nearest(
    world: &World,
    point: Vec2,
    range: f32,
    rows: &mut Vec<u32>,
    accept: impl Fn(usize) -> bool,
) -> (Option<usize>, usize) {
    let enemies = &world.enemies;
    let (mut radius, mut looked_at) = (range.at_most(64.0), 0);
    loop {
        looked_at +=
            enemies.crowd.find(world.level, &Probe::circle(point, radius), rows) + 8 * rows.len();
        let slots = enemies.crowd.bodies.roster.owners();
        let key =
            |row: usize| (enemies.position(row).distance_squared(point).to_bits(), slots[row]);
        let best = least(rows, key, &accept).map(|row| (key(row).0, row));
        // A large body may reach into the circle from further off than a small one just outside it.
        let is_sure =
            best.is_some_and(|(distance, ..)| f32::from_bits(distance) <= radius * radius);
        if is_sure || radius >= range {
            return (best.map(|(.., row)| row), looked_at);
        }
        radius = (radius * 2.5).at_most(range);
    }
}

/// The first accepted row of the least key. Only one that would be the best so far is tested, since
/// a line of sight is dear.
fn least<K: Ord>(
    rows: &[u32],
    key: impl Fn(usize) -> K,
    accept: impl Fn(usize) -> bool,
) -> Option<usize> {
    let mut best: Option<(K, usize)> = None;
    for (key, row) in rows.iter().map(|&row| (key(row as usize), row as usize)) {
        if best.as_ref().is_none_or(|(least, _)| key < *least) && accept(row) {
            best = Some((key, row));
        }
    }
    best.map(|(_, row)| row)
}

/// Whom an attack could be aimed at.
#[derive(Clone, Copy)]
pub(crate) struct Quarry {
    pub side: Side,
    pub targeting: Targeting,
    pub from: Vec2,
    pub range: f32,
}

/// A living target in range and in sight, other than any that is spared. Enemies always go for the nearest pilot.
pub(crate) fn choose(
    world: &mut World,
    defs: &Defs,
    quarry: &Quarry,
    is_spared: impl Fn(&World, Target) -> bool,
) -> Option<Target> {
    let &Quarry { side, targeting, from, range } = quarry;
    if side == Side::Hostile {
        return world
            .pilots
            .nearest(from)
            .map(|pilot| pilot.id.into())
            .filter(|&target| !is_spared(world, target));
    }
    let is_fair = |world: &World, row: usize| {
        let enemy = world.enemies.at(row);
        enemy.hp > 0.0
            && defs.enemies[enemy.kind].targeted
            && !is_spared(world, world.enemies.id(row).into())
            && world.terrain.is_clear(from, world.enemies.position(row), Passage::Sight)
    };
    let row = match targeting {
        Targeting::Facing => None,
        Targeting::Nearest if !world.spend(0) => None,
        Targeting::Nearest => {
            let mut rows = std::mem::take(&mut world.scratch.found);
            let (row, looked_at) =
                nearest(world, from, range, &mut rows, |row| is_fair(world, row));
            world.scratch.found = rows;
            world.spend(looked_at);
            row
        }
        Targeting::Random => touched(world, &Probe::circle(from, range), |world, rows| {
            while !rows.is_empty() {
                let row = rows.swap_remove(world.random.combat.below(rows.len() as u32) as usize);
                if is_fair(world, row as usize) {
                    return Some(row as usize);
                }
            }
            None
        }),
        Targeting::Strongest | Targeting::Heaviest | Targeting::Fastest => {
            touched(world, &Probe::circle(from, range), |world, rows| {
                let key = |row| Reverse(merit(world, targeting, row).to_bits());
                least(rows, key, |row| is_fair(world, row))
            })
        }
    };
    row.map(|row| world.enemies.id(row).into())
}

/// What a way of targeting wants the most of.
fn merit(world: &World, targeting: Targeting, row: usize) -> f32 {
    let (enemy, bodies) = (world.enemies.at(row), &world.enemies.crowd.bodies);
    match targeting {
        Targeting::Heaviest => bodies.mass[row],
        Targeting::Fastest => enemy.speed / bodies.radius[row],
        _ => enemy.hp,
    }
}

/// The aim at a target, if one can be chosen. `facing` serves where the target is right on top.
pub(crate) fn aim(
    world: &mut World,
    defs: &Defs,
    quarry: &Quarry,
    facing: Vec2,
    spares: Option<Target>,
) -> Option<Aim> {
    let seen = choose(world, defs, quarry, |_, target| Some(target) == spares)?;
    // One behind a barricade is fired at only if there is no other.
    let is_sheltered = |world: &World, target| {
        world
            .living_position(target)
            .is_some_and(|point| !world.terrain.is_clear(quarry.from, point, Passage::Shots))
    };
    let exposed = is_sheltered(world, seen).then(|| {
        choose(world, defs, quarry, |world, target| {
            Some(target) == spares || is_sheltered(world, target)
        })
    });
    let target = exposed.flatten().unwrap_or(seen);
    let point = world.living_position(target)?;
    Some(Aim {
        heading: direction(point - quarry.from).unwrap_or(facing),
        point,
        target: Some(target),
    })
}

/// The aim along a heading, at nobody.
pub(crate) fn aim_along(world: &World, from: Vec2, heading: Vec2, range: f32) -> Aim {
    Aim { heading, point: confined(from + heading * range, 0.0, world.half_size()), target: None }
}
