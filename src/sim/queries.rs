//! `Sim`'s spatial queries.

use super::game::Sim;
use super::views::EnemyView;
use crate::base::crowd::{Frame, Probe};
use crate::base::math::{Bound, MAX_COORDINATE, Vec2, Vector, on_map};
use crate::world::systems::search;

/// No two things on the map are further apart.
const WHOLE_MAP: f32 = 3.0 * MAX_COORDINATE;

/// Spatial queries. Their cost follows what is near, not how many enemies there are. A point off
/// the map, or a distance that is negative or NaN, finds nothing; an infinite distance is fine.
/// They pass over an enemy that an edit has just killed, and take no notice of terrain.
impl Sim {
    /// The enemy whose centre is nearest to a point, among those that reach within `range` of it
    /// and pass a test.
    pub fn nearest_enemy(
        &self,
        point: impl Into<Vector>,
        range: f32,
        accept: impl Fn(EnemyView<'_>) -> bool,
    ) -> Option<EnemyView<'_>> {
        let Probe { from, radius, .. } = probe(point.into(), None, range)?;
        let (row, _) = search::nearest(&self.world, from, radius, &mut Vec::new(), |row| {
            self.world.enemies.at(row).hp > 0.0 && accept(self.enemy_at(row))
        });
        row.map(|row| self.enemy_at(row))
    }

    /// The enemies that touch a circle, in the order of [`enemies`](Self::enemies).
    pub fn enemies_in_circle(
        &self,
        center: impl Into<Vector>,
        radius: f32,
    ) -> impl ExactSizeIterator<Item = EnemyView<'_>> {
        self.touched(probe(center.into(), None, radius))
            .into_iter()
            .map(|row| self.enemy_at(row as usize))
    }

    /// The enemies that a circle meets on its way from one point to another, in order.
    /// With a radius of zero it is a ray.
    pub fn enemies_along(
        &self,
        from: impl Into<Vector>,
        to: impl Into<Vector>,
        radius: f32,
    ) -> impl ExactSizeIterator<Item = EnemyView<'_>> {
        let probe = probe(from.into(), Some(to.into()), radius);
        let timed = |row: u32| {
            (
                probe.map_or(0.0, |probe| {
                    probe.entry_time(&self.world.enemies.crowd.bodies, row as usize)
                }),
                row,
            )
        };
        let mut met: Vec<(f32, u32)> = self.touched(probe).into_iter().map(timed).collect();
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        met.into_iter().map(|(_, row)| self.enemy_at(row as usize))
    }

    /// Sorted, since the grid's own order is lost with the grid in a snapshot.
    fn touched(&self, probe: Option<Probe>) -> Vec<u32> {
        let mut rows = Vec::new();
        if let Some(probe) = probe {
            self.world.enemies.crowd.find(self.world.level, &probe, &mut rows);
        }
        rows.retain(|&row| self.world.enemies.at(row as usize).hp > 0.0);
        rows.sort_unstable();
        rows
    }
}

fn probe(from: Vector, to: Option<Vector>, radius: f32) -> Option<Probe> {
    let (from, to) = (Vec2::from(from), Vec2::from(to.unwrap_or(from)));
    let probe =
        Probe { from, step: to - from, radius: radius.at_most(WHOLE_MAP), frame: Frame::Now };
    (on_map(from) && on_map(to) && radius >= 0.0).then_some(probe)
}
