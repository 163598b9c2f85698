//! The director of Survival: it follows a stage's timeline, and says when the run is won.

mod placing;
mod pressure;
mod set_pieces;

use serde::{Deserialize, Serialize};

use self::pressure::Pressure;
use crate::base::audit::{Audit, ensure};
use crate::base::math::{Bound, Vec2};
use crate::base::terrain::Tiles;
use crate::base::time::{TICKS_PER_SECOND, seconds};
use crate::content::Defs;
use crate::content::defs::stage::StageDef;
use crate::content::ids::{DifficultyId, StageId};
use crate::run::Outcome;
use crate::world::state::World;
use crate::world::state::setting::Might;
use crate::world::systems::{crew, spawning};
use crate::world::terms::{EnemyId, Rules};

/// An enemy is a straggler when it is this many sights from every pilot.
const STRAGGLING: f32 = 1.6;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Survival {
    pub stage: StageId,
    pub difficulty: Option<DifficultyId>,
    pub endless: bool,
    pressure: Pressure,
    /// The last bosses, once they have come.
    last_bosses: Vec<EnemyId>,
}

impl Survival {
    pub(crate) fn new(stage: StageId, difficulty: Option<DifficultyId>, endless: bool) -> Self {
        Self { stage, difficulty, endless, pressure: Pressure::default(), last_bosses: Vec::new() }
    }

    pub(crate) fn rules(&self, defs: &Defs) -> Rules {
        let stage = &defs.stages[self.stage];
        Rules {
            arena_half_size: stage
                .arena
                .as_ref()
                .map(|arena| Vec2::new(arena.x.0, arena.y.0).into()),
            sight: stage.sight.0,
            variation: stage.variation.0,
            gold_factor: stage.gold.0,
            starting_weapons: true,
            ..Rules::default()
        }
    }

    pub(crate) fn terrain(&self, defs: &Defs) -> Tiles {
        Tiles::with(&defs.stages[self.stage].terrain())
    }

    /// Brings on whatever the timeline calls for.
    pub(crate) fn spawn(&mut self, world: &mut World, defs: &Defs) {
        let stage = &defs.stages[self.stage];
        let overtime = overtime(stage, world.now());
        self.pressure.keep_up(world, defs, stage, overtime);
        let last_bosses = set_pieces::bring(world, defs, stage, overtime, self.endless);
        if !self.endless {
            self.last_bosses.extend(last_bosses);
        }
        recall_stragglers(world, defs);
    }

    /// Ends the run when the timeline's last bosses have come and gone, or, if it has none, at its end.
    pub(crate) fn judge(&self, world: &mut World, defs: &Defs) {
        let stage = &defs.stages[self.stage];
        let last = stage
            .set_pieces
            .values()
            .filter(|piece| piece.last)
            .map(|piece| piece.at.ticks())
            .max();
        let is_due = !self.endless && world.now() >= last.unwrap_or(stage.length.ticks());
        if is_due && self.last_bosses.iter().all(|&boss| world.enemies.row(boss).is_none()) {
            crew::end_run(world, Outcome::Victory);
        }
    }

    pub(crate) fn audit(&self, defs: &Defs) -> Audit {
        let is_known = defs.stages.has(self.stage)
            && self.difficulty.is_none_or(|id| defs.difficulties.has(id));
        ensure(is_known && self.pressure.is_sound(), "the director")
    }
}

/// The factor on enemies' might for the time spent past the end of the timeline.
fn overtime(stage: &StageDef, now: u32) -> f32 {
    let minutes = seconds(now.saturating_sub(stage.length.ticks())) / 60.0;
    (1.0 + stage.overtime.0 * minutes).at_most(Might::MOST / 1e6)
}

/// Brings enemies that were left far behind back to the edge of sight. Each is looked at once a second.
fn recall_stragglers(world: &mut World, defs: &Defs) {
    let far = world.setting.rules.sight * STRAGGLING;
    let (first, slots) =
        (world.now() % TICKS_PER_SECOND, world.enemies.crowd.bodies.roster.slot_count() as u32);
    for slot in (first..slots).step_by(TICKS_PER_SECOND as usize) {
        let Some(row) = world.enemies.crowd.bodies.roster.row_of_slot(slot) else { continue };
        let (position, radius) = (world.enemies.position(row), world.enemies.radius(row));
        let is_lost = world
            .pilots
            .standing()
            .all(|pilot| pilot.flight.position.distance(position) > far + radius);
        if is_lost && defs.enemies[world.enemies.at(row).kind].roams() {
            let spot = placing::out_of_sight(world, radius);
            spawning::place(world, row, spot);
        }
    }
}
