//! The rules of content that span several definitions.

use std::collections::BTreeMap;

use super::catalog::Catalog;
use super::check::{Checker, check_fields};
use super::defs::enemy::EnemyDef;
use super::defs::item::WeaponDef;
use super::defs::shop::ShopItemDef;
use super::defs::stat::{RollDef, check_attack_stats};
use super::defs::status::Stacking;
use super::ids::*;
use super::limits::MAX_WEAPONS;

check_fields!(Catalog {
    stats, rolls, statuses, elements, reactions, weapons, mods, drones, pools, rarities, enemies,
    pickups, drop_tables, ships, stages, difficulties, shop, shop_tabs, shop_sections, skins,
    levelling, auras, co_op, defaults, dungeon,
} then check_whole);

impl Catalog {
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
        self.check_evolutions(cx);
        self.check_elements(cx);
        self.check_reactions(cx);
        self.check_shop(cx);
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
        let successors = self.enemies.0.iter().map(offspring).collect();
        report_cycles::<EnemyKind>(cx, successors, " spawns ", |steps| {
            format!("this enemy would breed without end: {steps}; spawn another kind")
        });
    }

    fn check_evolutions(&self, cx: &mut Checker<'_>) {
        let later = |weapon: &WeaponDef| {
            let kinds = weapon.evolutions.iter().map(|(kind, _)| kind);
            kinds.filter(|&kind| self.weapons.has(kind)).map(WeaponKind::index).collect()
        };
        let successors = self.weapons.0.iter().map(later).collect();
        report_cycles::<WeaponKind>(cx, successors, " becomes ", |steps| {
            format!("this weapon would evolve without end: {steps}")
        });
        for (weapon, info) in self.weapons.0.iter().zip(cx.directory.section::<WeaponKind>()) {
            for (later, recipe) in &weapon.evolutions.0 {
                let mods = recipe.mods.0.iter().filter_map(|(kind, copies)| {
                    Some(("mods", &kind.name, copies.0, self.mods.get(kind.id)?.copies.0))
                });
                let weapons = recipe.weapons.0.iter().filter_map(|(kind, level)| {
                    Some(("weapons", &kind.name, level.0, self.weapons.get(kind.id)?.max_level()))
                });
                for (key, name, needed, most) in mods.chain(weapons) {
                    let keys = ["weapons", &info.id, "evolutions", &later.name, key, name];
                    cx.require(
                        needed <= most,
                        &keys,
                        format_args!("no pilot can have more than {most}"),
                    );
                }
            }
        }
    }

    fn check_elements(&self, cx: &mut Checker<'_>) {
        let mut owners = BTreeMap::new();
        for (element, info) in self.elements.0.iter().zip(cx.directory.section::<ElementId>()) {
            if let Some(status) =
                element.status.as_ref().filter(|status| self.statuses.has(status.id))
            {
                let keys = ["elements", &info.id, "status"];
                if let Some(owner) = owners.insert(status.id, &info.id) {
                    cx.require(false, &keys, format_args!("this is already the aura of `{owner}`"));
                }
                let message =
                    "an aura has one timer, so this status needs `\"stacking\": \"refresh\"`";
                cx.require(self.statuses[status.id].stacking == Stacking::Refresh, &keys, message);
            }
            for (count, kind) in &element.thresholds {
                let Some(def) = self.mods.get(kind.id) else { continue };
                let message =
                    "a threshold's mod is for weapons, so it cannot have `on_hurt` or `on_warp`";
                let keys = ["elements", &info.id, "thresholds", &count.to_string()];
                cx.require(def.on_hurt.is_none() && def.on_warp.is_none(), &keys, message);
                check_attack_stats(
                    &def.bonuses,
                    &["mods", &kind.name.to_lowercase(), "bonuses"],
                    cx,
                );
            }
        }
    }

    fn check_shop(&self, cx: &mut Checker<'_>) {
        let firsts = |item: &ShopItemDef| {
            item.requires
                .iter()
                .filter(|first| self.shop.has(first.id))
                .map(|first| first.id.index())
                .collect()
        };
        report_cycles::<ShopItemId>(
            cx,
            self.shop.0.iter().map(firsts).collect(),
            " requires ",
            |steps| format!("this could never be bought: {steps}"),
        );
        for (item, info) in self.shop.0.iter().zip(cx.directory.section::<ShopItemId>()) {
            for weapon in item
                .weapons
                .iter()
                .filter(|weapon| self.weapons.get(weapon.id).is_some_and(|def| !def.locked))
            {
                let message =
                    format_args!("`{}` is not `locked`, so there is nothing to buy", weapon.name);
                cx.require(false, &["shop", &info.id, "weapons"], message);
            }
        }
    }

    fn check_reactions(&self, cx: &mut Checker<'_>) {
        let mut owners = BTreeMap::new();
        for (reaction, info) in self.reactions.0.iter().zip(cx.directory.section::<ReactionId>()) {
            let pair = reaction.pair().filter(|pair| pair.iter().all(|&id| self.elements.has(id)));
            if let Some(owner) = pair.and_then(|pair| owners.insert(pair, &info.id)) {
                let message = format_args!("reaction `{owner}` is of the same pair");
                cx.require(false, &["reactions", &info.id, "elements"], message);
            }
        }
    }
}

/// Reports each cycle among a section's definitions, with its steps joined by `verb`.
fn report_cycles<I: ContentId>(
    cx: &mut Checker<'_>,
    successors: Vec<Vec<usize>>,
    verb: &str,
    message: impl Fn(String) -> String,
) {
    let names = cx.directory.section::<I>();
    for cycle in cycles(successors) {
        cx.faults.add(&[I::SECTION, &names[cycle[0]].id], || {
            let steps = cycle.iter().chain(&cycle[..1]).map(|&index| names[index].id.as_str());
            message(steps.collect::<Vec<_>>().join(verb))
        });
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
