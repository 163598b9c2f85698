//! What could hurt the bot in the next moment, and how much each way of moving risks.

use glam::Vec2;

use crate::{PilotView, Shape, Side, Sim, TICKS_PER_SECOND};

/// How many seconds ahead it looks.
const HORIZON: f32 = 0.55;

/// How far off it notices enemies, and how many of the nearest it weighs.
const ENEMY_RANGE: f32 = 240.0;
const MOST_ENEMIES: usize = 48;

/// The gap that it likes to leave round an enemy, and round a shot or a telegraph.
const ENEMY_MARGIN: f32 = 45.0;
const SHOT_MARGIN: f32 = 18.0;

/// A circle on the move, as seen from the pilot.
#[derive(Clone, Copy, Debug)]
struct Mover {
    offset: Vec2,
    velocity: Vec2,
    /// The distance between centres at which it hurts.
    reach: f32,
    margin: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Threats {
    position: Vec2,
    radius: f32,
    speed: f32,
    warp: f32,
    movers: Vec<Mover>,
    /// Each with the seconds until it hurts.
    areas: Vec<(Shape, f32)>,
}

impl Threats {
    pub(super) fn scan(&mut self, sim: &Sim, pilot: PilotView<'_>) {
        let stat = |name: &str| sim.content().id(name).map_or(0.0, |stat| pilot.stat(stat));
        let (position, radius, speed) =
            (Vec2::from(pilot.position()), pilot.radius(), stat("move_speed"));
        (self.position, self.radius, self.speed, self.warp) =
            (position, radius, speed, stat("warp_distance"));

        self.movers.clear();
        self.movers.extend(
            sim.enemies_in_circle(position, ENEMY_RANGE)
                .filter(|enemy| enemy.touch_damage() > 0.0)
                .map(|enemy| {
                    let (now, before) =
                        (Vec2::from(enemy.position()), Vec2::from(enemy.previous()));
                    Mover {
                        offset: now - position,
                        velocity: (now - before) * TICKS_PER_SECOND as f32,
                        reach: enemy.radius() + radius,
                        margin: ENEMY_MARGIN,
                    }
                }),
        );
        if self.movers.len() > MOST_ENEMIES {
            self.movers.sort_by_cached_key(|mover| (mover.offset.length() - mover.reach) as i32);
            self.movers.truncate(MOST_ENEMIES);
        }
        let shots = sim.shots().filter(|shot| shot.side() == Side::Hostile).map(|shot| Mover {
            offset: Vec2::from(shot.position()) - position,
            velocity: shot.velocity().into(),
            reach: shot.radius() + radius,
            margin: SHOT_MARGIN,
        });
        self.movers.extend(shots.filter(|shot| {
            shot.offset.length() - shot.reach < (shot.velocity.length() + speed) * HORIZON
        }));

        let zones = sim.zones().filter(|zone| zone.side() == Side::Hostile);
        let zones = zones
            .map(|zone| (Shape::Circle { center: zone.position(), radius: zone.radius() }, 0.0));
        let areas = sim
            .telegraphs()
            .filter(|telegraph| telegraph.is_harmful)
            .map(|telegraph| (telegraph.shape, telegraph.time_left))
            .chain(zones);
        self.areas.clear();
        self.areas.extend(
            areas.filter(|(shape, _)| shape.distance(position) < speed * HORIZON + self.warp),
        );
    }

    /// What holding the stick this way comes to, once walls and the edge have had their share.
    pub(super) fn effect(&self, sim: &Sim, stick: Vec2) -> Vec2 {
        let stride = self.speed * HORIZON;
        if stride > 0.0 { self.reachable(sim, stick * stride) / stride } else { stick }
    }

    /// The risk of moving so, as a share of full speed. About 10 is one certain hit.
    pub(super) fn danger(&self, movement: Vec2) -> f32 {
        self.danger_from(Vec2::ZERO, movement * self.speed)
    }

    /// The heading whose warp ends in the least danger.
    pub(super) fn way_out(&self, sim: &Sim, headings: impl Iterator<Item = Vec2>) -> Vec2 {
        let landings = headings.map(|heading| {
            (self.danger_from(self.reachable(sim, heading * self.warp), Vec2::ZERO), heading)
        });
        landings
            .reduce(|best, landing| if landing.0 < best.0 { landing } else { best })
            .unwrap_or_default()
            .1
    }

    fn reachable(&self, sim: &Sim, step: Vec2) -> Vec2 {
        Vec2::from(sim.terrain().slide(self.position, step, self.radius)) - self.position
    }

    fn danger_from(&self, start: Vec2, velocity: Vec2) -> f32 {
        let closeness = |gap: f32, margin: f32| (1.0 - gap / margin).clamp(0.0, 1.5);
        let from_movers = self.movers.iter().map(|mover| {
            let (offset, closing) = (mover.offset - start, mover.velocity - velocity);
            let soonest =
                (-offset.dot(closing) / (closing.length_squared() + 1e-3)).clamp(0.08, HORIZON);
            let closeness =
                closeness((offset + closing * soonest).length() - mover.reach, mover.margin);
            closeness * closeness * closeness / (soonest + 0.1)
        });
        let from_areas = self.areas.iter().map(|(shape, time_left)| {
            let gap = shape.distance(self.position + start + velocity * time_left.clamp(0.2, 1.0))
                - self.radius;
            // Depth counts a little, so that the way out of a wide area beats the way further in.
            (closeness(gap, SHOT_MARGIN) + (-gap / 100.0).clamp(0.0, 3.0)) * 1.5 / (time_left + 0.4)
        });
        from_movers.chain(from_areas).sum()
    }
}

/// Whether there is nothing to fight.
pub(super) fn is_quiet(sim: &Sim) -> bool {
    !sim.enemies().any(|enemy| enemy.is_targeted())
}
