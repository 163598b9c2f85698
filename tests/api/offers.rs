//! Offers and cards, as a host's screen sees them.

use std::assert_matches;

use bullet_heaven::{
    Bonus, Card, Change, Content, Edit, Event, Input, Loadout, ModKind, OfferTiming, Refusal,
    RunConfig, Sim, WeaponKind,
};
use serde_json::json;

use crate::support::{Scene, patched, sandbox};

fn with_levels(content: &Content, config: RunConfig, levels: u32) -> Sim {
    let mut sim = Sim::new(content, config).unwrap();
    sim.edit(Edit::GiveLevels { pilot: sim.me(), levels }).unwrap();
    sim
}

fn cards(sim: &Sim) -> Vec<Card> {
    sim.first_pilot().offer().unwrap().cards().map(|card| card.card()).collect()
}

#[test]
fn a_choice_sent_twice_is_taken_once() {
    let mut sim = with_levels(&Content::bundled(), RunConfig::sandbox(1), 3);
    let choice = sim.first_pilot().offer().unwrap().pick(0);
    assert_eq!(sim.can(sim.me(), choice), Ok(()));
    sim.tick(&[Input::default().choosing(choice)]);
    assert_eq!(sim.can(sim.me(), choice), Err(Refusal::StaleOffer));

    let next = cards(&sim);
    sim.tick(&[Input::default().choosing(choice)]);
    assert_matches!(sim.events(), [Event::Refusal { reason: Refusal::StaleOffer, .. }]);
    assert_eq!((sim.first_pilot().choices_owed(), cards(&sim)), (2, next));
}

#[test]
fn a_card_shows_just_what_it_changes() {
    let content = Content::bundled();
    let stats = content.ids();
    let readings = |sim: &Sim| {
        let pilot = sim.first_pilot();
        stats.iter().map(|&stat| pilot.stat(stat)).collect::<Vec<f32>>()
    };
    for seed in 0..6 {
        let mut sim = with_levels(&content, RunConfig::survival(seed), 150);
        while let Some(offer) = sim.first_pilot().offer() {
            let place = seed as usize % offer.cards().len();
            let (changes, mut expected, gold) =
                (offer.cards().nth(place).unwrap().changes(), readings(&sim), sim.gold());
            sim.tick(&[Input::default().choosing(offer.pick(place))]);
            for change in changes {
                match change {
                    Change::Stat { stat, weapon: None, before, after, .. } => {
                        let reading =
                            &mut expected[stats.iter().position(|&id| id == stat).unwrap()];
                        assert_eq!(Some(std::mem::replace(reading, after)), before);
                    }
                    Change::Stat { stat, weapon: Some(kind), after, .. } => {
                        assert_eq!(
                            sim.first_pilot()
                                .weapons()
                                .find(|weapon| weapon.kind() == kind)
                                .unwrap()
                                .stat(stat),
                            after
                        );
                    }
                    Change::Gold { before, after, .. } => {
                        assert_eq!((gold, sim.gold()), (before as u64, after as u64))
                    }
                    Change::Hp { after, .. } => assert_eq!(sim.first_pilot().hp(), after),
                    Change::Crystals { element, after, .. } => {
                        assert_eq!(sim.first_pilot().crystals(element), after)
                    }
                    Change::Threshold { weapon, kind, .. } => {
                        let weapon =
                            sim.first_pilot().weapons().find(|held| held.kind() == weapon).unwrap();
                        assert!(weapon.thresholds().any(|crossed| crossed.kind == kind
                            && crossed.need.held == crossed.need.needed));
                    }
                    other => unreachable!("{other:?}"),
                }
            }
            assert_eq!(readings(&sim), expected);
        }
    }
}

#[test]
fn every_offer_has_different_cards_that_can_all_be_picked() {
    let content = Content::bundled();
    let scatter = Card::NewWeapon(content.id("scatter").unwrap());
    let mut sim = with_levels(&content, RunConfig::survival(9), 200);
    let mut last = Vec::new();
    while let Some(offer) = sim.first_pilot().offer() {
        last = cards(&sim);
        assert!(
            last.len() >= 2
                && (1..last.len()).all(|place| !last[..place].contains(&last[place]))
                && !last.contains(&scatter)
        );
        assert!((0..last.len()).all(|place| sim.can(sim.me(), offer.pick(place)).is_ok()));
        sim.tick(&[Input::default().choosing(offer.pick(0))]);
    }
    let pilot = sim.first_pilot();
    assert_eq!(last, [Card::Gold, Card::Healing]);
    assert_eq!(
        (pilot.weapons().count(), pilot.free_slots(sim.id("weapons"))),
        (7, Some(0)),
        "six slots and the Rift Bolt"
    );
    assert!(pilot.weapons().all(|weapon| Some(weapon.level()) == content.max_level(weapon.kind())));
    assert!(pilot.mods().all(|(kind, copies)| Some(copies) == content.max_copies(kind)));
}

#[test]
fn cards_are_weighted_by_rarity() {
    let content =
        patched(json!({ "levelling": { "cards": 1, "max_level": 5000, "step_growth": 1 } }));
    let mut sim = with_levels(&content, RunConfig::sandbox(1), 4_000);
    let (common, epic) = (Card::Mod(sim.id("plating")), Card::Mod(sim.id("sniper")));
    let mut seen = Vec::new();
    while let Some(offer) = sim.first_pilot().offer() {
        seen.extend(cards(&sim));
        sim.tick(&[Input::default().choosing(offer.skip())]);
    }
    let count = |card: Card| seen.iter().filter(|&&seen| seen == card).count() as f32;
    assert!(
        (3.0..5.5).contains(&(count(common) / count(epic))),
        "{} to {}",
        count(common),
        count(epic)
    );
}

#[test]
fn a_loadout_unlocks_weapons_and_its_team_bonuses_count_once() {
    let loadout = Loadout::default().unlock("Scatter").bonus("gold_gain", Bonus::multiplier(1.5));
    let mut sim =
        with_levels(&Content::bundled(), RunConfig::sandbox(1).pilots(3).loadout(loadout), 100);
    let scatter = Card::NewWeapon(sim.id("scatter"));
    let mut was_offered = false;
    while let Some(offer) = sim.first_pilot().offer() {
        was_offered |= cards(&sim).contains(&scatter);
        sim.tick(&[Input::default().choosing(offer.skip())]);
    }
    assert!(was_offered);
    for _ in 0..3 {
        let enemy = sim.spawn("swarmer", [900.0, 0.0]);
        sim.edit(Edit::Kill(enemy.into())).unwrap();
    }
    sim.idle(1);
    assert_eq!(sim.gold(), 4);
}

#[test]
fn an_edit_that_makes_a_card_impossible_replaces_only_that_card() {
    let mut sim = sandbox(&Content::bundled());
    sim.edit(Edit::OpenOffer { pilot: sim.me(), pool: sim.id("weapons") }).unwrap();
    let (before, stale) = (cards(&sim), sim.first_pilot().offer().unwrap().pick(1));
    sim.edit(Edit::GiveWeapon { pilot: sim.me(), kind: before[1].weapon().unwrap(), level: 6 })
        .unwrap();
    let after = cards(&sim);
    assert_eq!((after[0], after[2]), (before[0], before[2]));
    assert_ne!(after[1].weapon(), before[1].weapon());
    assert_eq!(sim.can(sim.me(), stale), Err(Refusal::StaleOffer));
}

#[test]
fn offers_hold_the_world_or_wait_as_the_rules_say() {
    let mut sim = with_levels(&Content::bundled(), RunConfig::sandbox(1), 1);
    let enemy = sim.spawn("swarmer", [300.0, 0.0]);
    sim.idle(30);
    assert_eq!((sim.ticks(), sim.time(), sim.enemy(enemy).unwrap().position().x), (30, 0.0, 300.0));

    let mut rules = sim.rules();
    rules.offers = OfferTiming::Queue;
    sim.edit(Edit::SetRules(rules)).unwrap();
    sim.idle(30);
    assert_eq!((sim.time(), sim.first_pilot().choices_owed()), (0.5, 1));
}

#[test]
fn every_bundled_weapon_and_mod_is_described_and_tagged() {
    let content = Content::bundled();
    let weapons = content.ids::<WeaponKind>().into_iter().map(|id| content.info(id).unwrap());
    for info in
        weapons.chain(content.ids::<ModKind>().into_iter().map(|id| content.info(id).unwrap()))
    {
        assert!(!info.tags.is_empty() && !info.text.is_empty(), "{}", info.id);
    }
}
