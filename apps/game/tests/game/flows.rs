use std::fs;
use std::thread::sleep;
use std::time::Duration;

use bullet_heaven::Mode;
use bullet_heaven_neon::input::Key::*;
use bullet_heaven_neon::input::{Control, Signal};
use bullet_heaven_neon::testing::Driver;
use serde_json::json;

use crate::{Install, brief, calm, paused};

#[test]
fn a_new_save_is_led_to_the_tutorial_which_takes_two_presses_to_skip() {
    let install = Install::new(json!({}));
    let mut driver = install.launch();
    assert_eq!(driver.focus().unwrap(), "Tutorial | New here? Start with this");
    driver.keys([Enter]).until("There you are", 1.0).keys([Backspace]).expect("Press again");
    assert!(!driver.wait(3.5).shows("Press again"));
    driver.keys([Backspace]).expect("There you are").keys([Backspace]).wait(0.05);
    assert_eq!(driver.focus().unwrap(), "Survival");
    drop(driver);
    assert!(install.saved().tutorial_done);
}

#[test]
fn a_tutorial_that_is_left_goes_on_at_its_lesson() {
    let install = Install::new(json!({}));
    let mut driver = install.launch();
    // The first press finishes the typing.
    driver
        .keys([Enter])
        .wait(0.1)
        .keys([Enter])
        .wait(0.1)
        .expect("There you are")
        .keys([Enter])
        .wait(0.1);
    driver
        .expect("Fly to the next room")
        .expect("W A S D")
        .send([Signal::Press(Control::Key(KeyD))]);
    driver.until("LESSON 2 OF 10", 5.0).app.quit();
    drop(driver);
    assert!(!install.saved().tutorial_done);
    install.launch().tap("Go on where you left off").until("That blaster is yours", 1.0);
}

#[test]
fn a_tutorial_from_a_file_is_played_to_its_end() {
    let lesson = "tutorial \"t\" {\n lock story\n lesson \"Look\" {\n say echo \"Hello.\"\n objective \"Open the sheet\" until presses(stats) > 0\n solve {\n press stats\n }\n }\n}";
    let install = Install::new(json!({})).file("--scenario", "own.scn", lesson);
    let mut driver = install.launch();
    driver.until("Hello.", 1.0).wait(0.5).keys([Enter]).until("Open the sheet", 1.0);
    driver.keys([Tab]).expect("STATS").keys([Tab]).until("Tutorial complete", 1.0);
    assert!(driver.tap("Quit").app.has_ended());
    assert!(!fs::exists(install.path("saves")).unwrap(), "another's tutorial touches no save");
}

#[test]
fn survival_is_introduced_once() {
    let install = Install::new(calm());
    install.fly().wait(1.0).expect("Last until 20:00").tap("Fly").wait(1.1).expect("0:01");
    install.launch().tap("Survival").tap("Launch").tap("Abandon it").wait(1.1).expect("0:01");
}

#[test]
fn a_run_that_is_quit_and_continued_is_the_run_that_was_not() {
    let play = |driver: &mut Driver| {
        let left = Control::Key(KeyA);
        paused(driver.send([Signal::Press(left)]).wait(8.0).send([Signal::Release(left)]))
    };
    let [quit, kept] = [(); 2].map(|()| Install::veteran(calm(), json!({})));
    let (mut first, mut twin) = (quit.fly(), kept.fly());
    assert_eq!(play(&mut first).checksum, play(&mut twin).checksum);
    first.app.quit();
    drop(first);

    let mut second = quit.launch();
    second.expect("Survival at 0:08").keys([Enter]).expect("PAUSED");
    let [continued, whole] = [second, twin].map(|mut driver| play(driver.keys([Enter])));
    assert!(continued.kills > 0 && continued.time > 16.0);
    assert_eq!(continued, whole);
}

#[test]
fn a_crash_costs_at_most_a_minute() {
    let install = Install::veteran(calm(), json!({}));
    install.fly().until("1:10", 71.0);
    assert_eq!(install.saved().suspended().unwrap().summary().time.round(), 60.0);
}

#[test]
fn losing_the_focus_pauses() {
    let install = Install::veteran(calm(), json!({}));
    install.fly().wait(1.5).send([Signal::Blur]).wait(3.0).expect("PAUSED").expect("Time 0:01");
}

#[test]
fn new_cards_take_no_choice_for_a_moment_and_never_from_the_warp_key() {
    let install = Install::veteran(brief(), json!({}));
    let mut driver = install.fly();
    driver
        .until("LEVEL UP", 15.0)
        .keys([Space, Enter, Digit1])
        .tap("Skip")
        .wait(0.6)
        .expect("LEVEL UP");
    let card = driver.focus().unwrap();
    driver.keys([Space]).wait(0.1).expect("LEVEL UP");
    assert!(!driver.keys([Enter]).wait(0.1).shows("LEVEL UP"));
    driver.keys([Tab]).expect("STATS").expect(card.split(" | ").next().unwrap());
}

#[test]
fn cards_can_be_rerolled_banished_and_skipped_and_the_stats_read_meanwhile() {
    let install = Install::veteran(brief(), json!({ "levels": { "reroll": 1, "banish": 1 } }));
    let mut driver = install.fly();
    let first = driver.until("LEVEL UP", 15.0).wait(0.6).texts();
    assert_eq!(driver.tap("Stats").expect("Wisp, level 2").keys([Escape]).wait(0.1).texts(), first);
    let card = driver.tap("Reroll (1)").wait(0.6).focus().unwrap();
    assert!(!driver.shows("Reroll") && driver.texts()[1..] != first[1..]);
    driver.tap("Banish (1)").expect("BANISH A CARD").keys([Escape]).expect("LEVEL UP");
    assert_ne!(driver.tap("Banish (1)").keys([Digit1]).wait(0.6).focus().unwrap(), card);
    driver.expect("LEVEL UP").tap("Skip").wait(0.1).expect("LV 2");
}

#[test]
fn a_death_is_banked_at_once_and_its_gold_buys() {
    let install = Install::veteran(brief(), json!({}));
    let mut driver = install.fly();
    driver.until("LEVEL UP", 15.0).wait(0.6).keys([Digit1]).until("0:20", 25.0).wait(1.0);
    let gold = driver.app.session.meta.gold();
    assert!(gold >= 400 && !driver.shows("DEFEAT"));
    driver
        .until("DEFEAT", 3.0)
        .expect("Brought down by Doom")
        .expect("Blaster")
        .expect("A new best time");
    driver.tap("Shop").tap("Vitality").keys([Escape]).tap("Again").wait(0.1).expect("LV 1");
    drop(driver);
    assert_eq!((install.saved().gold(), install.saved().runs_played()), (gold - 400, 1));
    install.launch().tap("Codex").expect("Swarmer").expect("???").tap("Records").expect("0:20");
}

#[test]
fn a_suspended_run_is_never_dropped_unasked() {
    let install = Install::veteran(calm(), json!({}));
    let mut driver = install.fly();
    driver.wait(9.0).keys([Escape]).tap("Abandon").keys([Enter]).tap("Save and leave");
    driver.tap("Story").tap("Launch").expect("Survival at 0:09").keys([Escape, Escape]);
    driver.tap("Continue").tap("Abandon").tap("Abandon it");
    assert!(!driver.shows("Continue"));
    drop(driver);
    assert!(install.saved().suspended().is_none() && install.saved().gold() == 0);
}

#[test]
fn a_run_under_other_rules_is_explained_and_can_be_banked() {
    let install = Install::veteran(calm(), json!({}));
    let gold = paused(install.fly().wait(15.0)).gold;
    fs::write(install.path("patch.json"), "{}").unwrap();
    let mut driver = install.launch();
    driver
        .tap("Continue")
        .expect("played with other content")
        .tap("Keep it")
        .tap("Continue")
        .tap("Bank it");
    assert!(gold > 0 && driver.app.session.meta.gold() == gold && !driver.shows("Continue"));
}

#[test]
fn the_menu_and_the_hangar_choose_what_is_played() {
    let install = Install::veteran(
        calm(),
        json!({ "levels": { "unlock_kindle": 1 }, "owned_skins": ["beta"] }),
    );
    let mut driver = install.launch();
    driver.keys([ArrowRight, Enter]).expect("Hard").tap("Survival");
    driver
        .keys([ArrowDown, ArrowRight])
        .expect("Locked")
        .tap("Launch")
        .expect("Buy Talon in the shop first");
    driver
        .keys([ArrowDown, ArrowRight, ArrowDown, ArrowRight, ArrowRight])
        .expect("Not earned yet");
    let run = paused(driver.keys([ArrowDown, ArrowLeft]).tap("Launch").wait(0.1));
    assert_eq!(
        (run.ships, run.stage, run.difficulty),
        (vec!["kindle".into()], Some("drift".into()), Some("hard".into()))
    );
    let session = &driver.app.session;
    assert_eq!(session.meta.skin(&session.content), session.content.id("beta").ok());
}

#[test]
fn a_story_names_its_region_and_a_win_has_its_own_results() {
    let room = json!({ "name": "Porch", "region": "dawn", "kind": "safe", "x": -8, "y": -6, "width": 16, "height": 12, "lines": ["hello"] });
    let story = json!({
        "schema_version": 1, "name": "Short", "start": "porch", "end": "porch", "regions": { "dawn": {} },
        "rooms": { "porch": room }, "lines": { "hello": { "text": "That is all." } },
    });
    let install = Install::veteran(json!({}), json!({}))
        .file("--story", "story.json", story.to_string())
        .arg("--mode", "story");
    let mut driver = install.launch();
    driver.until("That is all.", 1.0).expect("DAWN").wait(0.5).tap("That is all.");
    driver
        .until("VICTORY", 3.0)
        .expect("Short is complete")
        .expect("You have earned a skin: Laurel");
}

/// Files are watched in real time.
fn eventually<'a>(driver: &'a mut Driver, text: &str) -> &'a mut Driver {
    for _ in 0..600 {
        if driver.wait(0.01).shows(text) {
            break;
        }
        sleep(Duration::from_millis(50));
    }
    driver.expect(text)
}

#[test]
fn a_changed_patch_restarts_the_run_and_a_broken_one_is_explained() {
    let install = Install::new(calm()).arg("--mode", "survival");
    let mut driver = install.launch();
    let before = paused(driver.tap("Fly").wait(15.0));
    fs::write(install.path("patch.json"), r#"{ "enemies": { "swarmer": { "hpp": 1 } } }"#).unwrap();
    eventually(&mut driver, "enemies.swarmer.hpp").tap("OK").expect("0:15");

    fs::write(install.path("patch.json"), calm().to_string()).unwrap();
    for _ in 0..20 {
        sleep(Duration::from_millis(50));
        driver.wait(0.01).expect("PAUSED");
    }
    fs::write(install.path("patch.json"), r#"{ "stats": { "max_hp": { "base": 777 } } }"#).unwrap();
    eventually(&mut driver, "The content has changed");
    let after = driver.app.session.meta.suspended().unwrap().summary();
    assert_eq!((after.mode, after.seed, after.ticks), (Mode::Survival, before.seed, 0));
    assert!(before.gold > 0 && driver.app.session.meta.gold() == before.gold);
}

#[test]
fn content_with_one_enemy_and_one_weapon_has_every_screen() {
    let tiny = json!({ "enemies": { "blob": {} }, "weapons": { "zap": {} } });
    let install = Install::new(json!({})).file("--content", "tiny.json", tiny.to_string());
    let mut driver = install.launch();
    driver
        .tap("Shop")
        .expect("nothing for sale")
        .keys([Escape])
        .tap("Codex")
        .keys([KeyE; 7])
        .keys([Escape]);
    driver
        .tap("Tutorial")
        .expect("cannot be played")
        .tap("OK")
        .tap("Story")
        .tap("Launch")
        .expect("cannot begin");
    driver
        .keys([Escape, Escape])
        .tap("Survival")
        .tap("Drone bay")
        .keys([Escape])
        .tap("Launch")
        .tap("Fly");
    driver.wait(2.0).keys([Escape]).expect("PAUSED");
}

#[test]
fn a_bad_silhouette_is_named() {
    for (path, cause) in [
        (json!("M0 0 Q"), "not an SVG path"),
        (json!("M0 0 99 0"), "between -13 and 13"),
        (json!(3), "as a string"),
    ] {
        let install =
            Install::new(json!({ "enemies": { "tank": { "extra": { "silhouette": path } } } }));
        let error = format!("{:#}", install.try_launch().err().unwrap());
        assert!(
            error.starts_with("enemies.tank.extra.silhouette: ") && error.contains(cause),
            "{error}"
        );
    }
}
