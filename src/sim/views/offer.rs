//! A look at an offer, and at what each of its cards would do.

use super::scene::{Scene, debug_by};
use crate::base::math::Bound;
use crate::content::defs::stat::Stat;
use crate::content::ids::{ElementId, ModKind, PoolId, RarityId, StatId, WeaponKind};
use crate::content::{CardTag, Info};
use crate::world::state::build::{Build, Weapon};
use crate::world::state::kits::Kit;
use crate::world::state::pilots::{Offer, Pilot};
use crate::world::systems::{rewards, sheets};
use crate::world::terms::{Card, Choice, Decision};

/// The cards that a pilot is to choose among. Send an answer with [`Input::choosing`](crate::Input::choosing).
#[derive(Clone, Copy)]
pub struct OfferView<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) pilot: &'a Pilot,
    pub(super) offer: &'a Offer,
}

impl std::fmt::Debug for OfferView<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.cards()).finish()
    }
}

impl<'a> OfferView<'a> {
    /// Its cards, all different.
    pub fn cards(&self) -> impl ExactSizeIterator<Item = CardView<'a>> + Clone + use<'a> {
        let Self { scene, pilot, offer } = *self;
        offer.cards.iter().map(move |&card| CardView { scene, pilot, card })
    }

    /// The pool that an edit opened it from; `None` if a level owes it.
    pub fn pool(&self) -> Option<PoolId> {
        self.pilot.progress.owed.front().copied().flatten()
    }

    /// Takes the card at a place, from 0.
    pub fn pick(&self, place: usize) -> Choice {
        self.choice(Decision::Pick(place.try_into().unwrap_or(u8::MAX)))
    }

    /// Takes nothing. It is free.
    pub fn skip(&self) -> Choice {
        self.choice(Decision::Skip)
    }

    /// Spends a reroll on other cards.
    pub fn reroll(&self) -> Choice {
        self.choice(Decision::Reroll)
    }

    /// Spends a banish to replace the card at a place, and never to see its weapon or mod again.
    pub fn banish(&self, place: usize) -> Choice {
        self.choice(Decision::Banish(place.try_into().unwrap_or(u8::MAX)))
    }

    fn choice(&self, decision: Decision) -> Choice {
        Choice { serial: self.offer.serial, decision }
    }
}

/// One thing that taking a card would change.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// A stat of the pilot, or of one of its weapons.
    #[non_exhaustive]
    Stat {
        /// Which stat.
        stat: StatId,
        /// The weapon, if it is a weapon's.
        weapon: Option<WeaponKind>,
        /// Its value now; `None` for a weapon not yet held.
        before: Option<f32>,
        /// Its value then.
        after: f32,
    },
    /// The pilot's crystals of an element.
    #[non_exhaustive]
    Crystals {
        /// Which element.
        element: ElementId,
        /// Now.
        before: u32,
        /// Then.
        after: u32,
    },
    /// A threshold is crossed, and a weapon gains its mod.
    #[non_exhaustive]
    Threshold {
        /// The weapon.
        weapon: WeaponKind,
        /// The mod.
        kind: ModKind,
    },
    /// The wallet, fraction included.
    #[non_exhaustive]
    Gold {
        /// Now.
        before: f64,
        /// Then.
        after: f64,
    },
    /// The pilot's hit points, by healing.
    #[non_exhaustive]
    Hp {
        /// Now.
        before: f32,
        /// Then.
        after: f32,
    },
}

/// One card of an offer.
#[derive(Clone, Copy)]
pub struct CardView<'a> {
    scene: Scene<'a>,
    pilot: &'a Pilot,
    card: Card,
}

debug_by!(CardView: card, name, level);

impl<'a> CardView<'a> {
    /// What taking it does.
    pub fn card(&self) -> Card {
        self.card
    }

    /// The name, text and the rest of its weapon, mod or element. Gold and healing have none.
    pub fn info(&self) -> Option<&'a Info> {
        match self.card {
            Card::Mod(kind) => Some(self.scene.content.own_info(kind)),
            Card::Crystals(element) => Some(self.scene.content.own_info(element)),
            card => card.weapon().map(|kind| self.scene.content.own_info(kind)),
        }
    }

    /// What to call it.
    pub fn name(&self) -> &'a str {
        self.info()
            .map_or(if self.card == Card::Gold { "Gold" } else { "Healing" }, |info| &info.name)
    }

    /// The tags of what it changes.
    pub fn tags(&self) -> &'a [CardTag] {
        self.info().map_or(
            if self.card == Card::Gold { &[CardTag::Utility] } else { &[CardTag::Support] },
            |info| &info.tags,
        )
    }

    /// The rarity of its weapon or mod, if that has one.
    pub fn rarity(&self) -> Option<RarityId> {
        let rarity = match self.card {
            Card::Mod(kind) => &self.scene.defs().mods[kind].rarity,
            Card::Crystals(element) => &self.scene.defs().elements[element].rarity,
            card => &self.scene.defs().weapons[card.weapon()?].rarity,
        };
        rarity.as_ref().map(|rarity| rarity.id)
    }

    /// The level of the weapon, the copies of the mod or the crystals of the element, once it is
    /// taken. Zero for gold and healing.
    pub fn level(&self) -> u32 {
        match self.card {
            Card::NewWeapon(_) | Card::Evolution { .. } => 1,
            Card::Crystals(element) => {
                self.pilot.build.crystals(element) + self.scene.defs().elements[element].crystals.0
            }
            Card::WeaponLevel { id, .. } => {
                self.pilot.build.weapon(id).map_or(1, |weapon| weapon.level + 1)
            }
            Card::Mod(kind) => self.pilot.build.copies(kind) + 1,
            Card::Gold | Card::Healing => 0,
        }
    }

    /// Every number that it would change, the pilot's first. They come from the very sums that
    /// taking it makes. For a new weapon they are the stats that the weapon states.
    pub fn changes(&self) -> Vec<Change> {
        let (world, defs) = (self.scene.world, self.scene.defs());
        match self.card {
            Card::Gold => {
                let (before, gain) = (
                    world.ledger.gold,
                    rewards::gold_value(world, defs, defs.levelling.spare_gold.0.into()),
                );
                vec![Change::Gold { before: before.to_f64(), after: before.plus(gain).to_f64() }]
            }
            Card::Healing => {
                let (before, max) =
                    (self.pilot.hull.hp, world.stat(defs, self.pilot.id, Stat::MaxHp));
                let after = if self.pilot.is_standing() {
                    (before + defs.levelling.spare_healing.0).at_most(max)
                } else {
                    before
                };
                vec![Change::Hp { before, after }]
            }
            card => {
                let mut build = self.pilot.build.clone();
                build.take(defs, card, world.pilots.next_weapon_id());
                self.build_changes(&build)
            }
        }
    }

    fn build_changes(&self, build: &Build) -> Vec<Change> {
        let (world, defs, held) = (self.scene.world, self.scene.defs(), &self.pilot.build);
        let (old, new) =
            (&world.kits[self.pilot.kit], sheets::pilot_kit(world, defs, self.pilot.id, build));
        let crystals = build.crystals.iter().filter_map(|&(element, after)| {
            let before = held.crystals(element);
            (before != after).then_some(Change::Crystals { element, before, after })
        });
        let stats = defs.stat_rules.iter().filter_map(|(stat, _)| {
            stat_change(stat, None, Some(old.stat(defs, stat)), new.stat(defs, stat))
        });
        let mut changes: Vec<Change> = crystals.chain(stats).collect();
        for weapon in &build.weapons {
            let thresholds =
                held.thresholds(defs, weapon.kind).zip(build.thresholds(defs, weapon.kind));
            let crossed =
                thresholds.filter(|((before, _), (after, _))| after.is_met() && !before.is_met());
            changes.extend(
                crossed.map(|((_, kind), _)| Change::Threshold { weapon: weapon.kind, kind }),
            );
            changes.extend(
                self.weapon_changes(weapon, &sheets::weapon_kit(defs, &new, build, weapon)),
            );
        }
        changes
    }

    fn weapon_changes(&self, weapon: &Weapon, kit: &Kit) -> impl Iterator<Item = Change> {
        let (kits, defs) = (&self.scene.world.kits, self.scene.defs());
        let (attack, old) = (&defs.weapons[weapon.kind].attack, self.pilot.build.weapon(weapon.id));
        let is_elemental = attack.striking().element.is_some() || kit.element.is_some();
        let shown = defs.stat_rules.iter().filter(move |&(stat, rule)| {
            let showing = attack.showing(stat, rule);
            if old.is_some() {
                showing.uses(rule, is_elemental)
            } else {
                showing.stats.get(stat).is_some()
            }
        });
        shown.filter_map(move |(stat, _)| {
            let before =
                old.map(|old| kits[old.kit].shown_stat(defs, &defs.weapons[old.kind].attack, stat));
            stat_change(stat, Some(weapon.kind), before, kit.shown_stat(defs, attack, stat))
        })
    }
}

fn stat_change(
    stat: StatId,
    weapon: Option<WeaponKind>,
    before: Option<f32>,
    after: f32,
) -> Option<Change> {
    (before != Some(after)).then_some(Change::Stat { stat, weapon, before, after })
}
