//! What cards offer: weapons and mods, and the pools and rarities that they come from.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::attack::{Attack, Effects, Hook};
use super::bonus::Bonuses;
use super::delivery::check_choice;
use super::stat::check_attack_stats;
use crate::content::check::{Check, Checker, check_fields};
use crate::content::ids::{ElementId, ModKind, PoolId, RarityId, WeaponKind};
use crate::content::numbers::{Count, Rank, Seconds, Weight};
use crate::content::refs::{Keyed, Ref};

/// The pools that every content has.
pub(crate) const WEAPON_POOL: &str = "weapons";
pub(crate) const MOD_POOL: &str = "mods";

pub(crate) const MAX_MOD_COPIES: u32 = 10_000;

/// A kind of weapon.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct WeaponDef {
    /// When it fires, once it has cooled down.
    pub trigger: Trigger,
    /// What it fires.
    pub attack: Attack,
    /// What each level from 2 adds.
    pub levels: BTreeMap<Rank, Bonuses>,
    /// The elements whose thresholds give it their mods.
    pub crystals: Vec<Ref<ElementId>>,
    /// What it can become at its top level, and the recipe for each.
    pub evolutions: Keyed<WeaponKind, Recipe>,
    /// How many a pilot may hold. Each has its own level and slot.
    pub copies: Count<1, 64>,
    /// Whether it is offered as new only when the run's loadout unlocks it.
    pub locked: bool,
    /// Where it and its levels are offered, and whose slots it takes.
    pub pools: Vec<Ref<PoolId>>,
    /// What gives its cards their weight, which is 1 if this is left out.
    pub rarity: Option<Ref<RarityId>>,
    /// Whether another weapon evolves into it, so that it is never offered as new.
    #[serde(skip)]
    pub is_evolution: bool,
}

check_fields!(WeaponDef {
    trigger, attack, levels, crystals, evolutions, copies, locked, pools, rarity, is_evolution,
} then check_whole);

impl Default for WeaponDef {
    fn default() -> Self {
        Self {
            trigger: Trigger::Auto,
            attack: Attack::default(),
            levels: BTreeMap::new(),
            crystals: Vec::new(),
            evolutions: Keyed::default(),
            copies: Count(1),
            locked: false,
            pools: vec![Ref::to(WEAPON_POOL)],
            rarity: None,
            is_evolution: false,
        }
    }
}

impl WeaponDef {
    pub(crate) fn max_level(&self) -> u32 {
        self.levels.len() as u32 + 1
    }

    fn check_whole(&self, cx: &mut Checker<'_>) {
        let named: BTreeSet<String> =
            self.crystals.iter().map(|element| element.name.to_lowercase()).collect();
        cx.require(named.len() == self.crystals.len(), &["crystals"], "an element is named twice");
        for (level, bonuses) in &self.levels {
            check_attack_stats(bonuses, &["levels", &level.to_string()], cx);
        }
        if let Some((level, due)) = self.levels.keys().zip(2..).find(|(level, due)| level.0 != *due)
        {
            let message = format_args!("expected level {due}: levels start at 2 and have no gaps");
            cx.require(false, &["levels", &level.to_string()], message);
        }
    }
}

/// What a pilot must have for an evolution. None of it is spent.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Recipe {
    /// Crystals of each element.
    pub crystals: Keyed<ElementId, Count<1, 1000>>,
    /// Copies of each mod.
    pub mods: Keyed<ModKind, Count<1, MAX_MOD_COPIES>>,
    /// The level of each weapon.
    pub weapons: Keyed<WeaponKind, Count<1, 1000>>,
}

check_fields!(Recipe { crystals, mods, weapons });

/// When a weapon that has cooled down fires.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Trigger {
    /// Whenever it can.
    Auto,
    /// Only while the pilot moves.
    Moving,
    /// Only while the pilot does not move.
    Still,
    /// Along the pilot's aim. For players with one stick, it may fire itself after a wait.
    Aimed {
        /// How long it is ready and unaimed before it fires at its `target`. Never, if left out.
        #[serde(default)]
        auto_after: Option<Seconds>,
    },
}

impl Check for Trigger {
    fn check(&mut self, cx: &mut Checker<'_>) {
        if let Self::Aimed { auto_after } = self {
            check_choice!(cx, "aimed", auto_after);
        }
    }
}

/// A passive upgrade: bonuses, and effects that events set off.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ModDef {
    /// What each copy does to stats.
    pub bonuses: Bonuses,
    /// If any are named, it changes only these and their evolutions, and is offered only with one.
    pub weapons: Vec<Ref<WeaponKind>>,
    /// The element that it gives to weapons which have none.
    pub element: Option<Ref<ElementId>>,
    /// What follows each hit of a weapon's own attack.
    pub on_hit: Option<Effects>,
    /// What follows the holder's kill of a `counted` enemy, other than by a mod's attack.
    pub on_kill: Option<Effects>,
    /// What follows a hit that takes HP and leaves the holder standing.
    pub on_hurt: Option<Effects>,
    /// What happens as the holder begins a warp.
    pub on_warp: Option<Effects>,
    /// How many a pilot may hold. They share one slot.
    pub copies: Count<1, MAX_MOD_COPIES>,
    /// Whether a chest may give it. One with a drawback should come only by choice.
    pub in_chests: bool,
    /// Where it is offered, and whose slots it takes.
    pub pools: Vec<Ref<PoolId>>,
    /// What gives its card its weight, which is 1 if this is left out.
    pub rarity: Option<Ref<RarityId>>,
}

check_fields!(ModDef {
    bonuses, weapons, element, on_hit, on_kill, on_hurt, on_warp, copies, in_chests, pools, rarity,
} then check_hooks);

impl Default for ModDef {
    fn default() -> Self {
        Self {
            bonuses: Bonuses::default(),
            weapons: Vec::new(),
            element: None,
            on_hit: None,
            on_kill: None,
            on_hurt: None,
            on_warp: None,
            copies: Count(5),
            in_chests: true,
            pools: vec![Ref::to(MOD_POOL)],
            rarity: None,
        }
    }
}

impl ModDef {
    pub(crate) fn names(&self, weapon: WeaponKind) -> bool {
        self.weapons.iter().any(|named| named.id == weapon)
    }

    pub(crate) fn hooks_mut(&mut self) -> impl Iterator<Item = &mut Effects> {
        [&mut self.on_hit, &mut self.on_kill, &mut self.on_hurt, &mut self.on_warp]
            .into_iter()
            .flatten()
    }

    fn check_hooks(&self, cx: &mut Checker<'_>) {
        Effects::check_hook(self.on_kill.as_ref(), &["on_kill"], Hook::Death, cx);
        for (key, effects) in [("on_hurt", &self.on_hurt), ("on_warp", &self.on_warp)] {
            Effects::check_hook(effects.as_ref(), &[key], Hook::Pilot, cx);
            cx.require(
                effects.is_none() || self.weapons.is_empty(),
                &[key],
                "a mod that names `weapons` reacts only to their hits and kills",
            );
        }
        if !self.weapons.is_empty() {
            check_attack_stats(&self.bonuses, &["bonuses"], cx);
        }
    }
}

/// A set of cards that offers draw from.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PoolDef {
    /// How many of the pool's things a pilot may hold; any number if it is left out.
    pub slots: Option<Slots>,
}

pub(crate) type Slots = Count<0, 10_000>;

check_fields!(PoolDef { slots });

/// A grade of card.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RarityDef {
    /// How likely its cards are, against others. With 0 they are never drawn.
    pub weight: Weight,
}

check_fields!(RarityDef { weight });
