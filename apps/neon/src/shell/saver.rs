//! Writes saves on a thread of its own, so that a slow disk never costs a frame.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use bullet_heaven::{Meta, SaveStore, StoreError};

/// Dropping it waits for every save, and then unlocks the file.
pub(crate) struct Saver {
    /// `None` tells the thread to stop.
    requests: Sender<Option<Meta>>,
    results: Receiver<Result<(), StoreError>>,
    pending: usize,
    pub path: PathBuf,
    /// Why the last save failed.
    pub failure: Option<StoreError>,
}

impl Saver {
    pub(crate) fn new(mut store: SaveStore) -> Self {
        let ((requests, inbox), (outbox, results)) = (channel::<Option<Meta>>(), channel());
        let path = store.path().to_owned();
        thread::spawn(move || {
            while let Ok(Some(meta)) = inbox.recv() {
                _ = outbox.send(store.save(&meta));
            }
            // Before `outbox`, whose end is what `drop` waits for.
            drop(store);
        });
        Self { requests, results, pending: 0, path, failure: None }
    }

    pub(crate) fn save(&mut self, meta: Meta) {
        self.pending += usize::from(self.requests.send(Some(meta)).is_ok());
    }

    /// Takes note of the saves that have finished.
    pub(crate) fn poll(&mut self) {
        for result in self.results.try_iter() {
            (self.pending, self.failure) = (self.pending - 1, result.err());
        }
    }

    /// Waits for every save that has been asked for.
    pub(crate) fn wait(&mut self) {
        for result in self.results.iter().take(self.pending) {
            self.failure = result.err();
        }
        self.pending = 0;
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        _ = self.requests.send(None);
        self.results.iter().for_each(drop);
    }
}
