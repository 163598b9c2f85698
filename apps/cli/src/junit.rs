//! The JUnit report of `bh test`.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use bullet_heaven_dsl::Report;
use bullet_heaven_lab::files;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

/// How one case went.
pub(crate) struct Verdict {
    pub report: Report,
    pub time: Duration,
    /// All that is said of its failure.
    pub explanation: Option<String>,
}

pub(crate) fn check_path(path: &Path) -> Result<()> {
    files::check_output(path, "a JUnit report", |bytes| bytes.starts_with(b"<?xml"))
}

/// A suite for each file.
pub(crate) fn write(path: &Path, verdicts: &[Verdict]) -> Result<()> {
    let mut junit = quick_junit::Report::new("bh test");
    for verdicts in verdicts.chunk_by(|a, b| a.report.file == b.report.file) {
        let mut suite = TestSuite::new(verdicts[0].report.file.to_string_lossy().as_ref());
        suite.add_test_cases(verdicts.iter().map(test_case));
        junit.add_test_suite(suite);
    }
    files::write(path, junit.to_string()?.as_bytes())
}

fn test_case(Verdict { report, time, explanation }: &Verdict) -> TestCase {
    let status = report.failure().zip(explanation.as_deref()).map_or_else(
        TestCaseStatus::success,
        |(failure, explanation)| {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message(&failure.message).set_description(explanation);
            status
        },
    );
    let mut case = TestCase::new(&report.name, status);
    case.set_classname(report.file.to_string_lossy().as_ref())
        .set_time(*time)
        .set_assertions(report.checks as usize);
    case
}
