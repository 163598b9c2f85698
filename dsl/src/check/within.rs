//! Which statements may stand in which block.

use crate::dialect::{Control, Meaning};
use crate::form::Form;
use crate::vocabulary::{INPUTS, RESTARTS, SAY};

/// What a statement stands within.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Within {
    #[default]
    Scenario,
    Tutorial,
    Lesson,
    Solution,
    Response,
}

impl Within {
    /// A live tutorial leaves the controls to the player, and a solution has nothing else.
    pub(super) fn admits(
        self,
        meaning: &Meaning,
        form: &Form,
        is_built_in: bool,
        is_refused: bool,
    ) -> Result<(), (&'static str, &'static str)> {
        let is_action = matches!(meaning, Meaning::Action(_));
        let is_input = matches!(meaning, Meaning::Control(Control::Goto))
            || (is_action && INPUTS.contains(&form.head()));
        let is_pilot = matches!(meaning, Meaning::Control(Control::Pilot));
        match self {
            Self::Scenario => Ok(()),
            Self::Response if is_input || !(is_action || is_pilot) => Err((
                "`whenever` takes an edit",
                "write one such as `unlock offers`, or a `define` of several",
            )),
            Self::Response if form.head() == SAY => Err((
                "a line here would be said again after every tick",
                "follow an `objective` with the `say` instead",
            )),
            Self::Solution if is_action && is_built_in && !is_input => {
                Err(("`solve` plays with inputs alone", "move this edit above the `objective`"))
            }
            Self::Tutorial | Self::Lesson if is_input && !is_refused => Err((
                "in a tutorial the player has the controls",
                "put this in the `solve` of an objective",
            )),
            _ if is_action && is_built_in && RESTARTS == form.head() => {
                Err(("a tutorial is one run", "write another tutorial"))
            }
            _ => Ok(()),
        }
    }
}
