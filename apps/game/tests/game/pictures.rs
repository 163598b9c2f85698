use std::collections::BTreeSet;
use std::time::Duration;

use bullet_heaven::{Content, EnemyKind};
use bullet_heaven_neon::input::{Control, Key, Signal};
use bullet_heaven_neon::testing::Driver;
use bullet_heaven_neon::{Color, Silhouette};
use serde_json::json;

use crate::{Install, Running};

const NEUTRAL: Color = Color::hex(0xff5275).mix(Color::WHITE, 0.12);

/// A lesson that never ends, in the open.
fn sandbox(statements: &str) -> Running {
    let lesson = format!(
        "lesson \"l\" {{\n {statements}\n objective \"o\" until presses(stats) > 0\n solve {{\n press stats\n }}\n }}"
    );
    let tutorial = format!("tutorial \"t\" {{\n mode sandbox\n {lesson}\n}}");
    Install::new(json!({})).file("--scenario", "own.scn", tutorial).launch()
}

fn edged(driver: &Driver, color: Color) -> Vec<f32> {
    let quads = driver.app.painter().quads().iter();
    quads.filter(|quad| quad.edge_color() == color).map(|quad| quad.center().x).collect()
}

#[test]
fn motion_is_even_at_any_frame_rate() {
    let steady = |rate: f64| vec![1.0 / rate];
    for frames in [steady(30.0), steady(60.0), steady(144.0), vec![0.004, 0.031, 0.011, 0.017]] {
        let mut driver = sandbox("spawn swarmer at (400, 200) as mover\n steer mover (-50, 0)");
        driver.send([Signal::Press(Control::Key(Key::KeyD))]).wait(0.2);
        // The pilot's speed and the enemy's, in pixels: the view is 1,600 units from corner to corner.
        let speed = (220.0 + 50.0) * 1280_f32.hypot(720.0) / 1600.0;
        for &seconds in frames.iter().cycle().take(60) {
            let before = edged(&driver, NEUTRAL)[0];
            driver.app.frame(Duration::from_secs_f64(seconds));
            let moved = before - edged(&driver, NEUTRAL)[0];
            assert!((moved - speed * seconds as f32).abs() < 0.01, "{moved} pixels in {seconds} s");
        }
    }
}

#[test]
fn what_is_off_the_screen_is_not_drawn() {
    let [few, many] =
        [10, 5_000].map(|count| sandbox(&format!("spawn {count} swarmer ring 20000")));
    let quads = |driver: &Driver| driver.app.painter().quads().len();
    assert_eq!(quads(&few), quads(&many));
}

#[test]
fn the_deaths_of_a_frame_make_eight_pops_at_most() {
    let quads = |count| {
        let mut driver = sandbox(&format!("spawn {count} swarmer ring 300\n wait 1s\n kill all"));
        driver.app.session.settings.damage_numbers = false;
        let gems = driver
            .wait(1.1)
            .app
            .painter()
            .quads()
            .iter()
            .filter(|quad| quad.edge_color() == Color::hex(0x80ff99))
            .count();
        driver.app.painter().quads().len() - 2 * gems
    };
    assert!(quads(7) < quads(8) && quads(8) == quads(9));
    assert_eq!(quads(10), quads(80));
}

#[test]
fn an_aura_colours_an_enemy_and_the_colour_blind_palette_changes_both() {
    let mut driver = sandbox(
        "spawn tank at (400, 0)\n spawn tank at (-400, 0) as cold\n give status chilled to cold",
    );
    let colors = |driver: &Driver, colors: [u32; 2]| {
        colors.map(|color| edged(driver, Color::hex(color).mix(Color::WHITE, 0.12)).len())
    };
    assert_eq!(colors(&driver, [0xff5275, 0x8fe3ff]), [1, 1]);
    driver.app.session.settings.color_blind = true;
    assert_eq!(colors(driver.wait(0.01), [0xcc79a7, 0x56b4e9]), [1, 1]);
}

#[test]
fn each_bundled_enemy_has_a_silhouette_of_its_own() {
    let content = Content::bundled();
    let kinds = content.ids::<EnemyKind>();
    let drawn = |&kind| {
        format!("{:?}", Silhouette::authored(content.info(kind).unwrap()).unwrap().unwrap())
    };
    assert_eq!(kinds.iter().map(drawn).collect::<BTreeSet<_>>().len(), kinds.len());
}
