//! Builds, to ids and back.

use super::state::Dungeon;
use crate::base::tally::Tally;
use crate::content::Content;
use crate::content::defs::stat::Stat;
use crate::content::ids::{ContentId, ElementId, ModKind, WeaponKind};
use crate::content::limits::{MAX_CHOICES, MAX_PILOTS, MAX_WEAPONS};
use crate::run::expedition::{Counted, KeptBuild, KeptCard, KeptWeapon};
use crate::run::{Expedition, Outcome};
use crate::world::state::World;
use crate::world::state::build::Build;
use crate::world::state::pilots::{Offer, Pilot};
use crate::world::systems::{rewards, upgrades};
use crate::world::terms::{Card, PilotId, Source};

impl Dungeon {
    /// Gives a pilot who has just joined what its seat has kept, as far as this content allows.
    pub(crate) fn outfit(&self, world: &mut World, content: &Content, id: PilotId) {
        let Some(kept) = self.brought.pilots.get(id.seat()) else { return };
        let (defs, events) = (content.defs(), world.events.len());
        rearm(world, content, id, &kept.weapons);
        for (kind, count) in known::<ModKind>(content, &kept.mods).filter(|&(_, count)| count > 0) {
            if world.pilots[id].build.copies(kind) == 0 {
                world.pilots[id].build.mods.push((kind, count.min(defs.mods[kind].copies.0)));
                world.ledger.open(Source::Mod(kind), id, world.clock.time);
            }
        }
        let Pilot { build, progress, .. } = &mut world.pilots[id];
        known::<ElementId>(content, &kept.crystals)
            .for_each(|(element, count)| build.set_crystals(element, count));
        progress.levels_paid = kept.levels_paid;
        progress.owed = vec![None; (kept.choices as usize).min(MAX_CHOICES)].into();
        // Settling keeps the cards that still fit, and deals others in place of the rest.
        let mut cards: Vec<Card> = Vec::new();
        for card in kept.offer.iter().filter_map(|card| card_of(content, build, card)) {
            cards.extend(Some(card).filter(|card| !cards.contains(card)));
        }
        progress.offer =
            (kept.choices > 0 && !cards.is_empty()).then_some(Offer { serial: 0, cards });
        rewards::set_xp(world, defs, id, Tally::exactly(kept.xp));
        upgrades::settle(world, defs, id);
        world.pilots[id].hull.hp = world.stat(defs, id, Stat::MaxHp);
        // None of this is news.
        world.events.truncate(events);
    }

    /// What was brought, and all that has changed since.
    pub(crate) fn expedition(&self, world: &World, content: &Content) -> Expedition {
        let mut expedition = self.brought.clone();
        if world.clock.outcome == Some(Outcome::Victory) {
            expedition.cleared = expedition.cleared.max(self.depth);
        }
        expedition.pilots.truncate(MAX_PILOTS);
        for pilot in world.pilots.iter() {
            let seat = pilot.id.seat();
            expedition
                .pilots
                .resize_with(expedition.pilots.len().max(seat + 1), KeptBuild::default);
            expedition.pilots[seat] = keep(pilot, content, &expedition.pilots[seat]);
        }
        expedition
    }
}

fn known<'a, I: ContentId>(
    content: &'a Content,
    kept: &'a [Counted],
) -> impl Iterator<Item = (I, u32)> {
    kept.iter().filter_map(|it| Some((content.id(&it.id).ok()?, it.count)))
}

/// A pilot who has none that this content knows keeps the ship's own.
fn rearm(world: &mut World, content: &Content, id: PilotId, kept: &[KeptWeapon]) {
    let known = kept.iter().filter_map(|it| Some((content.id::<WeaponKind>(&it.id).ok()?, it)));
    for (place, (kind, kept)) in known.take(MAX_WEAPONS).enumerate() {
        if place == 0 {
            let issued = std::mem::take(&mut world.pilots[id].build.weapons);
            issued.iter().for_each(|weapon| world.ledger[weapon.account].close(world.clock.time));
        }
        let weapon = upgrades::arm(
            world,
            id,
            kind,
            kept.level.clamp(1, content.defs().weapons[kind].max_level()),
        );
        let origin = content.id(&kept.origin).unwrap_or(kind);
        world.pilots[id]
            .build
            .weapon_mut(weapon)
            .into_iter()
            .for_each(|weapon| weapon.origin = origin);
    }
}

fn card_of(content: &Content, build: &Build, kept: &KeptCard) -> Option<Card> {
    let mut held = build.weapons.iter();
    let fits = |card: &Card| build.can_take(content.defs(), *card).is_ok();
    match kept {
        KeptCard::NewWeapon(id) => content.id(id).ok().map(Card::NewWeapon),
        KeptCard::WeaponLevel(id) => {
            let kind = content.id(id).ok()?;
            held.filter(|it| it.kind == kind)
                .map(|it| Card::WeaponLevel { id: it.id, kind })
                .find(fits)
        }
        KeptCard::Evolution(id) => {
            let kind = content.id(id).ok()?;
            held.find_map(|it| Some(Card::Evolution { id: it.id, kind }).filter(fits))
        }
        KeptCard::Mod(id) => content.id(id).ok().map(Card::Mod),
        KeptCard::Crystal(id) => content.id(id).ok().map(Card::Crystals),
        KeptCard::Gold => Some(Card::Gold),
        KeptCard::Healing => Some(Card::Healing),
    }
}

/// A pilot's build, with what it brought that this content lacks, or caps lower, left as it was.
fn keep(
    Pilot { build, progress, .. }: &Pilot,
    content: &Content,
    brought: &KeptBuild,
) -> KeptBuild {
    let defs = content.defs();
    let weapon = |weapon: &crate::world::state::build::Weapon| {
        let id = content.own_key(weapon.kind);
        let lacked = brought
            .weapons
            .iter()
            .find(|it| it.id == id && content.id::<WeaponKind>(&it.origin).is_err());
        let origin = lacked.map_or_else(|| content.own_key(weapon.origin), |it| it.origin.clone());
        let is_capped = weapon.level == defs.weapons[weapon.kind].max_level();
        let before = brought.weapons.iter().find(|it| is_capped && it.id == id);
        KeptWeapon { level: weapon.level.max(before.map_or(0, |it| it.level)), id, origin }
    };
    let lacking = brought.weapons.iter().filter(|it| content.id::<WeaponKind>(&it.id).is_err());
    let card = |&card: &Card| match card {
        Card::NewWeapon(kind) => KeptCard::NewWeapon(content.own_key(kind)),
        Card::WeaponLevel { kind, .. } => KeptCard::WeaponLevel(content.own_key(kind)),
        Card::Evolution { kind, .. } => KeptCard::Evolution(content.own_key(kind)),
        Card::Mod(kind) => KeptCard::Mod(content.own_key(kind)),
        Card::Crystals(element) => KeptCard::Crystal(content.own_key(element)),
        Card::Gold => KeptCard::Gold,
        Card::Healing => KeptCard::Healing,
    };
    KeptBuild {
        xp: progress.xp.whole(),
        levels_paid: progress.levels_paid,
        choices: progress.owed.len() as u32,
        weapons: build.weapons.iter().map(weapon).chain(lacking.cloned()).collect(),
        mods: counts(content, &build.mods, &brought.mods, |kind| defs.mods[kind].copies.0),
        crystals: counts(content, &build.crystals, &brought.crystals, |_| u32::MAX),
        offer: progress.offer.iter().flat_map(|offer| &offer.cards).map(card).collect(),
    }
}

fn counts<I: ContentId>(
    content: &Content,
    held: &[(I, u32)],
    brought: &[Counted],
    cap: impl Fn(I) -> u32,
) -> Vec<Counted> {
    let count = |&(kind, count): &(I, u32)| {
        let before =
            known::<I>(content, brought).find(|&(other, _)| other == kind && count == cap(kind));
        Counted {
            id: content.own_key(kind),
            count: count.max(before.map_or(0, |(_, count)| count)),
        }
    };
    let lacking = brought.iter().filter(|it| content.id::<I>(&it.id).is_err());
    held.iter().map(count).chain(lacking.cloned()).collect()
}
