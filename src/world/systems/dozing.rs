//! How long a brain can go without thinking.
//!
//! Most of a horde is far from the pilots and has nothing to decide. A brain is left alone until its
//! stance ends or a mark could have come in range, and whatever upsets that reckoning rouses it.

use crate::base::math::{Bound, Vec2};
use crate::content::Defs;
use crate::content::defs::enemy::Script;
use crate::world::state::World;
use crate::world::state::brain::{Brain, Stance};

/// A mark that goes further than this in one tick rouses every brain.
const STRIDE: f32 = 8.0;
/// How far its neighbours are reckoned to carry an enemy in a tick.
const JOSTLE: f32 = 4.0;
/// No brain dozes for more ticks than this, which bounds how late it is if they carry it further.
const LONGEST: f32 = 30.0;

/// Notes where the standing pilots and the decoys are, and rouses all if one came, went or leapt.
pub(super) fn watch_marks(world: &mut World, defs: &Defs) {
    let pilots = world.pilots.standing().map(|pilot| pilot.flight.position);
    let (old, marks) = (world.enemies.marks.len(), &mut world.enemies.marks);
    marks.extend(pilots.chain(world.drones.decoys(defs).map(|decoy| decoy.position)));
    let (before, now) = marks.split_at(old);
    let has_leapt = |(before, now): (&Vec2, &Vec2)| before.distance(*now) > STRIDE;
    if before.len() != now.len() || before.iter().zip(now).any(has_leapt) {
        world.enemies.brains.rouse_all();
    }
    marks.drain(..old);
}

/// The soonest that an enemy with a pace and a mark could have closed a gap between them.
pub(super) fn soonest_across(world: &World, gap: f32, pace: f32) -> u32 {
    world.now() + (gap / (STRIDE + JOSTLE + pace)).at_most(LONGEST) as u32
}

/// The soonest that an enemy's stance could change.
pub(super) fn next_stance(world: &World, script: &Script, brain: &Brain, row: usize) -> u32 {
    if brain.stance != Stance::Waiting || brain.until > world.now() {
        return brain.until;
    }
    let Some(action) = brain.next_action(script) else { return u32::MAX };
    let enemies = &world.enemies;
    let marks = enemies.marks.iter().map(|mark| mark.distance_squared(enemies.position(row)));
    let gap = marks.fold(f32::MAX, Bound::at_most).sqrt() - script.actions[action].range.0;
    soonest_across(world, gap, enemies.crowd.bodies.pace[row])
}
