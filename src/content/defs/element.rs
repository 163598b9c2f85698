//! Elements, the reactions between them, and what their crystals unlock.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::attack::{Effects, Hook};
use super::item::MOD_POOL;
use crate::base::text::is_same_id;
use crate::content::check::{Checker, check_fields};
use crate::content::ids::{ElementId, ModKind, PoolId, RarityId, StatusKind};
use crate::content::numbers::{Count, Factor, Period, Rank};
use crate::content::refs::Ref;

/// The reaction of every pair that has none of its own.
pub(crate) const GENERIC_REACTION: &str = "generic";

/// An element. An enemy's aura is that element's status, and it holds only one.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ElementDef {
    /// What its aura does, how long that lasts and how far it stacks. It must be given.
    pub status: Option<Ref<StatusKind>>,
    /// By a number of crystals, the mod that every weapon which names this element then has.
    pub thresholds: BTreeMap<Rank, Ref<ModKind>>,
    /// How many crystals one card gives.
    pub crystals: Count<1, 1000>,
    /// The pools that its card is in.
    pub pools: Vec<Ref<PoolId>>,
    /// How often its card is offered.
    pub rarity: Option<Ref<RarityId>>,
}

check_fields!(ElementDef { status, thresholds, crystals, pools, rarity } then check_status);

impl Default for ElementDef {
    fn default() -> Self {
        Self {
            status: None,
            thresholds: BTreeMap::new(),
            crystals: Count(1),
            pools: vec![Ref::to(MOD_POOL)],
            rarity: None,
        }
    }
}

impl ElementDef {
    fn check_status(&self, cx: &mut Checker<'_>) {
        cx.require(self.status.is_some(), &[], "an element needs a `status`, which is its aura");
    }
}

/// What happens when one element replaces another on an enemy.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ReactionDef {
    /// The pair, in either order. The reaction `generic` has none, and serves every pair left out.
    pub elements: Vec<Ref<ElementId>>,
    /// What it does, at the enemy and for the pilot who set it off.
    pub effects: Effects,
}

check_fields!(ReactionDef { elements, effects } then check_pair);

impl ReactionDef {
    /// The lesser id first.
    pub(crate) fn pair(&self) -> Option<[ElementId; 2]> {
        let [a, b] = &self.elements[..] else { return None };
        Some([a.id.min(b.id), a.id.max(b.id)])
    }

    fn check_pair(&self, cx: &mut Checker<'_>) {
        Effects::check_hook(Some(&self.effects), &["effects"], Hook::Reaction, cx);
        if cx.faults.path.last().is_some_and(|id| id == GENERIC_REACTION) {
            let message = "this reaction serves every pair that has none, so it names no elements";
            return cx.require(self.elements.is_empty(), &["elements"], message);
        }
        let is_pair = matches!(&self.elements[..], [a, b] if !is_same_id(&a.name, &b.name));
        cx.require(is_pair, &["elements"], "expected two different elements");
    }
}

/// How auras react.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Auras {
    /// How long after a reaction the same enemy can have another.
    pub reaction_cooldown: Period,
    /// The share of its damage that a reaction gains for each stack it replaces, past the first.
    pub per_stack: Factor,
}

check_fields!(Auras { reaction_cooldown, per_stack });

impl Default for Auras {
    fn default() -> Self {
        Self { reaction_cooldown: Period(1.0), per_stack: Factor(0.25) }
    }
}
