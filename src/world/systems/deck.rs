//! Which cards a pilot may be offered, and dealing them.

use crate::base::random::Stream;
use crate::content::Defs;
use crate::content::ids::{ElementId, PoolId, RarityId};
use crate::content::refs::Ref;
use crate::world::state::World;
use crate::world::state::build::Build;
use crate::world::state::pilots::{Offer, Pilot};
use crate::world::terms::{Card, Event, Feature, Ingredient, PilotId};

/// Every card that a pilot could take from a pool, or from a level's pools, with its weight.
pub(crate) fn candidates(
    world: &World,
    defs: &Defs,
    id: PilotId,
    pool: Option<PoolId>,
) -> Vec<(Card, f32)> {
    let pilot = &world.pilots[id];
    let weight = |pools: &[Ref<PoolId>], rarity: &Option<Ref<RarityId>>| {
        let weight = rarity.as_ref().map_or(1.0, |rarity| defs.rarities[rarity.id].weight.0);
        if is_drawn_from(defs, pool, pools) { weight } else { 0.0 }
    };
    let weapons = defs.weapons.iter().filter(|(kind, def)| {
        world.setting.rules.new_weapons
            && !def.is_evolution
            && (!def.locked || world.setting.unlocked.contains(kind))
    });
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
    let crystals = defs.elements.iter().filter(|&(element, _)| {
        !world.setting.is_locked(Feature::Crystals) && lacks_crystals(defs, &pilot.build, element)
    });
    let crystals =
        crystals.map(|(element, def)| (Card::Crystals(element), weight(&def.pools, &def.rarity)));
    let cards = weapons.chain(levels).chain(mods).chain(crystals);
    cards.filter(|&(card, weight)| weight > 0.0 && is_open(defs, pilot, card)).collect()
}

fn is_drawn_from(defs: &Defs, pool: Option<PoolId>, memberships: &[Ref<PoolId>]) -> bool {
    memberships.iter().any(|member| match pool {
        Some(pool) => member.id == pool,
        None => defs.levelling.pools.iter().any(|pool| pool.id == member.id),
    })
}

fn is_open(defs: &Defs, pilot: &Pilot, card: Card) -> bool {
    !pilot.progress.banished.contains(&card.item()) && pilot.build.can_take(defs, card).is_ok()
}

/// Whether more crystals would bring a held weapon nearer to a threshold or an evolution.
fn lacks_crystals(defs: &Defs, build: &Build, element: ElementId) -> bool {
    build.weapons.iter().any(|weapon| {
        let recipes = defs.weapons[weapon.kind].evolutions.iter();
        let needs = recipes.flat_map(|(_, recipe)| build.needs(defs, weapon, recipe));
        let mut needs = needs.chain(build.thresholds(defs, weapon.kind).map(|(need, _)| need));
        needs.any(|need| need.ingredient == Ingredient::Crystals(element) && !need.is_met())
    })
}

/// The evolutions whose recipes are met. A level offers any; a pool, those of its own weapons.
fn evolutions(defs: &Defs, pilot: &Pilot, pool: Option<PoolId>) -> Vec<Card> {
    let held = pilot.build.weapons.iter().map(|weapon| (weapon.id, &defs.weapons[weapon.kind]));
    held.filter(|(_, def)| pool.is_none() || is_drawn_from(defs, pool, &def.pools))
        .flat_map(|(id, def)| {
            def.evolutions.iter().map(move |(kind, _)| Card::Evolution { id, kind })
        })
        .filter(|&card| is_open(defs, pilot, card))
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
    let (deck, certain) =
        (candidates(world, defs, id, pool), evolutions(defs, &world.pilots[id], pool));
    // A new offer leads with the evolutions. In an open one, cards that still fit keep their places.
    let fits = |card: &Card| certain.contains(card) || deck.iter().any(|(open, _)| open == card);
    let keep = |place: usize| {
        if shown.is_empty() { &certain } else { shown }.get(place).copied().filter(fits)
    };
    let kept: Vec<Option<Card>> = (0..defs.levelling.cards.0 as usize).map(keep).collect();
    let unseen = deck.into_iter().filter(|&(card, _)| !kept.contains(&Some(card)));
    let (mut seen, mut fresh): (Vec<_>, Vec<_>) =
        unseen.partition(|(card, _)| last_resort.contains(card));

    let mut stream = world.pilots[id].offers.clone();
    let (random, mut spares) = (&mut stream, [Card::Gold, Card::Healing].into_iter());
    let mut next =
        || draw(&mut fresh, random).or_else(|| draw(&mut seen, random)).or_else(|| spares.next());
    let cards: Vec<Card> = kept.into_iter().filter_map(|card| card.or_else(&mut next)).collect();
    if cards != shown {
        let Pilot { progress, offers, .. } = &mut world.pilots[id];
        (progress.offers_made, *offers) = (progress.offers_made.wrapping_add(1), stream);
        progress.offer = Some(Offer { serial: progress.offers_made, cards });
        world.events.push(Event::Offer { pilot: id });
    }
}
