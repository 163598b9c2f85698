//! hecs with flat_spatial: the peer to beat.

use flat_spatial::Grid;
use flat_spatial::grid::GridHandle;
use glam::Vec2;
use hecs::{Entity, World};

use super::rules::{DIAMETER, SHOT_REACH, Shot, chase, push};
use crate::horde::workload::*;

const CELL: i32 = 48;

struct Position(Vec2);
struct Health(f32);

pub(crate) struct Peer {
    world: World,
    grid: Grid<Entity, [f32; 2]>,
    spent: Vec<Entity>,
    dead: Vec<Entity>,
}

impl Peer {
    fn spawn(&mut self, position: Vec2) {
        let entity = self.world.reserve_entity();
        let handle = self.grid.insert(position.into(), entity);
        self.world.spawn_at(entity, (Position(position), Health(ENEMY_HP), handle));
    }

    fn crowd(&mut self) {
        for Position(position) in self.world.query_mut::<&mut Position>() {
            let mut step = chase(*position);
            let (min, max) = (*position - DIAMETER, *position + DIAMETER);
            self.grid.query_visitor(min.into(), max.into(), |(_, other)| {
                step += push(*position, other.into())
            });
            *position += step;
        }
        for (position, handle) in self.world.query_mut::<(&Position, &GridHandle)>() {
            self.grid.set_position(*handle, position.0.into());
        }
        self.grid.maintain();
    }

    fn shots(&mut self) {
        let mut health = self.world.view::<&mut Health>();
        for (entity, shot) in &mut self.world.query::<(Entity, &mut Shot)>() {
            let mut first = None;
            let (min, max) = (shot.middle() - SHOT_REACH, shot.middle() + SHOT_REACH);
            self.grid.query_visitor(min.into(), max.into(), |(handle, at)| {
                shot.consider(handle, at.into(), &mut first)
            });
            if let Some((_, handle)) = first
                && let Some((_, &enemy)) = self.grid.get(handle)
                && let Some(Health(hp)) = health.get_mut(enemy)
            {
                *hp -= SHOT_DAMAGE;
                if *hp <= 0.0 {
                    self.grid.remove_maintain(handle);
                    self.dead.push(enemy);
                }
            }
            if first.is_some() || !shot.fly() {
                self.spent.push(entity);
            }
        }
    }
}

impl Horde for Peer {
    fn new(script: &Script) -> Self {
        let mut peer = Self {
            world: World::new(),
            grid: Grid::new(CELL),
            spent: Vec::new(),
            dead: Vec::new(),
        };
        script.starting_positions().for_each(|position| peer.spawn(position));
        peer
    }

    fn tick(&mut self, script: &mut Script) {
        self.world.spawn_batch(script.volley().map(|heading| (Shot::new(heading),)));
        self.crowd();
        self.shots();
        let kills = self.dead.len();
        for entity in self.spent.drain(..).chain(self.dead.drain(..)) {
            self.world.despawn(entity).expect("each ends once");
        }
        (0..kills).for_each(|_| self.spawn(script.replacement()));
    }

    fn positions(&mut self) -> Vec<Vec2> {
        self.world.query_mut::<&Position>().into_iter().map(|position| position.0).collect()
    }
}
