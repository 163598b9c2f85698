//! Finding and reading the files of scenarios.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bullet_heaven::limits::MAX_CONTENT_BYTES;

/// Where the files that a scenario names come from. Replace it to read from an archive or from memory.
pub trait Resolver {
    /// The bytes of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// A name that is the same for every path to one file, by which cycles and repeats are found.
    /// By default it is the path with `.` and `..` worked out.
    fn identity(&self, path: &Path) -> PathBuf {
        tidy(path)
    }
}

/// The resolver that reads real files.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileSystem;

impl Resolver for FileSystem {
    /// Stops one byte past the largest file that any loader takes, which is enough to have it refused.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_CONTENT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| tidy(path))
    }
}

/// Any function from a path to its bytes is a resolver.
impl<F: Fn(&Path) -> io::Result<Vec<u8>>> Resolver for F {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self(&tidy(path))
    }
}

fn tidy(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        match part.as_os_str().to_str() {
            Some(".") => {}
            Some("..") if tidy.file_name().is_some() => _ = tidy.pop(),
            _ => tidy.push(part),
        }
        tidy
    })
}

/// Every `.scn` file at or under a path, in order of name. A path that is a file counts whatever its name.
pub fn scenario_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry))
    {
        let entry = entry.map_err(|error| {
            error.into_io_error().unwrap_or_else(|| io::Error::other("its links form a loop"))
        })?;
        let is_scenario =
            entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scn"));
        if !entry.file_type().is_dir() && (entry.depth() == 0 || is_scenario) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
