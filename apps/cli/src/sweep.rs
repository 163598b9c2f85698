//! `bh sweep`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use bullet_heaven::Content;
use bullet_heaven_lab::files::{self, ContentArgs};
use bullet_heaven_lab::{Player, Record, Shard, SweepFile, Variant};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::Value;

use crate::advice;
use crate::output::say;
use crate::progress::Progress;
use crate::run::{Played, minutes};
use crate::standings::Standings;

/// Plays many runs on all cores, and writes one line of JSON for each
#[derive(clap::Args)]
pub(crate) struct Sweep {
    /// The seeds, such as 1..=200 [default: 1..=20, or 1..=2 for careers]
    #[arg(long, value_parser = seeds)]
    seeds: Option<RangeInclusive<u64>>,
    /// What to play
    #[arg(long, value_enum, default_value_t)]
    mode: Played,
    /// Ids of difficulties, with commas between [default: the content's]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    difficulty: Vec<String>,
    /// Ids of ships [default: the content's]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    ship: Vec<String>,
    /// Ids of stages [default: the content's]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    stage: Vec<String>,
    /// Levels of skill [default: bot]
    #[arg(long, visible_alias = "skill", value_delimiter = ',', value_parser = players())]
    player: Vec<Player>,
    /// Play the content with this patch too, on the same seeds; give it again for more
    #[arg(long, value_name = "FILE")]
    versus: Vec<PathBuf>,
    /// Play each of these values of a content field, such as enemies.tank.hp=100,200; give it again for more
    #[arg(long, value_name = "PATH=VALUES", value_parser = field)]
    set: Vec<(String, Vec<Value>)>,
    /// For each seed, play, bank and buy until the shop is finished
    #[arg(long)]
    career: bool,
    /// Stop each run after this long; a last boss that has come by then is still fought [default: the stage's length]
    #[arg(long, value_parser = minutes)]
    minutes: Option<f64>,
    /// Play only the Ith of N equal parts, such as 2/4
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    content: ContentArgs,
    /// A file for the lines, so that a table is printed instead. If a sweep was cut short there, it goes on
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn players() -> impl TypedValueParser<Value = Player> {
    PossibleValuesParser::new(Player::BOTS.map(<&str>::from)).try_map(|name| name.parse::<Player>())
}

/// Values are JSON, or else words.
fn field(text: &str) -> Result<(String, Vec<Value>), &'static str> {
    let parts = text
        .split_once('=')
        .filter(|(path, values)| !path.trim().is_empty() && !values.trim().is_empty());
    let (path, values) =
        parts.ok_or("expected a path and its values, such as enemies.tank.hp=100,200")?;
    let words = || {
        values
            .split(',')
            .map(|word| word.trim().parse().unwrap_or_else(|_| word.trim().into()))
            .collect()
    };
    Ok((
        path.trim().to_owned(),
        serde_json::from_str(&format!("[{values}]")).unwrap_or_else(|_| words()),
    ))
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
        let content = self.content.load()?;
        advice::warn_of_external_weapons(&content);
        let sweep = self.plan(&content)?;
        sweep.check(&content)?;
        let (mut file, done) = self.out.as_deref().map(SweepFile::open).transpose()?.unzip();
        let done: Vec<Record> = done.unwrap_or_default();
        if let Some((path, place)) = self.out.as_ref().zip(sweep.first_mismatch(&content, &done)) {
            bail!(
                "run {} in {} is from a sweep with other options or content; choose another name",
                place + 1,
                path.display()
            );
        }
        if !done.is_empty() {
            eprintln!("going on after the {} runs that are done", done.len());
        }
        let (progress, mut standings) = (Progress::new(sweep.runs() as f64), Standings::default());
        for record in &done {
            progress.count_done(record);
            standings.add(record);
        }
        sweep.resume(&content, &done, |record| {
            progress.count_run(&record, || match &mut file {
                Some(file) => file.add(&record),
                None => io::stdout().write_all(record.to_line().as_bytes()),
            })?;
            standings.add(&record);
            anyhow::Ok(())
        })?;
        drop(progress);
        self.out.map(|_| say(standings.table().trim_fmt())).transpose()?;
        Ok(ExitCode::SUCCESS)
    }

    /// Runs are told apart by these names, so two of one name would be counted together.
    fn check_for_repeats(&self) -> Result<()> {
        let players = self.player.iter().map(|&player| <&str>::from(player).to_owned()).collect();
        let patches = self.versus.iter().map(|path| files::file_name(path)).collect();
        let fields = self.set.iter().map(|(path, _)| path.clone()).collect();
        let values =
            self.set.iter().map(|(_, values)| values.iter().map(Value::to_string).collect());
        let lists = [
            self.stage.clone(),
            self.ship.clone(),
            self.difficulty.clone(),
            players,
            patches,
            fields,
        ];
        for names in lists.into_iter().chain(values) {
            let mut seen = BTreeSet::new();
            if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
                bail!("`{name}` is given twice, and the runs of each could not be told apart");
            }
        }
        Ok(())
    }

    fn plan(&self, content: &Content) -> Result<bullet_heaven_lab::Sweep> {
        ensure!(
            self.mode == Played::Story || !self.content.has_story(),
            "--story needs --mode story"
        );
        let is_of_survival = !self.stage.is_empty() || !self.difficulty.is_empty();
        ensure!(
            self.mode == Played::Survival || !is_of_survival,
            "only Survival has a --stage or a --difficulty"
        );
        self.check_for_repeats()?;
        let mut sweep =
            bullet_heaven_lab::Sweep::new(self.seeds.clone().unwrap_or(if self.career {
                1..=2
            } else {
                1..=20
            }));
        (sweep.stages, sweep.ships, sweep.difficulties) =
            (self.stage.clone(), self.ship.clone(), self.difficulty.clone());
        (sweep.mode, sweep.players, sweep.minutes) =
            (self.mode.into(), self.player.clone(), self.minutes);
        (sweep.is_of_careers, sweep.shard) = (self.career, self.shard.unwrap_or_default());

        let base = Variant::new(content.clone(), self.content.patch_names());
        let rivals = self
            .versus
            .iter()
            .map(|path| base.patched(files::file_name(path), files::document(path)?));
        let patched = [Ok(base.clone())].into_iter().chain(rivals).collect::<Result<Vec<_>>>()?;
        sweep.variants = self.set.iter().try_fold(patched, |variants, (path, values)| {
            Variant::crossed(&variants, path, values)
        })?;
        Ok(sweep)
    }
}
