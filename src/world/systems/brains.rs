//! Enemies that do more than chase: their phases, and the round of each action.

use super::{deeds, dozing, gaits, spawning};
use crate::base::math::{Vec2, direction};
use crate::base::terrain::Passage;
use crate::base::time::{seconds, ticks};
use crate::content::Defs;
use crate::content::defs::action::Action;
use crate::content::defs::enemy::Script;
use crate::content::defs::stat::Stat;
use crate::world::state::World;
use crate::world::state::brain::{Brain, Stance};
use crate::world::state::enemies::Enemy;
use crate::world::terms::{EnemyId, Event};

/// One enemy, for the length of its thinking.
struct Thinker<'a> {
    id: EnemyId,
    enemy: Enemy,
    script: &'a Script,
    position: Vec2,
    radius: f32,
}

pub(crate) fn think(world: &mut World, defs: &Defs) {
    dozing::watch_marks(world, defs);
    // Those that are spawned meanwhile begin next tick.
    let mut due = std::mem::take(&mut world.scratch.due);
    world.enemies.brains.list_due(world.now(), &mut due);
    due.iter().for_each(|&place| think_once(world, defs, place as usize));
    world.scratch.due = due;
    while let Some(id) = world.scratch.spent.pop() {
        world.enemies.living_row(id).into_iter().for_each(|row| spawning::remove(world, row));
    }
}

fn think_once(world: &mut World, defs: &Defs, place: usize) {
    let (handle, &mut mut brain, _) = world.enemies.brains.at_mut(place);
    let id = EnemyId(handle);
    let Some(row) = world.enemies.living_row(id) else { return };
    let (enemy, position, radius) =
        (*world.enemies.at(row), world.enemies.position(row), world.enemies.radius(row));
    let prey = world.pilots.nearest(position).map(|pilot| pilot.flight.position);
    let script = &defs.enemies[enemy.kind].script;
    let thinker = Thinker { id, enemy, script, position, radius };
    thinker.change_phase(world, &mut brain);
    if world.now() >= brain.until {
        thinker.change_stance(world, defs, &mut brain);
    }
    // An action may have moved it to another row.
    let row = world.enemies.row(id).unwrap_or(row);
    let next_gait = gaits::walk(world, defs, row, prey, &mut brain);
    let next = next_gait.min(dozing::next_stance(world, script, &brain, row));
    let (_, kept, due) = world.enemies.brains.at_mut(place);
    (*kept, *due) = (brain, next);
}

impl Thinker<'_> {
    /// Enters every phase whose threshold has been passed. Healing never goes back one.
    fn change_phase(&self, world: &mut World, brain: &mut Brain) {
        let (script, Enemy { hp, max_hp, kind, tag, .. }) = (self.script, self.enemy);
        while script
            .acts
            .get(usize::from(brain.phase) + 1)
            .is_some_and(|next| hp <= next.below * max_hp)
        {
            (brain.phase, brain.turn) = (brain.phase + 1, 0);
            if brain.stance == Stance::Waiting {
                brain.wait(script, world.now(), 1.0);
            }
            let (position, phase) = (self.position.into(), brain.phase.into());
            world.events.push(Event::Phase { enemy: self.id, kind, position, tag, phase });
        }
    }

    fn change_stance(&self, world: &mut World, defs: &Defs, brain: &mut Brain) {
        let action = || &self.script.actions[usize::from(brain.action)];
        match brain.stance {
            Stance::Waiting => self.wind_up(world, defs, brain),
            Stance::WindingUp => self.act(world, defs, action(), brain),
            Stance::Lunging => brain.enter(Stance::Resting, world.now(), action().rest.ticks()),
            Stance::Resting => brain.wait(self.script, world.now(), 1.0),
        }
    }

    /// Begins the next action if a pilot is in reach. The aim is fixed now, so the telegraph is true.
    fn wind_up(&self, world: &mut World, defs: &Defs, brain: &mut Brain) {
        let Some(index) = brain.next_action(self.script) else { return };
        let action = &self.script.actions[index];
        let Some(prey) = self.mark(world, defs, action) else { return };
        let origin = action.teleport.as_ref().map_or(self.position, |teleport| {
            // Sliding out from the pilot keeps the landing on the pilot's side of any wall.
            let step = world.random.combat.heading() * teleport.distance.0;
            world.ground().settle(world.ground().slide(prey, step, self.radius), self.radius)
        });
        let length = ticks(action.windup.0 * world.team_stat(defs, Stat::TelegraphTime)).max(1);
        (brain.action, brain.turn) = (index as u16, brain.turn.wrapping_add(1));
        (brain.aim, brain.landing) = (prey, origin);
        brain.heading = direction(prey - origin).unwrap_or(brain.heading);
        brain.enter(Stance::WindingUp, world.now(), length);
        let (Enemy { kind, tag, .. }, position) = (self.enemy, self.position.into());
        world.events.push(Event::Windup {
            enemy: self.id,
            kind,
            position,
            tag,
            seconds: seconds(length),
        });
    }

    /// The nearest place of a pilot that an action could reach. A lunge goes for a decoy instead.
    fn mark(&self, world: &World, defs: &Defs, action: &Action) -> Option<Vec2> {
        let decoy =
            action.lunge.as_ref().and_then(|_| world.drones.nearest_decoy(defs, self.position));
        let pilots =
            world.pilots.standing().map(|pilot| pilot.flight.position).filter(|_| decoy.is_none());
        let is_reached = |&place: &Vec2| {
            let is_clear = |passage| {
                action.teleport.is_some() || world.terrain.is_clear(self.position, place, passage)
            };
            place.distance_squared(self.position) <= action.range.0 * action.range.0
                && (!action.is_aimed() || is_clear(Passage::Sight))
                && (action.lunge.is_none() || is_clear(Passage::Movement))
        };
        let places = decoy.map(|decoy| decoy.position).into_iter().chain(pilots).filter(is_reached);
        places.min_by_key(|place| place.distance_squared(self.position).to_bits())
    }

    fn act(&self, world: &mut World, defs: &Defs, action: &Action, brain: &mut Brain) {
        let firing = deeds::perform(world, defs, self.id, action, brain);
        match &action.lunge {
            Some(lunge) => brain.enter(Stance::Lunging, world.now(), lunge.duration.ticks()),
            None => brain.enter(
                Stance::Resting,
                world.now(),
                firing.saturating_add(action.rest.ticks()),
            ),
        }
    }
}
