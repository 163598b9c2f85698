//! The host's door.

mod builds;
mod edit;
mod field;
mod ground;
mod narration;
mod orders;
mod outcome;
mod validate;

pub use self::edit::Edit;
pub use self::orders::{Damage, Shoot, Spawn};
pub use self::outcome::{EditError, Made};
use self::validate::{in_range, known, pilot, position, within_limit};
use super::director::Director;
use crate::base::math::Vector;
use crate::content::ids::ShipId;
use crate::content::limits::{MAX_DRAW, MAX_HOST_STATE_BYTES};
use crate::content::{Content, Defs};
use crate::run::Outcome;
use crate::world::state::World;
use crate::world::systems::{crew, deaths, deck, reactions, sheets};
use crate::world::terms::{Entity, Event, Feature, PilotId, Refusal};

pub(super) fn apply(
    world: &mut World,
    director: &mut Director,
    content: &Content,
    edit: Edit,
) -> Result<Made, EditError> {
    Refusal::RunOver.when(world.clock.outcome.is_some())?;
    world.scratch.work = 0;
    let news = world.events.len();
    let made = make(world, director, content, edit)?;
    reactions::resolve(world, content.defs());
    director.notice(world, news);
    world.enemies.crowd.tidy();
    sheets::sweep_kits(world);
    Ok(made)
}

/// Each arm checks everything before it changes anything.
fn make(
    world: &mut World,
    director: &mut Director,
    content: &Content,
    edit: Edit,
) -> Result<Made, EditError> {
    let defs = content.defs();
    match edit {
        Edit::Spawn(order) => return field::spawn(world, defs, &order),
        Edit::Shoot(order) => return field::shoot(world, defs, &order),
        Edit::Drop { kind, position, xp } => return field::drop(world, defs, kind, position, xp),
        Edit::Remove(Entity::Pilot(id)) => leave(world, director, content, id)?,
        Edit::Remove(entity) => field::remove(world, defs, entity)?,
        Edit::Place { entity, position } => field::place(world, defs, entity, position)?,
        Edit::Steer { enemy, velocity } => field::steer(world, enemy, velocity)?,
        Edit::SteerShot { shot, velocity } => field::steer_shot(world, shot, velocity)?,
        Edit::SetTag { entity, tag } => field::set_tag(world, entity, tag)?,

        Edit::Damage(order) => field::damage(world, defs, &order)?,
        Edit::Kill(target) => field::kill(world, defs, target)?,
        Edit::Heal { target, amount } => field::heal(world, defs, target, amount)?,
        Edit::Revive(id) => field::revive(world, defs, id)?,
        Edit::SetInvulnerable { pilot: id, invulnerable } => {
            pilot(world, id)?.hull.invulnerable = invulnerable
        }
        Edit::GiveStatus { target, kind, stacks, weapon } => {
            field::give_status(world, defs, target, kind, stacks, weapon)?
        }
        Edit::TakeStatus { target, kind } => field::take_status(world, defs, target, kind)?,

        Edit::GiveWeapon { pilot, kind, level } => {
            return builds::give_weapon(world, defs, pilot, kind, level);
        }
        Edit::SetWeaponLevel { weapon, level } => {
            builds::set_weapon_level(world, defs, weapon, level)?
        }
        Edit::TakeWeapon(weapon) => builds::take_weapon(world, defs, weapon)?,
        Edit::GiveMod { pilot, kind } => builds::give_mod(world, defs, pilot, kind)?,
        Edit::TakeMod { pilot, kind } => builds::take_mod(world, defs, pilot, kind)?,
        Edit::GiveBonus { pilot, stat, bonus } => {
            builds::give_bonus(world, defs, pilot, stat, bonus)?
        }
        Edit::TakeBonus { pilot, stat, bonus } => {
            builds::take_bonus(world, defs, pilot, stat, bonus)?
        }
        Edit::GiveXp { pilot, amount } => builds::give_xp(world, defs, pilot, amount)?,
        Edit::TakeXp { pilot, amount } => builds::take_xp(world, defs, pilot, amount)?,
        Edit::GiveLevels { pilot, levels } => builds::give_levels(world, defs, pilot, levels)?,
        Edit::GiveGold(amount) => builds::give_gold(world, amount),
        Edit::TakeGold(amount) => builds::take_gold(world, amount)?,
        Edit::OpenOffer { pilot, pool } => builds::open_offer(world, defs, pilot, pool)?,

        Edit::AddPilot { ship, position } => {
            return add_pilot(world, director, content, ship, position);
        }
        Edit::Lock(feature) => set_lock(world, content, feature, true),
        Edit::Unlock(feature) => set_lock(world, content, feature, false),
        Edit::SetRules(rules) => ground::set_rules(world, defs, rules)?,
        Edit::EndRun(outcome) => end_run(world, defs, outcome),
        Edit::SetHostState(bytes) => set_host_state(world, bytes)?,
        Edit::Draw { below } => return draw(world, below),
        Edit::SetTerrain { corner, size, tile } => {
            ground::set_terrain(world, defs, corner, size, tile)?
        }
        Edit::Evolve { weapon, into } => builds::evolve(world, defs, weapon, into)?,
        Edit::GiveCrystals { pilot, element, count } => {
            builds::give_crystals(world, defs, pilot, element, count)?
        }
        Edit::TakeCrystals { pilot, element, count } => {
            builds::take_crystals(world, defs, pilot, element, count)?
        }
        Edit::SetBay { pilot, drones } => builds::set_bay(world, defs, pilot, drones)?,
        Edit::SetDroneMeter { pilot, share } => builds::set_drone_meter(world, defs, pilot, share)?,
        Edit::AddDrone { pilot, kind, position } => {
            return field::add_drone(world, defs, pilot, kind, position);
        }
        Edit::DropWeapon { kind, position } => {
            return field::drop_weapon(world, defs, kind, position);
        }
        Edit::Say { speaker, text } => narration::say(world, speaker, text)?,
        Edit::SetObjective(text) => narration::set_objective(world, text)?,
        Edit::SetGate { door, sealed } => {
            narration::set_gate(director.telling(world, content), door, sealed)?
        }
    }
    Ok(Made::Nothing)
}

fn set_lock(world: &mut World, content: &Content, feature: Feature, is_locked: bool) {
    world.setting.locked.retain(|&locked| locked != feature);
    world.setting.locked.extend(is_locked.then_some(feature));
    for id in world.pilots.ids() {
        deck::refresh(world, content.defs(), id);
    }
}

fn add_pilot(
    world: &mut World,
    director: &mut Director,
    content: &Content,
    ship: Option<ShipId>,
    at: Vector,
) -> Result<Made, EditError> {
    let ship = known(&content.defs().ships, ship.unwrap_or_else(|| content.default_ship()))?;
    let id = crew::join(world, content.defs(), ship, position(at)?).ok_or(Refusal::PilotCount)?;
    world.events.push(Event::Join { pilot: id, position: world.pilots[id].flight.position.into() });
    director.telling(world, content).iter_mut().for_each(|story| story.welcome(id));
    director.dungeon().iter().for_each(|dungeon| dungeon.outfit(world, content, id));
    Ok(Entity::from(id).into())
}

fn leave(
    world: &mut World,
    director: &mut Director,
    content: &Content,
    id: PilotId,
) -> Result<(), EditError> {
    // A seat keeps the build that it leaves a dive with.
    let kept = director.dungeon().map(|dungeon| dungeon.expedition(world, content));
    field::remove(world, content.defs(), id.into())?;
    if let (Director::Dungeon(dungeon), Some(kept)) = (director, kept) {
        dungeon.brought = kept;
    }
    Ok(())
}

fn end_run(world: &mut World, defs: &Defs, outcome: Outcome) {
    // No tick will come to settle them.
    deaths::sweep(world, defs);
    crew::end_run(world, outcome);
}

fn set_host_state(world: &mut World, bytes: Vec<u8>) -> Result<(), EditError> {
    within_limit("bytes of host state", bytes.len(), MAX_HOST_STATE_BYTES)?;
    world.setting.host_state.0 = bytes;
    Ok(())
}

fn draw(world: &mut World, below: u32) -> Result<Made, EditError> {
    in_range("below", below as f32, 1.0..=MAX_DRAW as f32)?;
    // As an `f32`, the number after the largest rounds to it.
    within_limit("numbers to draw from", below as usize, MAX_DRAW as usize)?;
    Ok(Made::Number(world.random.host.below(below)))
}
