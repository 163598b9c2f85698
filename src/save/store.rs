//! A save on disk, which is the old one or the new one at every instant.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::disk::{Disk, Name};
use super::files::Files;
use super::format::SaveFormat;
use super::loaded::{Loaded, Recovery, SaveFormatError};
use super::store_error::{SaveStep, StoreError};
use crate::base::checksum::Checksum;
use crate::meta::Meta;

/// A save file, locked for as long as this lives.
///
/// It never destroys bytes that it did not load whole: it copies those to a numbered `.corrupt` file
/// first, or refuses. The manual has the whole table.
///
/// ```
/// use bullet_heaven::SaveStore;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("meta.json");
/// let (mut store, loaded) = SaveStore::open(&path)?;
/// loaded.notes().iter().for_each(|note| println!("{note}"));
/// let mut meta = loaded.meta;
/// meta.deposit(10);
/// store.save(&meta)?;
/// assert!(SaveStore::open(&path).is_err(), "it is in use");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SaveStore {
    path: PathBuf,
    disk: Box<dyn Disk>,
    format: SaveFormat,
    /// Of the good saves that the file may be without anyone else having written it: the last that
    /// it is known to have been, and the last that was tried.
    own: [Option<Checksum>; 2],
    /// Of the bytes that were last set aside, so that a save which keeps failing copies them once.
    set_aside: Option<Checksum>,
}

type Step<T> = Result<T, (SaveStep, io::Error)>;

fn at<T>(step: SaveStep, result: io::Result<T>) -> Step<T> {
    result.map_err(|cause| (step, cause))
}

impl SaveStore {
    /// Locks a save and loads it. Its folder is made if need be, and the save itself is not written.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Loaded), StoreError> {
        Self::open_with(path, SaveFormat::default())
    }

    /// As [`open`](Self::open), for a game with fields of its own.
    pub fn open_with(
        path: impl AsRef<Path>,
        format: SaveFormat,
    ) -> Result<(Self, Loaded), StoreError> {
        let path = path.as_ref();
        let lock = |mut files: Files| Ok(files.lock()?.then_some(files));
        let files = Files::new(path)
            .and_then(lock)
            .map_err(|cause| failure(path, (SaveStep::Lock, cause)))?;
        Self::on(Box::new(files.ok_or_else(|| StoreError::InUse(path.to_owned()))?), path, format)
    }

    /// What opening would load, without a lock and without writing anything.
    pub fn peek(path: impl AsRef<Path>, format: SaveFormat) -> Result<Loaded, StoreError> {
        let path = path.as_ref();
        let files = Files::new(path).map_err(|cause| failure(path, (SaveStep::Read, cause)))?;
        Self::on(Box::new(files), path, format).map(|(_, loaded)| loaded)
    }

    pub(crate) fn on(
        disk: Box<dyn Disk>,
        path: &Path,
        format: SaveFormat,
    ) -> Result<(Self, Loaded), StoreError> {
        let mut store =
            Self { path: path.to_owned(), disk, format, own: [None; 2], set_aside: None };
        let Some(bytes) = store.read()? else { return Ok((store, Loaded::default())) };
        let backup = || store.disk.read(Name::Backup).ok().flatten();
        let loaded =
            store.format.recover(&bytes, backup).map_err(|cause| store.untouchable(cause))?;
        let is_whole = loaded.recovery == Recovery::None && loaded.dropped.is_empty();
        store.own[0] = is_whole.then(|| Checksum::of_bytes(&bytes));
        Ok((store, loaded))
    }

    /// Replaces the save, durably. If it fails, the error names the step, and it can be tried again.
    pub fn save(&mut self, meta: &Meta) -> Result<(), StoreError> {
        let bytes = self.format.encode(meta).map_err(StoreError::WouldNotLoad)?;
        let old = self.read()?;
        let own =
            old.as_deref().map(Checksum::of_bytes).filter(|&old| self.own.contains(&Some(old)));
        let kept = match (&old, own) {
            (None, _) => at(SaveStep::SetAside, self.move_backup_aside()),
            (Some(old), Some(_)) => self.back_up(old),
            (Some(old), None) => match self.format.decode(old) {
                Ok(_) | Err(SaveFormatError::Damaged(_)) => {
                    at(SaveStep::SetAside, self.copy_aside(old))
                }
                Err(cause) => return Err(self.untouchable(cause)),
            },
        };
        let new = Some(Checksum::of_bytes(&bytes));
        self.own = [own, new];
        kept.and_then(|()| self.write(Name::Live, &bytes))
            .map_err(|step| failure(&self.path, step))?;
        (self.own, self.set_aside) = ([new, None], None);
        Ok(())
    }

    /// The path that it was opened by.
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn read(&self) -> Result<Option<Vec<u8>>, StoreError> {
        self.disk.read(Name::Live).map_err(|cause| failure(&self.path, (SaveStep::Read, cause)))
    }

    fn untouchable(&self, cause: SaveFormatError) -> StoreError {
        StoreError::Untouchable { path: self.path.clone(), cause }
    }

    fn write(&self, name: Name, bytes: &[u8]) -> Step<()> {
        let mut draft = at(SaveStep::Create, self.disk.draft(name))?;
        at(SaveStep::Write, draft.write(bytes))?;
        at(SaveStep::Sync, draft.sync())?;
        if at(SaveStep::Verify, draft.read_back())? != bytes {
            return Err((SaveStep::Verify, io::Error::other("it is not what was written")));
        }
        at(SaveStep::Replace, draft.commit())
    }

    /// Only a good backup, or an empty one, is replaced.
    fn back_up(&self, old: &[u8]) -> Step<()> {
        let is_spare =
            |bytes: Vec<u8>| bytes.is_empty() || self.format.decode_whole(&bytes).is_some();
        if !self.disk.read(Name::Backup).is_ok_and(|backup| backup.is_none_or(is_spare)) {
            at(SaveStep::SetAside, self.move_backup_aside())?;
        }
        self.write(Name::Backup, old).map_err(|(_, cause)| (SaveStep::BackUp, cause))
    }

    /// It is moved, since one that cannot be read cannot be copied.
    fn move_backup_aside(&self) -> io::Result<()> {
        if self.disk.exists(Name::Backup)? {
            self.disk.rename(Name::Backup, self.free_name()?)
        } else {
            Ok(())
        }
    }

    fn copy_aside(&mut self, bytes: &[u8]) -> io::Result<()> {
        let checksum = Some(Checksum::of_bytes(bytes));
        if !bytes.is_empty() && checksum != self.set_aside {
            self.write(self.free_name()?, bytes).map_err(|(_, cause)| cause)?;
            self.set_aside = checksum;
        }
        Ok(())
    }

    /// The lock keeps it free until it is taken.
    fn free_name(&self) -> io::Result<Name> {
        let mut number = 1;
        while self.disk.exists(Name::Aside(number))? {
            number += 1;
        }
        Ok(Name::Aside(number))
    }
}

fn failure(path: &Path, (step, cause): (SaveStep, io::Error)) -> StoreError {
    StoreError::Io { path: path.to_owned(), step, cause }
}

impl fmt::Debug for SaveStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SaveStore").field("path", &self.path).finish_non_exhaustive()
    }
}
