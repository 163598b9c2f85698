//! Generating edits. Each generator gives `None` if the run has nothing for its edit to name.

use arbitrary::{Result, Unstructured};
use strum::IntoEnumIterator;

use super::values::{count, entity, id, number, one_of, target, vector};
use crate::{
    Bonus, Damage, Edit, Feature, OfferTiming, Outcome, Passage, Shoot, Sim, Spawn, Tile, Vector,
    WeaponId,
};

/// How far from the origin things usually happen, so that they meet.
const FIELD: f32 = 320.0;

pub(super) fn edit(u: &mut Unstructured<'_>, sim: &Sim) -> Result<Option<Edit>> {
    match u.int_in_range(0..=19)? {
        0..=3 => spawn(u, sim),
        4..=5 => shoot(u, sim).map(Some),
        6..=9 => on_the_field(u, sim),
        10..=14 => to_a_build(u, sim),
        15 => terrain(u).map(Some),
        16..=18 => of_elements_and_drones(u, sim),
        _ => to_the_run(u, sim),
    }
}

fn weapon(u: &mut Unstructured<'_>, sim: &Sim) -> Result<Option<WeaponId>> {
    let held: Vec<WeaponId> =
        sim.pilots().flat_map(|pilot| pilot.weapons()).map(|weapon| weapon.id()).collect();
    one_of(u, held.into_iter())
}

fn spawn(u: &mut Unstructured<'_>, sim: &Sim) -> Result<Option<Edit>> {
    let (position, hp, damage) = (vector(u, FIELD)?, number(u, 4.0)?, number(u, 2.0)?);
    Ok(id(u, sim.content())?
        .map(|kind| Spawn::new(kind, position).hp_factor(hp).damage_factor(damage).into()))
}

fn shoot(u: &mut Unstructured<'_>, sim: &Sim) -> Result<Edit> {
    let shot = Shoot::new(vector(u, FIELD)?, vector(u, FIELD)?)
        .speed(number(u, 1000.0)?)
        .damage(number(u, 60.0)?);
    let shot = shot.radius(number(u, 60.0)?).pierce(count(u, 3)?).knockback(number(u, 200.0)?);
    let shot = shot.life(number(u, 3.0)?).homing(number(u, 400.0)?);
    Ok(match u.int_in_range(0..=2)? {
        0 => shot.hostile(),
        1 => weapon(u, sim)?.into_iter().fold(shot, Shoot::weapon),
        _ => shot,
    }
    .into())
}

fn on_the_field(u: &mut Unstructured<'_>, sim: &Sim) -> Result<Option<Edit>> {
    let (content, position, amount, stacks) =
        (sim.content(), vector(u, FIELD)?, number(u, 80.0)?, count(u, 5)?);
    Ok(match u.int_in_range(0..=9)? {
        0 => entity(u, sim)?.map(Edit::Remove),
        1 => entity(u, sim)?.map(|entity| Edit::Place { entity, position }),
        2 => entity(u, sim)?.map(|entity| Edit::SetTag { entity, tag: stacks.into() }),
        3 if stacks % 2 == 1 => one_of(u, sim.shots())?
            .map(|shot| Edit::SteerShot { shot: shot.id(), velocity: position }),
        3 => one_of(u, sim.enemies())?.map(|enemy| Edit::Steer {
            enemy: enemy.id(),
            velocity: (stacks > 0).then_some(position),
        }),
        4 => id(u, content)?.map(|kind| Edit::Drop { kind, position, xp: stacks }),
        5 => {
            let damage =
                target(u, sim)?.map(|target| Damage::new(target, amount).knockback(position));
            let weapon = weapon(u, sim)?.filter(|_| stacks % 2 == 0);
            damage.map(|damage| weapon.into_iter().fold(damage, Damage::weapon).into())
        }
        6 => target(u, sim)?.map(Edit::Kill),
        7 => target(u, sim)?.map(|target| Edit::Heal { target, amount }),
        8 => {
            let weapon = weapon(u, sim)?;
            target(u, sim)?.zip(id(u, content)?).map(|(target, kind)| Edit::GiveStatus {
                target,
                kind,
                stacks,
                weapon,
            })
        }
        _ => target(u, sim)?
            .zip(id(u, content)?)
            .map(|(target, kind)| Edit::TakeStatus { target, kind }),
    })
}

fn to_a_build(u: &mut Unstructured<'_>, sim: &Sim) -> Result<Option<Edit>> {
    let (content, pilot) =
        (sim.content(), one_of(u, sim.pilots())?.unwrap_or(sim.first_pilot()).id());
    let (level, amount) = (count(u, 6)?, count(u, 60)?.into());
    let bonus =
        Bonus { flat: number(u, 4.0)? - 1.0, add: number(u, 2.0)? - 1.0, mul: number(u, 2.0)? };
    Ok(match u.int_in_range(0..=16)? {
        0..=2 => id(u, content)?.map(|kind| Edit::GiveWeapon { pilot, kind, level }),
        3 => weapon(u, sim)?.map(|weapon| Edit::SetWeaponLevel { weapon, level }),
        4 => weapon(u, sim)?.map(Edit::TakeWeapon),
        5..=7 => id(u, content)?.map(|kind| Edit::GiveMod { pilot, kind }),
        8 => id(u, content)?.map(|kind| Edit::TakeMod { pilot, kind }),
        9 => id(u, content)?.map(|stat| Edit::GiveBonus { pilot, stat, bonus }),
        10 => id(u, content)?.map(|stat| Edit::TakeBonus { pilot, stat, bonus }),
        11 => Some(Edit::GiveXp { pilot, amount }),
        12 => Some(Edit::TakeXp { pilot, amount }),
        13 => Some(Edit::GiveLevels { pilot, levels: level / 3 }),
        14 => id(u, content)?.map(|pool| Edit::OpenOffer { pilot, pool }),
        15 => Some(Edit::Revive(pilot)),
        _ => Some(Edit::SetInvulnerable { pilot, invulnerable: level > 1 }),
    })
}

fn terrain(u: &mut Unstructured<'_>) -> Result<Edit> {
    let tile = *u.choose(&[
        Tile::WALL,
        Tile::PIT,
        Tile::BARRICADE,
        Tile::OPEN,
        Tile::OPEN.blocking(Passage::Sight),
    ])?;
    // Terrain across the whole map is allowed, but makes every snapshot after it slow.
    let near = |point: Vector| {
        Vector::from(
            [point.x, point.y].map(|part| if part.abs() < 1e6 { part % 2e3 } else { part }),
        )
    };
    let size = [number(u, FIELD)?, number(u, FIELD)?].into();
    Ok(Edit::SetTerrain { corner: near(vector(u, FIELD)?), size: near(size), tile })
}

fn of_elements_and_drones(u: &mut Unstructured<'_>, sim: &Sim) -> Result<Option<Edit>> {
    let (content, pilot) =
        (sim.content(), one_of(u, sim.pilots())?.unwrap_or(sim.first_pilot()).id());
    let (count, position) = (count(u, 4)?, vector(u, FIELD)?);
    Ok(match u.int_in_range(0..=7)? {
        0 | 1 => id(u, content)?.map(|element| Edit::GiveCrystals { pilot, element, count }),
        2 => id(u, content)?.map(|element| Edit::TakeCrystals { pilot, element, count }),
        3 => {
            let weapon = weapon(u, sim)?.and_then(|id| sim.weapon(id));
            let into = weapon
                .and_then(|weapon| content.evolutions(weapon.kind()).next())
                .or(id(u, content)?);
            weapon.zip(into).map(|(weapon, into)| Edit::Evolve { weapon: weapon.id(), into })
        }
        4 => Some(Edit::SetBay {
            pilot,
            drones: [id(u, content)?, id(u, content)?]
                .into_iter()
                .flatten()
                .take(count as usize)
                .collect(),
        }),
        5 => Some(Edit::SetDroneMeter { pilot, share: number(u, 1.0)? }),
        _ => id(u, content)?.map(|kind| Edit::AddDrone { pilot, kind, position }),
    })
}

fn to_the_run(u: &mut Unstructured<'_>, sim: &Sim) -> Result<Option<Edit>> {
    let (amount, position) = (count(u, 100)?, vector(u, FIELD)?);
    Ok(match u.int_in_range(0..=14)? {
        0 => Some(Edit::AddPilot { ship: id(u, sim.content())?, position }),
        1 => one_of(u, Feature::iter())?.map(Edit::Lock),
        2 => one_of(u, Feature::iter())?.map(Edit::Unlock),
        3 => Some(Edit::GiveGold(amount.into())),
        4 => Some(Edit::TakeGold(amount.into())),
        5 => Some(Edit::Draw { below: amount }),
        6 => Some(Edit::SetHostState(amount.to_le_bytes().into())),
        7 => u.ratio(1, 10)?.then_some(Edit::EndRun(Outcome::Victory)),
        8 => Some(Edit::Say { speaker: amount.to_string(), text: "Hello".to_owned() }),
        9 => Some(Edit::SetObjective((amount % 2 == 0).then(|| "Go on".to_owned()))),
        10 => id(u, sim.content())?.map(|kind| Edit::DropWeapon { kind, position }),
        11..=12 => id(u, sim.content())?.map(|door| Edit::SetGate { door, sealed: amount % 3 > 0 }),
        _ => {
            let mut rules = sim.rules();
            rules.arena_half_size =
                u.ratio(2, 3)?.then_some([number(u, 800.0)?, number(u, 800.0)?].into());
            rules.offers = *u.choose(&[OfferTiming::Queue, OfferTiming::Hold])?;
            (rules.sight, rules.variation, rules.gold_factor) =
                (number(u, 600.0)?, number(u, 1.0)?, number(u, 2.0)?);
            Some(Edit::SetRules(rules))
        }
    })
}
