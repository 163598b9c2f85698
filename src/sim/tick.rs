//! The order of a tick.

use super::director::Director;
use crate::base::time::END_OF_TIME;
use crate::content::{Content, Defs};
use crate::world::state::World;
use crate::world::systems::{
    brains, collecting, contact, crew, crowding, deaths, drones, guidance, interception, piloting,
    reactions, sheets, shots, statuses, volleys, weapons, zones,
};
use crate::world::terms::Input;

pub(super) fn tick(
    world: &mut World,
    director: &mut Director,
    content: &Content,
    inputs: &[Input],
) {
    let defs = content.defs();
    world.clock.ticks = world.clock.ticks.saturating_add(1);
    world.scratch.work = 0;
    let news = world.events.len();
    piloting::decide(world, defs, director.referee(), inputs);
    world.clock.moved =
        world.clock.outcome.is_none() && !world.is_held() && world.now() < END_OF_TIME;
    if world.clock.moved {
        world.clock.time += 1;
        advance(world, director, defs);
        director.notice(world, news);
        director.judge(world, content);
    }
    sheets::sweep_kits(world);
}

fn advance(world: &mut World, director: &mut Director, defs: &Defs) {
    piloting::fly(world, defs);
    director.spawn(world, defs);
    brains::think(world, defs);
    crowding::advance(world, defs);
    statuses::advance(world, defs);
    weapons::trigger(world, defs);
    drones::advance(world, defs);
    volleys::release(world, defs);
    zones::advance(world, defs);
    guidance::steer(world, defs);
    interception::intercept(world, defs);
    shots::fly(world, defs);
    contact::touch(world, defs);
    collecting::collect(world, defs);
    reactions::resolve(world, defs);
    deaths::sweep(world, defs);
    crew::settle(world, defs);
}
