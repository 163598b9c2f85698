//! Making each case a cargo test.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};

use crate::dialect::Dialect;
use crate::resolver::{FileSystem, scenario_files};
use crate::running::Options;
use crate::suite::Case;

/// The whole of a test file that makes each case under a folder a cargo test.
///
/// ```no_run
/// // tests/scenarios.rs, which Cargo.toml lists under [[test]] with `harness = false`.
/// bullet_heaven_dsl::scenario_tests!("tests/scenarios");
/// ```
///
/// A second argument is the [`Dialect`] to use, such as `Dialect::new(my_content())`. With
/// `SCN_PARANOID` set in the environment, cases run as [`Options::paranoid`] says.
#[macro_export]
macro_rules! scenario_tests {
    ($path:expr) => {
        $crate::scenario_tests!($path, $crate::Dialect::default());
    };
    ($path:expr, $dialect:expr) => {
        fn main() -> ::std::process::ExitCode {
            let target =
                [env!("CARGO_PKG_NAME"), env!("CARGO_CRATE_NAME"), env!("CARGO_MANIFEST_DIR")];
            $crate::run_as_cargo_tests(&$dialect, ::std::path::Path::new($path), target)
        }
    };
}

/// What [`scenario_tests!`] calls, with the names of the package and the test, and the package's folder.
#[doc(hidden)]
pub fn run_as_cargo_tests(
    dialect: &Dialect,
    path: &Path,
    [package, test, root]: [&'static str; 3],
) -> ExitCode {
    // Cargo runs tests in the package's folder, where the relative path reads better in messages.
    let path = if path.exists() { path.to_owned() } else { Path::new(root).join(path) };
    let failing = |name: &Path, message: String| {
        Trial::test(name.display().to_string(), || Err(message.into()))
    };
    let (mut trials, mut seen) = (Vec::new(), BTreeSet::new());
    for file in scenario_files(&path).unwrap_or_else(|_| vec![path.clone()]) {
        let label = file
            .strip_prefix(&path)
            .ok()
            .filter(|rest| *rest != Path::new(""))
            .unwrap_or(&file)
            .with_extension("");
        match dialect.load(&file, &FileSystem) {
            Ok(suite) => trials.extend(
                suite
                    .cases()
                    .iter()
                    .filter(|case| seen.insert((case.origin().to_owned(), case.name().to_owned())))
                    .map(|case| trial(case.clone(), &label, [package, test, root])),
            ),
            Err(mistakes) => trials.push(failing(&label, mistakes.to_string())),
        }
    }
    if trials.is_empty() {
        trials.push(failing(&path, "there is no scenario here".to_owned()));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trial(case: Case, label: &Path, [package, test, root]: [&'static str; 3]) -> Trial {
    let name = format!("{}::{}", label.display(), case.name());
    Trial::test(name.clone(), move || {
        let report = case
            .run(Options { paranoid: env::var_os("SCN_PARANOID").is_some(), ..Options::default() });
        let target = env::var_os("CARGO_TARGET_DIR")
            .map_or_else(|| Path::new(root).join("target"), PathBuf::from);
        let rerun = ["cargo", "test", "-p", package, "--test", test, "--", "--exact", &name];
        report
            .explain(&target.join("scn-failures"), &rerun)
            .map_or(Ok(()), |failure| Err(Failed::from(failure)))
    })
}
