use bullet_heaven::{Content, Input, Recorder, RunConfig, Sim};
use bullet_heaven_neon::input::Key::*;
use bullet_heaven_neon::testing::Driver;
use serde_json::json;

use crate::Install;

/// Twenty seconds of flying in a square.
pub(crate) fn replay() -> Vec<u8> {
    let mut sim = Sim::new(&Content::bundled(), RunConfig::survival(1)).unwrap();
    let mut recorder = Recorder::new(&sim);
    for tick in 0..1_200 {
        let side = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][tick / 300];
        recorder.tick(&mut sim, &[Input::moving(side)]);
    }
    recorder.replay(&sim).to_bytes()
}

fn tick(driver: &Driver) -> u64 {
    driver.texts().iter().find_map(|text| text.strip_prefix("tick ")?.parse().ok()).unwrap()
}

#[test]
fn a_replay_pauses_steps_changes_speed_and_seeks() {
    let mut driver = Install::new(json!({})).file("--replay", "run.replay", replay()).launch();
    let start = tick(driver.keys([F3, Space]));
    assert_eq!(tick(driver.wait(1.0)), start);
    assert_eq!(tick(driver.keys([Period, Period, Comma])), start + 1);
    assert_eq!(
        tick(driver.keys([Equal, Equal]).expect("4×").keys([Space]).wait(1.0)),
        start + 1 + 4 * 61
    );

    let counts = |driver: &mut Driver| {
        driver
            .wait(2.0)
            .texts()
            .into_iter()
            .filter(|text| !text.contains(" ms ") && !text.contains("quads"))
            .collect::<Vec<_>>()
    };
    let ahead = counts(driver.keys([Space, Digit7]));
    assert_eq!(tick(&driver), 840);
    assert_eq!(tick(driver.keys([PageDown]).wait(2.0)), 1_200);
    assert_eq!(tick(driver.keys([Digit0]).wait(2.0)), 0);
    assert_eq!(counts(driver.keys([Digit7])), ahead);
    assert!(driver.keys([Escape]).app.has_ended());
}

#[test]
fn scenarios_play_in_turn_and_stop_at_a_failure() {
    let case =
        |name, kills| format!("scenario \"{name}\" {{\n wait 1s\n expect kills == {kills}\n}}\n");
    let file = [case("right", 0), case("wrong", 1), case("never shown", 0)].concat();
    let mut driver = Install::new(json!({})).file("--scenario", "cases.scn", file).launch();
    driver
        .expect("1/3 right")
        .until("right: passed", 2.0)
        .until("expect kills == 1", 4.0)
        .expect("cases.scn:7");
    driver.tap("OK").wait(3.0).expect("2/3 wrong: failed");
}

#[test]
fn a_file_that_cannot_be_shown_is_named_before_any_window_opens() {
    let error = |flag, bytes: &[u8]| {
        format!(
            "{:#}",
            Install::new(json!({})).file(flag, "file", bytes).try_launch().err().unwrap()
        )
    };
    assert!(error("--replay", &replay()[..2_000]).starts_with("cannot play "));
    assert!(error("--scenario", b"scenario \"a\" {\n spwan tank\n}").contains("spawn"));
    assert!(error("--scenario", b"# nothing\n").contains("no scenario"));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_in_one_line() {
    let install = Install::new(json!({}));
    bullet_heaven_neon::testing::assert_needs_a_display(install.command());
}
