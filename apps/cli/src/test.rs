//! `bh test`.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use bullet_heaven::text::printable;
use bullet_heaven_dsl::{Case, Dialect, FileSystem, Lesson, Options, Report, bless};
use bullet_heaven_lab::files::{self, ContentArgs};
use bullet_heaven_lab::parallel::{Give, in_order};
use rayon::prelude::*;
use serde_json::json;

use crate::advice;
use crate::junit::{self, Verdict};
use crate::output::{FAILED, UNUSABLE, say};
use crate::scenarios;

/// Runs the cases of .scn files, in parallel
#[derive(clap::Args)]
pub(crate) struct Test {
    /// Files, and folders to look for .scn files in
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the cases whose names have this in them, in any letter case
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Take the filter as the whole of a name
    #[arg(long, requires = "filter")]
    exact: bool,
    /// Rewrite pinned literals to what they now are, and then test
    #[arg(long)]
    bless: bool,
    /// Also play a twin that is restored from a snapshot every tick, and compare
    #[arg(long)]
    paranoid: bool,
    /// Show every statement and event
    #[arg(long)]
    trace: bool,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
    /// Also write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Where the replays of failures go
    #[arg(long, value_name = "FOLDER", default_value = "target/scn-failures")]
    replays: PathBuf,
    #[command(flatten)]
    content: ContentArgs,
}

impl Test {
    pub(crate) fn execute(self) -> Result<ExitCode> {
        let content = self.content.load()?;
        advice::warn_of_external_weapons(&content);
        let (dialect, files) = (Dialect::new(content), scenarios::find(&self.paths)?);
        self.junit.as_deref().map(junit::check_path).transpose()?;
        let Some(mut cases) = self.cases(&dialect, &files)? else {
            return Ok(ExitCode::from(UNUSABLE));
        };
        if self.bless {
            self.rewrite_pins(&cases)?;
            cases = self.cases(&dialect, &files)?.unwrap_or(cases);
        }
        cases.retain(|case| self.wants(case.name()));
        let options = Options::default().paranoid(self.paranoid).trace(self.trace);
        let mut verdicts = Vec::new();
        let timed = |case: &Case, give: Give<'_, _>| {
            let start = Instant::now();
            give((case.run(options), start.elapsed()))
        };
        in_order(cases.iter(), timed, |(report, time)| {
            self.judge(report, time).map(|verdict| verdicts.push(verdict))
        })?;

        let failed = verdicts.iter().filter(|verdict| verdict.explanation.is_some()).count();
        self.junit.iter().try_for_each(|path| junit::write(path, &verdicts))?;
        if self.json {
            say(
                json!({ "passed": verdicts.len() - failed, "failed": failed, "cases": verdicts.iter().map(to_json).collect::<Vec<_>>() }),
            )?;
        } else {
            verdicts
                .iter()
                .flat_map(|verdict| &verdict.explanation)
                .try_for_each(|explanation| say(format_args!("\n{explanation}")))?;
            say(format_args!("\n{} passed, {failed} failed", verdicts.len() - failed))?;
        }
        Ok(ExitCode::from(if failed == 0 { 0 } else { FAILED }))
    }

    /// Every case, once; or `None`, after telling of mistakes. Nothing runs if any file has one.
    fn cases(&self, dialect: &Dialect, files: &[PathBuf]) -> Result<Option<Vec<Case>>> {
        let suites: Vec<_> = files.par_iter().map(|file| dialect.load(file, &FileSystem)).collect();
        let mistakes: Vec<_> = suites
            .iter()
            .filter_map(|suite| suite.as_ref().err())
            .flat_map(|mistakes| mistakes.iter())
            .collect();
        if !mistakes.is_empty() {
            mistakes.iter().for_each(|mistake| eprintln!("{mistake}\n"));
            eprintln!("error: nothing was run, because of the mistakes above");
            advice::suggest_content(&self.content, &mistakes[0].message);
            return Ok(None);
        }
        let mut seen = BTreeSet::new();
        let cases = suites.iter().flatten().flat_map(|suite| suite.cases());
        let cases: Vec<Case> =
            cases.filter(|case| seen.insert((case.origin(), case.name()))).cloned().collect();
        match &self.filter {
            _ if cases.is_empty() => bail!("there is no scenario in these files"),
            Some(filter) if !cases.iter().any(|case| self.wants(case.name())) => {
                bail!("no case matches `{filter}`")
            }
            _ => Ok(Some(cases)),
        }
    }

    fn wants(&self, name: &str) -> bool {
        match &self.filter {
            Some(filter) if self.exact => name == filter,
            filter => {
                filter.iter().all(|filter| name.to_lowercase().contains(&filter.to_lowercase()))
            }
        }
    }

    /// Every case runs, whatever the filter, since one that it leaves out may give a pin another value.
    fn rewrite_pins(&self, cases: &[Case]) -> Result<()> {
        let options = Options::default().paranoid(self.paranoid).bless(true);
        let reports: Vec<Report> = cases.par_iter().map(|case| case.run(options)).collect();
        let blessing = bless(&reports, |report| self.wants(&report.name));
        blessing.files.iter().try_for_each(|(path, bytes)| files::write(path, bytes))?;
        blessing.conflicts.iter().for_each(|conflict| eprintln!("{conflict}\n"));
        eprintln!("pins rewritten: {}", blessing.rewritten);
        Ok(())
    }

    /// Prints a case's line, and writes its replay if it failed.
    fn judge(&self, report: Report, time: Duration) -> Result<Verdict> {
        let (file, content) = (report.file.display().to_string(), self.content.words());
        let mut rerun = vec!["bh", "test", &file, "--exact", "--filter", &report.name];
        rerun.extend(
            self.paranoid
                .then_some("--paranoid")
                .into_iter()
                .chain(content.iter().map(String::as_str)),
        );
        let explanation = report.explain(&self.replays, &rerun);
        if !self.json {
            say(printable(&format!(
                "{:6}  {file}: {}",
                if explanation.is_some() { "FAILED" } else { "ok" },
                report.name
            )))?;
            report.lessons.iter().zip(1..).try_for_each(tell_of_lesson)?;
            report.trace.iter().try_for_each(|line| say(printable(line)))?;
        }
        Ok(Verdict { report, time, explanation })
    }
}

fn tell_of_lesson((lesson, number): (&Lesson, u32)) -> io::Result<()> {
    let name = printable(&format!("        lesson {number}, {}:", lesson.name));
    say(format_args!("{name} starts at tick {}", lesson.start))?;
    lesson.end.iter().try_for_each(|end| say(format_args!("{name} ends at tick {end}")))
}

fn to_json(Verdict { report, time, explanation }: &Verdict) -> serde_json::Value {
    let failure = report.failure().map(|failure| {
        json!({ "message": failure.message, "file": failure.file.to_string_lossy(), "line": failure.line, "text": explanation })
    });
    let lessons: Vec<_> = report
        .lessons
        .iter()
        .map(|lesson| json!({ "name": lesson.name, "start": lesson.start, "end": lesson.end }))
        .collect();
    json!({
        "file": report.file.to_string_lossy(),
        "name": report.name,
        "passed": failure.is_none(),
        "ticks": report.ticks,
        "checks": report.checks,
        "seconds": time.as_secs_f64(),
        "failure": failure,
        "lessons": lessons,
        "trace": report.trace,
    })
}
