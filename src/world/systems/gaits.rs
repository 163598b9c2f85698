//! How an enemy with a brain moves.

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
/// Ticks between an orbiter's looks at what lies between it and its prey.
const LOOK_INTERVAL: u32 = 12;

/// Tells the crowd how an enemy moves in this tick. `prey` is the nearest standing pilot's place.
pub(super) fn walk(
    world: &mut World,
    defs: &Defs,
    id: EnemyId,
    prey: Option<Vec2>,
    brain: &mut Brain,
) {
    let Some(row) = world.enemies.row(id) else { return };
    let (enemy, position) = (world.enemies.at(row), world.enemies.position(row));
    let (script, haste) = (&defs.enemies[enemy.kind].script, enemy.haste);
    let act = &script.acts[usize::from(brain.phase)];
    let speed = (enemy.speed * act.speed * haste).at_most(MAX_PACE);
    // Enemies of one kind should not all circle the same way, or swing in step.
    let own_time = world.now().wrapping_add(id.0.slot.wrapping_mul(37));
    let (pace, step) = match (brain.stance, act.movement, prey) {
        (Stance::Lunging, ..) => {
            let lunge = script.actions[usize::from(brain.action)].lunge.as_ref();
            (0.0, brain.heading * lunge.map_or(0.0, |lunge| lunge.speed.0 / TICK_RATE * haste))
        }
        (Stance::WindingUp | Stance::Resting, ..) => (0.0, Vec2::ZERO),
        _ if world.now() < brain.steered_until => (0.0, brain.steer * haste),
        (_, Movement::Chase, _) => (speed, Vec2::ZERO),
        (_, Movement::Weave { sideways, period }, Some(prey)) => {
            let swing =
                heading(360.0 * (own_time % period.ticks()) as f32 / period.ticks() as f32).x;
            let across = direction(prey - position).unwrap_or(Vec2::X).perp();
            (speed, across * (swing * (sideways.0 * speed).at_most(MAX_PACE)))
        }
        (_, Movement::Orbit { distance, sideways }, Some(prey)) => {
            let is_reversed = id.0.slot.is_multiple_of(2) == (brain.outlook == Outlook::Reversed);
            let step = orbit(
                prey - position,
                distance.0,
                if is_reversed { -sideways.0 } else { sideways.0 },
                speed,
            );
            if own_time.is_multiple_of(LOOK_INTERVAL) && !world.terrain.is_empty() {
                brain.outlook = look(world, row, prey, distance.0, step, brain.outlook);
            }
            if brain.outlook == Outlook::CutOff { (speed, Vec2::ZERO) } else { (0.0, step) }
        }
        _ => (0.0, Vec2::ZERO),
    };
    world.enemies.crowd.bodies.pace[row] = pace;
    if step != Vec2::ZERO {
        world.scratch.nudges.push((id.0, step));
    }
}

/// An orbiter that is far off, or has no shot at its prey, finds its way as a chaser does.
fn look(
    world: &World,
    row: usize,
    prey: Vec2,
    distance: f32,
    step: Vec2,
    last: Outlook,
) -> Outlook {
    let (position, stride) = (world.enemies.position(row), step * LOOK_INTERVAL as f32);
    let is_clear = |passage| world.terrain.is_clear(position, prey, passage);
    if position.distance(prey) > distance + TILE_SIZE
        || !is_clear(Passage::Sight)
        || !is_clear(Passage::Shots)
    {
        return Outlook::CutOff;
    }
    let is_stopped =
        world.ground().slide(position, stride, world.enemies.radius(row)).distance(position)
            < stride.length() / 2.0;
    if is_stopped == (last == Outlook::Reversed) { Outlook::Clear } else { Outlook::Reversed }
}

fn orbit(toward: Vec2, distance: f32, sideways: f32, speed: f32) -> Vec2 {
    let inward = direction(toward).unwrap_or(Vec2::X);
    let closing = (toward.length() - distance).clamp(-speed, speed);
    capped(inward * closing + inward.perp() * (sideways * (speed - closing.abs() * 0.7)), speed)
}
