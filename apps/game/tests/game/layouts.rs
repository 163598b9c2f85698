use bullet_heaven_neon::Viewport;
use bullet_heaven_neon::input::Key::*;
use bullet_heaven_neon::testing::{Driver, viewports, wordy};
use serde_json::json;

use crate::{Install, brief};

/// The bundled game, or the same with long names in many scripts.
struct Tour {
    is_wordy: bool,
    faults: Vec<String>,
}

impl Tour {
    fn both(tour: fn(&mut Self)) {
        for is_wordy in [false, true] {
            let mut this = Self { is_wordy, faults: Vec::new() };
            tour(&mut this);
            assert!(this.faults.is_empty(), "wordy: {is_wordy}\n{}", this.faults.join("\n"));
        }
    }

    fn reword(&self, install: Install) -> Install {
        let (content, story) = wordy();
        let patch = std::fs::read(install.path("patch.json")).unwrap();
        match self.is_wordy {
            true => install
                .file("--patch", "wordy.json", content)
                .file("--patch", "again.json", patch)
                .file("--story", "story.json", story),
            false => install,
        }
    }

    fn check(&mut self, screen: &str, driver: &mut Driver) {
        for (name, viewport) in viewports() {
            driver.app.session.viewport = viewport;
            let faults = driver.wait(0.01).layout_faults();
            let broken = if self.is_wordy { Vec::new() } else { driver.broken_words() };
            self.faults.extend(
                faults
                    .into_iter()
                    .chain(broken)
                    .map(|fault| format!("{screen} on a {name}: {fault}")),
            );
        }
        driver.app.session.viewport = Viewport::default();
        driver.wait(0.01);
    }
}

#[test]
fn the_menus_fit() {
    Tour::both(|tour| {
        let install = tour.reword(Install::new(json!({})));
        let mut driver = install.launch();
        tour.check("a new save's menu", &mut driver);
        tour.check("the hangar", driver.tap("Survival").tap("Skin").tap("Ship"));
        tour.check("the hangar for four", driver.tap("Pilots").keys([ArrowRight, ArrowRight]));
        driver.keys([Escape]).tap("Settings");
        (0..6).for_each(|_| tour.check("the settings", driver.keys([KeyE])));
    });
}

#[test]
fn a_run_and_its_results_fit() {
    Tour::both(|tour| {
        let mut patch = brief();
        patch["stages"]["neon_grid"]["set_pieces"]["ram"] = json!({ "at": 12, "warning": 2 });
        let save = json!({ "banked_gold": 123_456_789, "levels": { "reroll": 1, "banish": 1 } });
        let install = tour.reword(Install::veteran(patch, save));
        let mut driver = install.fly();
        tour.check("the HUD", &mut driver);
        tour.check("an offer", driver.until("LEVEL UP", 15.0).wait(0.6));
        tour.check("a boss", driver.keys([Digit1]).until("0:12", 15.0));
        tour.check("the stats", driver.keys([Tab]).expect("STATS"));
        tour.check("the pause", driver.keys([Escape, Escape]).expect("PAUSED"));
        tour.check("a question", driver.tap("Abandon"));
        tour.check("the menu", driver.keys([Escape]).tap("Save and leave"));
        tour.check("the results", driver.tap("Continue").tap("Resume").until("DEFEAT", 20.0));
        driver.tap("Menu").tap("Codex");
        (0..7).for_each(|_| tour.check("the codex", driver.keys([KeyE])));
    });
}

#[test]
fn a_team_fits() {
    Tour::both(|tour| {
        for presses in 0..3 {
            let install = tour.reword(Install::veteran(brief(), json!({})));
            let mut driver = install.launch();
            driver.tap("Survival").tap("Pilots").keys(vec![ArrowRight; presses]).tap("Launch");
            tour.check("a team's HUD", &mut driver);
            tour.check("a team's pause", driver.keys([Escape]));
        }
    });
}

#[test]
fn a_story_and_the_tutorial_fit() {
    Tour::both(|tour| {
        let install = tour.reword(Install::veteran(json!({}), json!({})));
        let mut driver = install.launch();
        tour.check("a lesson's line", driver.tap("Tutorial").wait(0.5).keys([Backspace]));
        tour.check(
            "a lesson",
            driver.keys([Enter, Enter]).wait(0.1).expect("Fly to the next room"),
        );
        tour.check("the tutorial's pause", driver.keys([Escape]));
        tour.check("a line", driver.tap("Save and leave").tap("Story").tap("Launch").wait(0.5));
    });
}

#[test]
fn every_card_fits() {
    Tour::both(|tour| {
        let mut patch = crate::calm();
        patch["levelling"] = json!({ "first_step": 1, "step_increase": 0, "step_growth": 1 });
        patch["stats"]["pickup_radius"] = json!({ "base": 5000 });
        patch["stats"]["xp_gain"] = json!({ "base": 50 });
        let install = tour.reword(Install::veteran(patch, json!({})));
        let mut driver = install.fly();
        for _ in 0..40 {
            tour.check("an offer", driver.until("LEVEL UP", 15.0).wait(0.55));
            driver.keys([Digit1]);
        }
        tour.check("a full sheet", driver.keys([Tab]).expect("STATS"));
    });
}

#[test]
fn the_controls_of_a_replay_and_a_scenario_fit() {
    Tour::both(|tour| {
        let replay = Install::new(json!({})).file("--replay", "run.replay", crate::shows::replay());
        tour.check("a replay", &mut replay.launch());
        let name = "a name that goes on and on ".repeat(9);
        let scenario = format!(
            "scenario \"{name}\" {{\n spawn prism at (400, 0)\n wait 5s\n expect tick > 0\n}}"
        );
        let install = tour.reword(Install::new(json!({}))).file("--scenario", "boss.scn", scenario);
        tour.check("a scenario", &mut install.launch());
    });
}

#[test]
fn a_dive_fits() {
    Tour::both(|tour| {
        for presses in [0, 3] {
            let install = tour.reword(crate::dungeon::owed_two());
            let mut driver = install.launch();
            tour.check(
                "the dungeon's hangar",
                driver
                    .tap("Dungeon")
                    .tap("Pilots")
                    .keys([ArrowLeft])
                    .keys(vec![ArrowRight; presses]),
            );
            tour.check("the hub", driver.tap("Launch"));
            tour.check("a dive", crate::dungeon::fly(&mut driver, KeyD, "DEPTH 3"));
        }
    });
}
