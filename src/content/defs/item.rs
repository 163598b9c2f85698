//! What cards offer: weapons and mods, and the pools and rarities that they come from.

use std::collections::BTreeMap;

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

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct WeaponDef {
    pub trigger: Trigger,
    pub attack: Attack,
    /// What each level from 2 adds.
    pub levels: BTreeMap<Rank, Bonuses>,
    /// The elements whose thresholds give it their mods.
    pub crystals: Vec<Ref<ElementId>>,
    /// What it can become at its top level, and the recipe for each.
    pub evolutions: Keyed<WeaponKind, Recipe>,
    pub copies: Count<1, 64>,
    pub locked: bool,
    pub pools: Vec<Ref<PoolId>>,
    pub rarity: Option<Ref<RarityId>>,
    /// Whether another weapon evolves into it, so that it is never offered as new.
    #[serde(skip)]
    pub is_evolution: bool,
}

check_fields!(WeaponDef {
    trigger, attack, levels, crystals, evolutions, copies, locked, pools, rarity, is_evolution,
} then check_levels);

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

    fn check_levels(&self, cx: &mut Checker<'_>) {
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
    Auto,
    Moving,
    Still,
    /// Along the pilot's aim. For players with one stick, it may fire itself after a wait.
    Aimed {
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

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ModDef {
    pub bonuses: Bonuses,
    /// If any are named, the mod changes only these and their evolutions, and is offered only to who holds one.
    pub weapons: Vec<Ref<WeaponKind>>,
    /// The element that it gives to weapons which have none.
    pub element: Option<Ref<ElementId>>,
    pub on_hit: Option<Effects>,
    pub on_kill: Option<Effects>,
    pub on_hurt: Option<Effects>,
    pub on_warp: Option<Effects>,
    pub copies: Count<1, MAX_MOD_COPIES>,
    /// Whether a chest may give it. One with a drawback should come only by choice.
    pub in_chests: bool,
    pub pools: Vec<Ref<PoolId>>,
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

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PoolDef {
    /// How many of the pool's things a pilot may hold; any number if it is left out.
    pub slots: Option<Slots>,
}

pub(crate) type Slots = Count<0, 10_000>;

check_fields!(PoolDef { slots });

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RarityDef {
    pub weight: Weight,
}

check_fields!(RarityDef { weight });
