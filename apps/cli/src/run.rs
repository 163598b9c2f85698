//! `bh run`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bullet_heaven::{Mode, Recorder, RunConfig, Sim};
use bullet_heaven_lab::files::{self, ContentArgs};
use bullet_heaven_lab::{Crew, Player, stopping_time};

use crate::advice;
use crate::progress::Progress;
use crate::results;

const MOST_MINUTES: f64 = bullet_heaven_lab::LONGEST_RUN / 60.0;

/// Has the bot play a run, and prints the results
#[derive(clap::Args)]
pub(crate) struct Run {
    /// What to play
    #[arg(long, value_enum, default_value_t)]
    mode: Played,
    /// Play the story as a later run does: no teaching lines, and waves and weapons from the seed
    #[arg(long)]
    reshuffled: bool,
    /// The depth of the dungeon [default: 1]
    #[arg(long)]
    depth: Option<u32>,
    /// The same seed and options give the same run
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The id of a difficulty [default: the content's]
    #[arg(long, value_name = "ID")]
    difficulty: Option<String>,
    /// The id of a ship [default: the content's]
    #[arg(long, value_name = "ID")]
    ship: Option<String>,
    /// The id of a stage [default: the content's]
    #[arg(long, value_name = "ID")]
    stage: Option<String>,
    /// How many bots play together, from 1 to 4
    #[arg(long, default_value_t = 1)]
    pilots: usize,
    /// Stop after this long; a last boss that has come by then is still fought [default: the stage's length]
    #[arg(long, value_parser = minutes)]
    minutes: Option<f64>,
    /// Go on after the last boss, until defeat or --minutes
    #[arg(long)]
    endless: bool,
    #[command(flatten)]
    content: ContentArgs,
    /// Write a replay of the run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the summary as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(crate) enum Played {
    #[default]
    Survival,
    Story,
    Dungeon,
}

impl From<Played> for Mode {
    fn from(played: Played) -> Self {
        match played {
            Played::Survival => Self::Survival,
            Played::Story => Self::Story,
            Played::Dungeon => Self::Dungeon,
        }
    }
}

pub(crate) fn minutes(text: &str) -> Result<f64, String> {
    let minutes = text.parse().ok().filter(|&minutes| minutes > 0.0 && minutes <= MOST_MINUTES);
    minutes.ok_or(format!("expected a number above 0 and up to {MOST_MINUTES}, such as 5 or 0.5"))
}

impl Run {
    pub(crate) fn execute(self) -> Result<ExitCode> {
        let is_of_survival = self.endless || self.stage.is_some() || self.difficulty.is_some();
        ensure!(
            self.mode == Played::Survival || !is_of_survival,
            "a {} has no --stage, --difficulty or --endless",
            Mode::from(self.mode)
        );
        ensure!(
            self.mode == Played::Story || !(self.reshuffled || self.content.has_story()),
            "--story and --reshuffled need --mode story"
        );
        ensure!(
            self.mode == Played::Dungeon || self.depth.is_none(),
            "--depth needs --mode dungeon"
        );
        let content = self.content.load()?;
        advice::warn_of_external_weapons(&content);
        let mut sim = Sim::new(&content, self.config())?;
        self.record.as_deref().map(files::check_replay_path).transpose()?;
        let mut recorder = self.record.as_ref().map(|_| Recorder::new(&sim));
        self.play(&mut sim, recorder.as_mut());
        if let Some((path, recorder)) = self.record.zip(recorder) {
            files::write(&path, &recorder.replay(&sim).to_bytes())?;
        }
        results::print(&sim, self.json)?;
        Ok(ExitCode::SUCCESS)
    }

    fn config(&self) -> RunConfig {
        let mut config = RunConfig::new(self.mode.into(), self.seed)
            .pilots(self.pilots)
            .endless(self.endless)
            .reshuffled(self.reshuffled);
        config = self.difficulty.iter().fold(config, RunConfig::difficulty);
        config = self.depth.into_iter().fold(config, RunConfig::depth);
        config = self.ship.iter().fold(config, RunConfig::ship);
        self.stage.iter().fold(config, RunConfig::stage)
    }

    fn play(&self, sim: &mut Sim, mut recorder: Option<&mut Recorder>) {
        let stop = if self.endless {
            self.minutes.unwrap_or(MOST_MINUTES) * 60.0
        } else {
            stopping_time(sim, self.minutes)
        };
        let expected = self.minutes.map(|minutes| minutes * 60.0).or(sim.stage_length());
        let progress = Progress::new(expected.unwrap_or(stop));
        Crew::new(sim, Player::Bot).play(sim, stop, |sim, inputs| {
            match &mut recorder {
                Some(recorder) => recorder.tick(sim, inputs),
                None => sim.tick(inputs),
            }
            progress.show(sim);
        });
    }
}
