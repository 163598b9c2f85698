//! One shape for all that takes edits.

use super::edits::{Edit, EditError, Made};
use super::game::Sim;
use super::saved::Recorder;

/// A run that takes edits. Write your own mechanics against this, and the same code serves a
/// [`Sim`], a recording and a scenario's `Run`.
///
/// ```
/// use bullet_heaven::{Content, Edit, Editor, Recorder, RunConfig, Sim};
///
/// fn pay_interest<E: Editor>(run: &mut E) -> Result<(), E::Error> {
///     run.edit(Edit::GiveGold(1 + run.sim().gold() / 10)).map(drop)
/// }
///
/// let mut sim = Sim::new(&Content::bundled(), RunConfig::sandbox(1))?;
/// pay_interest(&mut sim)?;
/// let mut recorder = Recorder::new(&sim);
/// pay_interest(&mut (&mut recorder, &mut sim))?;
/// assert_eq!(recorder.replay(&sim).play(sim.content())?.verify()?.gold(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Editor {
    /// Why an edit failed.
    type Error: std::error::Error + Send + Sync + 'static;

    /// The run as it stands.
    fn sim(&self) -> &Sim;

    /// As [`Sim::edit`].
    fn edit(&mut self, edit: impl Into<Edit>) -> Result<Made, Self::Error>;
}

impl Editor for Sim {
    type Error = EditError;

    fn sim(&self) -> &Sim {
        self
    }

    fn edit(&mut self, edit: impl Into<Edit>) -> Result<Made, EditError> {
        Sim::edit(self, edit)
    }
}

/// A run, and the recorder that its edits go through.
impl Editor for (&mut Recorder, &mut Sim) {
    type Error = EditError;

    fn sim(&self) -> &Sim {
        self.1
    }

    fn edit(&mut self, edit: impl Into<Edit>) -> Result<Made, EditError> {
        self.0.edit(self.1, edit)
    }
}
