use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::thread::sleep;
use std::time::Duration;

use bullet_heaven::{Content, SaveFormat, SaveStore};
use bullet_heaven_neon::input::{Deed, Key, KeySet};
use bullet_heaven_neon::screens::{Shop, open_save};
use bullet_heaven_neon::testing::Driver;
use bullet_heaven_neon::{App, Session, Step};
use tempfile::TempDir;

const RICH: &str = r#"{ "schema_version": 1, "banked_gold": 1000 }"#;

fn save_with(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("meta.json");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn open(path: &Path) -> Driver {
    let shop = Rc::new(|session: &mut Session| Step::Root(Shop::new(session).into()));
    Driver::new(App::new(Session::new(Content::bundled()), |session| {
        open_save(session, path.into(), shop)
    }))
}

fn gold_in(path: &Path) -> u64 {
    SaveStore::peek(path, SaveFormat::default()).unwrap().meta.gold()
}

#[test]
fn a_purchase_is_there_at_the_next_launch() {
    let (_folder, path) = save_with(RICH);
    open(&path).tap("Vitality");
    open(&path).expect("600").expect("1/10");
}

#[test]
fn a_corrupt_save_is_explained_restored_and_kept() {
    let (folder, path) = save_with("{ \"schema_version\": 1, \"banked_g");
    fs::write(folder.path().join("meta.json.bak"), RICH).unwrap();
    open(&path)
        .expect("Your save was damaged")
        .expect("backup")
        .tap("Go on")
        .expect("1,000")
        .tap("Vitality");
    assert_eq!(gold_in(&path), 600);
    let files =
        fs::read_dir(folder.path()).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap());
    assert_eq!(files.filter(|bytes| bytes.ends_with(b"banked_g")).count(), 1);
}

#[test]
fn a_newer_save_is_explained_and_never_touched() {
    let newer = r#"{ "schema_version": 7, "banked_gold": 1000 }"#;
    let (_folder, path) = save_with(newer);
    let mut driver = open(&path);
    driver.expect("newer version").expect("Update the game").tap("Go on without saving");
    driver.app.session.meta.deposit(400);
    driver.tap("Vitality").expect("Bought").app.quit();
    assert!(driver.app.has_ended());
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);
}

#[test]
fn a_locked_save_is_explained_and_can_be_read_or_tried_again() {
    let (_folder, path) = save_with(RICH);
    let first = open(&path);
    open(&path)
        .expect("Close the other window")
        .tap("Go on without saving")
        .tap("Vitality")
        .expect("600");
    assert_eq!(gold_in(&path), 1_000);

    let mut second = open(&path);
    second.tap("Try again").expect("in use");
    drop(first);
    second.tap("Try again").expect("SHOP").expect("1,000");
}

#[test]
fn a_folder_that_cannot_be_made_is_explained() {
    let (_folder, file) = save_with(RICH);
    let mut driver = open(&file.join("meta.json"));
    assert!(
        driver
            .expect("Your save cannot be opened")
            .expect("read and written")
            .tap("Quit")
            .app
            .has_ended()
    );
}

#[test]
fn a_save_that_fails_is_told_once_holds_up_quitting_and_goes_through_when_it_can() {
    let (folder, path) = save_with(RICH);
    let mut driver = open(&path);
    // As when a drive is unplugged.
    let (_elsewhere, away) = save_with("");
    let away = away.with_file_name("away");
    fs::rename(folder.path(), &away).unwrap();
    driver.tap("Vitality");
    // The save is on another thread, in real time.
    let is_told = |_| {
        driver.wait(0.01).shows("The game cannot save") || {
            sleep(Duration::from_millis(10));
            false
        }
    };
    assert!((0..3_000).any(is_told));
    driver.tap("OK").tap("Patience").wait(0.5).expect("SHOP").app.quit();
    driver.wait(0.01).expect("Quit without saving").tap("Try again").expect("Quit without saving");

    fs::rename(&away, folder.path()).unwrap();
    assert_eq!(gold_in(&path), 1_000);
    assert!(driver.tap("Try again").app.has_ended());
    assert_eq!(gold_in(&path), 300);
}

#[test]
fn settings_are_kept_and_a_bad_one_is_dropped_alone() {
    let (_folder, path) = save_with(RICH);
    let mut driver = open(&path);
    let settings = &mut driver.app.session.settings;
    settings.music.step(-2);
    settings.ui_scale.step(1);
    settings.keys.bind(KeySet::First, Deed::Warp, Key::KeyW);
    let mut expected = driver.keys([Key::F11]).app.session.settings.clone();
    assert!(expected.fullscreen && expected.keys.key(KeySet::First, Deed::Up) == Key::Space);
    drop(driver);
    assert_eq!(open(&path).app.session.settings, expected);

    let text =
        fs::read_to_string(&path).unwrap().replace("\"ui_scale\": 110", "\"ui_scale\": 5000");
    fs::write(&path, text).unwrap();
    expected.ui_scale.step(-1);
    assert_eq!(open(&path).expect("from 80 to 150").app.session.settings, expected);
}
