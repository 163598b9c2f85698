//! Firing the volleys that are due, for pilots and enemies alike.

use super::launching::{self, Launch};
use super::patterns::{Muzzle, Volley};
use super::search::{self, Quarry};
use super::{chains, hits, zones};
use crate::base::math::{Vec2, within_map};
use crate::base::terrain::Passage;
use crate::content::Defs;
use crate::content::defs::attack::Delivery;
use crate::content::defs::delivery::{Origin, Pattern, Targeting};
use crate::world::state::attacks::Salvo;
use crate::world::state::{HIT_WORK, World};
use crate::world::terms::{Event, Side};

pub(crate) fn release(world: &mut World, defs: &Defs) {
    // What these volleys set off is queued behind them, and waits for the next tick.
    for index in 0..world.attacks.salvos.len() {
        let mut salvo = world.attacks.salvos[index];
        if salvo.due <= world.now() {
            advance(world, defs, &mut salvo);
            world.attacks.salvos[index] = salvo;
        }
    }
    world.attacks.salvos.retain(|salvo| salvo.fired < salvo.stats.volleys);
}

fn advance(world: &mut World, defs: &Defs, salvo: &mut Salvo) {
    match salvo.attacker.map(|attacker| world.living_position(attacker)) {
        Some(None) => return salvo.fired = salvo.stats.volleys,
        Some(Some(position)) => salvo.origin = position,
        None => {}
    }
    if take_aim(world, defs, salvo) {
        fire(world, defs, salvo);
    }
    salvo.fired += 1;
    salvo.due = world.now() + defs.attack(salvo.blow.attack).interval.ticks();
}

/// Chooses a target afresh if it is time to. Returns false if the volley needs one and has none.
fn take_aim(world: &mut World, defs: &Defs, salvo: &mut Salvo) -> bool {
    let attack = defs.attack(salvo.blow.attack);
    if attack.target == Targeting::Facing
        || salvo.seeks_from.is_none_or(|volley| salvo.fired < volley)
    {
        return true;
    }
    let quarry = Quarry {
        side: salvo.blow.side,
        targeting: attack.target,
        from: salvo.origin,
        range: salvo.stats.range,
    };
    let aim = search::aim(world, defs, &quarry, salvo.aim.heading, salvo.spares);
    salvo.aim = aim.unwrap_or(salvo.aim);
    if attack.pattern.keeps_aim() {
        salvo.seeks_from = None;
    }
    aim.is_some() || attack.origin == Origin::Attacker
}

fn fire(world: &mut World, defs: &Defs, salvo: &Salvo) {
    let &Salvo { blow, stats, attacker, origin, aim, fired, .. } = salvo;
    let attack = defs.attack(blow.attack);
    let gap_at = if matches!(attack.pattern, Pattern::Wall { .. }) {
        world.random.combat.fraction()
    } else {
        0.0
    };
    let volley = Volley { attack, stats, origin, aim, number: fired, gap_at };
    let (source, position, heading) =
        (world.ledger[blow.account].source, volley.center().into(), aim.heading.into());
    world.events.push(Event::Firing {
        attacker,
        side: blow.side,
        source,
        element: blow.element(defs, &world.kits),
        position,
        heading,
        target: aim.target,
        stats,
    });
    match attack.delivery {
        Delivery::External => {}
        Delivery::Chain { leap } => chains::strike(world, defs, salvo, volley.center(), leap.0),
        _ => {
            for muzzle in volley.muzzles() {
                if !world.spend(HIT_WORK) {
                    return;
                }
                deliver(world, defs, salvo, &volley, muzzle);
            }
        }
    }
}

fn deliver(world: &mut World, defs: &Defs, salvo: &Salvo, volley: &Volley<'_>, muzzle: Muzzle) {
    let (blow, center) = (salvo.blow, volley.center());
    let is_walled_off =
        !world.terrain.is_clear(center, within_map(muzzle.position), Passage::Shots);
    match (&volley.attack.delivery, volley.area(&world.terrain, muzzle)) {
        // A pilot's shot is swept from the pilot, so it meets what is in between, the wall included.
        (_, None) if blow.side == Side::Friendly && volley.attack.origin == Origin::Attacker => {
            shoot(world, defs, salvo, muzzle, muzzle.position - center)
        }
        // One that moves may yet come round into the open.
        (Delivery::Zone(field), _) if field.follows || !is_walled_off => {
            zones::open(world, defs, salvo, center, muzzle.position)
        }
        _ if is_walled_off => {}
        (Delivery::Post(_), _) => zones::open(world, defs, salvo, center, muzzle.position),
        (_, Some(shape)) => {
            hits::announce_burst(world, defs, shape, &blow);
            hits::strike_area(world, defs, &shape, blow, None);
        }
        (_, None) => shoot(world, defs, salvo, muzzle, Vec2::ZERO),
    }
}

fn shoot(world: &mut World, defs: &Defs, salvo: &Salvo, muzzle: Muzzle, lead: Vec2) {
    let launch =
        Launch { lead, ..Launch::new(salvo.blow, &salvo.stats, muzzle.position, muzzle.heading) };
    let shot = launching::launch(world, defs, &launch, world.now());
    // It starts inside whomever its parent hit, and would be spent there.
    let spared = salvo.spares.filter(|spared| spared.foes() == salvo.blow.side);
    if let Some((shot, spared)) = shot.zip(spared) {
        world.shots.mark(shot, spared.handle());
    }
}
