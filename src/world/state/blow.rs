//! What a hit will do, as settled when its attack was made.

use bytemuck::{CheckedBitPattern, NoUninit};
use serde::{Deserialize, Serialize};

use super::kits::{KitId, Kits};
use super::ledger::{AccountId, Ledger};
use crate::base::audit::{Audit, ensure};
use crate::content::Defs;
use crate::content::defs::attack::AttackId;
use crate::content::defs::stat::Stat;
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
