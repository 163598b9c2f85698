//! The horde workload: its numbers, and how one implementation of it is measured.

use glam::Vec2;
use serde::Serialize;

use crate::measure::{Timings, bytes_kept};

pub(crate) const ENEMY_RADIUS: f32 = 12.0;
pub(crate) const ENEMY_HP: f32 = 30.0;
pub(crate) const ENEMY_SPEED: f32 = 60.0;
pub(crate) const SHOT_RADIUS: f32 = 4.0;
pub(crate) const SHOT_SPEED: f32 = 600.0;
pub(crate) const SHOT_DAMAGE: f32 = 10.0;
pub(crate) const SHOT_TICKS: u32 = 100;
pub(crate) const TICK: f32 = 1.0 / 60.0;

pub(crate) const WARM_UP_TICKS: usize = 120;
pub(crate) const TIMED_TICKS: usize = 600;

/// Where enemies and shots come from. Every implementation draws on one of these.
#[derive(Clone)]
pub(crate) struct Script {
    enemies: usize,
    enemies_made: u32,
    shots_made: u32,
}

impl Script {
    pub(crate) fn new(enemies: usize) -> Self {
        Self { enemies, enemies_made: enemies as u32, shots_made: 0 }
    }

    pub(crate) fn starting_positions(&self) -> impl Iterator<Item = Vec2> + use<> {
        (0..self.enemies as u32)
            .map(|index| heading(index + 1) * ENEMY_RADIUS * (index as f32 + 0.5).sqrt())
    }

    /// The headings of this tick's shots.
    pub(crate) fn volley(&mut self) -> impl Iterator<Item = Vec2> + use<> {
        let first = self.shots_made + 1;
        self.shots_made += (self.enemies / 500) as u32;
        (first..=self.shots_made).map(heading)
    }

    /// Counts a kill, and says where its replacement appears.
    pub(crate) fn replacement(&mut self) -> Vec2 {
        self.enemies_made += 1;
        heading(self.enemies_made) * ENEMY_RADIUS * (self.enemies as f32).sqrt()
    }

    pub(crate) fn kills(&self) -> usize {
        self.enemies_made as usize - self.enemies
    }
}

pub(crate) fn heading(k: u32) -> Vec2 {
    let (sin, cos) =
        libm::sincosf((f64::from(k) * 0.381_966).fract() as f32 * std::f32::consts::TAU);
    Vec2::new(cos, sin)
}

/// One implementation of the workload.
pub(crate) trait Horde {
    fn new(script: &Script) -> Self;

    /// Fires the script's volley, plays a tick, and replaces the dead.
    fn tick(&mut self, script: &mut Script);

    fn positions(&mut self) -> Vec<Vec2>;
}

#[derive(Serialize)]
pub(crate) struct Measured {
    pub ms_per_tick: f64,
    pub kills: usize,
    /// The median distance to the nearest neighbour, at the end.
    pub median_gap: f32,
    /// The slowest tick in a hundred, over the median tick.
    pub spread: f64,
    /// In all the timed ticks together.
    pub allocations: usize,
    pub bytes_per_enemy: usize,
}

/// Plays the workload, and returns the implementation as it ends.
pub(crate) fn measure<H: Horde>(enemies: usize, make: impl FnOnce(&Script) -> H) -> (H, Measured) {
    let mut script = Script::new(enemies);
    let ((mut horde, timings), bytes) = bytes_kept(|| {
        let mut horde = make(&script);
        (0..WARM_UP_TICKS).for_each(|_| horde.tick(&mut script));
        let timings = Timings::of(TIMED_TICKS, || horde.tick(&mut script));
        (horde, timings)
    });
    let measured = Measured {
        ms_per_tick: timings.mean(),
        kills: script.kills(),
        median_gap: median_gap(horde.positions()),
        spread: timings.slowest_in_100() / timings.median(),
        allocations: timings.allocations,
        bytes_per_enemy: (bytes - TIMED_TICKS * size_of::<f64>()) / enemies,
    };
    (horde, measured)
}

fn median_gap(mut points: Vec<Vec2>) -> f32 {
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    let gap = |(index, &point): (usize, &Vec2)| {
        let best = nearest(point, points[..index].iter().rev(), f32::MAX);
        nearest(point, points[index + 1..].iter(), best)
    };
    let mut gaps: Vec<f32> = points.iter().enumerate().map(gap).collect();
    gaps.sort_by(f32::total_cmp);
    gaps[gaps.len() / 2]
}

/// The least distance to any of some points that get ever further off along x, or `best` if that is less.
fn nearest<'a>(point: Vec2, others: impl Iterator<Item = &'a Vec2>, mut best: f32) -> f32 {
    for other in others {
        if (other.x - point.x).abs() >= best {
            break;
        }
        best = best.clamp(0.0, other.distance(point));
    }
    best
}
