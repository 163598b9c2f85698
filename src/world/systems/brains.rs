//! Enemies that do more than chase: phases, movements, and actions with their wind-ups.

use super::spawning;
use crate::base::math::{Bound, Vec2, capped, direction};
use crate::base::time::{TICK_RATE, seconds, ticks};
use crate::content::Defs;
use crate::content::defs::attack::Attack;
use crate::content::defs::enemy::{Action, EnemyDef, Movement};
use crate::content::defs::stat::Stat;
use crate::world::state::World;
use crate::world::state::attacks::{Aim, Salvo};
use crate::world::state::blow::Blow;
use crate::world::state::brain::{Brain, Stance};
use crate::world::state::enemies::Enemy;
use crate::world::state::kits::KitId;
use crate::world::terms::{AttackStats, EnemyId, Event, Side, Source};

/// The fastest that any enemy moves by itself, in units a tick.
const MAX_PACE: f32 = 20_000.0;

/// One enemy, for the length of its thinking.
struct Thinker<'a> {
    id: EnemyId,
    row: usize,
    enemy: Enemy,
    def: &'a EnemyDef,
    position: Vec2,
    /// Where the nearest standing pilot is.
    prey: Option<Vec2>,
}

pub(crate) fn think(world: &mut World, defs: &Defs) {
    // Those that are spawned meanwhile begin next tick.
    for place in 0..world.enemies.brains.len() {
        let (handle, &mut mut brain) = world.enemies.brains.at_mut(place);
        let id = EnemyId(handle);
        let Some(row) = world.enemies.living_row(id) else { continue };
        let (enemy, position) = (*world.enemies.at(row), world.enemies.position(row));
        let prey = world.pilots.nearest(position).map(|pilot| pilot.flight.position);
        let thinker = Thinker { id, row, enemy, def: &defs.enemies[enemy.kind], position, prey };
        thinker.change_phase(world, &mut brain);
        if world.now() >= brain.until {
            thinker.change_stance(world, defs, &mut brain);
        }
        thinker.walk(world, &brain);
        *world.enemies.brains.at_mut(place).1 = brain;
    }
}

/// The factor on an enemy's damage of one sort.
pub(crate) fn power(world: &World, defs: &Defs, enemy: &Enemy, sort: Stat) -> f32 {
    let as_boss =
        if defs.enemies[enemy.kind].boss { world.team_stat(defs, Stat::BossDamage) } else { 1.0 };
    enemy.power * world.team_stat(defs, sort) * as_boss
}

/// The numbers of an enemy's attack.
pub(crate) fn attack_stats(
    world: &World,
    defs: &Defs,
    enemy: &Enemy,
    attack: &Attack,
) -> AttackStats {
    let mut stats = world.kits[KitId::BARE].attack_stats(defs, attack);
    stats.damage = (stats.damage * power(world, defs, enemy, Stat::EnemyShotDamage))
        .at_most(*Stat::Damage.range().end());
    stats
}

impl Thinker<'_> {
    /// Enters every phase whose threshold has been passed. Healing never goes back one.
    fn change_phase(&self, world: &mut World, brain: &mut Brain) {
        let (script, Enemy { hp, max_hp, kind, tag, .. }) = (&self.def.script, self.enemy);
        while script
            .acts
            .get(usize::from(brain.phase) + 1)
            .is_some_and(|next| hp <= next.below * max_hp)
        {
            (brain.phase, brain.turn) = (brain.phase + 1, 0);
            if brain.stance == Stance::Waiting {
                brain.wait(script, world.now(), 1.0);
            }
            world.events.push(Event::Phase {
                enemy: self.id,
                kind,
                position: self.position.into(),
                tag,
                phase: brain.phase.into(),
            });
        }
    }

    fn change_stance(&self, world: &mut World, defs: &Defs, brain: &mut Brain) {
        let script = &self.def.script;
        let action = || &script.actions[usize::from(brain.action)];
        match brain.stance {
            Stance::Waiting => self.wind_up(world, defs, brain),
            Stance::WindingUp => self.act(world, defs, action(), brain),
            Stance::Lunging => brain.enter(Stance::Resting, world.now(), action().rest.ticks()),
            Stance::Resting => brain.wait(script, world.now(), 1.0),
        }
    }

    /// Begins the next action if a pilot is in range. The aim is fixed now, so the telegraph is true.
    fn wind_up(&self, world: &mut World, defs: &Defs, brain: &mut Brain) {
        let (Some(index), Some(prey)) = (brain.next_action(&self.def.script), self.prey) else {
            return;
        };
        let action = &self.def.script.actions[index];
        if prey.distance_squared(self.position) > action.range.0 * action.range.0 {
            return;
        }
        let length = ticks(action.windup.0 * world.team_stat(defs, Stat::TelegraphTime)).max(1);
        (brain.action, brain.turn) = (index as u16, brain.turn.wrapping_add(1));
        (brain.aim, brain.heading) =
            (prey, direction(prey - self.position).unwrap_or(brain.heading));
        brain.enter(Stance::WindingUp, world.now(), length);
        let Enemy { kind, tag, .. } = self.enemy;
        world.events.push(Event::Windup {
            enemy: self.id,
            kind,
            position: self.position.into(),
            tag,
            seconds: seconds(length),
        });
    }

    fn act(&self, world: &mut World, defs: &Defs, action: &Action, brain: &mut Brain) {
        let mut firing = 0;
        if let Some(attack) = &action.attack {
            let stats = attack_stats(world, defs, &self.enemy, attack);
            let account =
                world.ledger.account(Source::Enemy(self.enemy.kind), None, world.clock.time);
            let blow = Blow { attack: attack.id, ..Blow::plain(Side::Hostile, account, 0.0) };
            let target = world.pilots.nearest(brain.aim).map(|pilot| pilot.id.into());
            let aim = Aim { heading: brain.heading, point: brain.aim, target };
            world.attacks.queue(Salvo {
                attacker: Some(self.id.into()),
                ..Salvo::new(blow, stats, self.position, aim)
            });
            firing = (stats.volleys - 1).saturating_mul(attack.interval.ticks());
        }
        spawning::spawn_around(
            world,
            defs,
            &action.spawn,
            self.position,
            world.enemies.radius(self.row),
        );
        match &action.lunge {
            Some(lunge) => brain.enter(Stance::Lunging, world.now(), lunge.duration.ticks()),
            None => brain.enter(
                Stance::Resting,
                world.now(),
                firing.saturating_add(action.rest.ticks()),
            ),
        }
    }

    /// Tells the crowd how this enemy moves in this tick.
    fn walk(&self, world: &mut World, brain: &Brain) {
        let (script, haste) = (&self.def.script, self.enemy.haste);
        let act = &script.acts[usize::from(brain.phase)];
        let speed = (self.enemy.speed * act.speed * haste).at_most(MAX_PACE);
        let (mut pace, mut step) = (0.0, Vec2::ZERO);
        match (brain.stance, act.movement) {
            (Stance::Lunging, _) => {
                let lunge = script.actions[usize::from(brain.action)].lunge.as_ref();
                step = brain.heading * lunge.map_or(0.0, |lunge| lunge.speed.0 / TICK_RATE * haste);
            }
            (Stance::WindingUp | Stance::Resting, _) => {}
            (Stance::Waiting, _) if world.now() < brain.steered_until => step = brain.steer * haste,
            (Stance::Waiting, Movement::Chase) => pace = speed,
            (Stance::Waiting, Movement::Orbit { distance, sideways }) => {
                step = self.orbit(distance.0, sideways.0, speed)
            }
            (Stance::Waiting, Movement::Still | Movement::External) => {}
        }
        world.enemies.crowd.bodies.pace[self.row] = pace;
        if step != Vec2::ZERO {
            world.scratch.nudges.push((self.id.0, step));
        }
    }

    fn orbit(&self, distance: f32, sideways: f32, speed: f32) -> Vec2 {
        let Some(toward) = self.prey.map(|prey| prey - self.position) else { return Vec2::ZERO };
        let inward = direction(toward).unwrap_or(Vec2::X);
        let closing = (toward.length() - distance).clamp(-speed, speed);
        let way = if self.id.0.slot.is_multiple_of(2) { 1.0 } else { -1.0 };
        capped(
            inward * closing + inward.perp() * (way * sideways * (speed - closing.abs() * 0.7)),
            speed,
        )
    }
}
