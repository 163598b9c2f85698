use bullet_heaven::{Content, Document};
use bullet_heaven_neon::input::Key::*;
use bullet_heaven_neon::input::{Control, MouseButton, Pad, PadButton, Signal, Stick};
use bullet_heaven_neon::testing::{Driver, viewports, wordy};
use bullet_heaven_neon::{Vec2, Viewport};

use crate::{shop, shop_of};

const LEFT_BUTTON: Control = Control::Mouse(MouseButton::Left);

#[track_caller]
fn assert_focus(driver: &Driver, start: &str) {
    let focus = driver.focus().unwrap();
    assert!(focus.starts_with(start), "the focus is on {focus:?}");
}

fn level(driver: &Driver, item: &str) -> u32 {
    driver.app.session.meta.level(&driver.app.session.content, item)
}

fn resize(driver: &mut Driver, x: f32, y: f32) {
    driver.app.session.viewport = Viewport::new(Vec2::new(x, y), 1.0, 1.0);
    driver.wait(0.01);
}

#[test]
fn a_tap_buys_and_a_toast_says_so() {
    let mut driver = shop(1_000);
    driver.tap("Vitality").expect("Bought Vitality for 400").expect("600").expect("1/10");
    assert_eq!(level(&driver, "vitality"), 1);
    driver.tap("Vitality").expect("You need 80 more gold").wait(3.0);
    assert_eq!(level(&driver, "vitality"), 1);
    assert!(!driver.shows("Bought"));
}

#[test]
fn a_drag_scrolls_and_buys_nothing() {
    let mut driver = shop(1_000_000);
    resize(&mut driver, 390.0, 600.0);
    let start = driver.place("Swiftness");
    let [from, to] = [0.0, -100.0].map(|y| Signal::Point(start.center() + Vec2::Y * y));
    driver.send([from, Signal::Press(LEFT_BUTTON)]).send([to]).send([Signal::Release(LEFT_BUTTON)]);
    assert_eq!(driver.place("Swiftness").min.y, start.min.y - 100.0);
    assert_eq!(driver.app.session.meta.gold(), 1_000_000);
}

#[test]
fn a_card_that_is_bought_out_stays_under_the_finger_until_its_tab_is_opened_again() {
    let mut driver = shop(1_000_000);
    let place = driver.tap("Ships").target("Talon");
    driver.tap("Talon").press(LEFT_BUTTON).expect("You have all of Talon");
    assert_eq!((driver.target("Talon"), level(&driver, "unlock_kindle")), (place, 0));
    driver.keys([KeyE, KeyQ]);
    assert_eq!(driver.target("Kindle"), place);
}

#[test]
fn nobody_lands_on_reset_by_accident() {
    let mut driver = shop(0);
    assert_focus(&driver, "Vitality");
    // From any row, left goes to the open tab, though Reset is nearer to the last.
    assert_focus(driver.keys([ArrowDown; 9]).keys([ArrowLeft]), "Pilot");
    assert_eq!(driver.keys([ArrowUp, ArrowUp]).focus().unwrap(), "", "Back has no words");
    assert_focus(driver.keys([ArrowDown]), "Pilot");
    assert_focus(driver.keys([KeyQ]), "Utility");
    assert_focus(driver.keys([KeyE]).keys([ArrowDown; 4]), "Utility");
    assert_focus(driver.keys([ArrowDown]), "Reset");
    assert!(driver.target("Reset").min.y > driver.target("Utility").max.y);
}

#[test]
fn reset_asks_first_and_refunds_what_was_paid() {
    let mut driver = shop(1_000);
    driver.tap("Vitality").tap("Reset").expect("the 400 gold that you paid").keys([Enter]);
    assert_eq!(level(&driver, "vitality"), 1, "the answer with the focus keeps the purchases");
    driver.tap("Reset").tap("Reset").expect("Refunded 400 gold");
    assert_eq!((level(&driver, "vitality"), driver.app.session.meta.gold()), (0, 1_000));
}

#[test]
fn a_gamepad_changes_tabs_moves_and_buys() {
    let mut driver = shop(1_000_000);
    assert_focus(driver.buttons([PadButton::RightShoulder]), "Might");
    let tilt = |x| Signal::Tilt(Pad(0), Stick::Left, Vec2::X * x);
    assert_focus(driver.send([tilt(0.9), tilt(1.0), tilt(0.0)]), "Haste");
    assert_eq!(level(driver.buttons([PadButton::South]), "haste"), 1);
    assert_focus(driver.send([tilt(1.0)]).wait(0.45), "Velocity");
    assert_focus(driver.send([tilt(0.0)]).buttons([PadButton::LeftShoulder]), "Vitality");
    assert!(driver.buttons([PadButton::East]).app.has_ended());
}

#[test]
fn the_focus_scrolls_into_view() {
    let mut driver = shop(0);
    driver.tap("Drones");
    assert_eq!(driver.place("Keeps you flying.").size().y, 0.0);
    driver.keys([ArrowRight]).keys([ArrowDown; 12]).wait(1.0);
    assert!(driver.place("Keeps you flying.").size().y > 10.0);
}

#[test]
fn the_grid_has_equal_cells_in_two_to_four_columns_and_centres_a_short_row() {
    let ships = ["Talon", "Kindle", "Shepherd", "Comet", "Heron"];
    for (width, columns) in [(390.0, 2), (900.0, 3), (1280.0, 4)] {
        let mut driver = shop(0);
        resize(&mut driver, width, 720.0);
        driver.tap("Ships");
        let cells = ships.map(|ship| driver.target(ship));
        assert!(
            cells.iter().all(|cell| cell.size().abs_diff_eq(cells[0].size(), 0.01)),
            "{cells:?}"
        );
        assert_eq!(cells.iter().filter(|cell| cell.min.y == cells[0].min.y).count(), columns);
        let middle =
            |row: &[bullet_heaven_neon::Rect]| (row[0].min.x + row[row.len() - 1].max.x) / 2.0;
        assert!((middle(&cells[..columns]) - middle(&cells[5 - 5 % columns..])).abs() < 0.01);
    }
}

#[test]
fn a_tab_counts_what_is_affordable_up_to_nine() {
    let item = r#"{ "tab": "pilot", "base_cost": 1, "bonuses": { "max_hp": { "flat": 1 } } }"#;
    let items: Vec<String> = (0..10).map(|number| format!(r#""extra{number}": {item}"#)).collect();
    let patch = Document::new("patch", format!(r#"{{ "shop": {{ {} }} }}"#, items.join(",")));
    let mut driver = shop_of(Content::bundled().patched([patch]).unwrap(), 50);
    assert_eq!(driver.keys([ArrowLeft]).focus().unwrap(), "Pilot | 9+");
    assert_eq!(driver.tap("Extra0").tap("Pilot").focus().unwrap(), "Pilot | 9");
}

#[test]
fn the_drones_tab_leads_to_the_bay_which_takes_only_what_is_owned() {
    let mut driver = shop(1_000_000);
    assert!(!driver.shows("drone bay"));
    driver.tap("Drones").tap("Wider Bay").tap("Bomber").tap("Open the drone bay");
    driver
        .tap("Interceptor")
        .expect("Unlock it in the shop first")
        .tap("It finds the heaviest")
        .expect("2 aboard");
    let session = &driver.app.session;
    assert_eq!(session.meta.bay(&session.content), [session.content.id("bomber").unwrap(); 2]);
}

#[test]
fn every_tab_and_the_bay_fit_every_screen_in_any_script() {
    let wordy = Content::bundled().patched([Document::new("wordy", wordy().0)]).unwrap();
    for (content, is_wordy) in [(Content::bundled(), false), (wordy, true)] {
        let mut driver = shop_of(content, 123_456_789);
        for (name, viewport) in viewports() {
            driver.app.session.viewport = viewport;
            let check = |driver: &mut Driver| {
                let broken = if is_wordy { Vec::new() } else { driver.broken_words() };
                assert_eq!([driver.layout_faults(), broken].concat(), [""; 0], "on a {name}");
            };
            for _ in 0..5 {
                check(driver.keys([KeyE]).wait(0.3));
                if driver.shows("Open the drone bay") {
                    check(driver.tap("Open the drone bay"));
                    driver.keys([Escape]);
                }
            }
        }
    }
}

#[test]
fn the_layout_check_can_fail() {
    let mut driver = shop(0);
    let viewport = driver.app.session.viewport;
    driver.app.session.viewport = viewport.inset(Vec2::ZERO, Vec2::new(1130.0, 620.0));
    let faults = driver.wait(0.01).layout_faults().concat();
    assert!(faults.contains("sticks out") && faults.contains("too little room"), "{faults}");
    assert_ne!(driver.broken_words(), [""; 0]);
}
