//! What the store needs of a file system, so that tests can give it one that fails.

use std::io;

/// One of the files of a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Name {
    Live,
    Backup,
    /// Numbered from 1.
    Aside(u32),
}

pub(crate) trait Disk: Send + Sync {
    /// A file's bytes, as far as one more than a save may have. `None` if there is no such file.
    fn read(&self, name: Name) -> io::Result<Option<Vec<u8>>>;

    /// Whether anything has a name, readable or not.
    fn exists(&self, name: Name) -> io::Result<bool>;

    /// Begins a temporary file that is to take a name.
    fn draft(&self, name: Name) -> io::Result<Box<dyn Draft>>;

    /// Gives a file another name, and syncs the folder.
    fn rename(&self, from: Name, to: Name) -> io::Result<()>;
}

/// A temporary file, which goes if it is dropped.
pub(crate) trait Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;

    fn sync(&mut self) -> io::Result<()>;

    fn read_back(&mut self) -> io::Result<Vec<u8>>;

    /// Renames it, and syncs the folder. If this fails, it may still have been renamed.
    fn commit(self: Box<Self>) -> io::Result<()>;
}
