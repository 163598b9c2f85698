//! What a loader has to say about bad content.

use std::fmt;

use super::limits::MAX_PROBLEMS;

/// One thing wrong with a content file or a patch, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The name of the [`Document`](crate::Document) that it is in.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The keys that lead to it, such as `enemies.tank.hp`. Empty if it concerns the whole file.
    pub path: String,
    /// What is wrong, and what was expected.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: ", self.file, self.line)?;
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)
    }
}

/// Content that cannot be used. It prints as one line for each [`Problem`].
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub struct ContentError(pub(super) Vec<Problem>);

impl ContentError {
    /// Errors of shape and then errors of meaning: at least one, and at most [`MAX_PROBLEMS`].
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

impl fmt::Display for ContentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))?;
        if self.0.len() >= MAX_PROBLEMS {
            write!(f, "\nstopped after {MAX_PROBLEMS} problems")?;
        }
        Ok(())
    }
}

/// The same as `Display`, so that `?` in `main` and `unwrap` stay readable.
impl fmt::Debug for ContentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A problem whose file and line have not been looked up yet.
pub(super) struct Fault {
    pub path: Vec<String>,
    pub message: String,
}

/// Collects faults while a walk keeps it told of the current path.
#[derive(Default)]
pub(super) struct Faults {
    pub path: Vec<String>,
    pub found: Vec<Fault>,
}

impl Faults {
    /// The message is made only if it will be shown, since finding a nearest match is slow.
    pub(super) fn add<M: ToString>(&mut self, keys: &[&str], message: impl FnOnce() -> M) {
        if self.found.len() < MAX_PROBLEMS {
            let path =
                self.path.iter().cloned().chain(keys.iter().map(ToString::to_string)).collect();
            self.found.push(Fault { path, message: message().to_string() });
        }
    }
}
