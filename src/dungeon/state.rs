//! How a dive stands.

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::sleepers::Sleepers;
use crate::base::audit::{Audit, ensure};
use crate::base::math::{Vec2, on_map};
use crate::content::Defs;
use crate::content::limits::MAX_DEPTH;
use crate::run::Expedition;
use crate::world::state::World;
use crate::world::systems::referee::Referee;
use crate::world::terms::{Button, EnemyId, PilotId, Refusal};

pub(crate) const QUARTERMASTER: Vec2 = Vec2::new(-192.0, 0.0);
pub(crate) const PORTAL: Vec2 = Vec2::new(192.0, 0.0);
/// How near a pilot must be to the quartermaster.
pub(crate) const COUNTER_REACH: f32 = 96.0;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Dungeon {
    pub depth: u32,
    pub plan: Plan,
    /// Whether a pilot has seen each of the plan's areas.
    pub seen: Vec<bool>,
    pub sleepers: Sleepers,
    /// While it is awake.
    pub boss: Option<EnemyId>,
    pub is_in_hub: bool,
    /// Where the portal leads: the entrance, and later the place of the last escape.
    pub landing: Vec2,
    pub channel: Option<Channel>,
    /// What the pilots came with, including all that this content has no meaning for.
    pub brought: Expedition,
}

/// An escape that is under way.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Channel {
    pub pilot: PilotId,
    pub since: u32,
}

impl Dungeon {
    pub(crate) fn audit(&self, defs: &Defs) -> Audit {
        let is_whole = defs.dungeon.is_some() && self.seen.len() == self.plan.areas().count();
        ensure(
            is_whole && (1..=MAX_DEPTH).contains(&self.depth) && on_map(self.landing),
            "the director",
        )?;
        self.plan.audit()?;
        self.sleepers.audit(defs)
    }
}

impl Referee for Dungeon {
    fn allows_offer(&self, world: &World, pilot: PilotId) -> Result<(), Refusal> {
        let distance = world.pilots[pilot].flight.position.distance(QUARTERMASTER);
        Refusal::NotAtQuartermaster.when(distance > COUNTER_REACH)
    }

    fn allows_press(&self, world: &World, pilot: PilotId, button: Button) -> Result<(), Refusal> {
        Refusal::NotDiving.when(button == Button::Escape && self.is_in_hub)?;
        Refusal::Down.when(button == Button::Escape && !world.pilots[pilot].is_standing())
    }
}
