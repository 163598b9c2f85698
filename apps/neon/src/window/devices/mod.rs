//! Sound and gamepads. Either may be missing, and the game goes on without it.

mod effects;
mod music;
mod pads;
mod speaker;
mod synth;

use self::pads::Pads;
use self::speaker::Speaker;
use crate::shell::App;

pub(super) struct Devices {
    speaker: Option<Speaker>,
    pads: Option<Pads>,
}

impl Devices {
    pub(super) fn open() -> Self {
        Self { speaker: Speaker::open(), pads: Pads::open() }
    }

    /// Tells an app what the gamepads did, and plays what it has asked for.
    pub(super) fn serve(&mut self, app: &mut App) {
        for signal in self.pads.iter_mut().flat_map(Pads::signals) {
            app.signal(signal);
        }
        if let Some(speaker) = &mut self.speaker {
            speaker.play(&app.session);
        }
    }
}
