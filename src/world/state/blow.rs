//! What a hit will do, as settled when its attack was made.

use bytemuck::{CheckedBitPattern, NoUninit};
use serde::{Deserialize, Serialize};

use super::kits::{KitId, Kits};
use super::ledger::{AccountId, Ledger};
use crate::base::audit::{Audit, ensure};
use crate::content::Defs;
use crate::content::defs::attack::AttackId;
use crate::content::defs::stat::Stat;
use crate::content::ids::ElementId;
use crate::world::terms::{AttackStats, Side};

#[derive(Clone, Copy, NoUninit, CheckedBitPattern, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Blow {
    pub damage: f32,
    pub knockback: f32,
    pub account: AccountId,
    pub kit: KitId,
    pub attack: AttackId,
    pub side: Side,
    /// Whether it is a weapon's own hit. Only those set off mods, so that no mod can feed itself.
    pub primary: bool,
    /// How many times the shot's ancestors have split.
    pub generation: u16,
}

impl Blow {
    /// A blow with no effects and no pilot's bonuses.
    pub(crate) fn plain(side: Side, account: AccountId, damage: f32) -> Self {
        let (kit, attack) = (KitId::BARE, AttackId::PLAIN);
        Self { damage, knockback: 0.0, account, kit, attack, side, primary: false, generation: 0 }
    }

    pub(crate) fn with_stats(self, stats: &AttackStats) -> Self {
        Self { damage: stats.damage, knockback: stats.knockback, ..self }
    }

    /// Any one stat of its attack, as it was when that was made.
    pub(crate) fn stat(&self, defs: &Defs, kits: &Kits, stat: Stat) -> f32 {
        kits[self.kit].attack_stat(defs, defs.attack(self.attack), defs.stat(stat))
    }

    /// The factor by which it is stronger than its attack as authored, which what it leads to shares.
    pub(crate) fn scaling(&self, defs: &Defs, kits: &Kits) -> f32 {
        let authored = self.stat(defs, kits, Stat::Damage);
        if authored > 1e-6 && self.attack != AttackId::PLAIN { self.damage / authored } else { 1.0 }
    }

    pub(crate) fn element(&self, defs: &Defs, kits: &Kits) -> Option<ElementId> {
        let own = defs.attack(self.attack).striking().element.as_ref().map(|element| element.id);
        own.or_else(|| kits[self.kit].element.filter(|_| self.primary))
    }

    pub(crate) fn is_fragile(&self, defs: &Defs) -> bool {
        self.side == Side::Hostile
            && defs.attack(self.attack).flight().is_some_and(|flight| flight.fragile)
    }

    pub(super) fn audit(&self, defs: &Defs, kits: &Kits, ledger: &Ledger) -> Audit {
        let in_range = Stat::Damage.range().contains(&self.damage)
            && Stat::Knockback.range().contains(&self.knockback);
        ensure(
            in_range
                && ledger.has(self.account)
                && kits.has(self.kit)
                && defs.has_attack(self.attack),
            "an attack",
        )
    }
}
