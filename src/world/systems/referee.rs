//! A director's say in what pilots may do, so that the world need not know the mode.

use crate::world::state::World;
use crate::world::terms::{Button, PilotId, Refusal};

/// Each is asked only about a pilot who is in the run.
pub(crate) trait Referee {
    fn allows_offer(&self, world: &World, pilot: PilotId) -> Result<(), Refusal>;
    fn allows_press(&self, world: &World, pilot: PilotId, button: Button) -> Result<(), Refusal>;
}

/// Offers can be answered anywhere, and there is nowhere to escape to.
pub(crate) struct OpenField;

impl Referee for OpenField {
    fn allows_offer(&self, _: &World, _: PilotId) -> Result<(), Refusal> {
        Ok(())
    }

    fn allows_press(&self, _: &World, _: PilotId, button: Button) -> Result<(), Refusal> {
        Refusal::NotDiving.when(button == Button::Escape)
    }
}
