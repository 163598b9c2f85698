//! Steering the shots that home, come back or follow a curve.

use super::launching;
use super::search::{self, Quarry};
use crate::base::handle::Handle;
use crate::base::math::{Bound, Vec2, direction, heading, turned};
use crate::base::time::{TICK_RATE, seconds};
use crate::content::Defs;
use crate::content::defs::delivery::Targeting;
use crate::world::state::World;
use crate::world::state::shots::{Guide, MAX_STEP};
use crate::world::terms::{EnemyId, PilotId, ShotEnd, ShotId, Side, Target};

/// A shot with nothing to chase looks again once in this many ticks.
const SEARCH_INTERVAL: u32 = 6;

pub(crate) fn steer(world: &mut World, defs: &Defs) {
    for place in 0..world.shots.guides.len() {
        let (handle, &mut mut guide) = world.shots.guides.at_mut(place);
        let Some(row) = world.shots.roster.row(handle) else { continue };
        let shot = &world.shots.records[row];
        let age = world.now().saturating_sub(shot.first_tick);
        let mut speed = guide.speed;
        let flight = defs.attack(shot.blow.attack).flight();
        let turning_age = shot.last_tick.saturating_sub(shot.first_tick).div_ceil(2);
        if let Some(flight) = flight {
            speed = (speed * flight.speed_curve.at(seconds(age)).unwrap_or(1.0))
                .clamp(-MAX_STEP, MAX_STEP);
            guide.heading = turned(
                guide.heading,
                flight.turn_curve.at(seconds(age)).unwrap_or(0.0) / TICK_RATE,
            );
        }
        if flight.is_some_and(|flight| flight.returns) && age >= turning_age {
            come_back(world, row, &mut guide, age == turning_age, speed.abs());
        } else if guide.homing > 0.0
            && let Some(goal) = decoy(world, defs, row, speed.abs())
                .or_else(|| goal(world, defs, row, &mut guide, age))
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
    launching::end_doomed(world, defs);
}

/// Heads for the pilot who threw it, and is caught there. With no such pilot, it flies back as it came.
fn come_back(world: &mut World, row: usize, guide: &mut Guide, is_turning: bool, speed: f32) {
    let id = world.shots.id(row);
    if is_turning {
        world.shots.unmark(id);
        (world.shots.records[row].pierced, guide.heading) = (0, -guide.heading);
    }
    let thrower = world.ledger[world.shots.records[row].blow.account].pilot;
    if let Some(home) = thrower.and_then(|pilot| world.living_position(pilot.into())) {
        let offset = home - world.shots.position.get(row);
        guide.heading = direction(offset).unwrap_or(guide.heading);
        world.scratch.doomed.extend((offset.length() <= speed).then_some((id, ShotEnd::Expired)));
    }
}

/// Where the decoy is that draws a hostile shot. One that reaches it is spent.
fn decoy(world: &mut World, defs: &Defs, row: usize, speed: f32) -> Option<Vec2> {
    let (id, position) = (world.shots.id(row), world.shots.position.get(row));
    let decoy = world
        .shots
        .is_of(Side::Hostile, row)
        .then(|| world.drones.nearest_decoy(defs, position))??;
    let reach = defs.drones[decoy.kind].radius.0 + world.shots.radius[row] + speed;
    world
        .scratch
        .doomed
        .extend((decoy.position.distance(position) <= reach).then_some((id, ShotEnd::Spent)));
    Some(decoy.position)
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
