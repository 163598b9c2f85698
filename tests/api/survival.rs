//! Whole stretches of Survival, watched through events.

use bullet_heaven::{Bot, Content, Edit, Event, Feature, Input, Outcome, RunConfig, Sim};
use glam::Vec2;
use serde_json::json;

use crate::support::{Scene, patched, played};

#[test]
fn the_timeline_spawns_out_of_sight_warns_of_bosses_and_fills_the_field() {
    let mut sim = Sim::new(&Content::bundled(), RunConfig::survival(2)).unwrap();
    sim.shield();
    for feature in [Feature::Weapons, Feature::Aim] {
        sim.edit(Edit::Lock(feature)).unwrap();
    }
    let (mut warnings, mut bosses) = (Vec::new(), Vec::new());
    while sim.time() < 1201.0 {
        // Round the very edge of the arena, where there is least room to hide a spawn.
        let side =
            [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][sim.ticks() as usize / 1500 % 4];
        sim.tick(&[Input::moving(side)]);
        for &event in sim.events() {
            match event {
                Event::Warning { seconds, .. } => warnings.push(sim.time() + f64::from(seconds)),
                Event::Spawn { enemy, position, .. } => {
                    let enemy = sim.enemy(enemy).unwrap();
                    let distance =
                        Vec2::from(position).distance(sim.first_pilot().position().into());
                    assert!(
                        distance >= sim.rules().sight + enemy.radius()
                            || enemy.info().id == "broodling",
                        "{enemy:?} at {distance}"
                    );
                    bosses.extend(enemy.is_boss().then_some(sim.time()));
                }
                _ => {}
            }
        }
    }
    assert_eq!(bosses, [300.0, 600.0, 900.0, 1200.0]);
    assert_eq!(warnings, bosses);
    assert!(sim.enemies().filter(|enemy| enemy.biomass() > 0).count() > 2_000);
    let swarmers =
        || sim.enemies().filter(|enemy| enemy.info().id == "swarmer").map(|enemy| enemy.radius());
    assert!(
        swarmers().all(|radius| (9.9..=12.1).contains(&radius))
            && swarmers().any(|radius| radius < 10.0)
    );
}

#[test]
fn the_bot_outlasts_a_pilot_who_holds_still() {
    let content = Content::bundled();
    for seed in 1..=3 {
        let mut still = Sim::new(&content, RunConfig::survival(seed)).unwrap();
        let mut bot = Bot::new(still.me());
        while still.outcome().is_none() {
            let choice = bot.input(&still).choice();
            still.tick(&[choice.into_iter().fold(Input::default(), Input::choosing)]);
        }
        assert_eq!(still.outcome(), Some(Outcome::Defeat));
        assert!(still.summary().killed_by.is_some());
        assert_eq!(played(&content, seed, still.time() + 60.0).outcome(), None);
    }
}

#[test]
fn the_damage_table_adds_up_to_the_hit_points_lost() {
    let wave = json!({ "biomass": 300, "hp": 4, "enemies": { "swarmer": 1 } });
    let stage = json!({ "variation": 0, "waves": { "only": wave } });
    let content =
        patched(json!({ "stages": { "flat": stage }, "enemies": { "swarmer": { "hp": 10 } } }));
    let mut sim = Sim::new(&content, RunConfig::survival(3).stage("flat")).unwrap();
    sim.shield();
    let (mut bot, mut spawned) = (Bot::new(sim.me()), 0.0);
    while sim.time() < 240.0 {
        sim.tick(&[bot.input(&sim)]);
        spawned += 40.0
            * sim.events().iter().filter(|event| matches!(event, Event::Spawn { .. })).count()
                as f64;
    }
    let (summary, left) =
        (sim.summary(), sim.enemies().map(|enemy| f64::from(enemy.hp())).sum::<f64>());
    approx::assert_relative_eq!(
        summary.damage.iter().map(|row| row.damage).sum::<f64>(),
        spawned - left,
        max_relative = 1e-5
    );
    assert_eq!(summary.damage.iter().map(|row| row.kills).sum::<u64>(), summary.kills);
    assert_eq!(summary.kills_by_kind.values().sum::<u64>(), summary.kills);
}

#[test]
fn a_restored_run_knows_that_it_is_endless() {
    let content = Content::bundled();
    for endless in [false, true] {
        let sim = Sim::new(&content, RunConfig::survival(1).endless(endless)).unwrap();
        assert_eq!(Sim::restore(&content, &sim.snapshot()).unwrap().is_endless(), endless);
    }
}
