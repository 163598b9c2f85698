//! Lists that systems fill and empty within a tick, kept for their memory.

use super::blow::Blow;
use super::shots::Flagged;
use crate::base::crowd::Crowd;
use crate::base::handle::Handle;
use crate::base::math::Vec2;
use crate::base::shape::Shape;
use crate::content::ids::ReactionId;
use crate::world::terms::{EnemyId, ShotEnd, ShotId, Target};

/// A reaction that has been set off, and whose effects are still to come.
#[derive(Clone, Copy)]
pub(crate) struct Spark {
    pub reaction: ReactionId,
    pub enemy: EnemyId,
    pub position: Vec2,
    /// Of the aura that was replaced.
    pub stacks: u32,
    pub by: Blow,
}

pub(crate) struct Workspace {
    /// Toward [`MAX_WORK_PER_TICK`](crate::limits::MAX_WORK_PER_TICK).
    pub work: usize,
    /// Rows of enemies that a search found.
    pub found: Vec<u32>,
    /// The places in an agenda that are due.
    pub due: Vec<u32>,
    /// Where enemies are going, and the steps that they take besides.
    pub goals: Vec<Vec2>,
    pub nudges: Vec<(Handle, Vec2)>,
    /// Enemies that have done their last deed.
    pub spent: Vec<EnemyId>,
    pub flagged: Vec<Flagged>,
    /// Whom one shot meets, and after what fraction of its step.
    pub meetings: Vec<(f32, Target)>,
    /// Shots to be ended, once no loop over them is under way. One may be listed twice.
    pub doomed: Vec<(ShotId, ShotEnd)>,
    /// The areas that pilots have struck while hostile shots were in flight.
    pub areas: Vec<(Shape, Blow)>,
    /// The rows of hostile shots that could be destroyed, and an index of them.
    pub flak: (Vec<u32>, Crowd),
    /// Whom a volley of chains has struck, sorted.
    pub struck: Vec<Target>,
    pub sparks: Vec<Spark>,
}

/// Starts with room for an ordinary tick, so that the first busy one does not allocate.
impl Default for Workspace {
    fn default() -> Self {
        fn list<T>() -> Vec<T> {
            Vec::with_capacity(256)
        }
        Self {
            work: 0,
            found: list(),
            due: list(),
            goals: Vec::new(),
            nudges: list(),
            spent: Vec::new(),
            flagged: list(),
            meetings: list(),
            doomed: list(),
            areas: Vec::new(),
            flak: Default::default(),
            struck: Vec::new(),
            sparks: Vec::new(),
        }
    }
}
