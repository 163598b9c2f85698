//! How an enemy with a brain moves.

use super::dozing;
use crate::base::math::{Bound, Vec2, capped, direction, heading};
use crate::base::terrain::{Passage, TILE_SIZE};
use crate::base::time::TICK_RATE;
use crate::content::Defs;
use crate::content::defs::enemy::Movement;
use crate::world::state::World;
use crate::world::state::brain::{Brain, Outlook, Stance};
use crate::world::terms::EnemyId;

/// The fastest that any enemy moves by itself, in units a tick.
const MAX_PACE: f32 = 20_000.0;
/// Ticks between the turns of an enemy that goes in curves.
const TURN_INTERVAL: u32 = 4;
/// Ticks between an orbiter's looks at what lies between it and its prey.
const LOOK_INTERVAL: u32 = 3 * TURN_INTERVAL;

/// How an enemy moves in each tick.
#[derive(Clone, Copy)]
struct Gait {
    /// Toward the crowd's nearest goal.
    pace: f32,
    step: Vec2,
    /// When it must be chosen afresh, if the stance has not changed by then.
    until: u32,
}

/// Tells the crowd how an enemy moves, and returns the time until which that holds. `prey` is the
/// nearest standing pilot's place.
pub(super) fn walk(
    world: &mut World,
    defs: &Defs,
    row: usize,
    prey: Option<Vec2>,
    brain: &mut Brain,
) -> u32 {
    let Gait { pace, step, until } = choose(world, defs, row, prey, brain);
    let EnemyId(handle) = world.enemies.id(row);
    world.enemies.crowd.bodies.pace[row] = pace;
    if step == Vec2::ZERO {
        world.enemies.steps.remove(handle);
    } else {
        world.enemies.steps.set(handle, step);
    }
    until
}

fn choose(world: &World, defs: &Defs, row: usize, prey: Option<Vec2>, brain: &mut Brain) -> Gait {
    let slot = world.enemies.crowd.bodies.roster.owners()[row];
    let (enemy, position) = (world.enemies.at(row), world.enemies.position(row));
    let (script, haste) = (&defs.enemies[enemy.kind].script, enemy.haste);
    let act = &script.acts[usize::from(brain.phase)];
    let speed = (enemy.speed * act.speed * haste).at_most(MAX_PACE);
    // Enemies of one kind should not all circle the same way, or swing in step.
    let own_time = world.now().wrapping_add(slot.wrapping_mul(37));
    let steady = |pace, step| Gait { pace, step, until: u32::MAX };
    let until = world.now() + TURN_INTERVAL - own_time % TURN_INTERVAL;
    match (brain.stance, act.movement, prey) {
        (Stance::Lunging, ..) => {
            let lunge = script.actions[usize::from(brain.action)].lunge.as_ref();
            let speed = lunge.map_or(0.0, |lunge| lunge.speed.0 / TICK_RATE * haste);
            steady(0.0, brain.heading * speed)
        }
        (Stance::WindingUp | Stance::Resting, ..) => steady(0.0, Vec2::ZERO),
        _ if world.now() < brain.steered_until => {
            Gait { until: brain.steered_until, ..steady(0.0, brain.steer * haste) }
        }
        (_, Movement::Chase, _) => steady(speed, Vec2::ZERO),
        (_, Movement::Weave { sideways, period }, Some(prey)) => {
            let swing =
                heading(360.0 * (own_time % period.ticks()) as f32 / period.ticks() as f32).x;
            let across = direction(prey - position).unwrap_or(Vec2::X).perp();
            let step = across * (swing * (sideways.0 * speed).at_most(MAX_PACE));
            Gait { pace: speed, step, until }
        }
        (_, Movement::Orbit { distance, sideways }, Some(prey)) => {
            // One that is far off finds its way as a chaser does.
            let gap = position.distance(prey) - distance.0 - TILE_SIZE.at_least(speed);
            if gap > 0.0 {
                brain.outlook =
                    if world.terrain.is_empty() { brain.outlook } else { Outlook::CutOff };
                return Gait {
                    until: dozing::soonest_across(world, gap, speed),
                    ..steady(speed, Vec2::ZERO)
                };
            }
            let is_reversed = slot.is_multiple_of(2) == (brain.outlook == Outlook::Reversed);
            let sideways = if is_reversed { -sideways.0 } else { sideways.0 };
            let step = orbit(prey - position, distance.0, sideways, speed);
            if own_time.is_multiple_of(LOOK_INTERVAL) && !world.terrain.is_empty() {
                brain.outlook = look(world, row, prey, step, brain.outlook);
            }
            let (pace, step) =
                if brain.outlook == Outlook::CutOff { (speed, Vec2::ZERO) } else { (0.0, step) };
            Gait { pace, step, until }
        }
        _ => steady(0.0, Vec2::ZERO),
    }
}

/// An orbiter that has no shot at its prey finds its way as a chaser does.
fn look(world: &World, row: usize, prey: Vec2, step: Vec2, last: Outlook) -> Outlook {
    let (position, stride) = (world.enemies.position(row), step * LOOK_INTERVAL as f32);
    let is_clear = |passage| world.terrain.is_clear(position, prey, passage);
    if !is_clear(Passage::Sight) || !is_clear(Passage::Shots) {
        return Outlook::CutOff;
    }
    let is_stopped =
        world.ground().slide(position, stride, world.enemies.radius(row)).distance(position)
            < stride.length() / 2.0;
    if is_stopped == (last == Outlook::Reversed) { Outlook::Clear } else { Outlook::Reversed }
}

fn orbit(toward: Vec2, distance: f32, sideways: f32, speed: f32) -> Vec2 {
    let inward = direction(toward).unwrap_or(Vec2::X);
    let closing = ((toward.length() - distance) / TURN_INTERVAL as f32).clamp(-speed, speed);
    capped(inward * closing + inward.perp() * (sideways * (speed - closing.abs() * 0.7)), speed)
}
