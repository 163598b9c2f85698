//! Answering offers and lines.

use super::referee::Referee;
use super::{deck, talk, upgrades};
use crate::content::Defs;
use crate::content::defs::stat::{Stat, whole};
use crate::world::state::World;
use crate::world::terms::{Card, Choice, Decision, Event, Feature, PilotId, Refusal};

pub(crate) fn rerolls_left(world: &World, defs: &Defs, id: PilotId) -> u32 {
    whole(world.stat(defs, id, Stat::Rerolls))
        .saturating_sub(world.pilots[id].progress.rerolls_used)
}

pub(crate) fn banishes_left(world: &World, defs: &Defs, id: PilotId) -> u32 {
    whole(world.stat(defs, id, Stat::Banishes))
        .saturating_sub(world.pilots[id].progress.banishes_used)
}

/// Whether a choice would be taken, and if it names a card, which.
pub(crate) fn check(
    world: &World,
    defs: &Defs,
    referee: &dyn Referee,
    id: PilotId,
    choice: Choice,
) -> Result<Option<Card>, Refusal> {
    Refusal::RunOver.when(world.clock.outcome.is_some())?;
    let pilot = world.pilots.get(id).ok_or(Refusal::NoSuchPilot)?;
    if choice.decision == Decision::Dismiss {
        return talk::check_dismissal(world, choice.serial).map(|()| None);
    }
    Refusal::Locked(Feature::Offers).when(world.setting.is_locked(Feature::Offers))?;
    referee.allows_offer(world, id)?;
    let offer = pilot.progress.offer.as_ref().ok_or(Refusal::NoOffer)?;
    Refusal::StaleOffer.when(offer.serial != choice.serial)?;
    let card = |place: u8| offer.cards.get(usize::from(place)).copied().ok_or(Refusal::NoSuchCard);
    match choice.decision {
        Decision::Pick(place) => card(place).map(Some),
        Decision::Skip | Decision::Dismiss => Ok(None),
        Decision::Reroll => {
            Refusal::NoRerolls.when(rerolls_left(world, defs, id) == 0).map(|()| None)
        }
        Decision::Banish(place) => {
            let card = card(place)?;
            Refusal::NoBanishes.when(banishes_left(world, defs, id) == 0)?;
            Refusal::CannotBanish.when(card.is_spare()).map(|()| Some(card))
        }
    }
}

/// Acts on a choice, or tells why not.
pub(crate) fn choose(
    world: &mut World,
    defs: &Defs,
    referee: &dyn Referee,
    id: PilotId,
    choice: Choice,
) {
    let card = match check(world, defs, referee, id, choice) {
        Ok(card) => card,
        Err(reason) => return world.events.push(Event::Refusal { pilot: id, reason }),
    };
    let progress = &mut world.pilots[id].progress;
    match choice.decision {
        Decision::Pick(_) | Decision::Skip => {
            progress.offer = None;
            progress.owed.pop_front();
            match card {
                Some(card) => upgrades::grant(world, defs, id, card),
                None => deck::refresh(world, defs, id),
            }
        }
        Decision::Dismiss => talk::dismiss(world, id),
        Decision::Reroll => {
            progress.rerolls_used += 1;
            deck::reroll(world, defs, id);
        }
        Decision::Banish(_) => {
            progress.banishes_used += 1;
            progress.banished.extend(card.map(Card::item));
            deck::refresh(world, defs, id);
        }
    }
}
