//! Steering the shots that home or follow a curve.

use super::search::{self, Quarry};
use crate::base::handle::Handle;
use crate::base::math::{Bound, Vec2, direction, heading, turned};
use crate::base::time::{TICK_RATE, seconds};
use crate::content::Defs;
use crate::content::defs::delivery::{Delivery, Targeting};
use crate::world::state::World;
use crate::world::state::shots::{Guide, MAX_STEP};
use crate::world::terms::{EnemyId, PilotId, ShotId, Side, Target};

/// A shot with nothing to chase looks again once in this many ticks.
const SEARCH_INTERVAL: u32 = 6;

pub(crate) fn steer(world: &mut World, defs: &Defs) {
    for place in 0..world.shots.guides.len() {
        let (handle, &mut mut guide) = world.shots.guides.at_mut(place);
        let Some(row) = world.shots.roster.row(handle) else { continue };
        let shot = &world.shots.records[row];
        let age = world.now().saturating_sub(shot.first_tick);
        let mut speed = guide.speed;
        if let Delivery::Shot(flight) = &defs.attack(shot.blow.attack).delivery {
            speed = (speed * flight.speed_curve.at(seconds(age)).unwrap_or(1.0))
                .clamp(-MAX_STEP, MAX_STEP);
            guide.heading = turned(
                guide.heading,
                flight.turn_curve.at(seconds(age)).unwrap_or(0.0) / TICK_RATE,
            );
        }
        if guide.homing > 0.0
            && let Some(goal) = goal(world, defs, row, &mut guide, age)
        {
            guide.heading = home(
                guide.heading,
                goal - world.shots.position.get(row),
                speed.abs(),
                guide.homing,
            );
        }
        // Turning again and again would let the length drift.
        guide.heading = direction(guide.heading).unwrap_or(Vec2::X);
        world.shots.step.set(row, guide.heading * speed);
        *world.shots.guides.at_mut(place).1 = guide;
    }
}

/// Where the shot's target is. If that has died or been hit already, it chooses another.
fn goal(world: &mut World, defs: &Defs, row: usize, guide: &mut Guide, age: u32) -> Option<Vec2> {
    let (id, shot): (ShotId, _) = (world.shots.id(row), world.shots.records[row]);
    let was_hit = |world: &World, target: Target| world.shots.marks(id).contains(&target.handle());
    let target = match shot.blow.side {
        Side::Friendly => EnemyId(guide.target).into(),
        Side::Hostile => PilotId(guide.target).into(),
    };
    if let Some(position) = world.living_position(target).filter(|_| !was_hit(world, target)) {
        return Some(position);
    }
    if std::mem::replace(&mut guide.target, Handle::NONE) == Handle::NONE
        && !age.is_multiple_of(SEARCH_INTERVAL)
    {
        return None;
    }
    let range = (guide.speed * (shot.last_tick.saturating_sub(world.now()) as f32 + 1.0))
        .at_most(100_000.0);
    let quarry = Quarry {
        side: shot.blow.side,
        targeting: Targeting::Nearest,
        from: world.shots.position.get(row),
        range,
    };
    let target = search::choose(world, defs, &quarry, was_hit)?;
    guide.target = target.handle();
    world.living_position(target)
}

/// Turns a heading toward `offset` by at most `degrees`.
fn home(current: Vec2, offset: Vec2, speed: f32, degrees: f32) -> Vec2 {
    let (Some(wanted), turn) = (direction(offset), heading(degrees)) else { return current };
    if current.dot(wanted) >= turn.x {
        return wanted;
    }
    // A target inside the tightest circle that the shot can fly would be orbited for ever. Flying
    // straight takes the circle off it, and then the turn comes round onto it. The shot turns and
    // then steps, so its steps are chords of a circle whose tangent here is half a turn round.
    let side = if current.perp_dot(offset) < 0.0 { -1.0 } else { 1.0 };
    let half_turn = heading(side * degrees / 2.0);
    let inward = half_turn.rotate(current).perp_dot(offset) * side;
    if offset.length_squared() * half_turn.y.abs() < speed * inward {
        return current;
    }
    Vec2::new(turn.x, side * turn.y).rotate(current)
}
