//! `bh fmt`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use bullet_heaven::text::printable;
use bullet_heaven_dsl::Dialect;
use bullet_heaven_dsl::limits::MAX_FILE_BYTES;
use bullet_heaven_lab::files;

use crate::output::{FAILED, UNUSABLE, say};
use crate::scenarios;

/// Lays .scn files out in the one canonical way, as UTF-8, keeping their comments
#[derive(clap::Args)]
pub(crate) struct Format {
    /// Files, and folders to look for .scn files in
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing; list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

impl Format {
    pub(crate) fn execute(self) -> Result<ExitCode> {
        let (dialect, mut status) = (Dialect::default(), 0);
        for file in scenarios::find(&self.paths)? {
            let bytes = files::read(&file, MAX_FILE_BYTES)?;
            match dialect.parse(&file, &bytes).map(|tree| tree.to_string()) {
                Ok(text) if text.as_bytes() == bytes => {}
                Ok(_) if self.check => {
                    say(printable(&format!("would change {}", file.display())))?;
                    status = status.max(FAILED);
                }
                Ok(text) => {
                    files::write(&file, text.as_bytes())?;
                    say(printable(&format!("formatted {}", file.display())))?;
                }
                Err(mistakes) => {
                    eprintln!("{mistakes}\n");
                    status = UNUSABLE;
                }
            }
        }
        Ok(ExitCode::from(status))
    }
}
