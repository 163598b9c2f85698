//! `bh save`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use bullet_heaven::text::printable;
use bullet_heaven::{Content, Loaded, Recovery, SaveFormat, SaveStore};
use bullet_heaven_lab::files::ContentArgs;

use crate::advice;
use crate::output::FAILED;

/// Shows a save, or buys from the shop in it
#[derive(clap::Subcommand)]
pub(crate) enum Save {
    /// Prints what loads, as JSON, and writes nothing
    Show {
        /// The save
        file: PathBuf,
    },
    /// Buys one level of an item, and saves
    Buy {
        /// The save
        file: PathBuf,
        /// The item's id
        item: String,
        #[command(flatten)]
        content: ContentArgs,
    },
}

impl Save {
    pub(crate) fn execute(self) -> Result<ExitCode> {
        let output = match &self {
            Self::Show { file } => show(file),
            Self::Buy { file, item, content } => buy(file, item, &content.load()?),
        };
        match output {
            Ok(bytes) => io::stdout().write_all(&bytes)?,
            Err(refusal) => {
                eprintln!("error: {}", printable(&format!("{refusal:#}")));
                if let Self::Buy { content, .. } = &self {
                    advice::suggest_content(content, &format!("{refusal:#}"));
                }
                return Ok(ExitCode::from(FAILED));
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn show(file: &Path) -> Result<Vec<u8>> {
    let loaded = SaveStore::peek(file, SaveFormat::default())?;
    report(&loaded, file);
    Ok(SaveFormat::default().encode(&loaded.meta)?)
}

fn buy(file: &Path, item: &str, content: &Content) -> Result<Vec<u8>> {
    let (mut store, loaded) = SaveStore::open(file)?;
    report(&loaded, file);
    let mut meta = loaded.meta;
    let cost = meta.buy(content, item).with_context(|| format!("cannot buy `{item}`"))?;
    store.save(&meta)?;
    let line = format!(
        "Bought level {} of {item} for {cost} gold, which leaves {}.\n",
        meta.level(content, item),
        meta.gold()
    );
    Ok(line.into_bytes())
}

fn report(loaded: &Loaded, file: &Path) {
    let absence = (loaded.recovery == Recovery::NoSave)
        .then(|| format!("There is no {}, so this is a fresh save.", file.display()));
    absence.into_iter().chain(loaded.notes()).for_each(|note| eprintln!("{}", printable(&note)));
}
