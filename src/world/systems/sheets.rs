//! From what a pilot has gathered to its stats.

use crate::base::column::Column;
use crate::base::math::Bound;
use crate::content::Defs;
use crate::content::defs::bonus::{Bonus, Bonuses};
use crate::content::defs::drone::DroneDef;
use crate::content::defs::stat::{Scope, Stat};
use crate::content::ids::{ContentId, ModKind, StatId};
use crate::world::state::World;
use crate::world::state::build::{Build, Weapon};
use crate::world::state::kits::Kit;
use crate::world::terms::PilotId;

/// Makes everyone's kits anew, since one pilot's build counts toward the team's stats.
/// A gain in maximum HP is a gain in HP.
pub(crate) fn rebuild(world: &mut World, defs: &Defs) {
    for id in world.pilots.ids() {
        let old_max = world.stat(defs, id, Stat::MaxHp);
        let kit = pilot_kit(world, defs, id, &world.pilots[id].build);
        let pilot = &mut world.pilots[id];
        for index in 0..pilot.build.weapons.len() {
            let weapon_kit = weapon_kit(defs, &kit, &pilot.build, &pilot.build.weapons[index]);
            pilot.build.weapons[index].kit = world.kits.add(weapon_kit);
        }
        let max = kit.stat(defs, defs.stat(Stat::MaxHp));
        if pilot.is_standing() {
            pilot.hull.hp = (pilot.hull.hp + (max - old_max).at_least(0.0)).at_most(max);
        }
        pilot.kit = world.kits.add(kit);
    }
}

/// Frees the kits that nothing uses. No blow may be in hand, outside the state, when it is called.
pub(crate) fn sweep_kits(world: &mut World) {
    if world.kits.needs_sweep() {
        let held = world.pilots.iter().flat_map(|pilot| {
            pilot.build.weapons.iter().map(|weapon| weapon.kit).chain([pilot.kit])
        });
        let blows = world.shots.records.iter().map(|shot| &shot.blow).chain(world.attacks.blows());
        world.kits.sweep(
            held.chain(blows.map(|blow| blow.kit))
                .chain(world.drones.records.iter().map(|drone| drone.kit)),
        );
    }
}

/// The kit that a pilot would have with a build. Card previews ask with a build that it has not got.
pub(crate) fn pilot_kit(world: &World, defs: &Defs, id: PilotId, build: &Build) -> Kit {
    let mut sums = vec![Bonus::default(); defs.stats.len()];
    world.setting.bonuses.iter().for_each(|&(stat, bonus)| sums[stat.index()].stack(bonus, 1));
    let sheets = world.pilots.iter().map(|pilot| {
        let mut sheet = sums.clone();
        let build = if pilot.id == id { build } else { &pilot.build };
        personal_bonuses(defs, build, pilot.level(defs))
            .for_each(|(stat, bonus, copies)| sheet[stat.index()].stack(bonus, copies));
        (pilot.id, sheet)
    });
    let sheets: Vec<(PilotId, Vec<Bonus>)> = sheets.collect();
    for (stat, rule) in defs.stat_rules.iter() {
        // A team stat takes the one pilot's bonuses that move it furthest, so that four pilots with
        // the same bonus have it once.
        let shared = rule.value(sums[stat.index()]);
        let counted = sheets
            .iter()
            .filter(|(pilot, _)| *pilot == id || rule.scope == Scope::Team)
            .map(|(_, sheet)| sheet[stat.index()]);
        let furthest = counted.max_by_key(|&bonus| (rule.value(bonus) - shared).abs().to_bits());
        sums[stat.index()] = furthest.unwrap_or_default();
    }
    let mut kit = Kit { bonuses: Column(sums), ..Kit::default() };
    general_mods(defs, build).for_each(|(kind, copies)| kit.add_hooks(defs, kind, copies));
    kit
}

/// A pilot's kit, with what a weapon's levels, its own mods and its crystals add.
pub(crate) fn weapon_kit(defs: &Defs, pilot_kit: &Kit, build: &Build, weapon: &Weapon) -> Kit {
    let mut kit = pilot_kit.clone();
    let own_mods =
        build.mods.iter().copied().filter(|&(kind, _)| defs.mods[kind].names(weapon.kind));
    let own_mods = own_mods.chain(build.attuned(defs, weapon.kind).map(|kind| (kind, 1)));
    let levels = defs.weapons[weapon.kind].levels.values().take(weapon.level as usize - 1);
    let from_mods =
        own_mods.clone().flat_map(|(kind, copies)| times(&defs.mods[kind].bonuses, copies));
    for (stat, bonus, copies) in levels.flat_map(|level| times(level, 1)).chain(from_mods) {
        kit.bonuses[stat.index()].stack(bonus, copies);
    }
    own_mods.for_each(|(kind, copies)| kit.add_hooks(defs, kind, copies));
    kit
}

/// A drone shares its pilot's damage, and of the rest only what its class's attributes pass on.
pub(crate) fn drone_kit(defs: &Defs, pilot_kit: &Kit, def: &DroneDef) -> Kit {
    let (damage, power) =
        (defs.stat(Stat::Damage), pilot_kit.stat(defs, defs.stat(Stat::DronePower)));
    let shared = [
        (damage, pilot_kit.scale(damage).at_most(1e9) as f32),
        (damage, power),
        (defs.stat(Stat::Regen), power),
    ];
    let attributes = def
        .attributes
        .iter()
        .map(|(attribute, stat)| (stat.id, pilot_kit.stat(defs, attribute).at_least(0.0)));
    let mut sums = vec![Bonus::default(); defs.stats.len()];
    for (stat, factor) in shared.into_iter().chain(attributes) {
        sums[stat.index()].stack(Bonus::multiplier(factor), 1);
    }
    Kit { bonuses: Column(sums), ..Kit::default() }
}

fn personal_bonuses(
    defs: &Defs,
    build: &Build,
    level: u32,
) -> impl Iterator<Item = (StatId, Bonus, u32)> {
    let from_mods = general_mods(defs, build)
        .flat_map(|(kind, copies)| times(&defs.mods[kind].bonuses, copies));
    times(&defs.ships[build.ship].bonuses, 1)
        .chain(times(&defs.levelling.per_level, level - 1))
        .chain(from_mods)
        .chain(build.bonuses.iter().map(|&(stat, bonus)| (stat, bonus, 1)))
}

/// The held mods that are for no weapon in particular.
fn general_mods(defs: &Defs, build: &Build) -> impl Iterator<Item = (ModKind, u32)> {
    build.mods.iter().copied().filter(|&(kind, _)| defs.mods[kind].weapons.is_empty())
}

fn times(bonuses: &Bonuses, copies: u32) -> impl Iterator<Item = (StatId, Bonus, u32)> {
    bonuses.iter().map(move |(stat, &bonus)| (stat, bonus, copies))
}
