//! A whole game with no window: two enemies, two weapons, a mod, and a pilot who flies in circles.

use bullet_heaven::{Content, Event, Input, RunConfig, Sim};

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
  }
}"#;
// ANCHOR_END: content

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // ANCHOR: play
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
    // ANCHOR_END: play
    assert!(sim.kills() > 0 && sim.first_pilot().level() > 1);
    Ok(())
}

#[test]
fn it_plays() -> Result<(), Box<dyn std::error::Error>> {
    main()
}
