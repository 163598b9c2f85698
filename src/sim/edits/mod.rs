//! The host's door.

mod builds;
mod edit;
mod field;
mod orders;
mod outcome;
mod validate;

pub use self::edit::Edit;
pub use self::orders::{Damage, Shoot, Spawn};
pub use self::outcome::{EditError, Made};
use self::validate::{in_range, known, pilot, position, within_limit};
use super::config::default_ship;
use crate::content::Content;
use crate::content::limits::MAX_HOST_STATE_BYTES;
use crate::world::state::World;
use crate::world::systems::{crew, deaths, deck, sheets, spawning};
use crate::world::terms::{Entity, Event, Feature, Refusal, Rules};

/// The largest bound of a draw, below which every number is very nearly as likely.
const MAX_DRAW: f32 = (1 << 24) as f32;

pub(super) fn apply(world: &mut World, content: &Content, edit: Edit) -> Result<Made, EditError> {
    Refusal::RunOver.when(world.clock.outcome.is_some())?;
    world.scratch.work = 0;
    let made = make(world, content, edit)?;
    world.enemies.crowd.tidy();
    sheets::sweep_kits(world);
    Ok(made)
}

/// Each arm checks everything before it changes anything.
fn make(world: &mut World, content: &Content, edit: Edit) -> Result<Made, EditError> {
    let defs = content.defs();
    match edit {
        Edit::Spawn(order) => return field::spawn(world, defs, &order),
        Edit::Shoot(order) => return field::shoot(world, defs, &order),
        Edit::Drop { kind, position, xp } => return field::drop(world, defs, kind, position, xp),
        Edit::Remove(entity) => field::remove(world, defs, entity)?,
        Edit::Place { entity, position } => field::place(world, defs, entity, position)?,
        Edit::Steer { enemy, velocity } => field::steer(world, enemy, velocity)?,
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

        Edit::AddPilot { ship, position: at } => {
            let ship = known(&defs.ships, ship.unwrap_or_else(|| default_ship(content)))?;
            let id = crew::join(world, defs, ship, position(at)?).ok_or(Refusal::PilotCount)?;
            world
                .events
                .push(Event::Join { pilot: id, position: world.pilots[id].flight.position.into() });
            return Ok(Entity::from(id).into());
        }
        Edit::Lock(feature) => set_lock(world, content, feature, true),
        Edit::Unlock(feature) => set_lock(world, content, feature, false),
        Edit::SetRules(rules) => set_rules(world, content, rules)?,
        Edit::EndRun(outcome) => {
            // No tick will come to settle them.
            deaths::sweep(world, defs);
            crew::end_run(world, outcome);
        }
        Edit::SetHostState(bytes) => {
            within_limit("bytes of host state", bytes.len(), MAX_HOST_STATE_BYTES)?;
            world.setting.host_state.0 = bytes;
        }
        Edit::Draw { below } => {
            in_range("below", below as f32, 1.0..=MAX_DRAW)?;
            return Ok(Made::Number(world.random.host.below(below)));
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

/// Whatever a smaller arena leaves outside is brought in.
fn set_rules(world: &mut World, content: &Content, rules: Rules) -> Result<(), EditError> {
    rules.check()?;
    let has_shrunk = rules.half_size().cmplt(world.half_size()).any();
    world.setting.rules = rules;
    if has_shrunk {
        world.pilots.ids().for_each(|id| {
            crew::place(world, content.defs(), id, world.pilots[id].flight.position)
        });
        for row in world.enemies.crowd.bodies.rows().collect::<Vec<_>>() {
            spawning::place(world, row, world.enemies.position(row));
        }
        (0..world.pickups.records.len()).for_each(|row| {
            field::place_pickup(world, content.defs(), row, world.pickups.records[row].position)
        });
    }
    Ok(())
}
