//! The notes of each sound effect.

use super::synth::Wave::{self, Noise, Saw, Sine, Square, Triangle};
use super::synth::{Note, mix};
use crate::sound::Cue;

pub(super) fn samples(cue: Cue) -> Vec<f32> {
    let notes = notes(cue);
    mix(&notes, notes.iter().map(Note::end).fold(0.0, f32::max))
}

fn notes(cue: Cue) -> Vec<Note> {
    let note = Note::new;
    let boom = |seconds, gain| {
        vec![
            note(Noise, 24.0, seconds, gain).sliding(-24.0),
            note(Sine, -20.0, seconds, gain).sliding(-44.0),
        ]
    };
    match cue {
        Cue::Focus => vec![note(Triangle, 12.0, 0.04, 0.12)],
        Cue::Confirm => run(Triangle, &[12.0, 19.0], 0.04, 0.18),
        Cue::Back => run(Triangle, &[12.0, 5.0], 0.04, 0.18),
        Cue::Purchase => run(Square, &[15.0, 19.0, 24.0, 27.0], 0.05, 0.12),
        Cue::Refusal => run(Square, &[-17.0, -20.0], 0.07, 0.18),
        Cue::Shot => vec![note(Square, 14.0, 0.07, 0.05).sliding(-6.0)],
        Cue::Blast => boom(0.2, 0.16),
        Cue::Kill => vec![
            note(Noise, 36.0, 0.09, 0.12).sliding(0.0),
            note(Sine, -5.0, 0.08, 0.14).sliding(-24.0),
        ],
        Cue::Reaction => {
            vec![note(Saw, -5.0, 0.16, 0.1).sliding(22.0), note(Sine, 31.0, 0.2, 0.05).at(0.06)]
        }
        Cue::Gem => vec![note(Sine, 24.0, 0.09, 0.1).sliding(27.0)],
        Cue::Pickup => run(Sine, &[12.0, 19.0, 24.0], 0.06, 0.22),
        Cue::LevelUp => run(Triangle, &[0.0, 7.0, 12.0, 15.0, 19.0, 24.0], 0.06, 0.22),
        Cue::Hurt => {
            vec![note(Saw, -14.0, 0.25, 0.45).sliding(-34.0), note(Noise, 20.0, 0.15, 0.35)]
        }
        Cue::Warp => vec![
            note(Noise, 0.0, 0.25, 0.4).sliding(48.0),
            note(Sine, -12.0, 0.2, 0.25).sliding(19.0),
        ],
        Cue::Drone => run(Saw, &[-12.0, -5.0, 0.0, 7.0], 0.05, 0.2),
        Cue::Warning => [0.0, 0.5, 1.0]
            .map(|start| note(Saw, -14.0, 0.5, 0.4).sliding(-7.0).swelling(0.12).at(start))
            .into(),
        Cue::BossDeath => boom(1.6, 0.7),
        Cue::Letter => vec![note(Triangle, 7.0, 0.03, 0.06)],
        Cue::Gate => {
            vec![note(Square, -29.0, 0.35, 0.3).sliding(-36.0), note(Noise, 6.0, 0.12, 0.3)]
        }
        Cue::Victory => run(Square, &[0.0, 4.0, 7.0, 12.0, 7.0, 12.0, 16.0, 19.0], 0.14, 0.16),
        Cue::Defeat => run(Saw, &[-5.0, -9.0, -12.0, -17.0, -24.0], 0.22, 0.28),
    }
}

/// Notes one after another, each ringing on under the next.
fn run(wave: Wave, pitches: &[f32], step: f32, gain: f32) -> Vec<Note> {
    let note = |(place, &pitch)| Note::new(wave, pitch, 3.0 * step, gain).at(place as f32 * step);
    pitches.iter().enumerate().map(note).collect()
}
