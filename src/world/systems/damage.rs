//! The one function through which all damage passes, and healing.

use crate::base::math::Bound;
use crate::base::time::ticks;
use crate::content::Defs;
use crate::content::defs::stat::{RollSide, Stat};
use crate::content::defs::status::Aspect;
use crate::world::state::World;
use crate::world::state::blow::Blow;
use crate::world::state::enemies::{Killing, MAX_HP};
use crate::world::state::kits::KitId;
use crate::world::terms::{Event, Rolls, Source, Target};

/// However thick the armour, this share of a hit gets through.
const LEAST_THROUGH_ARMOUR: f32 = 0.1;

/// Which defences damage must get past. Each has those of the ones after it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Nature {
    /// A pilot's grace and warp.
    Attack,
    /// Rolls and armour.
    Direct,
    /// Invulnerability, and what statuses do to damage taken.
    Lingering,
    /// None, and it takes every hit point.
    Fatal,
}

#[derive(Clone, Copy)]
pub(crate) struct Harm {
    pub target: Target,
    pub blow: Blow,
    pub nature: Nature,
    /// The host's tag on the shot or zone that does it.
    pub shot_tag: Option<u64>,
}

/// Damages a target and credits the source. Returns the hit points that it lost, or `None` if it
/// was out of reach or a roll turned the blow aside altogether.
pub(crate) fn deal(world: &mut World, defs: &Defs, harm: &Harm) -> Option<f32> {
    let (hp, armour) = exposure(world, defs, harm)?;
    let (mut damage, mut rolls) = (harm.blow.damage, Rolls::default());
    if harm.nature <= Nature::Direct {
        damage = roll(world, defs, harm, &mut rolls);
        let giver = world.ledger[harm.blow.account].pilot;
        if let Some(pilot) = giver.filter(|&pilot| world.pilots.get(pilot).is_some()) {
            damage *= world.statuses.factor(defs, pilot.into(), Aspect::DamageDealt);
        }
        damage = (damage - armour).at_least(damage * LEAST_THROUGH_ARMOUR);
    }
    damage *= world.statuses.factor(defs, harm.target, Aspect::DamageTaken);
    if harm.nature == Nature::Fatal {
        damage = hp;
    }
    let lost = damage.at_most(hp);
    if matches!(harm.target, Target::Enemy(_)) {
        world.ledger[harm.blow.account].dealt += f64::from(lost);
    }
    record(world, defs, harm, hp - lost, damage, rolls);
    (damage > 0.0 || rolls.is_empty()).then_some(lost)
}

/// The target's hit points and armour, unless this harm cannot reach it.
fn exposure(world: &World, defs: &Defs, harm: &Harm) -> Option<(f32, f32)> {
    match harm.target {
        Target::Enemy(id) => {
            let enemy = world.enemies.at(world.enemies.living_row(id)?);
            Some((enemy.hp, defs.enemies[enemy.kind].armour.0))
        }
        Target::Pilot(id) => {
            let pilot = world.pilots.get(id).filter(|pilot| pilot.is_standing())?;
            let is_spared = match harm.nature {
                Nature::Fatal => false,
                _ if pilot.hull.invulnerable => true,
                Nature::Attack => {
                    pilot.is_warping(world.now()) || world.now() < pilot.hull.grace_until
                }
                Nature::Direct | Nature::Lingering => false,
            };
            (!is_spared).then(|| (pilot.hull.hp, world.stat(defs, id, Stat::Armour)))
        }
    }
}

/// Makes content's rolls in order, and returns the damage after them.
fn roll(world: &mut World, defs: &Defs, harm: &Harm, succeeded: &mut Rolls) -> f32 {
    let Harm { blow, target, .. } = *harm;
    let mut damage = blow.damage;
    for &id in &defs.roll_order {
        let roll = &defs.rolls[id];
        let chance = match (roll.on, target, &roll.chance) {
            (RollSide::Dealt, _, Some(stat)) if blow.kit != KitId::BARE => {
                world.kits[blow.kit].attack_stat(defs, defs.attack(blow.attack), stat.id)
            }
            (RollSide::Taken, Target::Pilot(pilot), Some(stat)) => {
                world.kits[world.pilots[pilot].kit].stat(defs, stat.id)
            }
            _ => 0.0,
        };
        if world.random.combat.chance(chance) {
            damage = (damage * roll.multiplier.0).at_most(MAX_HP);
            succeeded.insert(id);
        }
    }
    damage
}

/// Sets the target's hit points and tells of it. A death is only noted, to be settled later.
fn record(world: &mut World, defs: &Defs, harm: &Harm, hp: f32, damage: f32, rolls: Rolls) {
    let account = harm.blow.account;
    let (source, pilot) = (world.ledger[account].source, world.ledger[account].pilot);
    let element = match source {
        Source::Status(kind) => defs.element_of(kind),
        _ => harm.blow.element(defs, &world.kits),
    };
    match harm.target {
        Target::Enemy(enemy) => {
            let Some(row) = world.enemies.row(enemy) else { return };
            let position = world.enemies.position(row).into();
            let record = world.enemies.at_mut(row);
            record.hp = hp;
            let (kind, tag, shot_tag) = (record.kind, record.tag, harm.shot_tag);
            world.events.push(Event::Hit {
                enemy,
                kind,
                position,
                tag,
                damage,
                source,
                element,
                pilot,
                rolls,
                shot_tag,
            });
            if defs.enemies[kind].script.acts.len() > 1 {
                world.enemies.brains.rouse(enemy.0);
            }
            if hp == 0.0 {
                world.enemies.dying.push(Killing { enemy: enemy.0, account });
            }
        }
        Target::Pilot(id) => {
            let grace_until = world.now() + ticks(world.stat(defs, id, Stat::Grace));
            let pilot = &mut world.pilots[id];
            pilot.hull.hp = hp;
            pilot.hull.felled_by = (hp == 0.0).then_some(source);
            // A dodge earns grace too, or a touch would roll again every tick until it landed.
            if harm.nature <= Nature::Direct && harm.blow.damage > 0.0 {
                pilot.hull.grace_until = grace_until.max(pilot.hull.grace_until);
            }
            world.events.push(Event::Hurt {
                pilot: id,
                position: pilot.flight.position.into(),
                damage,
                source,
                element,
                rolls,
            });
        }
    }
}

/// Restores hit points, up to the maximum, to a target that still has some.
pub(crate) fn heal(
    world: &mut World,
    defs: &Defs,
    target: Target,
    amount: f32,
    source: Option<Source>,
) {
    let Some(position) = world.living_position(target) else { return };
    let (max, hp) = match target {
        Target::Pilot(id) => (world.stat(defs, id, Stat::MaxHp), &mut world.pilots[id].hull.hp),
        Target::Enemy(id) => {
            let Some(row) = world.enemies.row(id) else { return };
            let enemy = world.enemies.at_mut(row);
            (enemy.max_hp, &mut enemy.hp)
        }
    };
    let healed = (*hp + amount).at_most(max);
    if healed > *hp {
        let amount = healed - std::mem::replace(hp, healed);
        world.events.push(Event::Heal { target, position: position.into(), amount, source });
    }
}
