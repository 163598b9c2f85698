//! Builds, summed up and frozen.
//!
//! A pilot and each of its weapons have a kit, and a change of build makes new ones. A shot keeps
//! the kit that fired it, which is what fixes its numbers and effects at that moment.

use std::ops::Index;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::base::audit::{Audit, ensure};
use crate::base::column::Column;
use crate::base::reuse::clone_reusing;
use crate::content::Defs;
use crate::content::defs::attack::Attack;
use crate::content::defs::bonus::Bonus;
use crate::content::defs::item::MAX_MOD_COPIES;
use crate::content::ids::{ContentId, ElementId, ModKind, StatId};
use crate::world::terms::AttackStats;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub(crate) struct KitId(u32);

impl KitId {
    /// The kit of whatever is no pilot's: attacks have just the numbers that they state.
    pub(crate) const BARE: Self = Self(0);
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Kit {
    /// The sum of the bonuses on each stat. Empty in a bare kit.
    pub bonuses: Column<Bonus>,
    /// The mods that act on its hits, and the copies of each.
    pub hit_mods: Vec<(ModKind, u32)>,
    /// What its mods give to a weapon with no element of its own.
    pub element: Option<ElementId>,
}

clone_reusing!(Kit { bonuses, hit_mods, element });

impl Kit {
    /// A stat of the pilot.
    pub(crate) fn stat(&self, defs: &Defs, stat: StatId) -> f32 {
        defs.stat_rules[stat].value(self.bonuses.get(stat.index()).copied().unwrap_or_default())
    }

    /// The factor that shares and multipliers put on a stat, flat bonuses aside.
    pub(crate) fn scale(&self, stat: StatId) -> f64 {
        self.bonuses.get(stat.index()).map_or(1.0, |&bonus| Bonus { flat: 0.0, ..bonus }.on(1.0))
    }

    /// A stat of an attack made with this kit.
    #[inline]
    pub(crate) fn attack_stat(&self, defs: &Defs, attack: &Attack, stat: StatId) -> f32 {
        let (rule, own) = (&defs.stat_rules[stat], attack.stats.get(stat).map(|value| value.0));
        match self.bonuses.get(stat.index()) {
            Some(&bonus) if !attack.is_fixed(stat) => rule.attack_value(own, bonus),
            _ => rule.bare_value(own),
        }
    }

    pub(crate) fn attack_stats(&self, defs: &Defs, attack: &Attack) -> AttackStats {
        AttackStats::new(|stat| self.attack_stat(defs, attack, defs.stat(stat)))
    }

    /// A stat of a weapon as a player would know it: for a turret, mostly that of what it fires.
    pub(crate) fn shown_stat(&self, defs: &Defs, attack: &Attack, stat: StatId) -> f32 {
        self.attack_stat(defs, attack.showing(stat, &defs.stat_rules[stat]), stat)
    }

    /// Lets so many copies of a mod act on its hits.
    pub(crate) fn add_hooks(&mut self, defs: &Defs, kind: ModKind, copies: u32) {
        let def = &defs.mods[kind];
        self.element = self.element.or(def.element.as_ref().map(|element| element.id));
        match self.hit_mods.iter_mut().find(|(held, _)| *held == kind) {
            Some((_, held)) => *held = (*held + copies).min(MAX_MOD_COPIES),
            None => self.hit_mods.extend(def.on_hit.as_ref().map(|_| (kind, copies))),
        }
    }

    fn is_bare(&self) -> bool {
        self.bonuses.is_empty()
    }
}

/// Every kit that something may still use. A bare one, other than the first, is a free place.
#[derive(Serialize, Deserialize)]
pub(crate) struct Kits {
    kits: Vec<Kit>,
    /// How many were made since the last sweep.
    made: u32,
    /// No place before this one is free.
    taken: u32,
}

clone_reusing!(Kits { kits, made, taken });

impl Default for Kits {
    fn default() -> Self {
        Self { kits: vec![Kit::default()], made: 0, taken: 0 }
    }
}

impl Kits {
    pub(crate) fn add(&mut self, kit: Kit) -> KitId {
        self.made = self.made.saturating_add(1);
        let place = ((self.taken as usize).max(1)..self.kits.len())
            .find(|&place| self.kits[place].is_bare())
            .unwrap_or_else(|| {
                self.kits.push(Kit::default());
                self.kits.len() - 1
            });
        (self.kits[place], self.taken) = (kit, place as u32);
        KitId(place as u32)
    }

    /// Whether enough have been made to be worth a look at every shot.
    pub(crate) fn needs_sweep(&self) -> bool {
        self.made >= 16
    }

    /// Frees every kit but these.
    pub(crate) fn sweep(&mut self, in_use: impl Iterator<Item = KitId>) {
        let mut used = vec![false; self.kits.len()];
        in_use.for_each(|id| used[id.0 as usize] = true);
        self.kits
            .iter_mut()
            .zip(used)
            .filter(|(_, used)| !used)
            .for_each(|(kit, _)| *kit = Kit::default());
        (self.made, self.taken) = (0, 0);
    }

    pub(crate) fn has(&self, id: KitId) -> bool {
        (id.0 as usize) < self.kits.len()
    }

    pub(super) fn audit(&self, defs: &Defs) -> Audit {
        let is_sound = |kit: &Kit| {
            (kit.is_bare() || kit.bonuses.len() == defs.stats.len())
                && kit.bonuses.iter().all(|bonus| bonus.is_sound())
                && kit.element.is_none_or(|element| defs.elements.has(element))
                && kit.hit_mods.len() <= defs.mods.len()
                && kit
                    .hit_mods
                    .iter()
                    .all(|&(kind, copies)| defs.mods.has(kind) && copies <= MAX_MOD_COPIES)
        };
        ensure(self.has(KitId::BARE) && self.kits.iter().all(is_sound), "a pilot's stats")
    }
}

impl Index<KitId> for Kits {
    type Output = Kit;

    fn index(&self, id: KitId) -> &Kit {
        &self.kits[id.0 as usize]
    }
}
