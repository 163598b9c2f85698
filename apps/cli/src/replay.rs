//! `bh replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use bullet_heaven::{Divergence, Playback, RestoreError};
use bullet_heaven_lab::files::{self, ContentArgs};

use crate::output::{FAILED, say};
use crate::progress::Progress;
use crate::results;

/// Plays a replay again, and verifies that it is the same run
#[derive(clap::Args)]
pub(crate) struct Verify {
    /// A replay, as `bh run --record` writes. It holds its own patches
    file: PathBuf,
    #[command(flatten)]
    content: ContentArgs,
    /// Print the summary as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(crate) fn execute(self) -> Result<ExitCode> {
        let (replay, name) = (files::read_replay(&self.file)?, self.file.display());
        let mut playback = replay.play(&self.content.load()?).map_err(|error| match error {
            RestoreError::OtherContent { .. } | RestoreError::Patches(_) => {
                anyhow!("cannot play {name}: {error}\ngive the content file that it was recorded with, as --content FILE")
            }
            error => anyhow!("cannot play {name}: {error}"),
        })?;
        if let Err(divergence) = play(&mut playback, replay.summary().time) {
            eprintln!("{name}: {divergence}");
            return Ok(ExitCode::from(FAILED));
        }
        results::print(playback.sim(), self.json)?;
        if !self.json {
            say(format_args!(
                "\nVerified: all checksums agree, up to tick {}.",
                playback.sim().ticks()
            ))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn play(playback: &mut Playback, seconds: f64) -> Result<(), Divergence> {
    let progress = Progress::new(seconds);
    while playback.step()? {
        progress.show(playback.sim());
    }
    Ok(())
}
