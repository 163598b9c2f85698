//! What every screen can see and change.

use std::path::Path;
use std::time::Duration;

use bullet_heaven::{Content, Meta, SaveStore, StoreError};

use super::saver::Saver;
use super::toasts::Toasts;
use crate::input::Controls;
use crate::paint::Color;
use crate::settings::Settings;
use crate::sound::{Cue, Track};
use crate::ui::Viewport;

/// What the last frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameCost {
    /// From the frame before it.
    pub interval: Duration,
    /// Ticking, laying out and painting, without the GPU's part.
    pub work: Duration,
    /// How many quads it had.
    pub quads: usize,
    /// How many draw calls they took.
    pub draw_calls: usize,
}

/// The content, the save and the devices.
pub struct Session {
    /// The game's definitions.
    pub content: Content,
    /// The names of the patch files that are on it.
    pub patches: Vec<String>,
    /// The player's progress. Call [`save`](Self::save) after changing it.
    pub meta: Meta,
    /// The player's settings, likewise.
    pub settings: Settings,
    /// What is held down.
    pub controls: Controls,
    /// The window.
    pub viewport: Viewport,
    /// The music that should be playing.
    pub music: Track,
    /// For the debug overlay.
    pub last_frame: FrameCost,
    pub(crate) cues: Vec<Cue>,
    pub(crate) toasts: Toasts,
    pub(crate) saver: Option<Saver>,
}

impl Session {
    /// With a new save that is kept nowhere.
    pub fn new(content: Content) -> Self {
        Self {
            content,
            patches: Vec::new(),
            meta: Meta::default(),
            settings: Settings::default(),
            controls: Controls::default(),
            viewport: Viewport::default(),
            music: Track::Calm,
            last_frame: FrameCost::default(),
            cues: Vec::new(),
            toasts: Toasts::default(),
            saver: None,
        }
    }

    /// Locks a save and takes up what it holds. Returns what the player should be told about it.
    pub fn open_save(&mut self, path: &Path) -> Result<Vec<String>, StoreError> {
        self.close_save();
        let (store, loaded) = SaveStore::open_with(path, Settings::format())?;
        let notes = loaded.notes();
        self.take_up(loaded.meta);
        self.saver = Some(Saver::new(store));
        Ok(notes)
    }

    /// Takes up what a save holds, if it can be read, without locking it or ever writing to it.
    pub fn peek_save(&mut self, path: &Path) {
        let loaded = SaveStore::peek(path, Settings::format());
        self.take_up(loaded.map(|loaded| loaded.meta).unwrap_or_default());
    }

    /// Finishes writing the save, and unlocks it.
    pub fn close_save(&mut self) {
        self.saver = None;
    }

    /// The file that [`save`](Self::save) writes to, if there is one.
    pub fn save_path(&self) -> Option<&Path> {
        self.saver.as_ref().map(|saver| saver.path.as_path())
    }

    /// Starts to write the progress and the settings. The player is told if that fails.
    pub fn save(&mut self) {
        if let Some(saver) = &mut self.saver {
            self.settings.write(&mut self.meta);
            saver.save(self.meta.clone());
        }
    }

    /// Plays a sound.
    pub fn play(&mut self, cue: Cue) {
        if !self.cues.contains(&cue) {
            self.cues.push(cue);
        }
    }

    /// Shows a short message for a moment.
    pub fn toast(&mut self, text: impl Into<String>, color: Color) {
        self.toasts.push(text.into(), color);
    }

    fn take_up(&mut self, meta: Meta) {
        self.settings = Settings::read(&meta);
        self.meta = meta;
    }
}
