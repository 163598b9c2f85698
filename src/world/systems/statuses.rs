//! Giving statuses and auras, and letting them run their course.

use super::damage::{self, Harm, Nature};
use super::spawning::brainless_pace;
use crate::base::handle::Handle;
use crate::base::math::Bound;
use crate::base::time::{TICK_RATE, ticks};
use crate::content::Defs;
use crate::content::defs::stat::{Stat, whole};
use crate::content::defs::status::{Aspect, StatusDef};
use crate::content::ids::{ContentId, ElementId, StatusKind, no_id};
use crate::content::limits::MAX_PILOTS;
use crate::world::state::afflictions::{Dosage, FULL_POTENCY, Share};
use crate::world::state::blow::Blow;
use crate::world::state::enemies::Enemy;
use crate::world::state::{Spark, World};
use crate::world::terms::{EnemyId, Event, PilotId, Side, Source, Target};

/// Gives a target the aura of a blow's element, if it has one.
pub(crate) fn apply_element(world: &mut World, defs: &Defs, target: Target, blow: &Blow) {
    if let Some(aura) = blow.element(defs, &world.kits).and_then(|element| defs.aura(element)) {
        give(
            world,
            defs,
            target,
            aura,
            whole(blow.stat(defs, &world.kits, Stat::AuraStacks)),
            blow,
        );
    }
}

/// Adds stacks to a living target. Their damage grows with a pilot's `damage` stat, or an enemy's might.
pub(crate) fn give(
    world: &mut World,
    defs: &Defs,
    target: Target,
    kind: StatusKind,
    stacks: u32,
    by: &Blow,
) {
    let (def, element) = (&defs.statuses[kind], defs.element_of(kind));
    if let (Target::Enemy(id), Some(element), 1..) = (target, element, stacks) {
        change_aura(world, defs, id, element, by);
    }
    if stacks == 0 || world.living_position(target).is_none() {
        return;
    }
    let pilot = world.ledger[by.account].pilot;
    let account = world.ledger.account(Source::Status(kind), pilot, world.clock.time);
    let strength = match by.side {
        Side::Friendly => world.kits[by.kit].scale(defs.stat(Stat::Damage)),
        Side::Hostile => by.scaling(defs, &world.kits).into(),
    };
    let lasting = element.map_or(1.0, |_| by.stat(defs, &world.kits, Stat::AuraTime));
    let dosage = Dosage {
        stacks,
        potency: (strength.at_most(1e9) * FULL_POTENCY + 0.5) as u64,
        share: pilot.map_or(MAX_PILOTS, PilotId::seat),
        duration: ticks(def.duration.0 * lasting).max(1),
        account,
    };
    let track = world.statuses.tracks_mut(target).of_mut(kind);
    track.add(def, target.handle(), dosage, world.clock.time);
    announce(world, defs, target, kind);
}

/// Makes an element an enemy's one aura. Replacing another sets off their reaction, even on a
/// killing blow, unless the enemy has just had one or a reaction or its own side is the cause.
fn change_aura(world: &mut World, defs: &Defs, enemy: EnemyId, element: ElementId, by: &Blow) {
    let Some(row) = world.enemies.row(enemy) else { return };
    let (record @ Enemy { kind, tag, calm_until, .. }, now) = (*world.enemies.at(row), world.now());
    let replaced = record.aura(defs).filter(|&aura| aura != element);
    if let Some((replaced, status)) = replaced.and_then(|aura| Some((aura, defs.aura(aura)?))) {
        let (source, pilot) = (world.ledger[by.account].source, world.ledger[by.account].pilot);
        let can_react = now >= calm_until
            && by.side == Side::Friendly
            && !matches!(source, Source::Reaction(_));
        if let Some(reaction) = defs.reaction(element, replaced).filter(|_| can_react) {
            let (position, stacks) =
                (world.enemies.position(row), world.statuses.stacks(enemy.into(), status));
            world.scratch.sparks.push(Spark { reaction, enemy, position, stacks, by: *by });
            world.events.push(Event::Reaction {
                enemy,
                kind,
                position: position.into(),
                tag,
                reaction,
                element,
                replaced,
                source,
                pilot,
            });
            let count = &mut world.ledger.reactions[reaction.index()];
            *count = count.saturating_add(1);
            world.enemies.at_mut(row).calm_until = now + defs.auras.reaction_cooldown.ticks();
        }
        // Without this, an aura that is soon replaced would never do its damage.
        pay_out(world, defs, enemy.into(), status);
        cure(world, defs, enemy.into(), status);
    }
    world.enemies.at_mut(row).aura = element;
}

/// Ends a status. Returns whether the target had it.
pub(crate) fn cure(world: &mut World, defs: &Defs, target: Target, kind: StatusKind) -> bool {
    let had = world.statuses.tracks_mut(target).of_mut(kind).cure(target.handle());
    if had {
        if let Target::Enemy(id) = target
            && let Some(row) = world.enemies.row(id)
            && defs.element_of(kind).is_some()
        {
            world.enemies.at_mut(row).aura = no_id();
        }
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
        let haste = world.statuses.factor(defs, target, Aspect::Speed);
        let is_changed = std::mem::replace(&mut enemy.haste, haste) != haste;
        let pace = brainless_pace(&defs.enemies[enemy.kind], enemy);
        if is_changed && !world.enemies.brains.rouse(id.0) {
            world.enemies.crowd.bodies.pace[row] = pace;
        }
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
    let track = world.statuses.tracks_mut(sort).of_mut(kind);
    track.time = now;
    if track.is_idle() {
        return;
    }
    let mut due = std::mem::take(&mut world.scratch.due);
    track.afflicted.list_due(now, &mut due);
    // Backwards, since a cure moves the last entry into the gap.
    for &place in due.iter().rev() {
        let (handle, affliction, due) =
            world.statuses.tracks_mut(sort).of_mut(kind).afflicted.at_mut(place as usize);
        affliction.next_pulse = now + def.interval.ticks();
        *due = affliction.due(def);
        let is_over = now >= affliction.last_tick;
        pay_out(world, defs, target_of(handle), kind);
        if is_over {
            cure(world, defs, target_of(handle), kind);
        }
    }
    world.scratch.due = due;
    while let Some(handle) = world.statuses.tracks_mut(sort).of_mut(kind).expire_dose(now) {
        update_speed(world, defs, target_of(handle), kind);
    }
}

/// Deals the damage that a status has built up on a target.
fn pay_out(world: &mut World, defs: &Defs, target: Target, kind: StatusKind) {
    let def = &defs.statuses[kind];
    if def.hurts()
        && let Some(shares) =
            world.statuses.tracks_mut(target).of_mut(kind).collect(target.handle())
    {
        let owing = shares.into_iter().filter(|share| share.owed > 0);
        owing.for_each(|share| pulse(world, defs, target, def, share));
    }
}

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
