//! The real file system.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::disk::{Disk, Draft, Name};
use crate::content::limits::MAX_SAVE_BYTES;

/// A chain of symbolic links that is longer than this is taken to be a loop.
const MOST_LINKS: usize = 40;

/// The files of one save.
pub(super) struct Files {
    /// With every link resolved, so that all names for one save share a lock, and no link is replaced.
    live: PathBuf,
    lock: Option<File>,
}

impl Files {
    pub(super) fn new(path: &Path) -> io::Result<Self> {
        let mut live = std::path::absolute(path)?;
        // Unlike `canonicalize`, this follows a link to a file that is yet to be written.
        for _ in 0..MOST_LINKS {
            match fs::read_link(&live) {
                Ok(target) => live = live.with_file_name("").join(target),
                Err(_) => break,
            }
        }
        Ok(Self { live, lock: None })
    }

    /// Takes the lock, and returns whether it was free. The lock's file is never deleted: another
    /// process may already have it open.
    pub(super) fn lock(&mut self) -> io::Result<bool> {
        fs::create_dir_all(self.folder())?;
        let lock =
            File::options().create(true).append(true).read(true).open(self.beside(".lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(false),
            Err(TryLockError::Error(error)) => return Err(error),
            Ok(()) => self.lock = Some(lock),
        }
        self.sweep();
        Ok(true)
    }

    /// Removes the drafts that a killed writer left. One that cannot be removed does no harm.
    fn sweep(&self) {
        let entries = fs::read_dir(self.folder()).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| self.is_draft(&entry.file_name().to_string_lossy())) {
            _ = fs::remove_file(entry.path());
        }
    }

    /// Whether a name is `.NAME.XXXXXX`, for the name of one of this save's files.
    fn is_draft(&self, name: &str) -> bool {
        let own = self.live.file_name().unwrap_or_default().to_string_lossy();
        let rest = name.strip_prefix('.').and_then(|name| name.strip_prefix(&*own));
        rest.and_then(|rest| rest.rsplit_once('.')).is_some_and(|(suffix, random)| {
            let number =
                suffix.strip_prefix('.').and_then(|suffix| suffix.strip_suffix(".corrupt"));
            let is_ours = matches!(suffix, "" | ".bak")
                || number.is_some_and(|number| number.parse::<u32>().is_ok());
            // A person's own copy can have such a name too. Chance as good as never picks these.
            let is_typed = random.eq_ignore_ascii_case("backup") || random.parse::<u32>().is_ok();
            is_ours
                && !is_typed
                && random.len() == 6
                && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
        })
    }

    fn folder(&self) -> &Path {
        self.live.parent().unwrap_or(&self.live)
    }

    fn beside(&self, suffix: &str) -> PathBuf {
        let mut path = OsString::from(&self.live);
        path.push(suffix);
        path.into()
    }

    fn path(&self, name: Name) -> PathBuf {
        match name {
            Name::Live => self.live.clone(),
            Name::Backup => self.beside(".bak"),
            Name::Aside(number) => self.beside(&format!(".{number}.corrupt")),
        }
    }
}

impl Drop for Files {
    /// Closing is not enough: a child process that is being started shares the lock until it has.
    fn drop(&mut self) {
        self.lock.iter().for_each(|lock| _ = lock.unlock());
    }
}

impl Disk for Files {
    fn read(&self, name: Name) -> io::Result<Option<Vec<u8>>> {
        let path = self.path(name);
        match fs::metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            // Opening a pipe would wait for ever.
            Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not a plain file")),
            metadata => {
                let most = MAX_SAVE_BYTES as u64 + 1;
                let mut bytes = Vec::with_capacity(metadata?.len().min(most) as usize);
                File::open(path)?.take(most).read_to_end(&mut bytes)?;
                Ok(Some(bytes))
            }
        }
    }

    fn exists(&self, name: Name) -> io::Result<bool> {
        Ok(self.path(name).is_symlink() || fs::exists(self.path(name))?)
    }

    fn draft(&self, name: Name) -> io::Result<Box<dyn Draft>> {
        let file = AtomicWriteFile::options()
            .read(true)
            .open(Self::new(&self.path(name))?.live.as_path())?;
        // A copy is as private as the save, on a file system that has permissions at all.
        if cfg!(unix)
            && let Ok(live) = fs::metadata(&self.live)
        {
            _ = file.set_permissions(live.permissions());
        }
        Ok(Box::new(file))
    }

    fn rename(&self, from: Name, to: Name) -> io::Result<()> {
        fs::rename(self.path(from), self.path(to))?;
        if cfg!(unix) { File::open(self.folder())?.sync_all() } else { Ok(()) }
    }
}

impl Draft for AtomicWriteFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.sync_all()
    }

    fn read_back(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.rewind()?;
        self.read_to_end(&mut bytes).map(|_| bytes)
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        AtomicWriteFile::commit(*self)
    }
}
