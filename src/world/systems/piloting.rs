//! What pilots do with their sticks and buttons.

use strum::IntoEnumIterator;

use super::referee::Referee;
use super::shoves::shove_step;
use super::{bays, choices, effects};
use crate::base::math::{Bound, Vec2, direction};
use crate::base::time::{TICK_RATE, ticks};
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::content::defs::status::Aspect;
use crate::world::state::World;
use crate::world::terms::{Button, Event, Feature, Input, PilotId, Refusal};

/// Takes each pilot's input, and acts on its decisions. This happens even while the world stands.
pub(crate) fn decide(world: &mut World, defs: &Defs, referee: &dyn Referee, inputs: &[Input]) {
    let input = |id: PilotId| inputs.get(id.seat()).copied().unwrap_or_default();
    for id in world.pilots.ids() {
        if let Some(choice) = input(id).choice() {
            choices::choose(world, defs, referee, id, choice);
        }
    }
    for id in world.pilots.ids() {
        let last = std::mem::replace(&mut world.pilots[id].input, input(id));
        for button in Button::iter()
            .filter(|&button| input(id).is_pressed(button) && !last.is_pressed(button))
        {
            world.events.push(match check_press(world, defs, referee, id, button) {
                Ok(()) => Event::Press { pilot: id, button },
                Err(reason) => Event::Refusal { pilot: id, reason },
            });
        }
    }
}

/// Whether a press would be taken in the coming tick.
pub(crate) fn check_press(
    world: &World,
    defs: &Defs,
    referee: &dyn Referee,
    id: PilotId,
    button: Button,
) -> Result<(), Refusal> {
    Refusal::RunOver.when(world.clock.outcome.is_some())?;
    world.pilots.get(id).ok_or(Refusal::NoSuchPilot)?;
    referee.allows_press(world, id, button)?;
    match button {
        Button::Warp => {
            check_warp(world, id, world.now() + 1)?;
            Refusal::WorldHeld.when(world.is_held())
        }
        Button::Drones => {
            bays::check_launch(world, defs, id)?;
            Refusal::WorldHeld.when(world.is_held())
        }
        Button::Stats => {
            Refusal::Locked(Feature::Stats).when(world.setting.is_locked(Feature::Stats))
        }
        Button::Escape => Refusal::WorldHeld.when(world.is_held()),
        Button::Interact => Ok(()),
    }
}

fn check_warp(world: &World, id: PilotId, time: u32) -> Result<(), Refusal> {
    let pilot = &world.pilots[id];
    Refusal::Locked(Feature::Warp).when(world.setting.is_locked(Feature::Warp))?;
    Refusal::Down.when(!pilot.is_standing())?;
    Refusal::CoolingDown.when(time < pilot.flight.warp_ready || pilot.is_warping(time))
}

/// Moves, warps and mends each pilot, and works its bay.
pub(crate) fn fly(world: &mut World, defs: &Defs) {
    for id in world.pilots.ids() {
        let pilot = &mut world.pilots[id];
        pilot.flight.previous = pilot.flight.position;
        if pilot.is_standing() {
            steer(world, defs, id);
            mend(world, defs, id);
            let is_pressed = world.pilots[id].input.is_pressed(Button::Drones);
            if is_pressed && bays::check_launch(world, defs, id).is_ok() {
                bays::launch(world, defs, id);
            } else {
                bays::recharge(world, defs, id);
            }
        }
    }
}

fn steer(world: &mut World, defs: &Defs, id: PilotId) {
    let (now, input) = (world.now(), world.pilots[id].input);
    let stick =
        if world.setting.is_locked(Feature::Move) { Vec2::ZERO } else { input.movement().into() };
    if let Some(heading) = direction(stick) {
        world.pilots[id].flight.heading = heading;
    }
    if input.is_pressed(Button::Warp) && check_warp(world, id, now).is_ok() {
        begin_warp(world, defs, id);
    }
    let haste = world.statuses.factor(defs, id.into(), Aspect::Speed);
    let speed = world.stat(defs, id, Stat::MoveSpeed) * haste / TICK_RATE;
    let pilot = &mut world.pilots[id];
    let step = if pilot.is_warping(now) { pilot.flight.warp_step } else { stick * speed };
    let (from, shove) = (pilot.flight.position, shove_step(&mut pilot.flight.shove));
    let position = world.ground().slide(from, step + shove, world.stat(defs, id, Stat::HullRadius));
    let flight = &mut world.pilots[id].flight;
    flight.position = position;
    flight.still = if step == Vec2::ZERO { flight.still.saturating_add(1) } else { 0 };
}

fn begin_warp(world: &mut World, defs: &Defs, id: PilotId) {
    let [distance, time, cooldown] = [Stat::WarpDistance, Stat::WarpTime, Stat::WarpCooldown]
        .map(|stat| world.stat(defs, id, stat));
    let (now, length) = (world.now(), ticks(time).max(1));
    let flight = &mut world.pilots[id].flight;
    flight.warp_step = flight.heading * (distance / length as f32);
    flight.warp_until = now + length - 1;
    flight.warp_ready = now + ticks(cooldown);
    world.events.push(Event::Warp {
        pilot: id,
        position: flight.position.into(),
        heading: flight.heading.into(),
    });
    effects::react(world, defs, id, |def| def.on_warp.as_ref(), |occasion| occasion);
}

fn mend(world: &mut World, defs: &Defs, id: PilotId) {
    let stat = |stat| world.stat(defs, id, stat);
    let is_resting = world.pilots[id].flight.still > ticks(stat(Stat::RestDelay));
    let rate = stat(Stat::Regen) + if is_resting { stat(Stat::RestHealing) } else { 0.0 };
    let max = stat(Stat::MaxHp);
    // What a warp set off may have felled the pilot a moment ago.
    let Some(pilot) = Some(&mut world.pilots[id]).filter(|pilot| pilot.is_standing()) else {
        return;
    };
    pilot.hull.hp = (pilot.hull.hp + rate / TICK_RATE).at_most(max);
}
