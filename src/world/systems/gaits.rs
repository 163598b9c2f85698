//! How an enemy with a brain moves.

use crate::base::math::{Bound, Vec2, capped, direction, heading};
use crate::base::terrain::Passage;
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
            if own_time.is_multiple_of(LOOK_INTERVAL) {
                brain.outlook = outlook(world, position, prey, distance.0);
            }
            let way = if id.0.slot.is_multiple_of(2) { sideways.0 } else { -sideways.0 };
            match brain.outlook {
                Outlook::Clear => (0.0, orbit(prey - position, distance.0, way, speed)),
                Outlook::CutOff => (speed, Vec2::ZERO),
            }
        }
        _ => (0.0, Vec2::ZERO),
    };
    world.enemies.crowd.bodies.pace[row] = pace;
    if step != Vec2::ZERO {
        world.scratch.nudges.push((id.0, step));
    }
}

/// One that cannot see its prey, or close on it in a line, goes round as a chaser does.
fn outlook(world: &World, position: Vec2, prey: Vec2, distance: f32) -> Outlook {
    let post = prey + capped(position - prey, distance);
    let is_clear = world.terrain.is_clear(position, prey, Passage::Sight)
        && world.terrain.is_clear(position, post, Passage::Movement);
    if is_clear { Outlook::Clear } else { Outlook::CutOff }
}

fn orbit(toward: Vec2, distance: f32, sideways: f32, speed: f32) -> Vec2 {
    let inward = direction(toward).unwrap_or(Vec2::X);
    let closing = (toward.length() - distance).clamp(-speed, speed);
    capped(inward * closing + inward.perp() * (sideways * (speed - closing.abs() * 0.7)), speed)
}
