//! bevy_ecs with a kiddo tree, built once a tick.

use bevy_ecs::prelude::*;
use glam::Vec2;
use kiddo::{ImmutableKdTree, SquaredEuclidean};

use super::rules::{DIAMETER, SHOT_REACH, Shot, chase, push};
use crate::horde::workload::*;

#[derive(Component)]
struct Position(Vec2);

#[derive(Component)]
struct Health(f32);

#[derive(Component)]
struct Flying(Shot);

/// The enemies as they stood when the tick began.
#[derive(Resource, Default)]
struct Index {
    entities: Vec<Entity>,
    points: Vec<[f32; 2]>,
    tree: Option<ImmutableKdTree<f32, 2>>,
}

impl Index {
    fn within(&self, center: Vec2, radius: f32, mut visit: impl FnMut(Entity, Vec2)) {
        if let Some(tree) = &self.tree {
            tree.query(&center.to_array())
                .within::<SquaredEuclidean<f32>>(radius * radius)
                .unsorted()
                .visit(|found| {
                    visit(
                        self.entities[found.item as usize],
                        self.points[found.item as usize].into(),
                    )
                });
        }
    }
}

#[derive(Resource, Default)]
struct Kills(usize);

fn index(mut index: ResMut<Index>, enemies: Query<(Entity, &Position)>) {
    let Index { entities, points, tree } = &mut *index;
    entities.clear();
    points.clear();
    for (entity, position) in &enemies {
        entities.push(entity);
        points.push(position.0.into());
    }
    *tree = ImmutableKdTree::new_from_slice(points).ok();
}

fn crowd(index: Res<Index>, mut enemies: Query<&mut Position>) {
    for mut position in &mut enemies {
        let mut step = chase(position.0);
        index.within(position.0, DIAMETER, |_, other| step += push(position.0, other));
        position.0 += step;
    }
}

fn shots(
    index: Res<Index>,
    mut shots: Query<(Entity, &mut Flying)>,
    mut health: Query<&mut Health>,
    mut kills: ResMut<Kills>,
    mut commands: Commands,
) {
    for (entity, mut shot) in &mut shots {
        let mut first = None;
        index.within(shot.0.middle(), SHOT_REACH, |enemy, at| {
            if health.get(enemy).is_ok_and(|health| health.0 > 0.0) {
                shot.0.consider(enemy, at, &mut first);
            }
        });
        if let Some((_, enemy)) = first
            && let Ok(mut health) = health.get_mut(enemy)
        {
            health.0 -= SHOT_DAMAGE;
            if health.0 <= 0.0 {
                kills.0 += 1;
                commands.entity(enemy).despawn();
            }
        }
        if first.is_some() || !shot.0.fly() {
            commands.entity(entity).despawn();
        }
    }
}

pub(super) struct Peer {
    world: World,
    schedule: Schedule,
}

fn enemy(position: Vec2) -> (Position, Health) {
    (Position(position), Health(ENEMY_HP))
}

impl Horde for Peer {
    fn new(script: &Script) -> Self {
        let (mut world, mut schedule) = (World::new(), Schedule::default());
        world.init_resource::<Index>();
        world.init_resource::<Kills>();
        world.spawn_batch(script.starting_positions().map(enemy));
        schedule.add_systems((index, crowd, shots).chain());
        Self { world, schedule }
    }

    fn tick(&mut self, script: &mut Script) {
        self.world.spawn_batch(script.volley().map(|heading| Flying(Shot::new(heading))));
        self.schedule.run(&mut self.world);
        let kills = std::mem::take(&mut self.world.resource_mut::<Kills>().0);
        self.world.spawn_batch((0..kills).map(|_| enemy(script.replacement())));
    }

    fn positions(&mut self) -> Vec<Vec2> {
        self.world.query::<&Position>().iter(&self.world).map(|position| position.0).collect()
    }
}
