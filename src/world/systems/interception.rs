//! The pilots' shots and areas destroying hostile shots: fragile ones always, and others by chance.

use super::launching;
use crate::base::crowd::{Crowd, Frame, Probe};
use crate::base::shape::Shape;
use crate::base::terrain::Passage;
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::world::state::World;
use crate::world::state::blow::Blow;
use crate::world::terms::{ShotEnd, Side};

/// The hostile shots that could be destroyed in this tick.
#[derive(Clone, Copy)]
struct Flak<'a> {
    /// Their rows among the shots, by their slots in the index.
    rows: &'a [u32],
    index: &'a Crowd,
}

/// Comes before shots fly, so that one which is destroyed hurts nobody. What destroys it flies on.
pub(crate) fn intercept(world: &mut World, defs: &Defs) {
    let is_contested = world.shots.friendly_count() > 0 || !world.scratch.areas.is_empty();
    if world.shots.has_hostile() && is_contested {
        let (mut rows, mut index) = std::mem::take(&mut world.scratch.flak);
        list_targets(world, defs, &mut rows);
        if !rows.is_empty() {
            let shots = &world.shots;
            let flight = |&row: &u32| {
                (
                    shots.position.get(row as usize),
                    shots.step.get(row as usize),
                    shots.radius[row as usize],
                )
            };
            index.refill(world.level, rows.iter().map(flight));
            sweep(world, defs, Flak { rows: &rows, index: &index });
        }
        world.scratch.flak = (rows, index);
    }
    world.scratch.areas.clear();
    launching::end_doomed(world, defs);
}

/// A zone has none, since it would meet the same shot at every pulse.
fn erase_chance(world: &World, defs: &Defs, blow: &Blow) -> f32 {
    if defs.attack(blow.attack).is_zone() { 0.0 } else { blow.stat(defs, &world.kits, Stat::Erase) }
}

/// Every hostile shot if anything can erase, and otherwise just the fragile, which all have guides.
fn list_targets(world: &World, defs: &Defs, rows: &mut Vec<u32>) {
    let shots = &world.shots;
    let from_shots = shots.rows_of(Side::Friendly).map(|row| &shots.records[row].blow);
    let mut blows = world.scratch.areas.iter().map(|(_, blow)| blow).chain(from_shots);
    rows.clear();
    if blows.any(|blow| erase_chance(world, defs, blow) > 0.0) {
        rows.extend(shots.rows_of(Side::Hostile).map(|row| row as u32));
    } else {
        let guided = shots.guides.iter().filter_map(|(handle, _)| shots.roster.row(handle));
        rows.extend(
            guided.filter(|&row| shots.records[row].blow.is_fragile(defs)).map(|row| row as u32),
        );
    }
}

fn sweep(world: &mut World, defs: &Defs, flak: Flak<'_>) {
    for place in 0..world.scratch.areas.len() {
        let (shape, blow): (Shape, Blow) = world.scratch.areas[place];
        let (from, step, radius) = shape.hull();
        let bodies = &flak.index.bodies;
        let is_met = |row| shape.distance(bodies.previous.get(row)) <= bodies.radius[row];
        strike(
            world,
            defs,
            flak,
            &Probe { from, step, radius, frame: Frame::Before },
            &blow,
            is_met,
        );
    }
    for row in 0..world.shots.len() {
        let shots = &world.shots;
        if !shots.is_of(Side::Friendly, row) {
            continue;
        }
        let (from, step, radius) =
            (shots.position.get(row), shots.step.get(row), shots.radius[row]);
        let (probe, shot) =
            (Probe { from, step, radius, frame: Frame::During }, shots.records[row]);
        // A pair that already overlapped has had its chance.
        let is_new = shot.first_tick == world.now();
        let is_met = |row| is_new || probe.entry_time(&flak.index.bodies, row) >= 0.0;
        strike(world, defs, flak, &probe, &shot.blow, is_met);
    }
}

/// Dooms the hostile shots that one shot or area destroys. `is_met` is asked about rows of the index.
fn strike(
    world: &mut World,
    defs: &Defs,
    flak: Flak<'_>,
    probe: &Probe,
    blow: &Blow,
    is_met: impl Fn(usize) -> bool,
) {
    if !world.spend(0) {
        return;
    }
    let mut found = std::mem::take(&mut world.scratch.found);
    let looked_at = flak.index.find(world.level, probe, &mut found);
    world.spend(looked_at + 50 * found.len());
    for place in found.iter().map(|&place| place as usize) {
        let row = flak.rows[flak.index.bodies.roster.owners()[place] as usize] as usize;
        let is_fragile = world.shots.records[row].blow.is_fragile(defs);
        let is_reached = (is_fragile && matches!(probe.frame, Frame::During) || is_met(place))
            && world.terrain.is_clear(probe.from, world.shots.position.get(row), Passage::Shots);
        if is_reached && (is_fragile || world.random.combat.chance(erase_chance(world, defs, blow)))
        {
            let doomed = (world.shots.id(row), ShotEnd::ShotDown);
            world.scratch.doomed.push(doomed);
        }
    }
    world.scratch.found = found;
}
