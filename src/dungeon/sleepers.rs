//! Enemies that have not woken. They are no part of the world, so a tick pays only for those near a pilot.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::base::audit::{Audit, ensure};
use crate::base::column::Column;
use crate::base::math::{Vec2, on_map};
use crate::base::random::Stream;
use crate::base::terrain::{Block, Ground};
use crate::content::Defs;
use crate::content::defs::dungeon::DungeonDef;
use crate::content::ids::EnemyKind;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sleeper {
    pub position: Vec2,
    pub kind: EnemyKind,
    padding: u16,
}

impl Sleeper {
    pub(super) fn new(kind: EnemyKind, position: Vec2) -> Self {
        Self { position, kind, padding: 0 }
    }
}

/// From west to east.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Sleepers(Column<Sleeper>);

impl Sleepers {
    pub(crate) fn all(&self) -> &[Sleeper] {
        &self.0
    }

    pub(super) fn add(&mut self, sleepers: impl IntoIterator<Item = Sleeper>) {
        self.0.extend(sleepers);
        self.0.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
    }

    /// The place of the first that is within a range of a point, and passes a test.
    pub(super) fn find(
        &self,
        point: Vec2,
        range: f32,
        accept: impl Fn(Vec2) -> bool,
    ) -> Option<usize> {
        let first = self.0.partition_point(|it| it.position.x < point.x - range);
        let mut near = self.0[first..].iter().take_while(|it| it.position.x <= point.x + range);
        Some(
            first
                + near.position(|it| {
                    it.position.distance_squared(point) <= range * range && accept(it.position)
                })?,
        )
    }

    pub(super) fn remove(&mut self, place: usize) -> Sleeper {
        self.0.remove(place)
    }

    pub(super) fn audit(&self, defs: &Defs) -> Audit {
        let is_sound = self.0.iter().all(|it| defs.enemies.has(it.kind) && on_map(it.position));
        ensure(is_sound && self.0.is_sorted_by(|a, b| a.position.x <= b.position.x), "a sleeper")
    }
}

/// Draws a room's enemies.
pub(super) fn populate(
    room: Block,
    (defs, def, depth): (&Defs, &DungeonDef, u32),
    ground: Ground<'_>,
    random: &mut Stream,
) -> Vec<Sleeper> {
    let dwellers = def.enemies.iter().filter(|(_, dweller)| dweller.depth.0 <= depth);
    let weights: Vec<_> = dwellers.map(|(kind, dweller)| (kind, dweller.weight.0)).collect();
    let ((corner, size), mut left, mut sleepers) =
        (room.grown(-1).rectangle(), def.biomass.0, Vec::new());
    while left > 0
        && let Some(kind) = random.weighted(weights.iter().copied())
    {
        left = left.saturating_sub(defs.enemies[kind].biomass.0.max(1));
        let wanted = corner + size * Vec2::new(random.fraction(), random.fraction());
        sleepers.push(Sleeper::new(kind, ground.settle(wanted, defs.enemies[kind].radius.0)));
    }
    sleepers
}
