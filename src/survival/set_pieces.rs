//! The timeline's authored moments: rings, streams, elites and bosses.

use super::placing;
use super::pressure::{co_op_factor, party_radius};
use crate::base::math::{Bound, Vec2, direction, golden_heading, heading};
use crate::base::time::{TICK_RATE, ticks};
use crate::content::Defs;
use crate::content::defs::stage::{Formation, SetPiece, StageDef};
use crate::world::state::World;
use crate::world::state::setting::Might;
use crate::world::systems::spawning::{self, Arrival};
use crate::world::terms::{EnemyId, Event};

/// How many abreast a stream marches.
const STREAM_WIDTH: u32 = 5;

/// Announces and brings the set pieces that are due. Returns the enemies of any that is the last.
pub(super) fn bring(
    world: &mut World,
    defs: &Defs,
    stage: &StageDef,
    overtime: f32,
    endless: bool,
) -> Vec<EnemyId> {
    let (now, mut last_bosses) = (world.now(), Vec::new());
    for piece in stage.set_pieces.values() {
        let period = piece.every.or(endless.then_some(stage.length)).map(|period| period.ticks());
        let is_due = |time: u32| match time.checked_sub(piece.at.ticks().max(1)) {
            Some(since) => since == 0 || period.is_some_and(|period| since.is_multiple_of(period)),
            None => false,
        };
        if let Some(warning) = piece.warning.filter(|warning| is_due(now + warning.ticks())) {
            world.events.push(Event::Warning { kind: piece.enemy.id, seconds: warning.0 });
        }
        if is_due(now) {
            let formed = Formed::new(world, defs, piece, overtime);
            let room = |world: &World| {
                piece.last || formed.is_boss || world.enemies.len() < stage.max_enemies.0 as usize
            };
            for index in 0..piece.count.0 {
                let Some(id) = room(world).then(|| formed.spawn(world, defs, index)).flatten()
                else {
                    break;
                };
                last_bosses.extend(piece.last.then_some(id));
            }
        }
    }
    last_bosses
}

/// A set piece whose place has been chosen.
struct Formed<'a> {
    piece: &'a SetPiece,
    is_boss: bool,
    might: Might,
    /// The room that each member takes, and the distance between neighbours.
    room: f32,
    spacing: f32,
    pilot: Vec2,
    front: Vec2,
}

impl<'a> Formed<'a> {
    fn new(world: &mut World, defs: &Defs, piece: &'a SetPiece, overtime: f32) -> Self {
        let def = &defs.enemies[piece.enemy.id];
        // A boss is authored for its moment, so the wave's factors are not for it.
        let mut might =
            if def.boss { Might { hp: overtime, damage: overtime } } else { world.setting.might };
        if def.boss || piece.elite.is_some() {
            might.hp = (might.hp * co_op_factor(world, defs)).at_most(Might::MOST);
        }
        let size = piece.elite.as_ref().map_or(1.0, |elite| elite.size.0.at_least(1.0));
        let (room, spacing) =
            (party_radius(defs, piece.enemy.id) * size, 2.2 * def.radius.0 * size);
        let (pilot, front) = (placing::by_a_pilot(world), placing::out_of_sight(world, room));
        Self { piece, is_boss: def.boss, might, room, spacing, pilot, front }
    }

    fn spawn(&self, world: &mut World, defs: &Defs, index: u32) -> Option<EnemyId> {
        let (kind, inward) =
            (self.piece.enemy.id, direction(self.pilot - self.front).unwrap_or(Vec2::X));
        let wanted = self.place(world, index, inward);
        let position = wanted
            .and_then(|wanted| placing::hidden(world, wanted, self.room))
            .unwrap_or_else(|| placing::out_of_sight(world, self.room));
        let arrival = Arrival {
            elite: self.piece.elite.as_ref(),
            ..Arrival::new(kind, position, self.might)
        };
        let id = spawning::spawn_party(world, defs, &arrival)?;
        let speed = defs.enemies[kind].speed.0;
        if matches!(self.piece.formation, Formation::Stream) && speed > 0.0 {
            let crossing =
                (position.distance(self.pilot) + world.setting.rules.sight / 2.0) / speed;
            spawning::steer(
                world,
                id,
                inward * (speed / TICK_RATE),
                world.now().saturating_add(ticks(crossing)),
            );
        }
        Some(id)
    }

    /// Where the formation would have one of its members, if it cares.
    fn place(&self, world: &World, index: u32, inward: Vec2) -> Option<Vec2> {
        let count = self.piece.count.0 as f32;
        Some(match self.piece.formation {
            Formation::Scatter => return None,
            Formation::Pack => {
                let spread = |members: f32| self.spacing * 0.55 * members.sqrt();
                self.front - inward * spread(count - 1.0)
                    + golden_heading(index) * spread(index as f32)
            }
            Formation::Ring => {
                self.pilot
                    + heading(360.0 * index as f32 / count)
                        * (world.setting.rules.sight + self.room + 1.0)
            }
            Formation::Stream => {
                let (rank, file) = (
                    index / STREAM_WIDTH,
                    (index % STREAM_WIDTH) as f32 - (STREAM_WIDTH - 1) as f32 / 2.0,
                );
                self.front + (inward.perp() * file - inward * rank as f32) * self.spacing
            }
        })
    }
}
