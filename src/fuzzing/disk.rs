//! A file system in memory that fails on demand, and forgets what was not synced.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::limits::MAX_SAVE_BYTES;
use crate::save::disk::{Disk, Draft, Name};
use crate::{Loaded, SaveFormat, SaveStore, StoreError};

/// One of the two files that a save loads from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveFile {
    /// The save itself.
    Live,
    /// Its `.bak`.
    Backup,
}

impl From<SaveFile> for Name {
    fn from(file: SaveFile) -> Self {
        if file == SaveFile::Live { Self::Live } else { Self::Backup }
    }
}

/// What goes wrong with a [`TestDisk`]. Operations are counted from 0, from when it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// This one operation fails.
    Once(usize),
    /// This operation and all after it fail, as when the process dies.
    From(usize),
    /// Only so many more bytes can be written.
    Full(usize),
    /// Every write reports success, and stores something else.
    Garbling,
}

#[derive(Clone, Default)]
struct Contents {
    written: Vec<u8>,
    is_synced: bool,
}

#[derive(Default)]
struct State {
    folder: BTreeMap<Name, Contents>,
    /// The folder as it was last synced.
    durable: BTreeMap<Name, Contents>,
    forbidden: BTreeSet<Name>,
    fault: Option<Fault>,
    operations: usize,
}

impl State {
    fn operate(&mut self) -> io::Result<()> {
        let number = self.operations;
        self.operations += 1;
        match self.fault {
            Some(Fault::Once(failing)) if number == failing => Err(ErrorKind::Other.into()),
            Some(Fault::From(first)) if number >= first => Err(ErrorKind::Other.into()),
            _ => Ok(()),
        }
    }

    /// A rename, and then a sync of the folder, either of which can fail.
    fn rename(&mut self, change: impl FnOnce(&mut Self)) -> io::Result<()> {
        self.operate()?;
        change(self);
        self.operate()?;
        self.durable = self.folder.clone();
        Ok(())
    }
}

/// A folder for one save, in memory. Its clones are the same folder.
#[derive(Clone, Default)]
pub struct TestDisk(Arc<Mutex<State>>);

impl TestDisk {
    /// Opens the save that is on it. There is no lock.
    pub fn open(&self, format: &SaveFormat) -> Result<(SaveStore, Loaded), StoreError> {
        SaveStore::on(Box::new(self.clone()), Path::new("meta.json"), format.clone())
    }

    /// Writes a file durably, or deletes it, as another program might.
    pub fn put(&self, file: SaveFile, bytes: Option<&[u8]>) {
        let mut state = self.state();
        state.folder.remove(&file.into());
        state.folder.extend(
            bytes.map(|bytes| (file.into(), Contents { written: bytes.to_vec(), is_synced: true })),
        );
        state.durable = state.folder.clone();
    }

    /// What a file holds.
    pub fn get(&self, file: SaveFile) -> Option<Vec<u8>> {
        self.state().folder.get(&file.into()).map(|contents| contents.written.clone())
    }

    /// What each `.corrupt` file holds, in order.
    pub fn set_aside(&self) -> Vec<Vec<u8>> {
        let state = self.state();
        state.folder.range(Name::Aside(0)..).map(|(_, contents)| contents.written.clone()).collect()
    }

    /// Makes a file unreadable, until it is replaced or renamed.
    pub fn forbid(&self, file: SaveFile) {
        self.state().forbidden.insert(file.into());
    }

    /// Sets what goes wrong from now on, and returns how many operations there were under the last.
    pub fn set_fault(&self, fault: Option<Fault>) -> usize {
        let mut state = self.state();
        state.fault = fault;
        std::mem::take(&mut state.operations)
    }

    /// Turns what was not synced into NULs. Renames that were not synced may last or not.
    pub fn lose_power(&self, do_renames_last: bool) {
        let mut state = self.state();
        if !do_renames_last {
            state.folder = state.durable.clone();
        }
        state
            .folder
            .values_mut()
            .filter(|file| !file.is_synced)
            .for_each(|file| file.written.fill(0));
        (state.durable, state.fault) = (state.folder.clone(), None);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for TestDisk {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map()
            .entries(self.state().folder.iter().map(|(name, file)| (name, file.written.len())))
            .finish()
    }
}

impl Disk for TestDisk {
    fn read(&self, name: Name) -> io::Result<Option<Vec<u8>>> {
        let mut state = self.state();
        state.operate()?;
        match state.folder.get(&name) {
            Some(_) if state.forbidden.contains(&name) => Err(ErrorKind::PermissionDenied.into()),
            file => Ok(file
                .map(|file| file.written[..file.written.len().min(MAX_SAVE_BYTES + 1)].to_vec())),
        }
    }

    fn exists(&self, name: Name) -> io::Result<bool> {
        let mut state = self.state();
        state.operate().map(|()| state.folder.contains_key(&name))
    }

    fn draft(&self, name: Name) -> io::Result<Box<dyn Draft>> {
        self.state().operate()?;
        Ok(Box::new(TestDraft { disk: self.clone(), name, contents: Contents::default() }))
    }

    fn rename(&self, from: Name, to: Name) -> io::Result<()> {
        self.state().rename(|state| {
            state.forbidden.remove(&from);
            let moved = state.folder.remove(&from);
            state.folder.extend(moved.map(|file| (to, file)));
        })
    }
}

struct TestDraft {
    disk: TestDisk,
    name: Name,
    contents: Contents,
}

impl Draft for TestDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut state = self.disk.state();
        state.operate()?;
        self.contents = Contents { written: bytes.to_vec(), is_synced: false };
        match &mut state.fault {
            Some(Fault::Full(room)) => {
                *room = room.checked_sub(bytes.len()).ok_or(ErrorKind::StorageFull)?
            }
            Some(Fault::Garbling) => {
                self.contents.written.iter_mut().take(1).for_each(|byte| *byte ^= 1)
            }
            _ => {}
        }
        Ok(())
    }

    fn sync(&mut self) -> io::Result<()> {
        self.disk.state().operate().map(|()| self.contents.is_synced = true)
    }

    fn read_back(&mut self) -> io::Result<Vec<u8>> {
        self.disk.state().operate().map(|()| self.contents.written.clone())
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        let Self { disk, name, contents } = *self;
        disk.state().rename(|state| {
            state.forbidden.remove(&name);
            state.folder.insert(name, contents);
        })
    }
}
