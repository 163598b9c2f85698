//! Checked definitions, with the tables that the simulation looks things up in.

use std::collections::BTreeMap;
use std::ops::Deref;

use strum::IntoEnumIterator;

use super::catalog::Catalog;
use super::defs::attack::{Attack, AttackId};
use super::defs::element::GENERIC_REACTION;
use super::defs::enemy::EnemyDef;
use super::defs::pickup::{GEM, WEAPON_DROP};
use super::defs::stat::{Stat, StatRule};
use super::defs::status::Aspect;
use super::directory::Directory;
use super::ids::{
    ContentId, ElementId, PickupKind, RULE_SECTIONS, ReactionId, RollId, StatId, StatusKind,
};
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
    pub weapon_drop: PickupKind,
    /// The element whose aura each status is.
    aura_of: Vec<Option<ElementId>>,
    /// For each aspect, the statuses that multiply it, and by what.
    factors: [Vec<(StatusKind, f32)>; 3],
    pairs: BTreeMap<[ElementId; 2], ReactionId>,
    generic_reaction: Option<ReactionId>,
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
        catalog.trace_evolutions();
        let mut aura_of = vec![None; catalog.statuses.len()];
        for (id, element) in catalog.elements.iter() {
            element.status.iter().for_each(|status| aura_of[status.id.index()] = Some(id));
        }

        let stats = catalog.stats.0.iter().zip(directory.section::<StatId>());
        let stat_rules = stats.map(|(stat, info)| stat.rule(&info.id)).collect();
        let ids: Vec<Vec<_>> = directory.0[..RULE_SECTIONS]
            .iter()
            .map(|infos| infos.iter().map(|info| &info.id).collect())
            .collect();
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
            weapon_drop: directory.find(WEAPON_DROP).expect("the weapon drop is implied"),
            aura_of,
            factors: Aspect::ALL.map(|aspect| {
                let factors = catalog.statuses.iter().map(|(id, def)| (id, aspect.factor_of(def)));
                factors.filter(|&(_, factor)| factor != 1.0).collect()
            }),
            pairs: catalog
                .reactions
                .iter()
                .filter_map(|(id, def)| Some((def.pair()?, id)))
                .collect(),
            generic_reaction: directory.find(GENERIC_REACTION),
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

    /// The status that is an element's aura.
    pub(crate) fn aura(&self, element: ElementId) -> Option<StatusKind> {
        Some(self.elements.get(element)?.status.as_ref()?.id)
    }

    /// The element whose aura a status is.
    pub(crate) fn element_of(&self, status: StatusKind) -> Option<ElementId> {
        self.aura_of[status.index()]
    }

    pub(crate) fn statuses_on(&self, aspect: Aspect) -> &[(StatusKind, f32)] {
        &self.factors[aspect as usize]
    }

    pub(crate) fn reaction(&self, a: ElementId, b: ElementId) -> Option<ReactionId> {
        self.pairs.get(&[a.min(b), a.max(b)]).copied().or(self.generic_reaction)
    }

    /// The level of a pilot with so much XP.
    pub(crate) fn level_at(&self, xp: u64) -> u32 {
        self.thresholds.partition_point(|&threshold| threshold <= xp) as u32
    }
}
