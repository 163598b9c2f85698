//! What a line says of a run's cards and weapons.

use anyhow::Result;
use bullet_heaven::{Content, Edit, Event, Input, RunConfig, SaveFormat, Sim};
use bullet_heaven_lab::{Crew, Player, Record, Tracker};

#[test]
fn a_chest_is_no_pick_even_if_the_open_offer_has_its_card() -> Result<()> {
    let content = Content::bundled();
    let mut shared_cards = 0;
    for seed in 1..=20 {
        let mut sim = Sim::new(&content, RunConfig::dungeon(seed))?;
        let (pilot, position) = (sim.first_pilot().id(), sim.first_pilot().position());
        sim.edit(Edit::GiveLevels { pilot, levels: 1 })?;
        sim.edit(Edit::Drop { kind: content.id("chest")?, position, xp: 0 })?;
        let offer = sim.first_pilot().offer().into_iter().flat_map(|offer| offer.cards());
        let shown: Vec<_> = offer.map(|card| card.card()).collect();
        let mut tracker = Tracker::new(&sim);
        for _ in 0..30 {
            sim.tick(&[Input::default()]);
            tracker.observe(&sim);
            let is_shared = |event: &&Event| matches!(event, Event::Upgrade { card, .. } if shown.contains(card));
            shared_cards += sim.events().iter().filter(is_shared).count();
        }
        let record = Record::new(Player::Still, &sim, &tracker, Vec::new());
        assert!(record.cards.values().all(|card| card.picked == 0), "seed {seed}");
    }
    assert!(shared_cards > 0);
    Ok(())
}

#[test]
fn a_weapon_that_begins_a_dive_evolved_counts_under_what_it_was() -> Result<()> {
    let save = br#"{ "schema_version": 1, "expedition": { "pilots": [
        { "weapons": [{ "id": "stormcaster", "origin": "blaster", "level": 1 }] }
    ] } }"#;
    let (content, mut meta) = (Content::bundled(), SaveFormat::default().decode(save)?.meta);
    let mut sim = Sim::new(&content, RunConfig::dungeon(2).loadout(meta.begin_run(&content)))?;
    let mut tracker = Tracker::new(&sim);
    Crew::new(&sim, Player::Bot).play(&mut sim, 30.0, |sim, inputs| {
        sim.tick(inputs);
        tracker.observe(sim);
    });
    let record = Record::new(Player::Bot, &sim, &tracker, Vec::new());
    assert!(record.shares["blaster"] > 0.0 && !record.shares.contains_key("stormcaster"));
    Ok(())
}
