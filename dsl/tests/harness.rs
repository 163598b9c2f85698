//! The cargo-test harness and its switches. This program runs itself as the harness, on a scratch folder.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use bullet_heaven::Edit;
use bullet_heaven_dsl::{Dialect, run_as_cargo_tests};
use libtest_mimic::{Arguments, Trial};

const FOLDER: &str = "HARNESS_FOLDER";
const PINS: &str =
    "scenario \"a\" {\n wait 3t\n pin gold = 0\n}\nscenario \"b\" {\n wait 5t\n pin gold = 0\n}\n";

/// Whether it passed, and all that it printed.
fn harness(folder: &Path, switch: (&str, &str), filter: &str) -> (bool, String) {
    let mut command = Command::new(env::current_exe().unwrap());
    command.env(FOLDER, folder).env("CARGO_TARGET_DIR", folder).env(switch.0, switch.1);
    let output = command.arg(filter).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn pins_are_blessed_with_the_hosts_logic_and_cases_are_traced() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("pins.scn"));
    fs::write(&file, PINS).unwrap();

    let (has_passed, said) = harness(folder, ("SCN_BLESS", "0"), "pins");
    assert!(!has_passed && said.contains("SCN_BLESS=1"), "{said}");
    assert_eq!(fs::read_to_string(&file).unwrap(), PINS);

    assert!(harness(folder, ("SCN_BLESS", "1"), "pins::a").0);
    assert_eq!(fs::read_to_string(&file).unwrap(), PINS.replacen("= 0", "= 3", 1));

    let (has_passed, said) = harness(folder, ("SCN_TRACE", "1"), "pins::a");
    assert!(has_passed && said.contains("wait 3t"), "{said}");
}

fn main() -> ExitCode {
    if let Some(folder) = env::var_os(FOLDER) {
        let mut dialect = Dialect::default();
        dialect.each_tick(|run| run.edit(Edit::GiveGold(1)).map(drop));
        return run_as_cargo_tests(&dialect, Path::new(&folder), ["game", "scenarios", "."]);
    }
    let test = Trial::test("pins_are_blessed_with_the_hosts_logic_and_cases_are_traced", || {
        pins_are_blessed_with_the_hosts_logic_and_cases_are_traced();
        Ok(())
    });
    libtest_mimic::run(&Arguments::from_args(), vec![test]).exit_code()
}
