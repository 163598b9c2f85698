//! Plays what a session asks for, through kira.

use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, Decibels, Frame, Tween};
use strum::IntoEnumIterator;

use super::{effects, music, synth};
use crate::shell::Session;
use crate::sound::{Cue, Track};

/// A sound does not start again sooner than this, however thick the fight.
const REST: Duration = Duration::from_millis(70);

pub(super) struct Speaker {
    manager: AudioManager,
    /// By cue, each with when it last began.
    effects: Vec<(StaticSoundData, Option<Instant>)>,
    /// By track. They take a moment to synthesise, so a thread does that.
    tracks: Arc<OnceLock<Vec<StaticSoundData>>>,
    playing: Option<(Track, StaticSoundHandle)>,
}

impl Speaker {
    pub(super) fn open() -> Option<Self> {
        let manager = AudioManager::new(Default::default()).ok()?;
        let tracks = Arc::new(OnceLock::new());
        let shared = tracks.clone();
        thread::spawn(move || shared.set(Track::iter().map(music::samples).map(sound).collect()));
        let effects = Cue::iter().map(|cue| (sound(effects::samples(cue)), None)).collect();
        Some(Self { manager, effects, tracks, playing: None })
    }

    pub(super) fn play(&mut self, session: &Session) {
        let volume = decibels(session.settings.sound.share());
        for &cue in &session.cues {
            let (sound, began) = &mut self.effects[cue as usize];
            if began.is_none_or(|began| began.elapsed() >= REST) {
                *began = Some(Instant::now());
                // A little variety keeps a sound that repeats from droning. If too many are playing, this one is dropped.
                let rate = 0.97 + 0.06 * fastrand::f64();
                _ = self.manager.play(sound.volume(volume).playback_rate(rate));
            }
        }
        self.keep_playing(session.music, decibels(session.settings.music.share()));
    }

    fn keep_playing(&mut self, track: Track, volume: Decibels) {
        let fade = Tween { duration: Duration::from_millis(1200), ..Tween::default() };
        match &mut self.playing {
            Some((playing, handle)) if *playing == track => {
                return handle.set_volume(volume, Tween::default());
            }
            Some((_, handle)) => handle.stop(fade),
            None => {}
        }
        let next = self.tracks.get().map(|tracks| tracks[track as usize].loop_region(..));
        let handle =
            next.and_then(|next| self.manager.play(next.volume(volume).fade_in_tween(fade)).ok());
        self.playing = handle.map(|handle| (track, handle));
    }
}

fn sound(samples: Vec<f32>) -> StaticSoundData {
    StaticSoundData {
        sample_rate: synth::SAMPLE_RATE,
        frames: samples.into_iter().map(Frame::from_mono).collect(),
        settings: Default::default(),
        slice: None,
    }
}

/// Half the setting sounds about half as loud.
fn decibels(share: f32) -> Decibels {
    Decibels((33.0 * share.log10()).max(Decibels::SILENCE.0))
}
