//! rapier2d, with one solver iteration. Its contacts are stiffer than the workload's pushes.

use glam::Vec2;
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::*;

use super::rules::{Shot, chase};
use crate::horde::workload::*;

pub(super) struct Peer {
    world: PhysicsWorld,
    shots: Vec<Shot>,
}

/// rapier has its own version of glam.
fn theirs(vector: Vec2) -> Vector {
    vector.to_array().into()
}

fn position(body: &RigidBody) -> Vec2 {
    body.translation().to_array().into()
}

/// A body's `user_data` is the number of hits that it can still take.
fn spawn(world: &mut PhysicsWorld, position: Vec2) {
    let body = RigidBodyBuilder::dynamic().translation(theirs(position)).lock_rotations();
    world.insert(
        body.user_data((ENEMY_HP / SHOT_DAMAGE) as u128),
        ColliderBuilder::ball(ENEMY_RADIUS).friction(0.0),
    );
}

impl Horde for Peer {
    fn new(script: &Script) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        world.integration_parameters.num_solver_iterations = 1;
        world.integration_parameters.length_unit = 2.0 * ENEMY_RADIUS;
        script.starting_positions().for_each(|position| spawn(&mut world, position));
        Self { world, shots: Vec::new() }
    }

    fn tick(&mut self, script: &mut Script) {
        let Self { world, shots } = self;
        shots.extend(script.volley().map(Shot::new));
        for (_, body) in world.rigid_bodies_mut() {
            body.set_linvel(theirs(chase(position(body)) / TICK), true);
        }
        world.step();
        let (ball, options) =
            (Ball::new(SHOT_RADIUS), ShapeCastOptions::with_max_time_of_impact(1.0));
        shots.retain_mut(|shot| {
            let from = Pose::from_translation(theirs(shot.position));
            let hit =
                world.cast_shape(&from, theirs(shot.step), &ball, options, QueryFilter::default());
            let Some(body) = hit.and_then(|(collider, _)| world.colliders.get(collider)?.parent())
            else {
                return shot.fly();
            };
            world.bodies[body].user_data -= 1;
            if world.bodies[body].user_data == 0 {
                world.remove_body(body);
                spawn(world, script.replacement());
            }
            false
        });
    }

    fn positions(&mut self) -> Vec<Vec2> {
        self.world.rigid_bodies().map(|(_, body)| position(body)).collect()
    }
}
