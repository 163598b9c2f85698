//! The paranoid twin, which is restored from its own snapshot before every tick.

use bullet_heaven::{Edit, Input, Sim};

use crate::stop::Stop;

#[derive(Clone, Debug)]
pub(super) struct Shadow(Sim);

pub(super) fn restored(sim: &Sim) -> Result<Sim, Stop> {
    Sim::restore(sim.content(), &sim.snapshot())
        .map_err(|error| Stop::Failed(format!("the run does not restore: {error}")))
}

impl Shadow {
    pub(super) fn new(sim: &Sim) -> Self {
        Self(sim.clone())
    }

    /// If this fails where the real run's succeeds, the next tick shows it.
    pub(super) fn edit(&mut self, edit: &Edit) {
        _ = self.0.edit(edit.clone());
    }

    /// Plays the tick that `sim` has just played, and compares. The first `from_edits` of its
    /// events came before the snapshot, and are no part of one.
    pub(super) fn follow(
        &mut self,
        sim: &Sim,
        inputs: &[Input],
        from_edits: usize,
    ) -> Result<(), Stop> {
        self.0 = restored(&self.0)?;
        self.0.tick(inputs);
        let parts = sim.checksums().zip(self.0.checksums()).filter(|(real, twin)| real != twin);
        let mut differing: Vec<&str> = parts.map(|((part, _), _)| part).collect();
        differing.extend((self.0.events() != &sim.events()[from_edits..]).then_some("events"));
        differing.extend((self.0.describe() != sim.describe()).then_some("views"));
        if differing.is_empty() {
            return Ok(());
        }
        Err(Stop::Failed(format!(
            "a run restored every tick differs from one that is not, in: {}",
            differing.join(", ")
        )))
    }
}

/// Here and not in `tests/`, since the public API gives no way to make the twins differ.
#[cfg(test)]
mod tests {
    use bullet_heaven::{Content, RunConfig, Spawn};

    use super::*;

    #[test]
    fn a_twin_that_differs_is_caught() {
        let content = Content::bundled();
        let mut sim = Sim::new(&content, RunConfig::sandbox(1)).unwrap();
        let mut shadow = Shadow::new(&sim);
        sim.tick(&[]);
        assert_eq!(shadow.follow(&sim, &[], 0), Ok(()));

        shadow.edit(&Spawn::new(content.id("swarmer").unwrap(), [0.0, 0.0]).into());
        sim.tick(&[]);
        let message = shadow.follow(&sim, &[], 0).unwrap_err().to_string();
        assert!(message.ends_with("in: pilots, enemies, ledger, events, views"), "{message}");
    }
}
