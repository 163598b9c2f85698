//! The real program, in a real window. `cargo test --workspace --test game -- --ignored` runs these.

use std::fs::{self, File};
use std::io::BufReader;

use bullet_heaven_neon::Color;
use bullet_heaven_neon::testing::{Desktop, Screenshot};
use serde_json::json;

use crate::{Install, brief};

const NEUTRAL: Color = Color::hex(0xff5275);
const EMBER: Color = Color::hex(0xff966a);

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn from_a_new_save_to_a_purchase_that_is_kept() {
    let (desktop, install) = (Desktop::start(), Install::new(brief()).arg("--seed", "5"));
    let window = desktop.launch(&mut install.command());
    window
        .wait_for("HEAVEN")
        .wait_for("New here?")
        .key("Return")
        .wait_for("There you are, little spark.");
    window.wait_until("the walls of Ember Reach", |screen| screen.count(EMBER) > 2_000);
    window
        .xdotool(&["key", "BackSpace", "BackSpace"])
        .wait_for("HEAVEN")
        .click("Survival")
        .click("Launch");
    window.wait_for("Last until 20:00").key("Return");
    window.wait_for("LEVEL UP").wait_for("Skip");
    // A press during the input lock does nothing, so it is repeated.
    window.wait_until("a card to be taken", |screen| {
        screen.find("LV 2").is_some() || {
            window.key("1");
            false
        }
    });
    window.key("Escape").wait_for("PAUSED").wait_for("Wisp, level 2");
    assert!(window.close().success());
    let left = install.saved().suspended().unwrap().summary().clone();
    assert!(left.level == 2 && left.kills > 0 && install.saved().tutorial_done);

    let window = desktop.launch(&mut install.command());
    window
        .click("Continue")
        .wait_for(&format!("Time 0:{:02}   Kills {}", left.time as u32, left.kills))
        .click("Resume");
    window.xdotool(&["keydown", "d"]).wait_until("enemies", |screen| {
        screen.find("LV 2").is_some() && screen.count(NEUTRAL) > 50
    });
    window
        .xdotool(&["keyup", "d"])
        .wait_for("DEFEAT")
        .wait_for("Brought down by Doom")
        .wait_for("Blaster");
    window.click("Shop").wait_for("0/10").click("Vitality").wait_for("1/10");
    window.key("Escape").click("Menu").click("Quit");
    assert!(window.end().success());

    let window = desktop.launch(&mut install.command());
    let shop = window.click("Shop").wait_for("1/10").screenshot();
    assert!(shop.find("0/10").is_none() && shop.find("Vitamins").is_none(), "the reader can fail");
    assert_eq!(install.saved().refundable(), 400);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_second_window_is_told_that_the_save_is_in_use_and_the_first_pauses() {
    let (desktop, install) = (Desktop::start(), Install::veteran(crate::calm(), json!({})));
    let first = desktop.launch(install.command().args(["--mode", "survival"]));
    first.wait_for("LV 1");
    let second = desktop.launch(&mut install.command());
    second.wait_for("Your save cannot be opened").click("Quit");
    assert!(second.end().success());
    first.wait_for("PAUSED");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn twenty_thousand_enemies_take_as_many_draw_calls_as_ten() {
    let desktop = Desktop::start();
    for count in [10, 20_000] {
        let scenario = format!(
            "scenario \"s\" {{\n invulnerable\n spawn {count} swarmer ring 300\n wait 60s\n expect tick > 0\n}}"
        );
        let install = Install::new(json!({})).file("--scenario", "crowd.scn", scenario);
        let window = desktop.launch(&mut install.command());
        window
            .wait_for("1/1")
            .key("F3")
            .wait_for(&format!("{count} enemies"))
            .wait_for("6 draw calls");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_screenshot_shows_the_time_asked_for_and_replaces_only_a_picture() {
    let (desktop, install) = (Desktop::start(), Install::new(json!({})));
    let take = || {
        desktop
            .attach(&mut install.command())
            .args(["--screenshot", "shot.png", "--at", "5:02"])
            .output()
            .unwrap()
    };
    assert!(take().status.success() && !fs::exists(install.path("saves")).unwrap());
    let mut png = png::Decoder::new(BufReader::new(File::open(install.path("shot.png")).unwrap()))
        .read_info()
        .unwrap();
    let mut bytes = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut bytes).unwrap();
    let picture = Screenshot::new(
        1280,
        bytes.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect(),
    );
    assert!(
        picture.find("5:02").is_some()
            && picture.find("THE RAM").is_some()
            && picture.find("5:01").is_none()
    );

    fs::write(install.path("shot.png"), "my notes").unwrap();
    assert!(String::from_utf8_lossy(&take().stderr).contains("will not write over shot.png"));
}
