//! Which cards a pilot may be offered, and dealing them.

use crate::base::random::Stream;
use crate::content::Defs;
use crate::content::ids::{PoolId, RarityId};
use crate::content::refs::Ref;
use crate::world::state::World;
use crate::world::state::pilots::Offer;
use crate::world::terms::{Card, Event, Feature, PilotId};

/// Every card that a pilot could take from a pool, or from a level's pools, with its weight.
pub(crate) fn candidates(
    world: &World,
    defs: &Defs,
    id: PilotId,
    pool: Option<PoolId>,
) -> Vec<(Card, f32)> {
    let pilot = &world.pilots[id];
    let is_drawn_from = |member: &Ref<PoolId>| match pool {
        Some(pool) => member.id == pool,
        None => defs.levelling.pools.iter().any(|pool| pool.id == member.id),
    };
    let weight = |pools: &[Ref<PoolId>], rarity: &Option<Ref<RarityId>>| {
        let weight = rarity.as_ref().map_or(1.0, |rarity| defs.rarities[rarity.id].weight.0);
        if pools.iter().any(is_drawn_from) { weight } else { 0.0 }
    };
    let weapons = defs
        .weapons
        .iter()
        .filter(|(kind, def)| !def.locked || world.setting.unlocked.contains(kind));
    let weapons =
        weapons.map(|(kind, def)| (Card::NewWeapon(kind), weight(&def.pools, &def.rarity)));
    let levels = pilot.build.weapons.iter().map(|weapon| {
        let def = &defs.weapons[weapon.kind];
        (Card::WeaponLevel { id: weapon.id, kind: weapon.kind }, weight(&def.pools, &def.rarity))
    });
    let mods = defs.mods.iter().filter(|(_, def)| {
        def.weapons.is_empty() || pilot.build.weapons.iter().any(|weapon| def.names(weapon.kind))
    });
    let mods = mods.map(|(kind, def)| (Card::Mod(kind), weight(&def.pools, &def.rarity)));
    let is_open = |card: Card| {
        !pilot.progress.banished.contains(&card.item()) && pilot.build.can_take(defs, card).is_ok()
    };
    weapons
        .chain(levels)
        .chain(mods)
        .filter(|&(card, weight)| weight > 0.0 && is_open(card))
        .collect()
}

/// Takes one card out of a deck, by weight.
pub(crate) fn draw(deck: &mut Vec<(Card, f32)>, random: &mut Stream) -> Option<Card> {
    let place = random.weighted(deck.iter().map(|&(_, weight)| weight).enumerate())?;
    Some(deck.remove(place).0)
}

/// Opens an offer if one is owed, and replaces any cards of an open one that no longer fit.
pub(crate) fn refresh(world: &mut World, defs: &Defs, id: PilotId) {
    deal(world, defs, id, &[]);
}

/// Replaces every card of the open offer, with others as far as there are any.
pub(crate) fn reroll(world: &mut World, defs: &Defs, id: PilotId) {
    let shown = world.pilots[id].progress.offer.take().map(|offer| offer.cards);
    deal(world, defs, id, &shown.unwrap_or_default());
}

fn deal(world: &mut World, defs: &Defs, id: PilotId, last_resort: &[Card]) {
    let progress = &world.pilots[id].progress;
    let Some(&pool) = progress.owed.front() else { return };
    if progress.offer.is_none() && world.setting.is_locked(Feature::Offers) {
        return;
    }
    let shown = progress.offer.as_ref().map_or(&[][..], |offer| &offer.cards);
    let deck = candidates(world, defs, id, pool);
    // Cards that still fit keep their places.
    let keep = |place: usize| {
        shown.get(place).copied().filter(|&card| deck.iter().any(|&(open, _)| open == card))
    };
    let kept: Vec<Option<Card>> = (0..defs.levelling.cards.0 as usize).map(keep).collect();
    let unseen = deck.into_iter().filter(|&(card, _)| !kept.contains(&Some(card)));
    let (mut seen, mut fresh): (Vec<_>, Vec<_>) =
        unseen.partition(|(card, _)| last_resort.contains(card));

    let (random, mut spares) = (&mut world.random.offers, [Card::Gold, Card::Healing].into_iter());
    let mut next =
        || draw(&mut fresh, random).or_else(|| draw(&mut seen, random)).or_else(|| spares.next());
    let cards: Vec<Card> = kept.into_iter().filter_map(|card| card.or_else(&mut next)).collect();
    if cards != shown {
        let serial = world.pilots.new_offer_serial();
        world.pilots[id].progress.offer = Some(Offer { serial, cards });
        world.events.push(Event::Offer { pilot: id });
    }
}
