//! Checked definitions, with the tables that the simulation looks things up in.

use std::ops::Deref;

use strum::IntoEnumIterator;

use super::catalog::Catalog;
use super::defs::attack::{Attack, AttackId};
use super::defs::enemy::EnemyDef;
use super::defs::pickup::GEM;
use super::defs::stat::{Stat, StatRule};
use super::directory::Directory;
use super::ids::{PickupKind, RollId, StatId};
use super::table::Table;
use crate::base::checksum::Checksum;

/// Everything about a content that is a rule.
pub(crate) struct Defs {
    catalog: Catalog,
    pub stat_rules: Table<StatId, StatRule>,
    built_in: Vec<StatId>,
    attacks: Vec<Attack>,
    pub roll_order: Vec<RollId>,
    /// The total XP at which each level begins, from level 1.
    pub thresholds: Vec<u64>,
    pub gem: PickupKind,
    pub hash: Checksum,
}

impl Deref for Defs {
    type Target = Catalog;

    fn deref(&self) -> &Catalog {
        &self.catalog
    }
}

impl Defs {
    pub(super) fn new(directory: &Directory, mut catalog: Catalog) -> Self {
        let mut attacks = vec![Attack::default()];
        catalog.visit_attacks(&mut |attack| {
            attack.id = AttackId(attacks.len() as u32);
            attacks.push(attack.clone());
        });
        catalog.enemies.0.iter_mut().for_each(EnemyDef::write_script);
        let stats = catalog.stats.0.iter().zip(directory.section::<StatId>());
        let stat_rules = stats.map(|(stat, info)| stat.rule(&info.id)).collect();
        let ids: Vec<Vec<_>> =
            directory.0.iter().map(|infos| infos.iter().map(|info| &info.id).collect()).collect();
        let roll_order = directory.in_order();
        Self {
            hash: Checksum::of(&(ids, &catalog, &stat_rules, &roll_order)),
            stat_rules,
            built_in: Stat::iter()
                .map(|stat| directory.find(stat.into()).expect("built-in stats are implied"))
                .collect(),
            attacks,
            roll_order,
            thresholds: catalog.levelling.thresholds(),
            gem: directory.find(GEM).expect("the gem is implied"),
            catalog,
        }
    }

    pub(crate) fn stat(&self, stat: Stat) -> StatId {
        self.built_in[stat as usize]
    }

    pub(crate) fn attack(&self, id: AttackId) -> &Attack {
        &self.attacks[id.0 as usize]
    }

    pub(crate) fn has_attack(&self, id: AttackId) -> bool {
        (id.0 as usize) < self.attacks.len()
    }

    /// The level of a pilot with so much XP.
    pub(crate) fn level_at(&self, xp: u64) -> u32 {
        self.thresholds.partition_point(|&threshold| threshold <= xp) as u32
    }
}
