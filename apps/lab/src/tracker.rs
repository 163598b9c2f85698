//! What a report needs from a run that its summary lacks.

use std::collections::BTreeMap;

use bullet_heaven::{
    Card, Content, ContentId, ElementId, Event, ModKind, RunSummary, Sim, WeaponId, WeaponKind,
};
use serde::{Deserialize, Serialize};

/// How a card fared in one run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardTally {
    /// The offers that it was in.
    pub offered: u32,
    /// The times that it was picked from them.
    pub picked: u32,
}

/// Watches a run's offers and weapons. It is serde, so that it can be kept beside a suspended run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tracker {
    cards: BTreeMap<String, CardTally>,
    /// The cards of each seat's open offer.
    shown: BTreeMap<usize, Vec<String>>,
    weapons: Vec<Held>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Held {
    handle: WeaponId,
    id: String,
    /// All the damage that had been dealt when it was gained.
    before: f64,
}

impl Tracker {
    /// For a run that has just begun.
    pub fn new(sim: &Sim) -> Self {
        let mut tracker = Self::default();
        tracker.look(sim, |_| true);
        tracker
    }

    /// Call it after every tick.
    pub fn observe(&mut self, sim: &Sim) {
        let (mut has_news, mut has_collected, mut dealt_to) = (false, false, Vec::new());
        for event in sim.events() {
            match *event {
                Event::Offer { pilot, .. } => dealt_to.push(pilot.seat()),
                Event::Collect { .. } => {
                    has_collected = true;
                    continue;
                }
                // Picks come first in a tick, so this is from a chest, even if the open offer has it too.
                Event::Upgrade { .. } if has_collected => {}
                Event::Upgrade { pilot, card, .. } => {
                    self.note_pick(pilot.seat(), key(sim.content(), card))
                }
                _ => continue,
            }
            has_news = true;
        }
        if has_news {
            self.look(sim, |seat| dealt_to.contains(&seat));
        }
    }

    /// An upgrade that was not among the cards shown came from the host.
    fn note_pick(&mut self, seat: usize, card: String) {
        if self.shown.get(&seat).is_some_and(|shown| shown.contains(&card)) {
            self.shown.remove(&seat);
            self.cards.entry(card).or_default().picked += 1;
        }
    }

    fn look(&mut self, sim: &Sim, has_new_cards: impl Fn(usize) -> bool) {
        for pilot in sim.pilots() {
            let seat = pilot.id().seat();
            if let Some(offer) = pilot.offer().filter(|_| has_new_cards(seat)) {
                let cards: Vec<String> =
                    offer.cards().map(|card| key(sim.content(), card.card())).collect();
                cards
                    .iter()
                    .for_each(|card| self.cards.entry(card.clone()).or_default().offered += 1);
                self.shown.insert(seat, cards);
            }
            for weapon in pilot.weapons() {
                if self.weapons.iter().all(|held| held.handle != weapon.id()) {
                    self.weapons.push(Held {
                        handle: weapon.id(),
                        id: sim.content().info(weapon.origin()).unwrap_or(weapon.info()).id.clone(),
                        before: total(&sim.summary()),
                    });
                }
            }
        }
    }

    pub(crate) fn cards(&self) -> &BTreeMap<String, CardTally> {
        &self.cards
    }

    pub(crate) fn shares(&self, summary: &RunSummary) -> BTreeMap<String, f64> {
        let mut shares = BTreeMap::new();
        for Held { handle, id, before } in
            self.weapons.iter().filter(|held| total(summary) > held.before)
        {
            let own: f64 = summary
                .damage
                .iter()
                .filter(|row| row.weapon == Some(*handle))
                .map(|row| row.damage)
                .sum();
            *shares.entry(id.clone()).or_default() += own / (total(summary) - before);
        }
        shares
    }
}

fn total(summary: &RunSummary) -> f64 {
    summary.damage.iter().map(|row| row.damage).sum()
}

fn key(content: &Content, card: Card) -> String {
    fn of<I: ContentId>(content: &Content, id: I) -> String {
        format!("{}.{}", I::SECTION, content.key(id).unwrap_or_default())
    }
    match (card, card.weapon()) {
        (_, Some(kind)) => of::<WeaponKind>(content, kind),
        (Card::Mod(kind), _) => of::<ModKind>(content, kind),
        (Card::Crystals(element), _) => of::<ElementId>(content, element),
        (Card::Gold, _) => "gold".to_owned(),
        _ => "healing".to_owned(),
    }
}
