//! Attacks, which weapons and enemies share, and effects. Each can hold the other.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::delivery::{Delivery, Origin, Pattern, Targeting};
use super::stat::{Scope, Stat, StatRule};
use super::status::MAX_STACKS;
use crate::content::check::{Checker, always_valid, check_fields};
use crate::content::ids::{ContentId, EnemyKind, StatId, StatusKind};
use crate::content::numbers::{
    Amount, Count, Degrees, Distance, Factor, Fraction, Number, Period, Rank, Weight, check_range,
};
use crate::content::refs::{Keyed, Ref};

/// An attack's place in the list of all attacks, wherever they are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub(crate) struct AttackId(pub u32);

always_valid!(AttackId);

impl AttackId {
    /// The default attack, which has no effects.
    pub(crate) const PLAIN: Self = Self(0);
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Attack {
    #[serde(skip)]
    pub id: AttackId,
    pub target: Targeting,
    pub origin: Origin,
    pub pattern: Pattern,
    /// How far out from the origin each thing of the pattern appears.
    pub offset: Distance,
    /// The time between volleys.
    pub interval: Period,
    pub delivery: Delivery,
    pub stats: Keyed<StatId, Number>,
    /// Stats that no bonus changes.
    pub fixed: Vec<Ref<StatId>>,
    pub on_hit: Option<Effects>,
}

check_fields!(Attack { id, target, origin, pattern, offset, interval, delivery, stats, fixed, on_hit } then check_whole);

impl Default for Attack {
    fn default() -> Self {
        Self {
            id: AttackId::PLAIN,
            target: Targeting::default(),
            origin: Origin::default(),
            pattern: Pattern::default(),
            offset: Distance(0.0),
            interval: Period(0.1),
            delivery: Delivery::default(),
            stats: Keyed::default(),
            fixed: Vec::new(),
            on_hit: None,
        }
    }
}

impl Attack {
    fn check_whole(&self, cx: &mut Checker<'_>) {
        for (stat, value) in self.stats.0.iter().filter(|(_, value)| value.0.abs() <= 1e9) {
            if let Some(range) = cx.stat_ranges.get(stat.id.index()).cloned() {
                check_range(cx, &["stats", &stat.name], "a number", value.0, &range);
            }
        }
        let is_shot = matches!(self.delivery, Delivery::Shot(_) | Delivery::External);
        let splits = self.on_hit.as_ref().is_some_and(|effects| effects.split.is_some());
        cx.require(is_shot || !splits, &["on_hit", "split"], "only a shot can split");
    }

    /// Whether a stat can make any difference to this attack.
    pub(crate) fn uses(&self, rule: &StatRule) -> bool {
        let is_shot = matches!(self.delivery, Delivery::Shot(_) | Delivery::External);
        match rule.built_in {
            Some(Stat::ShotSpeed | Stat::Pierce | Stat::Homing) => is_shot,
            Some(Stat::Duration) => is_shot || matches!(self.delivery, Delivery::Zone(_)),
            Some(_) => matches!(rule.scope, Scope::Scaling(_)),
            None => true,
        }
    }

    /// Visits the attacks that this one sets off, and then this one.
    pub(crate) fn visit(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        self.on_hit.iter_mut().for_each(|effects| effects.visit(visit));
        visit(self);
    }
}

/// What happens on a hit, a kill, a collection or the like, in the order of these fields.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Effects {
    /// The chance that any of it happens.
    pub chance: Fraction,
    pub status: Keyed<StatusKind, Count<1, MAX_STACKS>>,
    pub heal: Amount,
    /// The share of the damage that is healed.
    pub leech: Option<Factor>,
    pub gold: Count<0, 1_000_000>,
    pub xp: Count<0, 1_000_000>,
    pub vacuum: bool,
    /// The weight of each number of upgrades.
    pub upgrades: BTreeMap<Rank, Weight>,
    pub spawn: Keyed<EnemyKind, Count<1, 1000>>,
    pub fire: Option<Box<Attack>>,
    /// The angle to either side at which a shot splits.
    pub split: Option<Degrees>,
}

check_fields!(Effects {
    chance,
    status,
    heal,
    leech,
    gold,
    xp,
    vacuum,
    upgrades,
    spawn,
    fire,
    split
});

impl Effects {
    pub(crate) fn visit(&mut self, visit: &mut dyn FnMut(&mut Attack)) {
        self.fire.iter_mut().for_each(|attack| attack.visit(visit));
    }

    /// Every kind of enemy that these effects can lead to.
    pub(crate) fn spawns(&self, kinds: &mut Vec<EnemyKind>) {
        kinds.extend(self.spawn.iter().map(|(kind, _)| kind));
        self.fire
            .iter()
            .flat_map(|attack| &attack.on_hit)
            .for_each(|effects| effects.spawns(kinds));
    }

    /// Reports what needs a hit, in effects at `key` that happen without one.
    pub(in crate::content) fn check_without_hit(
        effects: Option<&Self>,
        key: &str,
        cx: &mut Checker<'_>,
    ) {
        if let Some(effects) = effects {
            cx.require(effects.split.is_none(), &[key, "split"], "`split` works only in `on_hit`");
            cx.require(effects.leech.is_none(), &[key, "leech"], "`leech` works only in `on_hit`");
        }
    }
}
