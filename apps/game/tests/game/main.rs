//! The game, driven as a player would drive it. Only `window` opens one.

#![cfg(test)]

mod controls;
mod dungeon;
mod flows;
mod layouts;
mod pictures;
mod shows;
mod window;

use std::fs;
use std::ops::{Deref, DerefMut};
use std::process::Command;
use std::rc::Rc;

use bullet_heaven::{Meta, RunSummary, SaveFormat, SaveStore};
use bullet_heaven_game::Args;
use bullet_heaven_neon::input::Key;
use bullet_heaven_neon::testing::Driver;
use clap::Parser;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with a save and a patch in it, and the arguments that name them.
struct Install {
    folder: Rc<TempDir>,
    args: Vec<String>,
}

/// The game, which keeps its folder: it watches its files, and would report one that had gone.
struct Running {
    driver: Driver,
    _folder: Rc<TempDir>,
}

impl Deref for Running {
    type Target = Driver;

    fn deref(&self) -> &Driver {
        &self.driver
    }
}

impl DerefMut for Running {
    fn deref_mut(&mut self) -> &mut Driver {
        &mut self.driver
    }
}

impl Install {
    fn new(patch: Value) -> Self {
        let install = Self { folder: tempfile::tempdir().unwrap().into(), args: Vec::new() };
        let saves = install.path("saves");
        install.arg("--save-dir", &saves).file("--patch", "patch.json", patch.to_string())
    }

    /// With a save that has been through the tutorial and the introduction, and has these fields.
    fn veteran(patch: Value, mut save: Value) -> Self {
        let install = Self::new(patch).arg("--seed", "5");
        (save["schema_version"], save["tutorial_done"]) = (1.into(), true.into());
        save["survival_intro_seen"] = true.into();
        fs::create_dir(install.path("saves")).unwrap();
        fs::write(install.path("saves/meta.json"), save.to_string()).unwrap();
        install
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    fn arg(mut self, flag: &str, value: &str) -> Self {
        self.args.extend([flag.into(), value.into()]);
        self
    }

    fn file(self, flag: &str, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::write(&path, bytes).unwrap();
        self.arg(flag, &path)
    }

    fn try_launch(&self) -> anyhow::Result<Running> {
        let words = ["bh-game"].into_iter().chain(self.args.iter().map(String::as_str));
        let driver = Driver::new(Args::try_parse_from(words)?.app()?);
        Ok(Running { driver, _folder: self.folder.clone() })
    }

    fn launch(&self) -> Running {
        self.try_launch().unwrap()
    }

    /// At the start of a run of Survival.
    fn fly(&self) -> Running {
        let mut driver = self.launch();
        driver.tap("Survival").tap("Launch");
        driver
    }

    /// The real program, started somewhere that has nothing of the project's.
    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bh-game"));
        command.args(&self.args).current_dir(self.folder.path());
        command
    }

    fn saved(&self) -> Meta {
        SaveStore::peek(self.path("saves/meta.json"), SaveFormat::default()).unwrap().meta
    }
}

/// The run as it stands, which pausing puts in the save.
fn paused(driver: &mut Driver) -> RunSummary {
    driver.keys([Key::Escape]).expect("PAUSED");
    driver.app.session.meta.suspended().unwrap().summary().clone()
}

/// No level-up and no death interrupts a run.
fn calm() -> Value {
    json!({ "levelling": { "first_step": 1e6 }, "stats": { "max_hp": { "base": 1e6 } } })
}

/// The first kill brings the only level-up and plenty of gold, and death comes after 20 seconds.
fn brief() -> Value {
    json!({
        "levelling": { "first_step": 1, "step_increase": 1e6 },
        "stats": { "pickup_radius": { "base": 5000 } },
        "enemies": { "doom": { "hp": 1e9, "speed": 2000, "contact_damage": 1e6 } },
        "stages": { "neon_grid": { "gold": 100, "set_pieces": { "doom": { "at": 20, "enemy": "doom" } } } },
    })
}
