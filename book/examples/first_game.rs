//! A whole game with no window: two enemies, two weapons, a mod, a shop and a save.

// ANCHOR: imports
use std::error::Error;
use std::path::Path;

use bullet_heaven::{Bot, Content, Event, Input, RunConfig, SaveStore, Sim};
// ANCHOR_END: imports

// ANCHOR: content
const GAME: &str = r#"{
  "enemies": {
    "bat":   { "hp": 8,  "speed": 70, "gold": 1 },
    "golem": { "hp": 60, "speed": 35, "radius": 24, "mass": 6, "biomass": 8, "gold": 3 }
  },
  "weapons": {
    "wand": { "order": -1, "attack": { "stats": { "damage": 9, "cooldown": 0.4 } } },
    "bell": { "attack": { "delivery": "burst", "stats": { "size": 140, "range": 140, "knockback": 50 } } }
  },
  "mods": {
    "whetstone": { "bonuses": { "damage": { "add": 0.2 } } }
  },
  "shop": {
    "gloves": { "base_cost": 20, "max_level": 5, "bonuses": { "damage": { "add": 0.1 } } }
  }
}"#;
// ANCHOR_END: content

// ANCHOR: play
fn play() -> Result<u64, Box<dyn Error>> {
    let content = Content::from_json(GAME)?;
    let mut sim = Sim::new(&content, RunConfig::survival(1))?;

    while sim.outcome().is_none() && sim.time() < 120.0 {
        let pilot = sim.first_pilot();
        let (here, heading) = (pilot.position(), pilot.heading());
        let mut input = Input::moving([heading.x - 0.02 * heading.y, heading.y + 0.02 * heading.x]);
        if let Some(offer) = pilot.offer() {
            let cards: Vec<&str> = offer.cards().map(|card| card.name()).collect();
            println!("level {} at ({:.0}, {:.0}): {cards:?}", pilot.level(), here.x, here.y);
            input = input.choosing(offer.pick(0));
        }
        sim.tick(&[input]);

        for event in sim.events() {
            if let Event::Hurt { damage, .. } = event {
                println!("ouch: {damage}");
            }
        }
    }
    println!("{} kills and {} gold", sim.kills(), sim.gold());
    Ok(sim.kills())
}
// ANCHOR_END: play

// ANCHOR: save
fn play_and_keep(path: &Path) -> Result<u32, Box<dyn Error>> {
    let content = Content::from_json(GAME)?;
    let (mut store, loaded) = SaveStore::open(path)?;
    let mut meta = loaded.meta;
    let mut sim = match meta.suspended() {
        Some(run) => Sim::restore(&content, run.snapshot())?,
        None => Sim::new(&content, RunConfig::survival(1).loadout(meta.begin_run(&content)))?,
    };

    // The bot plays for up to five minutes.
    let (mut bot, quitting_time) = (Bot::new(sim.first_pilot().id()), sim.time() + 300.0);
    while sim.outcome().is_none() && sim.time() < quitting_time {
        sim.tick(&[bot.input(&sim)]);
    }

    if sim.outcome().is_some() {
        meta.bank(&sim.summary())?;
        while meta.buy(&content, "gloves").is_ok() {}
    } else {
        meta.suspend(sim.summary(), sim.snapshot())?;
    }
    store.save(&meta)?;
    Ok(meta.level(&content, "gloves"))
}
// ANCHOR_END: save

fn main() -> Result<(), Box<dyn Error>> {
    assert!(play()? > 0);
    let folder = tempfile::tempdir()?;
    let levels = (0..5).map(|_| play_and_keep(&folder.path().join("meta.json")));
    let levels = levels.collect::<Result<Vec<_>, _>>()?;
    println!("gloves after each sitting: {levels:?}");
    assert!(levels[0] == 0 && levels[4] > 0);
    Ok(())
}

#[test]
fn it_plays() -> Result<(), Box<dyn Error>> {
    main()
}
