//! `bh map`.

mod dungeon;
mod shapes;
mod story;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use bullet_heaven::{RunConfig, Sim};
use bullet_heaven_lab::files::{self, ContentArgs};

use crate::output::say;

/// Draws a story's map, or a dungeon's, as SVG
#[derive(clap::Args)]
pub(crate) struct Map {
    /// A story file [default: the story in use]
    #[arg(value_name = "STORY", conflicts_with = "story")]
    file: Option<PathBuf>,
    /// Draw the dungeon of this seed, and not a story
    #[arg(long, value_name = "SEED", conflicts_with_all = ["file", "story"])]
    dungeon: Option<u64>,
    /// The depth of that dungeon
    #[arg(long, requires = "dungeon", default_value_t = 1)]
    depth: u32,
    #[command(flatten)]
    content: ContentArgs,
    /// Where to write it [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Map {
    pub(crate) fn execute(self) -> Result<ExitCode> {
        let mut content = self.content.load()?;
        if let Some(file) = &self.file {
            content = content.with_story(files::document(file)?)?;
        }
        let picture = match self.dungeon {
            Some(seed) => {
                dungeon::draw(&Sim::new(&content, RunConfig::dungeon(seed).depth(self.depth))?)
            }
            None => story::draw(&content, content.story()?),
        };
        let picture = picture.to_string();
        match &self.out {
            Some(path) => {
                files::check_output(path, "an SVG picture", |bytes| bytes.starts_with(b"<svg"))?;
                files::write(path, picture.as_bytes())?;
            }
            None => say(picture)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
