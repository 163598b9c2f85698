//! Making each case a cargo test.

use std::collections::BTreeSet;
use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use atomic_write_file::AtomicWriteFile;
use bullet_heaven::text::printable;
use libtest_mimic::{Arguments, Failed, Trial};

use crate::bless::bless;
use crate::dialect::Dialect;
use crate::resolver::{FileSystem, scenario_files};
use crate::running::Options;
use crate::suite::Case;

/// A test's name, and its case or what is wrong with its file.
type Test = (String, Result<Case, String>);

/// The whole of a test file that makes each case under a folder a cargo test.
///
/// ```no_run
/// // tests/scenarios.rs, which Cargo.toml lists under [[test]] with `harness = false`.
/// bullet_heaven_dsl::scenario_tests!("tests/scenarios");
/// ```
///
/// A second argument is the [`Dialect`] to use, such as `Dialect::new(my_content())`. In the
/// environment, `SCN_PARANOID=1`, `SCN_TRACE=1` and `SCN_BLESS=1` each switch on one of the [`Options`].
/// The last rewrites the pins of the tests that are run.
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
    let arguments = Arguments::from_args();
    let options = Options::default().paranoid(is_on("SCN_PARANOID"));
    let mut tests = find(dialect, &path);
    if is_on("SCN_BLESS") && !arguments.list {
        let failure = rewrite_pins(&tests, options, &arguments).err();
        tests = find(dialect, &path);
        tests.extend(failure.map(|failure| ("SCN_BLESS".to_owned(), Err(failure))));
    }
    let trials = tests.into_iter().map(|(name, case)| {
        let options = options.trace(is_on("SCN_TRACE"));
        Trial::test(name.clone(), move || run(&case?, options, &name, [package, test, root]))
    });
    libtest_mimic::run(&arguments, trials.collect()).exit_code()
}

fn is_on(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty() && value != "0")
}

/// Every case under a path, once. A file with a mistake is one test, which fails.
fn find(dialect: &Dialect, path: &Path) -> Vec<Test> {
    let (mut tests, mut seen) = (Vec::new(), BTreeSet::new());
    for file in scenario_files(path).unwrap_or_else(|_| vec![path.to_owned()]) {
        let label = file.strip_prefix(path).ok().filter(|rest| *rest != Path::new(""));
        let label = label.unwrap_or(&file).with_extension("").display().to_string();
        match dialect.load(&file, &FileSystem) {
            Ok(suite) => tests.extend(
                suite
                    .cases()
                    .iter()
                    .filter(|case| seen.insert((case.origin().to_owned(), case.name().to_owned())))
                    .map(|case| (format!("{label}::{}", case.name()), Ok(case.clone()))),
            ),
            Err(mistakes) => tests.push((label, Err(mistakes.to_string()))),
        }
    }
    if tests.is_empty() {
        tests.push((path.display().to_string(), Err("there is no scenario here".to_owned())));
    }
    tests
}

/// Every case runs, whatever the filter, since one that it leaves out may give a pin another value.
fn rewrite_pins(tests: &[Test], options: Options, arguments: &Arguments) -> Result<(), String> {
    let (mut reports, mut chosen) = (Vec::new(), BTreeSet::new());
    for (name, case) in tests {
        let case = case
            .as_ref()
            .map_err(|_| format!("no pin was rewritten, since {name} has a mistake"))?;
        if !arguments.is_filtered_out(&Trial::test(name, || Ok(()))) {
            chosen.insert((case.file(), case.name()));
        }
        reports.push(case.run(options.bless(true)));
    }
    let blessing = bless(&reports, |report| chosen.contains(&(&report.file, &report.name)));
    blessing.conflicts.iter().for_each(|conflict| eprintln!("{conflict}\n"));
    for (path, bytes) in &blessing.files {
        let written = path
            .canonicalize()
            .and_then(AtomicWriteFile::open)
            .and_then(|mut file| file.write_all(bytes).and_then(|()| file.commit()));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    eprintln!("pins rewritten: {}", blessing.rewritten);
    Ok(())
}

fn run(
    case: &Case,
    options: Options,
    name: &str,
    [package, test, root]: [&str; 3],
) -> Result<(), Failed> {
    let report = case.run(options);
    if options.trace {
        println!("{}", printable(&report.trace.join("\n")));
    }
    let target = env::var_os("CARGO_TARGET_DIR")
        .map_or_else(|| Path::new(root).join("target"), PathBuf::from);
    let rerun = ["cargo", "test", "-p", package, "--test", test, "--", "--exact", name];
    report
        .explain(&target.join("scn-failures"), &rerun)
        .map_or(Ok(()), |failure| Err(failure.into()))
}
