//! Whichever director a run has.

use serde::{Deserialize, Serialize};

use crate::base::audit::Audit;
use crate::content::Defs;
use crate::run::Mode;
use crate::survival::Survival;
use crate::world::state::World;

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Director {
    Sandbox,
    Survival(Survival),
}

impl Director {
    pub(super) fn mode(&self) -> Mode {
        match self {
            Self::Sandbox => Mode::Sandbox,
            Self::Survival(_) => Mode::Survival,
        }
    }

    pub(super) fn survival(&self) -> Option<&Survival> {
        match self {
            Self::Survival(survival) => Some(survival),
            Self::Sandbox => None,
        }
    }

    /// Builds the terrain that the run begins with.
    pub(super) fn lay_out(&self, world: &mut World, defs: &Defs) {
        match self {
            Self::Sandbox => {}
            Self::Survival(survival) => world.terrain = survival.terrain(defs),
        }
    }

    pub(super) fn spawn(&mut self, world: &mut World, defs: &Defs) {
        match self {
            Self::Sandbox => {}
            Self::Survival(survival) => survival.spawn(world, defs),
        }
    }

    pub(super) fn judge(&self, world: &mut World, defs: &Defs) {
        match self {
            Self::Sandbox => {}
            Self::Survival(survival) => survival.judge(world, defs),
        }
    }

    pub(super) fn audit(&self, defs: &Defs) -> Audit {
        self.survival().map_or(Ok(()), |survival| survival.audit(defs))
    }
}
