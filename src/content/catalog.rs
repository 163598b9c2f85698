//! All the definitions of one content, and the rules that span several of them.

use serde::Serialize;

use super::check::{Checker, check_fields};
use super::defs::attack::Attack;
use super::defs::enemy::EnemyDef;
use super::defs::item::{ModDef, PoolDef, RarityDef, WeaponDef};
use super::defs::pickup::{DropTableDef, PickupDef};
use super::defs::pilot::{CoOp, Defaults, DifficultyDef, Levelling, ShipDef};
use super::defs::stage::StageDef;
use super::defs::stat::{RollDef, StatDef};
use super::defs::status::StatusDef;
use super::ids::*;
use super::limits::MAX_WEAPONS;
use super::table::Table;

/// The keys of a content file that are not sections of definitions.
pub(super) const SETTINGS: [&str; 5] = ["levelling", "co_op", "defaults", "extra", "$schema"];

#[derive(Serialize)]
pub(crate) struct Catalog {
    pub stats: Table<StatId, StatDef>,
    pub rolls: Table<RollId, RollDef>,
    pub statuses: Table<StatusKind, StatusDef>,
    pub weapons: Table<WeaponKind, WeaponDef>,
    pub mods: Table<ModKind, ModDef>,
    pub pools: Table<PoolId, PoolDef>,
    pub rarities: Table<RarityId, RarityDef>,
    pub enemies: Table<EnemyKind, EnemyDef>,
    pub pickups: Table<PickupKind, PickupDef>,
    pub drop_tables: Table<DropTableId, DropTableDef>,
    pub ships: Table<ShipId, ShipDef>,
    pub stages: Table<StageId, StageDef>,
    pub difficulties: Table<DifficultyId, DifficultyDef>,
    pub levelling: Levelling,
    pub co_op: CoOp,
    pub defaults: Defaults,
}

check_fields!(Catalog {
    stats, rolls, statuses, weapons, mods, pools, rarities, enemies, pickups, drop_tables, ships, stages, difficulties,
    levelling, co_op, defaults,
} then check_whole);

impl Catalog {
    /// Visits every attack, wherever it is written, after those that it sets off.
    pub(super) fn visit_attacks(&mut self, visit: &mut dyn FnMut(&mut Attack)) {
        self.weapons.0.iter_mut().for_each(|weapon| weapon.attack.visit(visit));
        self.mods.0.iter_mut().flat_map(ModDef::hooks_mut).for_each(|effects| effects.visit(visit));
        self.enemies.0.iter_mut().for_each(|enemy| enemy.visit(visit));
        self.pickups
            .0
            .iter_mut()
            .flat_map(|pickup| &mut pickup.on_collect)
            .for_each(|effects| effects.visit(visit));
    }

    /// How many things of a pool a ship may hold.
    pub(crate) fn slots(&self, ship: ShipId, pool: PoolId) -> Option<u32> {
        self.ships[ship]
            .slots
            .get(pool)
            .or(self.pools.get(pool)?.slots.as_ref())
            .map(|slots| slots.0)
    }

    fn check_whole(&self, cx: &mut Checker<'_>) {
        cx.require(self.enemies.len() > 0, &["enemies"], "content needs at least one enemy");
        cx.require(self.weapons.len() > 0, &["weapons"], "content needs at least one weapon");
        cx.require(
            self.rolls.len() <= RollDef::MOST,
            &["rolls"],
            format_args!("at most {} rolls are allowed", RollDef::MOST),
        );
        self.check_waves(cx);
        self.check_starting_weapons(cx);
        self.check_offspring(cx);
    }

    /// An enemy of no biomass could never fill a wave.
    fn check_waves(&self, cx: &mut Checker<'_>) {
        for (stage, info) in self.stages.0.iter().zip(cx.directory.section::<StageId>()) {
            for (name, wave) in &stage.waves {
                for (kind, _) in &wave.enemies.0 {
                    let fills = self.enemies.get(kind.id).is_none_or(|enemy| enemy.biomass.0 > 0);
                    let message = "this enemy has no biomass, so it cannot fill a wave; give it some, or make it a set piece";
                    cx.require(
                        fills,
                        &["stages", &info.id, "waves", name, "enemies", &kind.name],
                        message,
                    );
                }
            }
        }
    }

    fn check_starting_weapons(&self, cx: &mut Checker<'_>) {
        for ((id, ship), info) in self.ships.iter().zip(cx.directory.section::<ShipId>()) {
            let keys = ["ships", &info.id, "weapons"];
            if ship.weapons.len() > MAX_WEAPONS {
                cx.require(
                    false,
                    &keys,
                    format_args!("a pilot can hold at most {MAX_WEAPONS} weapons"),
                );
                continue;
            }
            let held = || {
                ship.weapons
                    .iter()
                    .filter_map(|weapon| Some((weapon, self.weapons.get(weapon.id)?)))
            };
            let surplus = held().find(|(weapon, def)| {
                held().filter(|(other, _)| other.id == weapon.id).count() > def.copies.0 as usize
            });
            if let Some((weapon, _)) = surplus {
                cx.require(
                    false,
                    &keys,
                    format_args!("`{}` is listed more often than its `copies`", weapon.name),
                );
            }
            let overfull = held().flat_map(|(_, def)| &def.pools).find(|pool| {
                let used = held()
                    .filter(|(_, def)| def.pools.iter().any(|other| other.id == pool.id))
                    .count();
                self.slots(id, pool.id).is_some_and(|slots| used > slots as usize)
            });
            if let Some(pool) = overfull {
                cx.require(
                    false,
                    &keys,
                    format_args!("these need more slots than pool `{}` has", pool.name),
                );
            }
        }
    }

    /// An enemy that leads back to its own kind would breed without end.
    fn check_offspring(&self, cx: &mut Checker<'_>) {
        let offspring = |enemy: &EnemyDef| {
            enemy
                .offspring()
                .into_iter()
                .filter(|&kind| self.enemies.has(kind))
                .map(EnemyKind::index)
                .collect()
        };
        let names = cx.directory.section::<EnemyKind>();
        for cycle in cycles(self.enemies.0.iter().map(offspring).collect()) {
            cx.faults.add(&["enemies", &names[cycle[0]].id], || {
                let steps: Vec<&str> =
                    cycle.iter().chain(&cycle[..1]).map(|&kind| names[kind].id.as_str()).collect();
                format!(
                    "this enemy would breed without end: {}; spawn another kind",
                    steps.join(" spawns ")
                )
            });
        }
    }
}

/// Cycles in a graph, given each node's successors: at most one that starts at each node.
fn cycles(mut successors: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let mut on_path = vec![false; successors.len()];
    let mut reported = on_path.clone();
    let mut found = Vec::new();
    for root in 0..successors.len() {
        let mut path = vec![root];
        while let Some(&node) = path.last() {
            on_path[node] = true;
            match successors[node].pop() {
                Some(next) if !on_path[next] => path.push(next),
                Some(next) if !std::mem::replace(&mut reported[next], true) => {
                    found.push(path.iter().copied().skip_while(|&step| step != next).collect());
                }
                Some(_) => {}
                None => {
                    on_path[node] = false;
                    path.pop();
                }
            }
        }
    }
    found
}
