//! All the definitions of one content.

use std::collections::BTreeSet;

use serde::Serialize;

use super::defs::attack::Attack;
use super::defs::drone::DroneDef;
use super::defs::dungeon::DungeonDef;
use super::defs::element::{Auras, ElementDef, ReactionDef};
use super::defs::enemy::EnemyDef;
use super::defs::item::{ModDef, PoolDef, RarityDef, WeaponDef};
use super::defs::pickup::{DropTableDef, PickupDef};
use super::defs::pilot::{CoOp, Defaults, DifficultyDef, Levelling, ShipDef};
use super::defs::shop::{Heading, ShopItemDef, SkinDef};
use super::defs::stage::StageDef;
use super::defs::stat::{RollDef, StatDef};
use super::defs::status::StatusDef;
use super::ids::*;
use super::table::Table;

/// The keys of a content file that are not sections of definitions.
pub(super) const SETTINGS: [&str; 7] =
    ["levelling", "auras", "co_op", "defaults", "dungeon", "extra", "$schema"];

/// The definitions and settings of one game.
// What is serialized is what the rules hash covers.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub(crate) struct Catalog {
    /// Changes to built-in stats, and new stats, by id.
    pub stats: Table<StatId, StatDef>,
    /// Chances to multiply damage, such as critical hits and dodges, by id.
    pub rolls: Table<RollId, RollDef>,
    /// Lasting conditions of enemies and pilots, by id.
    pub statuses: Table<StatusKind, StatusDef>,
    /// The elements that attacks can have, each with its aura and its crystals, by id.
    pub elements: Table<ElementId, ElementDef>,
    /// What happens when one element's aura replaces another's, by id.
    pub reactions: Table<ReactionId, ReactionDef>,
    /// What pilots fight with, by id. There must be at least one.
    pub weapons: Table<WeaponKind, WeaponDef>,
    /// Passive upgrades, by id.
    pub mods: Table<ModKind, ModDef>,
    /// Classes of drone, which pilots launch from their bays, by id.
    pub drones: Table<DroneKind, DroneDef>,
    /// Sets of cards and their slots, by id. `weapons` and `mods` always exist.
    pub pools: Table<PoolId, PoolDef>,
    /// The weights with which cards are drawn, by id.
    pub rarities: Table<RarityId, RarityDef>,
    /// Kinds of enemy and boss, by id. There must be at least one.
    pub enemies: Table<EnemyKind, EnemyDef>,
    /// What pilots collect, by id. `gem` and `weapon_drop` always exist, and carry XP and weapons.
    pub pickups: Table<PickupKind, PickupDef>,
    /// The chances of pickups at an enemy's death, by id.
    pub drop_tables: Table<DropTableId, DropTableDef>,
    /// What pilots start as, by id. With none, there is one named `default`.
    pub ships: Table<ShipId, ShipDef>,
    /// Arenas and their timelines, by id. With none, there is one named `default`.
    pub stages: Table<StageId, StageDef>,
    /// Sets of bonuses that make a run harder or easier, by id.
    pub difficulties: Table<DifficultyId, DifficultyDef>,
    /// What gold buys between runs, by id.
    #[serde(skip_serializing)]
    pub shop: Table<ShopItemId, ShopItemDef>,
    /// The shop's tabs, by id.
    #[serde(skip_serializing)]
    pub shop_tabs: Table<ShopTabId, Heading>,
    /// Headings within the shop's tabs, by id.
    #[serde(skip_serializing)]
    pub shop_sections: Table<ShopSectionId, Heading>,
    /// Looks for the pilot, by id.
    #[serde(skip_serializing)]
    pub skins: Table<SkinId, SkinDef>,
    /// How XP becomes levels, and what a level offers.
    pub levelling: Levelling,
    /// How often reactions happen, and how stacks strengthen them.
    pub auras: Auras,
    /// Reviving, and how a stage grows with its pilots.
    pub co_op: CoOp,
    /// The ship, stage and difficulty of a run whose config names none.
    pub defaults: Defaults,
    /// What dungeons are generated from. Without it there is no Dungeon mode.
    #[serde(skip_serializing)]
    pub dungeon: Option<DungeonDef>,
}

impl Catalog {
    /// Visits every attack, wherever it is written, after those that it sets off.
    pub(super) fn visit_attacks(&mut self, visit: &mut dyn FnMut(&mut Attack)) {
        self.weapons.0.iter_mut().for_each(|weapon| weapon.attack.visit(visit));
        self.mods.0.iter_mut().flat_map(ModDef::hooks_mut).for_each(|effects| effects.visit(visit));
        self.reactions.0.iter_mut().for_each(|reaction| reaction.effects.visit(visit));
        self.drones
            .0
            .iter_mut()
            .flat_map(|drone| &mut drone.attack)
            .for_each(|attack| attack.visit(visit));
        self.enemies.0.iter_mut().for_each(|enemy| enemy.visit(visit));
        self.pickups
            .0
            .iter_mut()
            .flat_map(|pickup| &mut pickup.on_collect)
            .for_each(|effects| effects.visit(visit));
    }

    /// Marks the weapons that are reached by evolving, and extends to them the mods that name what
    /// they evolve from.
    pub(super) fn trace_evolutions(&mut self) {
        let evolved = self.weapons.0.iter().flat_map(|weapon| weapon.evolutions.iter());
        for kind in evolved.map(|(kind, _)| kind).collect::<Vec<_>>() {
            self.weapons.0[kind.index()].is_evolution = true;
        }
        for def in &mut self.mods.0 {
            let mut named: BTreeSet<WeaponKind> =
                def.weapons.iter().map(|weapon| weapon.id).collect();
            let mut traced = 0;
            while let Some(weapon) = def.weapons.get(traced).map(|weapon| &self.weapons[weapon.id])
            {
                let later = weapon.evolutions.0.iter().map(|(later, _)| later);
                def.weapons.extend(later.filter(|later| named.insert(later.id)).cloned());
                traced += 1;
            }
        }
    }

    /// How many things of a pool a ship may hold.
    pub(crate) fn slots(&self, ship: ShipId, pool: PoolId) -> Option<u32> {
        self.ships[ship]
            .slots
            .get(pool)
            .or(self.pools.get(pool)?.slots.as_ref())
            .map(|slots| slots.0)
    }
}
