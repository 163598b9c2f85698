//! The shop demo, with no window and in a real one.

#![cfg(test)]

use std::fs;
use std::path::Path;
use std::process::Command;

use bullet_heaven::{Meta, SaveFormat, SaveStore};
use bullet_heaven_neon::input::Key;
use bullet_heaven_neon::testing::{Desktop, Driver, viewports};

const HARMS: [(&str, &str); 5] = [
    ("Cut it short", "backup"),
    ("Fill it with zeros", "backup"),
    ("Empty it", "backup"),
    ("Spoil the gold", "banked_gold"),
    ("Make it newer", "newer version"),
];

fn launch(folder: &Path) -> Driver {
    Driver::new(bullet_heaven_shop::app(folder))
}

fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bh-shop"));
    command.current_dir(folder).args(["--save-dir", "."]);
    command
}

fn saved(folder: &Path) -> Result<Meta, bullet_heaven::StoreError> {
    Ok(SaveStore::peek(folder.join("shop-demo.json"), SaveFormat::default())?.meta)
}

#[test]
fn a_run_pays_and_no_harm_loses_anything() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("meta.json"), "the game's").unwrap();
    let mut driver = launch(folder.path());
    driver
        .tap("Simulate a run")
        .until("The run paid", 600.0)
        .tap("Open the shop")
        .tap("Vitality")
        .expect("Bought");
    let gold = driver.keys([Key::Escape]).tap("Damage the save").app.session.meta.gold();
    for (harm, cause) in HARMS {
        driver.tap(harm).expect("Nothing was lost").expect(cause).expect("spent 400, runs 1");
    }
    drop(driver);
    assert_eq!(saved(folder.path()).unwrap().gold(), gold);
    assert_eq!(fs::read_to_string(folder.path().join("meta.json")).unwrap(), "the game's");
}

#[test]
fn a_save_that_another_has_open_cannot_be_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let _first = launch(folder.path());
    let mut second = launch(folder.path());
    assert!(!second.tap("Go on without saving").expect("Nothing is being saved").shows("Damage"));
}

#[test]
fn its_screens_fit() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = launch(folder.path());
    for (name, viewport) in viewports() {
        driver.app.session.viewport = viewport;
        assert_eq!(driver.wait(0.3).layout_faults(), [""; 0], "on a {name}");
        driver.tap("Damage the save").tap("Make it newer");
        assert_eq!(driver.layout_faults(), [""; 0], "on a {name}");
        driver.keys([Key::Escape]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_in_one_line() {
    let folder = tempfile::tempdir().unwrap();
    bullet_heaven_neon::testing::assert_needs_a_display(command(folder.path()));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn in_a_real_window_a_purchase_outlasts_damage_and_a_relaunch() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let window = desktop.launch(&mut command(folder.path()));
    window.wait_for("SHOP DEMO").key("Return");
    window.wait_until("the run's gold", |_| {
        saved(folder.path()).is_ok_and(|meta| meta.gold() >= 400)
    });
    window.click("Open the shop").wait_for("0/10").click("Vitality").wait_for("1/10");
    window.key("e").wait_for("Might").key("Escape");
    window.click("Damage the save").click("Cut it short").wait_for("Nothing was lost");
    assert!(window.close().success());

    fs::write(folder.path().join("shop-demo.json"), [0; 64]).unwrap();
    let window = desktop.launch(&mut command(folder.path()));
    window.wait_for("Your save was damaged").click("Go on").click("Open the shop").wait_for("1/10");
}
