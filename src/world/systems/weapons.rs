//! Weapons cooling down and deciding to fire.

use super::search::{self, Quarry};
use crate::base::math::{Bound, Vec2};
use crate::base::time::TICK_RATE;
use crate::content::Defs;
use crate::content::defs::attack::Delivery;
use crate::content::defs::delivery::{Origin, Targeting};
use crate::content::defs::item::Trigger;
use crate::content::defs::stat::Stat;
use crate::world::state::World;
use crate::world::state::attacks::Salvo;
use crate::world::state::blow::Blow;
use crate::world::state::build::Weapon;
use crate::world::terms::{Feature, PilotId, Side};

/// Less than this much of a tick is the rounding of a cooldown, not time still to wait.
const READY: f32 = 0.001;

pub(crate) fn trigger(world: &mut World, defs: &Defs) {
    for id in world.pilots.ids() {
        if !world.pilots[id].is_standing() {
            continue;
        }
        for index in 0..world.pilots[id].build.weapons.len() {
            let mut weapon = world.pilots[id].build.weapons[index];
            weapon.cooling -= 1.0;
            if weapon.cooling < READY {
                try_fire(world, defs, id, &mut weapon);
            }
            world.pilots[id].build.weapons[index] = weapon;
        }
    }
}

/// The blow of a weapon's own attack, before its numbers.
pub(crate) fn blow(defs: &Defs, weapon: &Weapon) -> Blow {
    let attack = defs.weapons[weapon.kind].attack.id;
    Blow {
        kit: weapon.kit,
        attack,
        primary: true,
        ..Blow::plain(Side::Friendly, weapon.account, 0.0)
    }
}

fn try_fire(world: &mut World, defs: &Defs, id: PilotId, weapon: &mut Weapon) {
    let Some(salvo) = salvo(world, defs, id, weapon) else {
        (weapon.cooling, weapon.idle) = (0.0, weapon.idle.saturating_add(1));
        return;
    };
    world.attacks.queue(salvo);
    let cooldown = world.kits[weapon.kit].attack_stat(
        defs,
        &defs.weapons[weapon.kind].attack,
        defs.stat(Stat::Cooldown),
    );
    // Only a fraction of a tick carries over: time spent ready is not saved up.
    let carried = if weapon.cooling > -1.0 { weapon.cooling } else { 0.0 };
    (weapon.cooling, weapon.idle) = (carried + (cooldown * TICK_RATE).at_least(1.0), 0);
}

/// What a ready weapon fires now, if its trigger is pulled and it has something to fire at.
fn salvo(world: &mut World, defs: &Defs, id: PilotId, weapon: &Weapon) -> Option<Salvo> {
    let (def, pilot) = (&defs.weapons[weapon.kind], &world.pilots[id]);
    let flight = pilot.flight;
    let stick =
        pilot.input.aim().map(Vec2::from).filter(|_| !world.setting.is_locked(Feature::Aim));
    let (feature, is_pulled, aimed) = match def.trigger {
        Trigger::Auto => (Feature::Weapons, true, None),
        Trigger::Moving => (Feature::Weapons, flight.still == 0, None),
        Trigger::Still => (Feature::Weapons, flight.still > 0, None),
        Trigger::Aimed { auto_after } => (
            Feature::Aim,
            stick.is_some() || auto_after.is_some_and(|wait| weapon.idle >= wait.ticks()),
            stick,
        ),
    };
    if !is_pulled || world.setting.is_locked(feature) {
        return None;
    }
    let salvo = sight(world, defs, blow(defs, weapon), flight.position, flight.heading, aimed)?;
    Some(Salvo { attacker: Some(id.into()), ..salvo })
}

/// The salvo of a blow's attack from a place: along `aimed` if that is given, or else at a target,
/// if it needs one and has one.
pub(crate) fn sight(
    world: &mut World,
    defs: &Defs,
    blow: Blow,
    from: Vec2,
    facing: Vec2,
    aimed: Option<Vec2>,
) -> Option<Salvo> {
    let attack = defs.attack(blow.attack);
    let stat = |stat| blow.stat(defs, &world.kits, stat);
    // A burst round the attacker waits until it would touch something.
    let is_close_burst =
        matches!(attack.delivery, Delivery::Burst { .. }) && attack.origin == Origin::Attacker;
    let reach = if is_close_burst { attack.offset.0 + stat(Stat::Size) } else { f32::MAX };
    let range = stat(Stat::Range).at_most(reach);
    let (aim, seeks) = match aimed.or((attack.target == Targeting::Facing).then_some(facing)) {
        Some(heading) => (search::aim_along(world, from, heading, range), false),
        None => {
            let quarry = Quarry { side: blow.side, targeting: attack.target, from, range };
            let seeks = !attack.pattern.keeps_aim();
            (search::aim(world, defs, &quarry, facing, None)?, seeks)
        }
    };
    let stats = world.kits[blow.kit].attack_stats(defs, attack);
    Some(Salvo { seeks_from: seeks.then_some(1), ..Salvo::new(blow, stats, from, aim) })
}
