//! Giving statuses, and letting them run their course.

use super::damage::{self, Harm, Nature};
use super::spawning::brainless_pace;
use crate::base::handle::Handle;
use crate::base::math::Bound;
use crate::base::time::TICK_RATE;
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::content::defs::status::StatusDef;
use crate::content::ids::StatusKind;
use crate::content::limits::MAX_PILOTS;
use crate::world::state::World;
use crate::world::state::afflictions::{Dosage, FULL_POTENCY, Share};
use crate::world::state::blow::Blow;
use crate::world::terms::{EnemyId, Event, PilotId, Side, Source, Target};

/// Adds stacks to a living target. From a pilot's kit, their damage grows with its `damage` stat.
pub(crate) fn give(
    world: &mut World,
    defs: &Defs,
    target: Target,
    kind: StatusKind,
    stacks: u32,
    by: &Blow,
) {
    if stacks == 0 || world.living_position(target).is_none() {
        return;
    }
    let pilot = world.ledger[by.account].pilot;
    let account = world.ledger.account(Source::Status(kind), pilot, world.clock.time);
    let strength = world.kits[by.kit].scale(defs.stat(Stat::Damage)).at_most(1e9);
    let share = pilot.map_or(MAX_PILOTS, PilotId::seat);
    let dosage = Dosage { stacks, potency: (strength * FULL_POTENCY + 0.5) as u64, share, account };
    let track = world.statuses.tracks_mut(target).of_mut(kind);
    track.add(&defs.statuses[kind], target.handle(), dosage, world.clock.time);
    announce(world, defs, target, kind);
}

/// Ends a status. Returns whether the target had it.
pub(crate) fn cure(world: &mut World, defs: &Defs, target: Target, kind: StatusKind) -> bool {
    let had =
        world.statuses.tracks_mut(target).of_mut(kind).afflicted.remove(target.handle()).is_some();
    if had {
        announce(world, defs, target, kind);
    }
    had
}

fn announce(world: &mut World, defs: &Defs, target: Target, kind: StatusKind) {
    if let Some(position) = world.living_position(target) {
        let stacks = world.statuses.stacks(target, kind);
        world.events.push(Event::Status { target, kind, position: position.into(), stacks });
    }
    update_speed(world, defs, target, kind);
}

fn update_speed(world: &mut World, defs: &Defs, target: Target, kind: StatusKind) {
    if let Target::Enemy(id) = target
        && defs.statuses[kind].speed.0 != 1.0
        && let Some(row) = world.enemies.row(id)
    {
        let enemy = world.enemies.at_mut(row);
        enemy.haste = world.statuses.factor(defs, target, |status| status.speed.0);
        world.enemies.crowd.bodies.pace[row] = brainless_pace(&defs.enemies[enemy.kind], enemy);
    }
}

pub(crate) fn advance(world: &mut World, defs: &Defs) {
    for (kind, _) in defs.statuses.iter() {
        advance_track(world, defs, kind, |handle| PilotId(handle).into());
        advance_track(world, defs, kind, |handle| EnemyId(handle).into());
    }
}

fn advance_track(
    world: &mut World,
    defs: &Defs,
    kind: StatusKind,
    target_of: impl Fn(Handle) -> Target,
) {
    let (def, now, sort) = (&defs.statuses[kind], world.now(), target_of(Handle::NONE));
    // Backwards, since a cure moves the last entry into the gap.
    for place in (0..world.statuses.tracks(sort).of(kind).afflicted.len()).rev() {
        let (handle, affliction) =
            world.statuses.tracks_mut(sort).of_mut(kind).afflicted.at_mut(place);
        for share in &mut affliction.shares {
            share.owed = { share.owed }.saturating_add(share.potency);
        }
        let is_over = now >= affliction.last_tick;
        if is_over || now >= affliction.next_pulse {
            affliction.next_pulse = now + def.interval.ticks();
            let shares = affliction.shares;
            affliction.shares.iter_mut().for_each(|share| share.owed = 0);
            shares.into_iter().for_each(|share| pulse(world, defs, target_of(handle), def, share));
        }
        if is_over {
            cure(world, defs, target_of(handle), kind);
        }
    }
    while let Some(handle) = world.statuses.tracks_mut(sort).of_mut(kind).expire_dose(now) {
        update_speed(world, defs, target_of(handle), kind);
    }
}

/// Deals the damage that one giver's share has built up.
fn pulse(world: &mut World, defs: &Defs, target: Target, def: &StatusDef, share: Share) {
    let seconds = share.owed as f64 / FULL_POTENCY / f64::from(TICK_RATE);
    let damage = (seconds * f64::from(def.damage_per_second.0)).at_most(1e15) as f32;
    if damage > 0.0 {
        let blow = Blow::plain(Side::Friendly, share.account, damage);
        damage::deal(
            world,
            defs,
            &Harm { target, blow, nature: Nature::Lingering, shot_tag: None },
        );
    }
}
