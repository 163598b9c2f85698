//! A weapon and an enemy that content cannot express: a tether, which hurts whatever crosses the
//! line from the pilot to a pin, and a statue, which moves only behind the pilot's back.

use anyhow::{Context, Result};
use bullet_heaven::{
    AttackStats, Content, Damage, Edit, EnemyView, Event, Input, PilotView, RunConfig, Sim, Source,
    Spawn, TICKS_PER_SECOND, Vector, WeaponId,
};
use glam::Vec2;

// ANCHOR: content
const GAME: &str = r#"{
  "weapons": {
    "tether": {
      "attack": {
        "delivery": "external", "target": "facing",
        "stats": { "damage": 5, "cooldown": 0.1, "size": 6, "range": 350 }
      },
      "levels": { "2": { "damage": { "add": 1 } }, "3": { "size": { "add": 1 } } }
    }
  },
  "enemies": {
    "statue": { "hp": 20, "xp": 5, "contact_damage": 1, "movement": "external", "anchored": true }
  },
  "levelling": { "gems": false }
}"#;

const STATUE_SPEED: f32 = 120.0;
// ANCHOR_END: content

// ANCHOR: tick
fn tick(sim: &mut Sim, input: Input) -> Result<()> {
    steer_statues(sim)?;
    sim.tick(&[input]);
    // A run that has just ended refuses every edit.
    if sim.outcome().is_none() { deliver_tethers(sim) } else { Ok(()) }
}
// ANCHOR_END: tick

// ANCHOR: tether
fn deliver_tethers(sim: &mut Sim) -> Result<()> {
    let tether = sim.content().id("tether")?;
    for event in sim.events().to_vec() {
        if let Event::Firing { source: Source::Weapon { id, kind }, position, stats, .. } = event
            && kind == tether
        {
            pulse(sim, id, position.into(), stats)?;
        }
    }
    Ok(())
}

fn pulse(sim: &mut Sim, weapon: WeaponId, pilot: Vec2, stats: AttackStats) -> Result<()> {
    let Some(pin) = pin(sim).filter(|pin| pin.distance(pilot) <= stats.range) else {
        return plant_pin(sim, pilot);
    };
    let crossing: Vec<_> =
        sim.enemies_along(pilot, pin, stats.size).map(|enemy| enemy.id()).collect();
    for enemy in crossing {
        sim.edit(Damage::new(enemy, stats.damage).weapon(weapon))?;
    }
    Ok(())
}

fn pin(sim: &Sim) -> Option<Vec2> {
    postcard::from_bytes::<Vector>(sim.host_state()).ok().map(Vec2::from)
}

fn plant_pin(sim: &mut Sim, at: Vec2) -> Result<()> {
    sim.edit(Edit::SetHostState(postcard::to_vec::<Vector>(&at.into())?))?;
    Ok(())
}
// ANCHOR_END: tether

// ANCHOR: statue
fn steer_statues(sim: &mut Sim) -> Result<()> {
    let (statue, pilot) = (sim.content().id("statue")?, sim.first_pilot());
    let orders: Vec<Edit> = sim
        .enemies()
        .filter(|enemy| enemy.kind() == statue)
        .map(|enemy| Edit::Steer { enemy: enemy.id(), velocity: Some(creep(enemy, pilot).into()) })
        .collect();
    for order in orders {
        sim.edit(order)?;
    }
    Ok(())
}

fn creep(statue: EnemyView, pilot: PilotView) -> Vec2 {
    let to_pilot = Vec2::from(pilot.position()) - Vec2::from(statue.position());
    let is_behind = to_pilot.dot(pilot.heading().into()) > 0.0;
    if is_behind { to_pilot.normalize() * STATUE_SPEED } else { Vec2::ZERO }
}
// ANCHOR_END: statue

fn begin() -> Result<Sim> {
    let content = Content::from_json(GAME)?;
    let mut sim = Sim::new(&content, RunConfig::sandbox(1))?;
    let (pilot, kind) = (sim.first_pilot().id(), content.id("tether")?);
    sim.edit(Edit::GiveWeapon { pilot, kind, level: 1 })?;
    Ok(sim)
}

fn circle_and_pick(pilot: PilotView) -> Input {
    let heading = Vec2::from(pilot.heading());
    let input = Input::moving(heading + 0.03 * heading.perp());
    pilot.offer().map_or(input, |offer| input.choosing(offer.pick(0)))
}

fn main() -> Result<()> {
    let mut sim = begin()?;
    let statue = sim.content().id("statue")?;
    let mut hardest_hit = 0.0;
    while sim.outcome().is_none() && sim.time() < 60.0 {
        if sim.ticks().is_multiple_of(TICKS_PER_SECOND.into()) {
            sim.edit(Spawn::new(statue, [-400.0, 0.0]))?;
        }
        let input = circle_and_pick(sim.first_pilot());
        tick(&mut sim, input)?;
        for event in sim.events() {
            if let Event::Hit { damage, .. } = *event
                && damage > hardest_hit
            {
                hardest_hit = damage;
            }
        }
    }

    let tether = sim.first_pilot().weapons().next().context("the tether is held")?;
    let row = &sim.summary().damage[0];
    println!("a level {} {}: {} damage, {} kills", tether.level(), row.id, row.damage, row.kills);
    assert_eq!((tether.level(), hardest_hit), (3, 10.0));
    assert_eq!((row.weapon, row.kills), (Some(tether.id()), sim.kills()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use bullet_heaven::EnemyId;

    use super::*;

    fn statue_at(sim: &mut Sim, position: [f32; 2]) -> EnemyId {
        let statue = Spawn::new(sim.content().id("statue").unwrap(), position);
        sim.edit(statue).unwrap().enemy().unwrap()
    }

    fn play(sim: &mut Sim, input: Input, ticks: u32) {
        (0..ticks).for_each(|_| tick(sim, input).unwrap());
    }

    #[test]
    fn the_tether_levels_and_is_credited() {
        main().unwrap();
    }

    #[test]
    fn the_tether_hurts_only_what_is_on_its_line() {
        let mut sim = begin().unwrap();
        play(&mut sim, Input::moving(Vec2::X), 60);
        // Facing the pin keeps the statues where they are put.
        play(&mut sim, Input::moving(Vec2::NEG_X), 1);
        let places = [[100.0, 0.0], [100.0, 60.0], [-60.0, 0.0]];
        let statues = places.map(|place| statue_at(&mut sim, place));
        play(&mut sim, Input::default(), 6);
        assert_eq!(statues.map(|id| sim.enemy(id).unwrap().hp()), [15.0, 20.0, 20.0]);
    }

    #[test]
    fn a_statue_moves_only_while_the_pilot_faces_away() {
        let mut sim = begin().unwrap();
        let statue = statue_at(&mut sim, [1000.0, 0.0]);
        let x = |sim: &Sim| sim.enemy(statue).unwrap().position().x;
        for (facing, speed) in [(Vec2::X, 0.0), (Vec2::NEG_X, STATUE_SPEED), (Vec2::X, 0.0)] {
            play(&mut sim, Input::moving(facing), 1);
            let start = x(&sim);
            play(&mut sim, Input::default(), TICKS_PER_SECOND);
            assert_eq!((start - x(&sim)).round(), speed);
        }
    }
}
