//! Bolts that leap from enemy to enemy.

use super::damage::{Harm, Nature};
use super::hits;
use super::search::{self, Quarry};
use crate::base::math::{Vec2, direction};
use crate::base::shape::Shape;
use crate::base::terrain::Passage;
use crate::content::Defs;
use crate::content::defs::delivery::Targeting;
use crate::world::state::attacks::Salvo;
use crate::world::state::{HIT_WORK, World};
use crate::world::terms::Target;

/// Sends out a volley's bolts, none of which strikes an enemy that any of them has struck.
pub(crate) fn strike(world: &mut World, defs: &Defs, salvo: &Salvo, center: Vec2, leap: f32) {
    let mut struck = std::mem::take(&mut world.scratch.struck);
    struck.extend(salvo.spares);
    let mut aimed_at = salvo.aim.target.filter(|&target| world.living_position(target).is_some());
    for _ in 0..salvo.stats.count {
        let (side, range) = (salvo.blow.side, salvo.stats.range);
        let mut quarry = Quarry { side, targeting: Targeting::Nearest, from: center, range };
        for _ in 0..=salvo.stats.pierce {
            let is_struck = |_: &World, target: Target| struck.binary_search(&target).is_ok();
            let target =
                aimed_at.take().or_else(|| search::choose(world, defs, &quarry, is_struck));
            let Some(target) = target.filter(|_| world.spend(HIT_WORK + struck.len())) else {
                break;
            };
            struck.insert(struck.partition_point(|&other| other < target), target);
            let Some(landed) = land(world, defs, salvo, quarry.from, target) else { break };
            (quarry.from, quarry.range) = (landed, leap);
        }
    }
    struck.clear();
    world.scratch.struck = struck;
}

/// Strikes a target unless terrain is in the way, and returns where it is.
fn land(world: &mut World, defs: &Defs, salvo: &Salvo, from: Vec2, target: Target) -> Option<Vec2> {
    let to = world
        .living_position(target)
        .filter(|&to| world.terrain.is_clear(from, to, Passage::Shots))?;
    let shape = Shape::Line { from: from.into(), to: to.into(), radius: 0.0 };
    hits::announce_burst(world, defs, shape, &salvo.blow);
    let harm = Harm { target, blow: salvo.blow, nature: Nature::Attack, shot_tag: None };
    hits::strike(world, defs, &harm, direction(to - from).unwrap_or(Vec2::X));
    Some(to)
}
