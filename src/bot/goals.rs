//! Where the bot would like to go, when nothing is about to hit it.

use glam::Vec2;

use super::threats::is_quiet;
use super::{delving, journey};
use crate::{EnemyId, EnemyView, Passage, PickupView, PilotView, Sim};

/// How far off a crowd puts it off a heading.
const CROWD_RANGE: f32 = 520.0;

/// How far off it goes for pickups, and how near it stays to a boss or the last few enemies.
const PICKUP_RANGE: f32 = 900.0;
const FIGHTING_DISTANCE: f32 = 260.0;

/// It keeps this far from the edge, where it could be cornered.
const EDGE_MARGIN: f32 = 450.0;
/// A wish to get away that is stronger than this is worth a launch of drones.
const PRESSED: f32 = 0.4;

/// How much it wants to get on with a story, when no enemy is about.
const TRAVEL: f32 = 2.0;

/// Sixteen unit vectors, evenly spread.
pub(super) fn headings() -> impl Iterator<Item = Vec2> {
    const QUARTER: [[f32; 2]; 4] = [[1.0, 0.0], [0.9239, 0.3827], [0.707, 0.707], [0.3827, 0.9239]];
    QUARTER
        .into_iter()
        .map(Vec2::from)
        .flat_map(|heading| [heading, heading.perp(), -heading, -heading.perp()])
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    /// A place to go, and how much it wants to.
    goal: Option<(Vec2, f32)>,
    /// The way out of the crowd and off the edge, longer the more pressing that is.
    escape: Vec2,
    boss: Option<EnemyId>,
    /// How much it wants to hold still and heal.
    rest: f32,
}

impl Plan {
    pub(super) fn survey(sim: &Sim, pilot: PilotView<'_>) -> Self {
        Self::between_fights(sim, pilot).unwrap_or_else(|| Self::in_a_fight(sim, pilot))
    }

    /// In a story or a dungeon, while no enemy is about.
    fn between_fights(sim: &Sim, pilot: PilotView<'_>) -> Option<Self> {
        let destination = match (sim.story(), sim.dungeon()) {
            (Some(story), _) if is_quiet(sim) => journey::destination(sim, story, pilot),
            (_, Some(dungeon)) if is_quiet(sim) => delving::destination(sim, dungeon, pilot),
            _ => return None,
        };
        let goal = destination.and_then(|place| next_turn(sim, pilot, place));
        let rest = if goal.is_some() { 0.0 } else { TRAVEL };
        Some(Self { goal: goal.map(|turn| (turn, TRAVEL)), rest, ..Self::default() })
    }

    fn in_a_fight(sim: &Sim, pilot: PilotView<'_>) -> Self {
        let position = Vec2::from(pilot.position());
        let boss = sim.enemies().find(EnemyView::is_boss);
        let escape = crowd_push(sim, position) + edge_push(sim, position);
        let wounds = 1.0 - pilot.hp() / pilot.max_hp();

        let goal = best_goal(sim, position, boss, escape);
        // The more it is hurt, the less it is tempted and the harder it runs. It rests only in the clear.
        let goal = goal.and_then(|(place, appeal): (Vec2, f32)| {
            Some((next_turn(sim, pilot, place)?, appeal * (1.0 - wounds) * (1.0 - wounds)))
        });
        let rest = 2.5 * wounds * (1.0 - escape.length()).clamp(0.0, 1.0);
        Self { goal, escape: escape * (1.0 + 2.0 * wounds), boss: boss.map(|boss| boss.id()), rest }
    }

    /// Whether it has nowhere to go.
    pub(super) fn is_idle(&self) -> bool {
        self.goal.is_none()
    }

    /// Whether there is a boss or a crowd to be rid of.
    pub(super) fn is_pressed(&self) -> bool {
        self.boss.is_some() || self.escape.length() > PRESSED
    }

    /// How poorly holding the stick this way, which comes to `movement`, serves the plan.
    pub(super) fn cost(&self, position: Vec2, stick: Vec2, movement: Vec2) -> f32 {
        let pull = self.goal.map_or(Vec2::ZERO, |(goal, appeal)| {
            ((goal - position) / 30.0).clamp_length_max(1.0) * appeal
        });
        -movement.dot(pull + self.escape) - if stick == Vec2::ZERO { self.rest } else { 0.0 }
    }

    /// At a boss that is not far off, or else at the nearest enemy; zero if there is none.
    pub(super) fn aim(&self, sim: &Sim, position: Vec2) -> Vec2 {
        let toward = |enemy: EnemyView<'_>| Vec2::from(enemy.position()) - position;
        let boss = self
            .boss
            .and_then(|boss| sim.enemy(boss))
            .map(toward)
            .filter(|toward| toward.length() < PICKUP_RANGE);
        boss.or_else(|| {
            sim.nearest_enemy(position, CROWD_RANGE, |enemy| enemy.is_targeted()).map(toward)
        })
        .unwrap_or_default()
    }
}

/// The place that it most wants to go to, and how much.
fn best_goal(
    sim: &Sim,
    position: Vec2,
    boss: Option<EnemyView<'_>>,
    escape: Vec2,
) -> Option<(Vec2, f32)> {
    let fallen =
        sim.pilots().find(PilotView::is_down).map(|fallen| (fallen.position().into(), 2.5));
    let foe =
        boss.or_else(|| sim.nearest_enemy(position, f32::INFINITY, |enemy| enemy.is_targeted()));
    let foe = foe.map(|foe| (Vec2::from(foe.position()), foe.radius())).filter(|&(at, radius)| {
        let is_sheltered =
            || sim.dungeon().is_some() && !sim.terrain().is_clear(position, at, Passage::Shots);
        at.distance(position) > FIGHTING_DISTANCE + radius || is_sheltered()
    });
    let pickups = sim
        .pickups()
        .filter(|pickup| {
            sim.story().is_none() && sim.dungeon().is_none()
                || sim.terrain().is_clear(position, pickup.position(), Passage::Movement)
        })
        .map(|pickup| (pickup.position().into(), appeal(pickup, position, escape)));
    let goals = pickups
        .chain(fallen)
        .chain(foe.map(|(at, _)| (at, if boss.is_some() { 1.0 } else { 0.3 })));
    goals
        .filter(|&(_, appeal)| appeal > 0.0)
        .reduce(|best, goal| if goal.1 > best.1 { goal } else { best })
}

fn next_turn(sim: &Sim, pilot: PilotView<'_>, place: Vec2) -> Option<Vec2> {
    Some((*sim.terrain().route(pilot.position(), place, pilot.radius())?.first()?).into())
}

fn appeal(pickup: PickupView<'_>, position: Vec2, escape: Vec2) -> f32 {
    let offset = Vec2::from(pickup.position()) - position;
    let distance = offset.length();
    let (worth, range) = if pickup.is_gem() {
        (1.0 + (pickup.xp() as f32).sqrt().clamp(0.0, 12.0) / 12.0, PICKUP_RANGE)
    } else {
        (2.2, 2.0 * PICKUP_RANGE)
    };
    // One on the way out of the crowd is better than one in the thick of it.
    worth * (1.0 - distance / range) + 0.5 * escape.dot(offset / (distance + 1.0)).clamp(-2.0, 0.0)
}

fn crowd_push(sim: &Sim, position: Vec2) -> Vec2 {
    let pushes =
        sim.enemies_in_circle(position, CROWD_RANGE).filter(EnemyView::is_targeted).map(|enemy| {
            let away = position - Vec2::from(enemy.position());
            away * (6.0 / (away.length_squared() + 2_500.0))
        });
    pushes.sum::<Vec2>().clamp_length_max(1.5)
}

fn edge_push(sim: &Sim, position: Vec2) -> Vec2 {
    let room = sim.story().and_then(|story| story.map().room(story.room()));
    let room = room.map(|room| (Vec2::from(room.size) / 2.0, position - Vec2::from(room.center)));
    let edge = room.or(sim.rules().arena_half_size.map(|arena| (arena.into(), position)));
    let Some((arena, position)) = edge else { return Vec2::ZERO };
    let margin = (arena / 3.0).clamp(Vec2::ONE, Vec2::splat(EDGE_MARGIN));
    let depth = ((position.abs() - (arena - margin)) / margin).clamp(Vec2::ZERO, Vec2::ONE);
    -position.signum() * depth * 2.0
}
