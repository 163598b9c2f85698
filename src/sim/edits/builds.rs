//! Edits to what pilots hold.

use super::outcome::{EditError, Made};
use super::validate::{found, in_range, known, pilot, weapon, within_limit};
use crate::base::tally::Tally;
use crate::content::Defs;
use crate::content::defs::bonus::Bonus;
use crate::content::ids::{DroneKind, ElementId, ModKind, PoolId, StatId, WeaponKind};
use crate::content::limits::MAX_CRYSTALS;
use crate::content::limits::{MAX_BAY, MAX_BONUSES, MAX_CHOICES};
use crate::run::WeaponId;
use crate::world::state::World;
use crate::world::systems::{bays, deck, rewards, upgrades};
use crate::world::terms::{Card, PilotId, Refusal, Source};

fn check_level(defs: &Defs, kind: WeaponKind, level: u32) -> Result<(), EditError> {
    Refusal::Maxed.when(level > defs.weapons[kind].max_level())?;
    in_range("level", level as f32, 1.0..=defs.weapons[kind].max_level() as f32)?;
    Ok(())
}

pub(super) fn give_weapon(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    kind: WeaponKind,
    level: u32,
) -> Result<Made, EditError> {
    check_level(defs, known(&defs.weapons, kind)?, level)?;
    pilot(world, id)?.build.can_take(defs, Card::NewWeapon(kind))?;
    let weapon = upgrades::arm(world, id, kind, level);
    upgrades::settle(world, defs, id);
    Ok(Made::Weapon(weapon))
}

pub(super) fn set_weapon_level(
    world: &mut World,
    defs: &Defs,
    id: WeaponId,
    level: u32,
) -> Result<(), EditError> {
    let (holder, weapon) = weapon(world, id)?;
    check_level(defs, weapon.kind, level)?;
    found(world.pilots[holder].build.weapon_mut(id))?.level = level;
    upgrades::settle(world, defs, holder);
    Ok(())
}

pub(super) fn take_weapon(world: &mut World, defs: &Defs, id: WeaponId) -> Result<(), EditError> {
    let (holder, weapon) = weapon(world, id)?;
    world.pilots[holder].build.weapons.retain(|held| held.id != id);
    world.ledger.close_where(world.clock.time, |account| {
        account.source == Source::Weapon { id, kind: weapon.kind }
    });
    upgrades::settle(world, defs, holder);
    Ok(())
}

pub(super) fn evolve(
    world: &mut World,
    defs: &Defs,
    id: WeaponId,
    into: WeaponKind,
) -> Result<(), EditError> {
    let ((holder, _), card) =
        (weapon(world, id)?, Card::Evolution { id, kind: known(&defs.weapons, into)? });
    give_card(world, defs, holder, card)
}

pub(super) fn give_mod(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    kind: ModKind,
) -> Result<(), EditError> {
    give_card(world, defs, id, Card::Mod(known(&defs.mods, kind)?))
}

fn give_card(world: &mut World, defs: &Defs, id: PilotId, card: Card) -> Result<(), EditError> {
    pilot(world, id)?.build.can_take(defs, card)?;
    upgrades::improve(world, defs, id, card);
    upgrades::settle(world, defs, id);
    Ok(())
}

pub(super) fn take_mod(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    kind: ModKind,
) -> Result<(), EditError> {
    let mods = &mut pilot(world, id)?.build.mods;
    let place = mods.iter().position(|&(held, _)| held == kind).ok_or(Refusal::NotHeld)?;
    mods[place].1 -= 1;
    if mods[place].1 == 0 {
        mods.remove(place);
        world.ledger.close_where(world.clock.time, |account| {
            (account.source, account.pilot) == (Source::Mod(kind), Some(id))
        });
    }
    upgrades::settle(world, defs, id);
    Ok(())
}

pub(super) fn give_bonus(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    stat: StatId,
    bonus: Bonus,
) -> Result<(), EditError> {
    bonus.check_range()?;
    let bonuses = &mut pilot(world, id)?.build.bonuses;
    within_limit("bonuses on a pilot", bonuses.len() + 1, MAX_BONUSES)?;
    bonuses.push((known(&defs.stats, stat)?, bonus));
    upgrades::settle(world, defs, id);
    Ok(())
}

pub(super) fn take_bonus(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    stat: StatId,
    bonus: Bonus,
) -> Result<(), EditError> {
    let bonuses = &mut pilot(world, id)?.build.bonuses;
    bonuses
        .remove(bonuses.iter().rposition(|&held| held == (stat, bonus)).ok_or(Refusal::NotHeld)?);
    upgrades::settle(world, defs, id);
    Ok(())
}

pub(super) fn give_crystals(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    element: ElementId,
    count: u32,
) -> Result<(), EditError> {
    let build = &mut pilot(world, id)?.build;
    let total = build.crystals(known(&defs.elements, element)?).saturating_add(count);
    within_limit("crystals of an element", total as usize, MAX_CRYSTALS as usize)?;
    build.set_crystals(element, total);
    upgrades::settle(world, defs, id);
    Ok(())
}

pub(super) fn take_crystals(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    element: ElementId,
    count: u32,
) -> Result<(), EditError> {
    let build = &mut pilot(world, id)?.build;
    let left = build.crystals(known(&defs.elements, element)?).checked_sub(count);
    build.set_crystals(element, left.ok_or(Refusal::NotEnough)?);
    upgrades::settle(world, defs, id);
    Ok(())
}

pub(super) fn set_bay(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    drones: Vec<DroneKind>,
) -> Result<(), EditError> {
    within_limit("drones in a bay", drones.len(), MAX_BAY)?;
    drones.iter().try_for_each(|&kind| known(&defs.drones, kind).map(drop))?;
    pilot(world, id)?.build.bay = drones;
    Ok(())
}

pub(super) fn set_drone_meter(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    share: f32,
) -> Result<(), EditError> {
    pilot(world, id)?;
    world.pilots[id].charge =
        in_range("share", share, 0.0..=1.0)? * bays::capacity(world, defs, id);
    Ok(())
}

pub(super) fn give_xp(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    amount: u64,
) -> Result<(), EditError> {
    let xp = pilot(world, id)?.progress.xp.plus(Tally::exactly(amount));
    rewards::set_xp(world, defs, id, xp);
    Ok(())
}

pub(super) fn take_xp(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    amount: u64,
) -> Result<(), EditError> {
    let xp = pilot(world, id)?.progress.xp.minus(amount).ok_or(Refusal::NotEnough)?;
    rewards::set_xp(world, defs, id, xp);
    Ok(())
}

pub(super) fn give_levels(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    levels: u32,
) -> Result<(), EditError> {
    let pilot = pilot(world, id)?;
    let threshold = defs
        .thresholds
        .get((pilot.level(defs) - 1).saturating_add(levels) as usize)
        .ok_or(Refusal::Maxed)?;
    let xp = pilot.progress.xp.max(Tally::exactly(*threshold));
    rewards::set_xp(world, defs, id, xp);
    Ok(())
}

pub(super) fn give_gold(world: &mut World, amount: u64) {
    world.ledger.gold = world.ledger.gold.plus(Tally::exactly(amount));
}

pub(super) fn take_gold(world: &mut World, amount: u64) -> Result<(), EditError> {
    world.ledger.gold = world.ledger.gold.minus(amount).ok_or(Refusal::NotEnough)?;
    Ok(())
}

pub(super) fn open_offer(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    pool: PoolId,
) -> Result<(), EditError> {
    let owed = &mut pilot(world, id)?.progress.owed;
    within_limit("choices owed", owed.len() + 1, MAX_CHOICES)?;
    owed.push_back(Some(known(&defs.pools, pool)?));
    deck::refresh(world, defs, id);
    Ok(())
}
