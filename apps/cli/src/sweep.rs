//! `bh sweep`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use bullet_heaven::text::printable;
use bullet_heaven::{Outcome, RunSummary};
use bullet_heaven_lab::files::ContentArgs;
use bullet_heaven_lab::{Player, Record};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use comfy_table::{CellAlignment, Table, presets};
use strum::VariantNames;

use crate::progress::Progress;
use crate::results::{clock, say};
use crate::run::minutes;

/// Plays many runs of Survival on all cores, and writes one line of JSON for each
#[derive(clap::Args)]
pub(crate) struct Sweep {
    /// The seeds, such as 1..=200
    #[arg(long, default_value = "1..=20", value_parser = seeds)]
    seeds: RangeInclusive<u64>,
    /// Ids of difficulties, with commas between [default: the content's]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    difficulty: Vec<String>,
    /// Ids of ships [default: the content's]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    ship: Vec<String>,
    /// Ids of stages [default: the content's]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    stage: Vec<String>,
    /// Who flies [default: bot]
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(Player::VARIANTS).try_map(|name| name.parse::<Player>()))]
    player: Vec<Player>,
    /// Stop each run after this long; a last boss that has come by then is still fought [default: the stage's length]
    #[arg(long, value_parser = minutes)]
    minutes: Option<f64>,
    #[command(flatten)]
    content: ContentArgs,
    /// A new file for the lines, so that a table of results is printed instead
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once("..=").unwrap_or((text, text));
    let range =
        first.trim().parse().ok().zip(last.trim().parse().ok()).map(|(first, last)| first..=last);
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected a seed, or a rising range such as 1..=200")
}

impl Sweep {
    pub(crate) fn execute(self) -> Result<ExitCode> {
        ensure!(!self.content.has_story(), "a sweep plays Survival, which has no --story");
        let (content, mut sweep) =
            (self.content.load()?, bullet_heaven_lab::Sweep::new(self.seeds));
        (sweep.stages, sweep.ships, sweep.difficulties) = (self.stage, self.ship, self.difficulty);
        (sweep.players, sweep.minutes) = (self.player, self.minutes);
        sweep.check(&content)?;
        let mut lines: Box<dyn Write> = match &self.out {
            Some(path) => Box::new(
                File::create_new(path)
                    .with_context(|| format!("cannot create {}", path.display()))?,
            ),
            None => Box::new(io::stdout()),
        };
        let (progress, mut standings) = (Progress::new(sweep.runs() as f64), Standings::default());
        sweep.run(&content, |record| {
            let line = serde_json::to_string(&record)? + "\n";
            progress.count_run(|| lines.write_all(line.as_bytes()))?;
            standings.add(&record);
            anyhow::Ok(())
        })?;
        drop(progress);
        self.out.map(|_| say(standings.table().trim_fmt())).transpose()?;
        Ok(ExitCode::SUCCESS)
    }
}

/// For each setting, whether each run was won and how long it lasted.
#[derive(Default)]
struct Standings(BTreeMap<[String; 4], Vec<(bool, f64)>>);

impl Standings {
    fn add(&mut self, record: &Record) {
        let RunSummary { stage, ships, difficulty, outcome, time, .. } = &record.summary;
        let [stage, difficulty] = [stage, difficulty].map(|id| id.clone().unwrap_or_default());
        let setting = [stage, ships.join(" "), difficulty, record.player.to_string()];
        self.0.entry(setting).or_default().push((*outcome == Some(Outcome::Victory), *time));
    }

    fn table(self) -> Table {
        let mut table = Table::new();
        table.load_style(presets::UTF8_BORDERS_ONLY);
        table.set_header(["Stage", "Ship", "Difficulty", "Player", "Runs", "Won", "Median time"]);
        for (setting, mut runs) in self.0 {
            runs.sort_by(|a, b| a.1.total_cmp(&b.1));
            let won = runs.iter().filter(|(is_won, _)| *is_won).count() as f64 / runs.len() as f64;
            let figures = [
                runs.len().to_string(),
                format!("{:.1}%", 100.0 * won),
                clock(runs[runs.len() / 2].1),
            ];
            table.add_row(setting.iter().map(|id| printable(id)).chain(figures));
        }
        table
            .column_iter_mut()
            .skip(4)
            .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
        table
    }
}
