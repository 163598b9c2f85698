//! A small synthesiser: each note is a wave that slides in pitch, through a filter, and dies away.

use std::f32::consts::TAU;

pub(super) const SAMPLE_RATE: u32 = 32_000;

#[derive(Clone, Copy)]
pub(super) enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
}

#[derive(Clone, Copy)]
pub(super) struct Note {
    wave: Wave,
    /// Semitones above the A of 440 Hz, at its start and at its end. For noise, where the filter is.
    pitch: (f32, f32),
    start: f32,
    seconds: f32,
    attack: f32,
    gain: f32,
}

impl Note {
    pub(super) fn new(wave: Wave, pitch: f32, seconds: f32, gain: f32) -> Self {
        Self { wave, pitch: (pitch, pitch), start: 0.0, seconds, attack: 0.004, gain }
    }

    pub(super) fn sliding(self, to: f32) -> Self {
        Self { pitch: (self.pitch.0, to), ..self }
    }

    pub(super) fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub(super) fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub(super) fn end(&self) -> f32 {
        self.start + self.seconds
    }

    fn samples(self) -> impl Iterator<Item = f32> {
        let (mut phase, mut filtered, mut noise) = (0.0_f32, 0.0, fastrand::Rng::with_seed(1));
        (0..samples_in(self.seconds)).map(move |sample| {
            let time = sample as f32 / SAMPLE_RATE as f32;
            let done = time / self.seconds;
            let pitch = self.pitch.0 + (self.pitch.1 - self.pitch.0) * done;
            let turn = 440.0 * (pitch / 12.0).exp2() / SAMPLE_RATE as f32;
            phase = (phase + turn).fract();
            let (raw, harmonics) = match self.wave {
                Wave::Sine => ((phase * TAU).sin(), 8.0),
                Wave::Triangle => (4.0 * (phase - 0.5).abs() - 1.0, 8.0),
                Wave::Square => ((0.5 - phase).signum(), 3.0),
                Wave::Saw => (2.0 * phase - 1.0, 4.0),
                Wave::Noise => (2.0 * noise.f32() - 1.0, 1.0),
            };
            filtered += (raw - filtered) * (turn * harmonics * TAU).min(1.0);
            filtered * self.gain * (time / self.attack).min(1.0) * (1.0 - done).powi(2)
        })
    }
}

fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// Mixes notes into so many seconds. What rings on past the end comes round to the start, so a loop has no seam.
pub(super) fn mix(notes: &[Note], seconds: f32) -> Vec<f32> {
    let mut mixed = vec![0.0; samples_in(seconds)];
    let length = mixed.len();
    for note in notes {
        for (place, sample) in (samples_in(note.start)..).zip(note.samples()) {
            mixed[place % length] += sample;
        }
    }
    mixed.into_iter().map(f32::tanh).collect()
}
