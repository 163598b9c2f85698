//! What enemies are about to do.

use super::scene::Scene;
use crate::base::math::{Bound, Vec2};
use crate::base::shape::Shape;
use crate::base::terrain::Tiles;
use crate::base::time::seconds;
use crate::content::defs::delivery::Pattern;
use crate::content::ids::EnemyKind;
use crate::world::state::attacks::Aim;
use crate::world::state::brain::{Brain, Stance};
use crate::world::systems::deeds;
use crate::world::systems::patterns::Volley;
use crate::world::terms::EnemyId;

/// The way of a shot is shown for this many seconds of its flight.
const SHOT_PREVIEW: f32 = 0.6;

/// One area that an enemy is winding up to threaten. An action can have several.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Telegraph {
    /// Who is winding up.
    pub enemy: EnemyId,
    /// Its kind.
    pub kind: EnemyKind,
    /// The area of a burst, beam or zone, the path of a lunge, the way that shots will set out, or
    /// where it will land or help.
    pub shape: Shape,
    /// Whether what is coming there hurts. A summons, aid or growth does not.
    pub is_harmful: bool,
    /// How much of the wind-up has passed, from 0 to 1.
    pub progress: f32,
    /// Seconds until the enemy acts.
    pub time_left: f32,
}

pub(in crate::sim) fn telegraphs(scene: Scene<'_>) -> impl Iterator<Item = Telegraph> {
    let (enemies, now) = (&scene.world.enemies, scene.world.now());
    let winding = enemies.brains.iter().filter(|(_, brain)| brain.stance == Stance::WindingUp);
    winding
        .filter_map(move |(handle, brain)| Some((enemies.living_row(EnemyId(handle))?, brain)))
        .flat_map(move |(row, brain)| {
            let (enemy, kind, time_left) =
                (enemies.id(row), enemies.at(row).kind, seconds(brain.until.saturating_sub(now)));
            let progress = (now.saturating_sub(brain.since) as f32
                / brain.until.saturating_sub(brain.since).max(1) as f32)
                .at_most(1.0);
            shapes(scene, row, brain).map(move |(shape, is_harmful)| Telegraph {
                enemy,
                kind,
                shape,
                is_harmful,
                progress,
                time_left,
            })
        })
}

/// Each with whether it hurts.
fn shapes(scene: Scene<'_>, row: usize, brain: &Brain) -> impl Iterator<Item = (Shape, bool)> {
    let (world, defs) = (scene.world, scene.defs());
    let (enemy, origin, radius) =
        (world.enemies.at(row), world.enemies.position(row), world.enemies.radius(row));
    let action = &defs.enemies[enemy.kind].script.actions[usize::from(brain.action)];
    let origin = if action.teleport.is_some() { brain.landing } else { origin };
    let circle = |radius: f32| Shape::Circle { center: origin.into(), radius };
    let landing = action.teleport.as_ref().map(|_| circle(radius));
    let lunge = action.lunge.as_ref().map(|lunge| {
        line(
            origin,
            brain.heading * (lunge.speed.0 * enemy.haste * seconds(lunge.duration.ticks())),
            radius,
        )
    });
    let is_stirring =
        !action.spawn.is_empty() || action.grow.is_some() || (action.dies && !action.is_aimed());
    let stirring = action
        .aid
        .as_ref()
        .map(|aid| aid.radius.0)
        .or(is_stirring.then_some(2.0 * radius))
        .map(circle);
    let volley = action.attack.as_ref().map(|attack| {
        let aim = Aim { heading: brain.heading, point: brain.aim, target: None };
        Volley {
            attack,
            stats: deeds::attack_stats(world, defs, row, attack),
            origin,
            aim,
            number: 0,
            gap_at: 0.5,
        }
    });
    let volley = volley.into_iter().flat_map(move |volley| volley_shapes(&world.terrain, volley));
    let harmful = landing.into_iter().chain(lunge).chain(volley);
    harmful.map(|shape| (shape, true)).chain(stirring.map(|shape| (shape, false)))
}

/// Each thing of the first volley; or, where later volleys or chance would belie that, all their ground.
fn volley_shapes(terrain: &Tiles, volley: Volley<'_>) -> impl Iterator<Item = Shape> {
    let (stats, center, heading) = (volley.stats, volley.center(), volley.aim.heading);
    let flight = stats.shot_speed * SHOT_PREVIEW.at_most(stats.duration);
    let area = move |muzzle| {
        volley
            .area(terrain, muzzle)
            .unwrap_or_else(|| line(muzzle.position, muzzle.heading * flight, stats.size))
    };
    let reach = volley
        .muzzles()
        .next()
        .map(|muzzle| area(muzzle).hull())
        .map_or(0.0, |(_, step, radius)| step.length() + radius);
    let radius = volley.attack.offset.0 + reach;
    let whole = match volley.attack.pattern {
        Pattern::Fan { .. } | Pattern::Ring => None,
        Pattern::Spiral { .. } => Some(Shape::Circle { center: center.into(), radius }),
        Pattern::Sweep { arc, step } => {
            let arc = (arc.0.abs() + step.0.abs() * (stats.count - 1) as f32).at_most(360.0);
            Some(Shape::Sector { center: center.into(), radius, heading: heading.into(), arc })
        }
        Pattern::Wall { spacing, gap } => {
            let half = heading.perp() * (spacing.0 * (stats.count + gap.0 - 1) as f32 / 2.0);
            Some(line(center + heading * volley.attack.offset.0 - half, half * 2.0, stats.size))
        }
    };
    whole.into_iter().chain(volley.muzzles().take_while(move |_| whole.is_none()).map(area))
}

fn line(from: Vec2, step: Vec2, radius: f32) -> Shape {
    Shape::Line { from: from.into(), to: (from + step).into(), radius }
}
