//! Whichever director a run has.

use serde::{Deserialize, Serialize};

use crate::base::audit::{Audit, ensure};
use crate::content::{Content, Defs};
use crate::dungeon::Dungeon;
use crate::run::Mode;
use crate::story::{self, Progress, Telling};
use crate::survival::Survival;
use crate::world::state::World;
use crate::world::systems::referee::{OpenField, Referee};

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Director {
    Sandbox,
    Survival(Survival),
    Story(Box<Progress>),
    Dungeon(Box<Dungeon>),
}

impl Director {
    pub(super) fn mode(&self) -> Mode {
        match self {
            Self::Sandbox => Mode::Sandbox,
            Self::Survival(_) => Mode::Survival,
            Self::Story(_) => Mode::Story,
            Self::Dungeon(_) => Mode::Dungeon,
        }
    }

    pub(super) fn survival(&self) -> Option<&Survival> {
        if let Self::Survival(survival) = self { Some(survival) } else { None }
    }

    pub(super) fn progress(&self) -> Option<&Progress> {
        if let Self::Story(progress) = self { Some(progress) } else { None }
    }

    pub(super) fn dungeon(&self) -> Option<&Dungeon> {
        if let Self::Dungeon(dungeon) = self { Some(dungeon) } else { None }
    }

    pub(super) fn referee(&self) -> &dyn Referee {
        self.dungeon().map_or(&OpenField, |dungeon| dungeon)
    }

    pub(super) fn telling<'a>(
        &'a mut self,
        world: &'a mut World,
        content: &'a Content,
    ) -> Option<Telling<'a>> {
        let Self::Story(progress) = self else { return None };
        Some(Telling { world, progress, defs: content.defs(), plot: &content.story().ok()?.0 })
    }

    /// Builds the terrain that the run begins with. A dungeon has done so in making itself.
    pub(super) fn lay_out(&self, world: &mut World, content: &Content) {
        match self {
            Self::Sandbox | Self::Dungeon(_) => {}
            Self::Survival(survival) => world.terrain = survival.terrain(content.defs()),
            Self::Story(_) => {
                content.story().iter().for_each(|told| world.terrain = story::terrain(&told.0))
            }
        }
    }

    pub(super) fn spawn(&mut self, world: &mut World, defs: &Defs) {
        if let Self::Survival(survival) = self {
            survival.spawn(world, defs);
        }
    }

    /// Lets it read the events from a place on.
    pub(super) fn notice(&mut self, world: &mut World, from: usize) {
        if let Self::Dungeon(dungeon) = self {
            dungeon.notice(world, from);
        }
    }

    pub(super) fn judge(&mut self, world: &mut World, content: &Content) {
        match self {
            Self::Sandbox => {}
            Self::Survival(survival) => survival.judge(world, content.defs()),
            Self::Story(_) => self.telling(world, content).iter_mut().for_each(Telling::advance),
            Self::Dungeon(dungeon) => dungeon.advance(world, content.defs()),
        }
    }

    pub(super) fn audit(&self, world: &World, content: &Content) -> Audit {
        let plot = self.progress().and_then(|_| content.story().ok()).map(|story| &story.0);
        ensure(
            world.dialogue.ids().all(|line| plot.is_some_and(|plot| plot.lines.has(line))),
            "a line",
        )?;
        match (self, plot) {
            (Self::Sandbox, _) => Ok(()),
            (Self::Survival(survival), _) => survival.audit(content.defs()),
            (Self::Story(progress), Some(plot)) => progress.audit(plot),
            (Self::Story(_), None) => ensure(false, "the director"),
            (Self::Dungeon(dungeon), _) => dungeon.audit(content.defs()),
        }
    }
}
