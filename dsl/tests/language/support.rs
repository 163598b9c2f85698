//! Files in memory.

use std::io::ErrorKind;
use std::path::Path;

use bullet_heaven_dsl::{Dialect, Mistakes, Options, Report, Suite};

/// Loads the first of some files, which are all that there are.
pub(crate) fn load_with(dialect: &Dialect, files: &[(&str, &[u8])]) -> Result<Suite, Mistakes> {
    let read = |path: &Path| {
        files
            .iter()
            .find(|(name, _)| Path::new(name) == path)
            .map(|(_, bytes)| bytes.to_vec())
            .ok_or(ErrorKind::NotFound.into())
    };
    dialect.load(files[0].0, &read)
}

pub(crate) fn load(text: &str) -> Result<Suite, Mistakes> {
    load_with(&Dialect::default(), &[("test.scn", text.as_bytes())])
}

/// A file of one scenario, whose statements are parted by `; `.
pub(crate) fn scenario(statements: &str) -> String {
    format!("scenario \"test\" {{\n    {}\n}}\n", statements.replace("; ", "\n    "))
}

pub(crate) fn run_all(suite: &Suite, options: Options) -> Vec<Report> {
    suite.cases().iter().map(|case| case.run(options)).collect()
}

/// The message of each case's failure, or `ok`.
pub(crate) fn verdicts(suite: &Suite) -> Vec<String> {
    let verdict = |report: &Report| {
        report.failure().map_or("ok".to_owned(), |failure| failure.message.clone())
    };
    run_all(suite, Options::default()).iter().map(verdict).collect()
}

pub(crate) fn verdict(statements: &str) -> String {
    verdicts(&load(&scenario(statements)).unwrap()).remove(0)
}
