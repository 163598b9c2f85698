//! A blow landing: damage, knockback, and the effects that follow.

use super::damage::{self, Harm, Nature};
use super::effects::{self, Occasion};
use super::{search, shoves, statuses};
use crate::base::crowd::{Frame, Probe};
use crate::base::math::{Vec2, direction};
use crate::base::shape::Shape;
use crate::base::terrain::Passage;
use crate::content::Defs;
use crate::content::defs::attack::Effects;
use crate::content::defs::stat::Stat;
use crate::world::state::blow::Blow;
use crate::world::state::{HIT_WORK, World};
use crate::world::terms::{Event, Side, Target};

/// How far to either side a shot splits, and for how many generations.
#[derive(Clone, Copy, Default)]
pub(crate) struct Split {
    pub degrees: f32,
    pub generations: u32,
}

/// Lands a blow that travels along `heading`. Only a shot has use for the result.
pub(crate) fn strike(world: &mut World, defs: &Defs, harm: &Harm, heading: Vec2) -> Split {
    let mut split = Split::default();
    let &Harm { target, blow, .. } = harm;
    let Some(position) = world.living_position(target) else { return split };
    let Some(dealt) = damage::deal(world, defs, harm) else { return split };
    if blow.knockback > 0.0 {
        let way = if defs.attack(blow.attack).pulls { -heading } else { heading };
        shoves::shove(world, target, way * blow.knockback);
    }
    statuses::apply_element(world, defs, target, &blow);

    let pilot = world.ledger[blow.account].pilot;
    let occasion = Occasion {
        cause: blow,
        subject: Some(target),
        pilot,
        position,
        heading,
        dealt,
        copies: 1,
        // A pilot's kit already scales what its hits set off.
        power: if blow.side == Side::Hostile { blow.scaling(defs, &world.kits) } else { 1.0 },
    };
    let mut set_off = |world: &mut World, effects: &Effects, occasion: Occasion| {
        if effects::apply(world, defs, effects, &occasion)
            && let Some(degrees) = effects.split
        {
            split = Split {
                degrees: degrees.0,
                generations: split.generations.saturating_add(occasion.copies),
            };
        }
    };
    if let Some(effects) = &defs.attack(blow.attack).on_hit {
        set_off(world, effects, occasion);
    }
    let mut index = 0;
    while blow.primary
        && let Some(&(kind, copies)) = world.kits[blow.kit].hit_mods.get(index)
    {
        if let Some(effects) = defs.mods[kind].on_hit.as_ref().filter(|_| world.spend(HIT_WORK)) {
            let occasion = occasion.for_mod(world, kind, copies, effects);
            set_off(world, effects, occasion);
        }
        index += 1;
    }
    if let Target::Pilot(id) = target
        && dealt > 0.0
        && world.pilots[id].is_standing()
    {
        effects::react(world, defs, id, |def| def.on_hurt.as_ref(), |occasion| occasion);
    }
    split
}

pub(crate) fn announce_burst(world: &mut World, defs: &Defs, shape: Shape, blow: &Blow) {
    let (source, element) = (world.ledger[blow.account].source, blow.element(defs, &world.kits));
    world.events.push(Event::Burst { shape, side: blow.side, source, element });
}

/// Strikes everyone of the other side who touches an area and is not sheltered, away from its middle.
pub(crate) fn strike_area(
    world: &mut World,
    defs: &Defs,
    shape: &Shape,
    blow: Blow,
    shot_tag: Option<u64>,
) {
    let (from, step, radius) = shape.hull();
    let strike_body = |world: &mut World, target: Target, position: Vec2, body_radius: f32| {
        let is_exposed = |world: &World| {
            world.terrain.is_clear(shape.core_near(position), position, Passage::Shots)
        };
        if shape.distance(position) <= body_radius && world.spend(HIT_WORK) && is_exposed(world) {
            let heading = direction(step).or(direction(position - from)).unwrap_or(Vec2::X);
            strike(world, defs, &Harm { target, blow, nature: Nature::Attack, shot_tag }, heading);
        }
    };
    if blow.side == Side::Friendly && world.shots.has_hostile() {
        world.scratch.areas.push((*shape, blow));
    }
    match blow.side {
        Side::Friendly => search::touched(
            world,
            &Probe { from, step, radius, frame: Frame::Now },
            |world, rows| {
                for row in rows.iter().map(|&row| row as usize) {
                    let enemies = &world.enemies;
                    strike_body(
                        world,
                        enemies.id(row).into(),
                        enemies.position(row),
                        enemies.radius(row),
                    );
                }
            },
        ),
        Side::Hostile => {
            for id in world.pilots.ids() {
                strike_body(
                    world,
                    id.into(),
                    world.pilots[id].flight.position,
                    world.stat(defs, id, Stat::HullRadius),
                );
            }
        }
    }
}
