//! Reading and writing the files that the command lines of `bh` and `bh-game` name.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use bullet_heaven::limits::{MAX_CONTENT_BYTES, MAX_SAVED_RUN_BYTES};
use bullet_heaven::{Content, Document, Replay, RestoreError, saved_summary};

/// Which game to play.
#[derive(Clone, Debug, clap::Args)]
pub struct ContentArgs {
    /// A content file to use instead of the bundled game
    #[arg(long, value_name = "FILE")]
    content: Option<PathBuf>,
    /// A JSON merge patch on the content; give it again for more, in order
    #[arg(long, value_name = "FILE")]
    patch: Vec<PathBuf>,
    /// A story to use instead of the bundled campaign
    #[arg(long, value_name = "FILE")]
    story: Option<PathBuf>,
}

impl ContentArgs {
    fn flagged(&self) -> impl Iterator<Item = (&str, &PathBuf)> {
        let content = self.content.iter().map(|path| ("--content", path));
        let patches = self.patch.iter().map(|path| ("--patch", path));
        content.chain(patches).chain(self.story.iter().map(|path| ("--story", path)))
    }

    /// The arguments as they were given.
    pub fn words(&self) -> Vec<String> {
        self.flagged()
            .flat_map(|(flag, path)| [flag.to_owned(), path.display().to_string()])
            .collect()
    }

    /// Every file that they name.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.flagged().map(|(_, path)| path)
    }

    /// The names of the patch files, in order.
    pub fn patch_names(&self) -> Vec<String> {
        self.patch.iter().map(|path| file_name(path)).collect()
    }

    /// Whether they name a story.
    pub fn has_story(&self) -> bool {
        self.story.is_some()
    }

    /// Reads the files.
    pub fn load(&self) -> Result<Content> {
        let base = self.content.as_deref().map_or_else(|| Ok(Document::bundled()), document)?;
        let patches = self.patch.iter().map(|path| document(path)).collect::<Result<Vec<_>>>()?;
        let story = self.story.as_deref().map(document).transpose()?;
        let tell = |content| {
            story.into_iter().try_fold(content, |content: Content, story| content.with_story(story))
        };
        Content::load(base, patches).and_then(tell).map_err(|error| match error.problems().len() {
            1 => anyhow!(error),
            count => anyhow!("the content has {count} problems\n{error}"),
        })
    }
}

/// The last part of a path, which is the same wherever a sweep is run from.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Reads a content file, a patch or a story.
pub fn document(path: &Path) -> Result<Document> {
    Ok(Document::new(path.display().to_string(), read(path, MAX_CONTENT_BYTES)?))
}

/// Reads a file, without reading past a limit.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = || -> Result<Vec<u8>> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        let fits = file.metadata()?.len() <= limit as u64
            && file.take(limit as u64 + 1).read_to_end(&mut bytes)? <= limit;
        ensure!(fits, "it is larger than the limit of {} MiB", limit >> 20);
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a replay.
pub fn read_replay(path: &Path) -> Result<Replay> {
    Replay::from_bytes(&read(path, MAX_SAVED_RUN_BYTES)?)
        .with_context(|| format!("cannot play {}", path.display()))
}

/// [`check_output`] for a replay.
pub fn check_replay_path(path: &Path) -> Result<()> {
    check_output(path, "a replay", |bytes| saved_summary(bytes) != Err(RestoreError::Unrecognised))
}

/// Fails now, before any work is done, if its result could not be written or would replace another sort of file.
pub fn check_output(path: &Path, sort: &str, is_of_sort: fn(&[u8]) -> bool) -> Result<()> {
    if path.exists() {
        let bytes = read(path, MAX_SAVED_RUN_BYTES)?;
        if !bytes.is_empty() && !is_of_sort(&bytes) {
            bail!(
                "will not write over {}, which is not {sort}; choose another name",
                path.display()
            );
        }
    }
    AtomicWriteFile::open(path)
        .and_then(AtomicWriteFile::discard)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces a file in one step, so that a failure leaves what was there.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
