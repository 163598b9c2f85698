//! `bh report`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bullet_heaven::text::printable;
use bullet_heaven_lab::Log;
use bullet_heaven_lab::files::{self, ContentArgs};

use crate::output::say;

/// Makes a page of charts and tables from the logs of sweeps or of the game
#[derive(clap::Args)]
pub(crate) struct Report {
    /// The logs
    #[arg(value_name = "FILE", required = true)]
    logs: Vec<PathBuf>,
    /// The HTML page to write. Its figures go beside it, as .csv
    #[arg(long, value_name = "PAGE")]
    out: PathBuf,
    #[command(flatten)]
    content: ContentArgs,
}

impl Report {
    pub(crate) fn execute(self) -> Result<ExitCode> {
        let csv = self.out.with_extension("csv");
        ensure!(
            csv != self.out,
            "--out names the page, such as report.html; the CSV goes beside it"
        );
        files::check_output(&self.out, "a balance report", bullet_heaven_lab::Report::is_html)?;
        files::check_output(&csv, "a balance report's CSV", bullet_heaven_lab::Report::is_csv)?;

        let logs = self.logs.iter().map(|path| Log::read(path)).collect::<Result<_>>()?;
        let report = bullet_heaven_lab::Report::new(logs, &self.content.load()?);
        report.notes().iter().for_each(|note| eprintln!("warning: {}", printable(note)));
        ensure!(report.runs() > 0, "there are no runs to report on");
        files::write(&self.out, report.html().as_bytes())?;
        files::write(&csv, report.csv().as_bytes())?;
        say(format_args!("{} runs: {} and {}", report.runs(), self.out.display(), csv.display()))?;
        Ok(ExitCode::SUCCESS)
    }
}
