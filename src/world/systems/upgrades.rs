//! Taking cards, by choice or from a chest.

use super::{damage, deck, rewards, sheets};
use crate::content::Defs;
use crate::content::ids::WeaponKind;
use crate::run::WeaponId;
use crate::world::state::World;
use crate::world::state::build::Weapon;
use crate::world::terms::{Card, Event, PilotId, Refusal, Source};

/// Does what a card that fits says, and tells of it.
pub(crate) fn grant(world: &mut World, defs: &Defs, id: PilotId, card: Card) {
    take(world, defs, id, card);
    settle(world, defs, id);
}

fn take(world: &mut World, defs: &Defs, id: PilotId, card: Card) {
    world.events.push(Event::Upgrade { pilot: id, card });
    match card {
        Card::Gold => rewards::earn_gold(world, defs, defs.levelling.spare_gold.0.into()),
        Card::Healing => damage::heal(world, defs, id.into(), defs.levelling.spare_healing.0, None),
        Card::NewWeapon(kind) => _ = arm(world, id, kind, 1),
        Card::WeaponLevel { .. } | Card::Mod(_) | Card::Crystals(_) | Card::Evolution { .. } => {
            improve(world, defs, id, card)
        }
    }
}

/// Adds a weapon that fits. [`settle`] must follow.
pub(crate) fn arm(world: &mut World, id: PilotId, kind: WeaponKind, level: u32) -> WeaponId {
    let weapon = world.pilots.new_weapon_id();
    let account = world.ledger.open(Source::Weapon { id: weapon, kind }, id, world.clock.time);
    world.pilots[id].build.weapons.push(Weapon { account, ..Weapon::new(weapon, kind, level) });
    weapon
}

/// Gives every pilot a weapon that was found.
pub(crate) fn arm_team(world: &mut World, defs: &Defs, kind: WeaponKind) {
    world.pilots.ids().for_each(|id| find(world, defs, id, kind));
}

/// Gives a weapon, whatever the slots. To one who has it already, it is a level, or else gold.
pub(crate) fn find(world: &mut World, defs: &Defs, id: PilotId, kind: WeaponKind) {
    let build = &world.pilots[id].build;
    let held = build.weapons.iter().find(|weapon| weapon.origin == kind || weapon.kind == kind);
    let card = held
        .map_or(Card::NewWeapon(kind), |held| Card::WeaponLevel { id: held.id, kind: held.kind });
    let is_maxed = build.can_take(defs, card) == Err(Refusal::Maxed);
    grant(world, defs, id, if is_maxed { Card::Gold } else { card });
}

/// Adds a level, a copy, crystals or an evolution that fits. [`settle`] must follow.
pub(crate) fn improve(world: &mut World, defs: &Defs, id: PilotId, card: Card) {
    let (now, unused) = (world.now(), world.pilots.next_weapon_id());
    let build = &mut world.pilots[id].build;
    build.take(defs, card, unused);
    match card {
        Card::Mod(kind) => _ = world.ledger.open(Source::Mod(kind), id, now),
        Card::Evolution { id: weapon, kind } => {
            let account = world.ledger.open(Source::Weapon { id: weapon, kind }, id, now);
            if let Some(weapon) = build.weapon_mut(weapon) {
                world.ledger[std::mem::replace(&mut weapon.account, account)].close(now);
            }
        }
        _ => {}
    }
}

/// Brings stats and the open offer into line with a build that has changed.
pub(crate) fn settle(world: &mut World, defs: &Defs, id: PilotId) {
    sheets::rebuild(world, defs);
    deck::refresh(world, defs, id);
}

/// Grants upgrades at random. They build on what the pilot has chosen, while any of that can grow.
pub(crate) fn open_chest(world: &mut World, defs: &Defs, id: PilotId, upgrades: u32) {
    for _ in 0..upgrades {
        let build = &world.pilots[id].build;
        let is_held = |card: Card| match card {
            Card::Mod(kind) => build.copies(kind) > 0,
            Card::Crystals(element) => build.crystals(element) > 0,
            _ => matches!(card, Card::WeaponLevel { .. }),
        };
        let is_barred = |card: Card| matches!(card, Card::Mod(kind) if !defs.mods[kind].in_chests);
        let cards = deck::candidates(world, defs, id, None)
            .into_iter()
            .filter(|&(card, _)| !is_barred(card));
        let (mut held, mut new) = cards.partition(|&(card, _)| is_held(card));
        let random = &mut world.random.loot;
        let card = deck::draw(&mut held, random).or_else(|| deck::draw(&mut new, random));
        take(world, defs, id, card.unwrap_or(Card::Gold));
    }
    settle(world, defs, id);
}
