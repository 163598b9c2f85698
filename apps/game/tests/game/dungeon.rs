use bullet_heaven_lab::{Log, Player};
use bullet_heaven_neon::input::Key::{self, *};
use bullet_heaven_neon::input::{Control, Signal};
use bullet_heaven_neon::testing::Driver;
use serde_json::json;

use crate::{Install, brief};

/// Two depths down, with two choices to spend.
pub(crate) fn owed_two() -> Install {
    let build = json!({ "xp": 40, "levels_paid": 2, "choices": 2, "weapons": [{ "id": "blade", "origin": "blade", "level": 2 }] });
    Install::veteran(json!({}), json!({ "expedition": { "cleared": 2, "pilots": [build] } }))
}

pub(crate) fn fly<'a>(driver: &'a mut Driver, key: Key, until: &str) -> &'a mut Driver {
    driver
        .send([Signal::Press(Control::Key(key))])
        .until(until, 5.0)
        .send([Signal::Release(Control::Key(key))])
}

#[test]
fn choices_wait_for_the_quartermaster_and_outlast_a_crash() {
    let install = owed_two();
    let mut driver = install.launch();
    driver
        .tap("Dungeon")
        .tap("Launch at depth 3")
        .wait(1.0)
        .expect("The quartermaster has 2 cards");
    fly(&mut driver, KeyD, "Escape to the hub to choose 2 cards");
    driver.keys([KeyQ]).wait(2.0).expect("Escaping").until("THE HUB", 1.5);
    fly(&mut driver, KeyA, "LEVEL UP")
        .wait(0.6)
        .keys([Escape])
        .expect("The quartermaster has 2 cards");
    fly(
        driver
            .send([Signal::Press(Control::Key(KeyD))])
            .wait(0.4)
            .send([Signal::Release(Control::Key(KeyD))]),
        KeyA,
        "LEVEL UP",
    );
    let cards = driver.wait(0.6).keys([Digit1]).wait(0.7).texts();
    drop(driver);

    let mut driver = install.launch();
    driver.tap("Dungeon").tap("Launch").tap("Abandon it").expect("has a card");
    assert_eq!(fly(&mut driver, KeyA, "LEVEL UP").wait(0.7).texts(), cards);
}

#[test]
fn starting_over_asks_first() {
    let install = owed_two();
    let mut driver = install.launch();
    driver.tap("Dungeon").tap("Start the dungeon over").keys([Enter]).expect("depth 3");
    driver
        .tap("Start the dungeon over")
        .tap("Start over")
        .tap("Launch")
        .expect("Take the portal")
        .expect("LV 1");
}

#[test]
fn each_run_is_logged_with_its_picks_unless_that_is_turned_off() {
    let install = Install::veteran(brief(), json!({}));
    install.fly().until("LEVEL UP", 15.0).wait(0.6).keys([Digit1]).wait(0.1).app.quit();
    let mut driver = install.launch();
    driver.tap("Continue").tap("Resume").until("DEFEAT", 25.0).tap("Menu");
    driver.tap("Settings").tap("Data").tap("Log My Runs").keys([Escape]);
    driver.tap("Survival").tap("Launch").wait(0.1).keys([Escape]).tap("Abandon").tap("Abandon it");

    let log = Log::read(install.path("saves/runs.jsonl").as_ref()).unwrap();
    let [run] = &log.records[..] else { panic!("{log:?}") };
    assert_eq!(
        (run.player, &run.trial.patches[..]),
        (Player::Person, &["patch.json".to_owned()][..])
    );
    let sum = |count: fn(&bullet_heaven_lab::CardTally) -> u32| {
        run.cards.values().map(count).sum::<u32>()
    };
    assert_eq!((sum(|card| card.offered), sum(|card| card.picked)), (3, 1));
}
