//! Shots flying and hitting.
//!
//! One vector pass moves every shot and picks out the few that may hit or end. Only those are
//! looked at one by one.

use fearless_simd::{Simd, dispatch, prelude::*};

use super::damage::{Harm, Nature};
use super::hits::{self, Split};
use super::launching::{self, Launch};
use super::search;
use crate::base::crowd::{Crowd, Frame, Probe};
use crate::base::lanes::{Vectors, load, set_lanes};
use crate::base::math::{Vec2, confined, direction, entry_time, turned, within_map};
use crate::base::terrain::Passage;
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::content::limits::{MAX_PIERCED, MAX_PILOTS};
use crate::world::state::blow::Blow;
use crate::world::state::shots::{FRIENDLY, Flagged, Shots};
use crate::world::state::{HIT_WORK, World};
use crate::world::terms::{PilotId, ShotEnd, Side, Target};

/// A pilot's path through this tick.
#[derive(Clone, Copy)]
struct Hull {
    id: PilotId,
    from: Vec2,
    step: Vec2,
    radius: f32,
}

impl Hull {
    /// A bit for each shot that meets it on the way.
    #[inline(always)]
    fn passed_by<S: Simd>(
        &self,
        simd: S,
        from: Vectors<S>,
        step: Vectors<S>,
        radius: S::f32s,
    ) -> u64 {
        let offset = Vectors::splat(simd, self.from).minus(from);
        // Most shots are far off, and this rules them out for a third of the work. Distances here
        // are along the axes, which the factor allows for, with rounding.
        let sweep = step.x.abs() + step.y.abs() + radius;
        let sweeps = sweep + (self.step.abs().element_sum() + self.radius);
        if (offset.x.abs() + offset.y.abs()).simd_gt(sweeps * 1.5).all_true() {
            return 0;
        }
        let closing = step.minus(Vectors::splat(simd, self.step));
        offset.is_passed(simd, closing, radius + self.radius).to_bitmask()
    }
}

/// The pilots that a shot could meet, by seat.
type Hulls = [Option<Hull>; MAX_PILOTS];

/// What shots fly among.
struct Sky<'a> {
    hulls: &'a Hulls,
    enemies: &'a Crowd,
    now: u32,
    half_size: Vec2,
}

pub(crate) fn fly(world: &mut World, defs: &Defs) {
    let (now, half_size, hulls) = (world.now(), world.half_size(), hulls(world, defs));
    let mut flagged = std::mem::take(&mut world.scratch.flagged);
    // Among tiles, any shot may end.
    let due = if world.terrain.is_empty() { now } else { u32::MAX };
    let sky = Sky { hulls: &hulls, enemies: &world.enemies.crowd, now: due, half_size };
    dispatch!(world.level.0, simd => advance(simd, &mut world.shots, &sky, &mut flagged));
    for shot in flagged.drain(..) {
        let row = shot.row as usize;
        let stop = collide(world, defs, &shot, &hulls);
        world.shots.note_flown(row);
        let position = world.shots.position.get(row);
        let reason = match stop {
            Some(reason) => reason,
            None if position.abs().cmpgt(half_size).any() => ShotEnd::OutOfBounds,
            None if now >= world.shots.records[row].last_tick => ShotEnd::Expired,
            None => continue,
        };
        world.shots.position.set(row, within_map(position));
        let doomed = (world.shots.id(row), reason);
        world.scratch.doomed.push(doomed);
    }
    world.scratch.flagged = flagged;
    launching::end_doomed(world, defs);
}

fn hulls(world: &World, defs: &Defs) -> Hulls {
    std::array::from_fn(|seat| {
        let pilot = world.pilots.in_seat(seat).filter(|pilot| pilot.is_solid(world.now()))?;
        let (id, from) = (pilot.id, pilot.flight.previous);
        Some(Hull {
            id,
            from,
            step: pilot.flight.position - from,
            radius: world.stat(defs, id, Stat::HullRadius),
        })
    })
}

/// Moves every shot, and flags those that are due, leave the arena or come near a target.
#[inline(always)]
fn advance<S: Simd>(simd: S, shots: &mut Shots, sky: &Sky<'_>, flagged: &mut Vec<Flagged>) {
    let &Sky { hulls, enemies, now, half_size } = sky;
    let rows = shots.len();
    for row in (0..rows).step_by(S::f32s::LEN) {
        let (from, step) = (shots.position.load(simd, row), shots.step.load(simd, row));
        let to = from.plus(step);
        shots.position.store(row, to);

        let radius: S::f32s = load(simd, &shots.radius, row);
        let due: S::u32s = load(simd, &shots.due, row);
        let mut notable =
            (to.x.abs().simd_gt(half_size.x) | to.y.abs().simd_gt(half_size.y)).to_bitmask();
        notable |= (due & !FRIENDLY).simd_le(now).to_bitmask();
        let friendly = due.simd_ge(FRIENDLY).to_bitmask();
        notable |= enemies.near_lanes(
            simd,
            friendly & !notable,
            #[inline(always)]
            |lane| {
                let (from, step, radius) =
                    (from.lane(lane), step.lane(lane), radius.as_slice()[lane]);
                Probe { from, step, radius, frame: Frame::During }
            },
        );
        let mut passes = [0; MAX_PILOTS];
        for (passes, hull) in passes.iter_mut().zip(hulls) {
            if let Some(hull) = hull {
                *passes = hull.passed_by(simd, from, step, radius);
                notable |= *passes & !friendly;
            }
        }
        for lane in set_lanes::<S>(notable, rows - row) {
            flagged.push(Flagged {
                row: (row + lane) as u32,
                from: from.lane(lane),
                passes: passes.map(|bits| bits >> lane & 1 == 1),
            });
        }
    }
}

/// Strikes what a shot met in this tick, in order along its path. Says what stopped it, if anything did.
fn collide(world: &mut World, defs: &Defs, shot: &Flagged, hulls: &Hulls) -> Option<ShotEnd> {
    let row = shot.row as usize;
    let (record, radius) = (&world.shots.records[row], world.shots.radius[row]);
    let lead = if record.first_tick == world.now() { record.lead } else { Vec2::ZERO };
    let (from, step) = (shot.from - lead, world.shots.step.get(row) + lead);
    match record.blow.side {
        Side::Friendly => {
            let probe = Probe { from, step, radius, frame: Frame::During };
            search::touched(world, &probe, |world, rows| {
                let enemies = &world.enemies;
                let meeting = |row: usize| {
                    (probe.entry_time(&enemies.crowd.bodies, row), enemies.id(row).into())
                };
                world.scratch.meetings.extend(rows.iter().map(|&row| meeting(row as usize)));
            });
        }
        Side::Hostile => {
            let passed =
                hulls.iter().zip(shot.passes).filter_map(|(hull, passes)| hull.filter(|_| passes));
            let meeting = |hull: Hull| {
                (
                    entry_time(hull.from - from, step - hull.step, radius + hull.radius),
                    hull.id.into(),
                )
            };
            world.scratch.meetings.extend(passed.map(meeting));
        }
    }
    let wall = wall_ahead(world, from, step);
    let mut stop = wall.map(|time| (ShotEnd::Wall, from + step * time));
    while let Some((time, target)) =
        take_first(world).filter(|&(time, _)| wall.is_none_or(|wall| time < wall))
    {
        let at = from + step * time.clamp(0.0, 1.0);
        if meet(world, defs, row, target, at) {
            stop = Some((ShotEnd::Spent, at));
            break;
        }
    }
    world.scratch.meetings.clear();
    let (reason, at) = stop?;
    world.shots.position.set(row, at);
    Some(reason)
}

/// After what fraction of its step a shot's centre meets a tile. Tiles beyond the arena do not count.
fn wall_ahead(world: &World, from: Vec2, step: Vec2) -> Option<f32> {
    let time = world.terrain.cast(from, from + step, Passage::Shots)?;
    let just_inside = from + step * time + direction(step).unwrap_or_default() * 0.5;
    (confined(just_inside, 0.0, world.half_size()) == just_inside).then_some(time)
}

/// Takes the earliest of a shot's meetings. Most shots need only one, so they are not sorted.
fn take_first(world: &mut World) -> Option<(f32, Target)> {
    let count = world.scratch.meetings.len();
    if count == 0 || !world.spend(count) {
        return None;
    }
    let meetings = &mut world.scratch.meetings;
    let first = (1..count)
        .fold(0, |best, place| if meetings[place].0 < meetings[best].0 { place } else { best });
    Some(meetings.swap_remove(first))
}

/// Strikes a target, unless it is dead, sheltered or hit by this shot before. Returns whether the shot is spent.
fn meet(world: &mut World, defs: &Defs, row: usize, target: Target, at: Vec2) -> bool {
    let (id, shot) = (world.shots.id(row), world.shots.records[row]);
    let marks = world.shots.marks(id);
    let (is_fresh, work) = (!marks.contains(&target.handle()), marks.len() + HIT_WORK);
    if !world.spend(work)
        || !is_fresh
        || !world
            .living_position(target)
            .is_some_and(|position| world.terrain.is_clear(at, position, Passage::Shots))
    {
        return false;
    }
    let heading = direction(world.shots.step.get(row)).unwrap_or(Vec2::X);
    let harm = Harm { target, blow: shot.blow, nature: Nature::Attack, shot_tag: Some(shot.tag) };
    let split = hits::strike(world, defs, &harm, heading);
    if world.shots.mark_count() >= MAX_PIERCED {
        return true;
    }
    // Only the first hit splits it, or piercing and splitting would multiply each other.
    if shot.pierced == 0 && u32::from(shot.blow.generation) < split.generations.min(u16::MAX.into())
    {
        fork(world, defs, row, target, at, split);
    }
    let passes_through = shot.pierced < shot.pierce;
    if passes_through {
        world.shots.mark(id, target.handle());
        world.shots.records[row].pierced += 1;
    }
    !passes_through
}

/// Launches two fresh copies of a shot from where it hit. They spare the target that it hit.
fn fork(world: &mut World, defs: &Defs, row: usize, target: Target, position: Vec2, split: Split) {
    let (shot, step) = (world.shots.records[row], world.shots.step.get(row));
    let guide = world.shots.guides.get(world.shots.id(row).0);
    let (speed, homing) = guide.map_or((step.length(), 0.0), |guide| (guide.speed, guide.homing));
    let parent = Launch {
        blow: Blow { generation: shot.blow.generation + 1, ..shot.blow },
        position,
        lead: Vec2::ZERO,
        heading: direction(step).unwrap_or(Vec2::X),
        speed,
        radius: world.shots.radius[row],
        pierce: shot.pierce,
        homing,
        life: shot.last_tick.saturating_sub(shot.first_tick).saturating_add(1),
        tag: shot.tag,
    };
    for degrees in [-split.degrees, split.degrees] {
        let child = Launch { heading: turned(parent.heading, degrees), ..parent };
        if let Some(child) = launching::launch(world, defs, &child, world.now() + 1) {
            world.shots.mark(child, target.handle());
        }
    }
}
