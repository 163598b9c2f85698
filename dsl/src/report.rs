//! How a case went.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bullet_heaven::Replay;
use bullet_heaven::text::printable;

use crate::diagnostic::Mistake;
use crate::running::{Lesson, Pin};
use crate::source::Sources;

/// The result of one case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The case's name.
    pub name: String,
    /// The file that it was loaded from.
    pub file: PathBuf,
    /// The ticks that it played.
    pub ticks: u64,
    /// The checks that it executed.
    pub checks: u64,
    /// Its statements and events, if [`Options::trace`](field@crate::Options::trace) was set.
    pub trace: Vec<String>,
    /// The lessons that it played, if it is a tutorial.
    pub lessons: Vec<Lesson>,
    pub(crate) failure: Option<Mistake>,
    pub(crate) replay: Option<Replay>,
    pub(crate) pins: Vec<Pin>,
    pub(crate) sources: Arc<Sources>,
}

impl Report {
    /// Why it failed; `None` if it passed.
    pub fn failure(&self) -> Option<&Mistake> {
        self.failure.as_ref()
    }

    /// The run up to its failure, if it failed after beginning.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }

    /// Writes the replay of a failure into a folder, and returns all that there is to say of that
    /// failure, ending with where the replay is and the words of a command that reruns the case.
    pub fn explain(&self, replays: &Path, rerun: &[&str]) -> Option<String> {
        let failure = self.failure.as_ref()?;
        let replay = self.replay.as_ref().map(|replay| match self.write(replay, replays) {
            Ok(path) => format!("replay: {}\n", path.display()),
            Err(error) => format!("replay: cannot write it in {}: {error}\n", replays.display()),
        });
        let command = shlex::try_join(rerun.iter().copied()).unwrap_or_default();
        Some(printable(&format!("{failure}\n{}rerun:  {command}", replay.unwrap_or_default())))
    }

    /// The name is the case's, as far as a file's can be. The hash keeps apart those that it makes alike.
    fn write(&self, replay: &Replay, folder: &Path) -> io::Result<PathBuf> {
        let words: Vec<&str> = self
            .name
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let mut hasher = DefaultHasher::new();
        (&self.file, &self.name).hash(&mut hasher);
        let path =
            folder.join(format!("{:.60}_{:08x}.replay", words.join("_"), hasher.finish() as u32));
        fs::create_dir_all(folder)?;
        fs::write(&path, replay.to_bytes())?;
        Ok(path)
    }
}
