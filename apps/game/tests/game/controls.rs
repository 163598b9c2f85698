use bullet_heaven::Sim;
use bullet_heaven_neon::Vec2;
use bullet_heaven_neon::input::Key::*;
use bullet_heaven_neon::input::{Control, MouseButton, Pad, PadButton, Signal, Stick};
use bullet_heaven_neon::testing::Driver;
use serde_json::json;

use crate::{Install, calm, paused};

fn install() -> Install {
    Install::veteran(calm(), json!({}))
}

fn key(key: bullet_heaven_neon::input::Key) -> Signal {
    Signal::Press(Control::Key(key))
}

fn run(driver: &mut Driver) -> Sim {
    paused(driver);
    let session = &driver.app.session;
    Sim::restore(&session.content, session.meta.suspended().unwrap().snapshot()).unwrap()
}

/// The way that the pilot has gone and the way that its aimed shot has, after half a second of some signals.
fn flown(signals: &[Signal]) -> (Vec2, Vec2) {
    let install = install();
    let sim = run(install.fly().send(signals.iter().copied()).wait(0.5));
    let aim = sim.shots().next().map_or(Vec2::ZERO, |shot| shot.velocity().into());
    let way = |vector: Vec2| vector.normalize_or_zero().round();
    (way(sim.first_pilot().position().into()), way(aim))
}

#[test]
fn keys_the_mouse_and_a_gamepad_each_fly_and_aim() {
    let mouse = |button| Signal::Press(Control::Mouse(button));
    let above = Signal::Point(Vec2::new(640.0, 200.0));
    let tilt = |stick, toward| Signal::Tilt(Pad(3), stick, toward);
    assert_eq!(flown(&[key(KeyD), key(KeyI)]), (Vec2::X, Vec2::NEG_Y));
    assert_eq!(flown(&[key(ArrowDown), key(Numpad4)]), (Vec2::Y, Vec2::NEG_X));
    assert_eq!(flown(&[above, mouse(MouseButton::Right)]), (Vec2::NEG_Y, Vec2::ZERO));
    assert_eq!(flown(&[above, mouse(MouseButton::Left)]), (Vec2::ZERO, Vec2::NEG_Y));
    assert_eq!(
        flown(&[tilt(Stick::Left, Vec2::NEG_X), tilt(Stick::Right, Vec2::Y)]),
        (Vec2::NEG_X, Vec2::Y)
    );
    assert_eq!(
        flown(&[tilt(Stick::Left, Vec2::X * 0.15)]),
        (Vec2::ZERO, Vec2::ZERO),
        "a stick that drifts"
    );
}

#[test]
fn the_shortest_tap_warps_but_the_key_that_closes_a_menu_does_not() {
    let install = install();
    let mut driver = install.fly();
    driver.keys([Escape]).send([key(Space)]).wait(0.3);
    assert_eq!(run(&mut driver).first_pilot().warp_ready_in(), 0.0);
    assert!(run(driver.keys([Enter, Space])).first_pilot().warp_ready_in() > 2.0);
}

#[test]
fn a_click_on_the_hud_warps_and_fires_nothing() {
    let install =
        Install::veteran(json!({ "stats": { "spawn_pressure": { "base": 0 } } }), json!({}));
    let mut driver = install.fly();
    let dial = driver.wait(9.0).place("Space").center() - Vec2::Y * 30.0;
    let sim =
        run(driver.send([Signal::Point(dial)]).press(Control::Mouse(MouseButton::Left)).wait(0.1));
    assert!(sim.first_pilot().warp_ready_in() > 2.0);
    assert_eq!(sim.first_pilot().weapons().last().unwrap().ready_in(), 0.0);
}

#[test]
fn a_gamepad_alone_starts_pauses_and_leaves_a_run() {
    use PadButton::*;
    let install = install();
    let mut driver = install.launch();
    driver.send([Signal::Plug(Pad(0))]).buttons([South, South]).wait(0.1).expect("Left stick");
    driver
        .buttons([North])
        .expect("STATS")
        .buttons([East, Start])
        .expect("PAUSED")
        .buttons([Start]);
    driver
        .send([Signal::Unplug(Pad(0))])
        .expect("PAUSED")
        .buttons([Right, Right, South])
        .expect("Continue");
}

#[test]
fn a_key_can_be_rebound_and_is_kept() {
    let install = install();
    let mut driver = install.launch();
    driver
        .tap("Settings")
        .tap("Left Keys")
        .tap("Down")
        .expect("Press a key")
        .keys([Escape])
        .expect("SETTINGS");
    driver
        .keys([Enter, F3])
        .expect("F3 has a use of its own")
        .keys([Enter, ArrowUp])
        .expect("Up, in Right Keys, is now S");
    assert_eq!(driver.tap("Default keys").tap("Down").keys([KeyZ]).focus().unwrap(), "Down | Z");
    drop(driver);
    let sim = run(install.fly().expect("W A Z D").send([key(KeyZ), key(KeyS)]).wait(0.5));
    assert!(sim.first_pilot().position().y > 100.0);
}

#[test]
fn four_share_a_screen_on_keys_and_a_gamepad_with_the_bot_in_the_last_seat() {
    let install = install();
    let mut driver = install.launch();
    driver
        .send([Signal::Plug(Pad(0))])
        .tap("Survival")
        .tap("Pilots")
        .keys([ArrowRight, ArrowRight]);
    driver.expect("P2: Right keys").expect("P3: Gamepad 1").expect("P4: Bot").tap("Launch");
    driver.send([key(KeyA), key(ArrowUp), Signal::Tilt(Pad(0), Stick::Left, Vec2::Y)]).wait(8.0);
    let sim = run(&mut driver);
    let places: Vec<Vec2> = sim.pilots().map(|pilot| pilot.position().into()).collect();
    let ways: Vec<Vec2> = places[..3].iter().map(|place| place.normalize().round()).collect();
    assert_eq!(ways, [Vec2::NEG_X, Vec2::NEG_Y, Vec2::Y]);
    assert_ne!(places[3].y, 0.0);
}
