//! The music: sixteen bars for each track, in A minor.

use super::synth::Wave::{Noise, Saw, Sine, Square, Triangle};
use super::synth::{Note, mix};
use crate::sound::Track;

const BARS: usize = 16;

/// A root, in semitones from A, and its third.
type Chord = (f32, f32);

/// A pattern has a character for each sixteenth of a bar. A digit is a step of the chord, from its root.
struct Score {
    beats_a_minute: f32,
    chords: [Chord; 8],
    bass: &'static str,
    /// For the first half, and for the second.
    melodies: [&'static str; 2],
    /// `k` is the kick, `s` the snare and `h` the hat.
    drums: &'static str,
}

const A: Chord = (0.0, 3.0);
const B_FLAT: Chord = (1.0, 4.0);
const C: Chord = (3.0, 4.0);
const D: Chord = (-7.0, 3.0);
const E: Chord = (-5.0, 4.0);
const F: Chord = (-4.0, 4.0);
const G: Chord = (-2.0, 4.0);

fn score(track: Track) -> Score {
    match track {
        Track::Calm => Score {
            beats_a_minute: 84.0,
            chords: [A, F, C, G, A, F, D, E],
            bass: "0.......0.....2.",
            melodies: ["3...2...4...2...", "5..4..3.2..3..1."],
            drums: "................",
        },
        Track::Fight => Score {
            beats_a_minute: 124.0,
            chords: [A, A, F, G, A, C, F, E],
            bass: "0.030.030.030.23",
            melodies: ["0.2.3.2.4.2.3.2.", "3.35.43.2.24.32."],
            drums: "k.h.s.h.k.hks.hh",
        },
        Track::Boss => Score {
            beats_a_minute: 148.0,
            chords: [A, B_FLAT, A, G, A, B_FLAT, F, E],
            bass: "0030003000300323",
            melodies: ["3.23.23.4.34.32.", "5432543264326543"],
            drums: "khhkshkhkhhkshss",
        },
    }
}

pub(super) fn samples(track: Track) -> Vec<f32> {
    let score = score(track);
    let bar = 4.0 * 60.0 / score.beats_a_minute;
    let notes: Vec<Note> = (0..BARS).flat_map(|number| score.bar(number, bar)).collect();
    mix(&notes, BARS as f32 * bar)
}

impl Score {
    fn bar(&self, number: usize, seconds: f32) -> Vec<Note> {
        let (start, sixteenth) = (number as f32 * seconds, seconds / 16.0);
        let (root, third) = self.chords[number % self.chords.len()];
        let pitch =
            |step: u32| root + [0.0, third, 7.0][step as usize % 3] + 12.0 * (step / 3) as f32;
        let beats = |pattern: &'static str| {
            pattern
                .chars()
                .zip(0_u8..)
                .map(move |(beat, place)| (beat, start + f32::from(place) * sixteenth))
        };
        let steps =
            |pattern| beats(pattern).filter_map(|(beat, at)| Some((pitch(beat.to_digit(10)?), at)));

        // Two saws a little apart make each voice of the pad shimmer.
        let pad = (0..3).flat_map(|step| [-12.06, -11.94].map(|octave| pitch(step) + octave));
        let pad = pad.map(|pitch| {
            Note::new(Saw, pitch, 1.6 * seconds, 0.05).swelling(0.3 * seconds).at(start)
        });
        let bass = steps(self.bass)
            .map(|(pitch, at)| Note::new(Square, pitch - 24.0, 2.5 * sixteenth, 0.2).at(at));
        let melody = steps(self.melodies[2 * number / BARS]).flat_map(|(pitch, at)| {
            let echo = |(delay, gain)| {
                Note::new(Triangle, pitch, 3.0 * sixteenth, gain).at(at + delay * sixteenth)
            };
            [(0.0, 0.13), (3.0, 0.05), (6.0, 0.02)].map(echo)
        });
        let drums = beats(self.drums).filter_map(|(beat, at)| Some(drum(beat)?.at(at)));
        pad.chain(bass).chain(melody).chain(drums).collect()
    }
}

fn drum(beat: char) -> Option<Note> {
    match beat {
        'k' => Some(Note::new(Sine, -20.0, 0.16, 0.5).sliding(-46.0)),
        's' => Some(Note::new(Noise, 34.0, 0.14, 0.25).sliding(18.0)),
        'h' => Some(Note::new(Noise, 60.0, 0.035, 0.06)),
        _ => None,
    }
}
