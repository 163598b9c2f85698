//! What a pilot has gathered.

use serde::{Deserialize, Serialize};

use super::kits::{KitId, Kits};
use super::ledger::{AccountId, Ledger};
use super::setting::{audit_bay, audit_bonuses};
use crate::base::audit::{Audit, ensure};
use crate::content::Defs;
use crate::content::defs::bonus::Bonus;
use crate::content::defs::item::Recipe;
use crate::content::ids::{DroneKind, ElementId, ModKind, PoolId, ShipId, StatId, WeaponKind};
use crate::content::limits::MAX_CRYSTALS;
use crate::content::limits::MAX_WEAPONS;
use crate::content::refs::Ref;
use crate::run::WeaponId;
use crate::world::terms::{Card, Ingredient, Need, Refusal};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Weapon {
    pub id: WeaponId,
    pub kind: WeaponKind,
    /// What it was before any evolution.
    pub origin: WeaponKind,
    pub level: u32,
    /// Ticks until it is ready. The fraction carries over, so that a small gain in rate counts.
    pub cooling: f32,
    /// Ticks for which it has been ready and has not fired.
    pub idle: u32,
    pub kit: KitId,
    pub account: AccountId,
}

impl Weapon {
    /// A weapon that is ready, and still needs its kit and its account.
    pub(crate) fn new(id: WeaponId, kind: WeaponKind, level: u32) -> Self {
        Self {
            id,
            kind,
            origin: kind,
            level,
            cooling: 0.0,
            idle: 0,
            kit: KitId::BARE,
            account: AccountId::HOST,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Build {
    pub ship: ShipId,
    pub weapons: Vec<Weapon>,
    /// In the order first taken, each with its copies.
    pub mods: Vec<(ModKind, u32)>,
    /// In the order first gained.
    pub crystals: Vec<(ElementId, u32)>,
    pub bay: Vec<DroneKind>,
    /// From edits.
    pub bonuses: Vec<(StatId, Bonus)>,
}

impl Build {
    pub(crate) fn new(ship: ShipId) -> Self {
        Self {
            ship,
            weapons: Vec::new(),
            mods: Vec::new(),
            crystals: Vec::new(),
            bay: Vec::new(),
            bonuses: Vec::new(),
        }
    }

    pub(crate) fn weapon(&self, id: WeaponId) -> Option<&Weapon> {
        self.weapons.iter().find(|weapon| weapon.id == id)
    }

    pub(crate) fn weapon_mut(&mut self, id: WeaponId) -> Option<&mut Weapon> {
        self.weapons.iter_mut().find(|weapon| weapon.id == id)
    }

    pub(crate) fn copies(&self, kind: ModKind) -> u32 {
        self.mods.iter().find(|&&(held, _)| held == kind).map_or(0, |&(_, copies)| copies)
    }

    pub(crate) fn crystals(&self, element: ElementId) -> u32 {
        self.crystals.iter().find(|&&(held, _)| held == element).map_or(0, |&(_, count)| count)
    }

    pub(crate) fn set_crystals(&mut self, element: ElementId, count: u32) {
        match self.crystals.iter_mut().find(|(held, _)| *held == element) {
            Some((_, held)) => *held = count.min(MAX_CRYSTALS),
            None => self.crystals.push((element, count.min(MAX_CRYSTALS))),
        }
    }

    pub(crate) fn add_crystals(&mut self, element: ElementId, count: u32) {
        self.set_crystals(element, self.crystals(element).saturating_add(count));
    }

    /// Each threshold of the elements that a weapon names: what it needs, and the mod that it gives.
    pub(crate) fn thresholds<'a>(
        &'a self,
        defs: &'a Defs,
        weapon: WeaponKind,
    ) -> impl Iterator<Item = (Need, ModKind)> + Clone + 'a {
        defs.weapons[weapon].crystals.iter().flat_map(move |element| {
            let (ingredient, held) = (Ingredient::Crystals(element.id), self.crystals(element.id));
            let thresholds = defs.elements[element.id].thresholds.iter();
            thresholds
                .map(move |(count, kind)| (Need { ingredient, held, needed: count.0 }, kind.id))
        })
    }

    /// The mods that crystals have given a weapon.
    pub(crate) fn attuned<'a>(
        &'a self,
        defs: &'a Defs,
        weapon: WeaponKind,
    ) -> impl Iterator<Item = ModKind> + Clone + 'a {
        self.thresholds(defs, weapon).filter(|(need, _)| need.is_met()).map(|(_, kind)| kind)
    }

    /// All that a held weapon needs for a recipe, its own top level first.
    pub(crate) fn needs<'a>(
        &'a self,
        defs: &Defs,
        weapon: &Weapon,
        recipe: &'a Recipe,
    ) -> impl Iterator<Item = Need> + use<'a> {
        let need = |ingredient, held, needed| Need { ingredient, held, needed };
        let own = need(
            Ingredient::Weapon(weapon.kind),
            weapon.level,
            defs.weapons[weapon.kind].max_level(),
        );
        let crystals = recipe.crystals.iter().map(move |(element, count)| {
            need(Ingredient::Crystals(element), self.crystals(element), count.0)
        });
        let mods = recipe
            .mods
            .iter()
            .map(move |(kind, copies)| need(Ingredient::Mod(kind), self.copies(kind), copies.0));
        let weapons = recipe.weapons.iter().map(move |(kind, level)| {
            // One that has evolved has been at every level.
            let level_of = |held: &Weapon| match () {
                () if held.kind == kind => held.level,
                () if held.origin == kind => level.0,
                () => 0,
            };
            need(
                Ingredient::Weapon(kind),
                self.weapons.iter().map(level_of).max().unwrap_or(0),
                level.0,
            )
        });
        [own].into_iter().chain(crystals).chain(mods).chain(weapons)
    }

    /// Whether no more copies of a weapon may be held. One that has evolved still counts.
    fn is_sated(&self, defs: &Defs, kind: WeaponKind) -> bool {
        let held =
            self.weapons.iter().filter(|weapon| weapon.kind == kind || weapon.origin == kind);
        held.count() >= defs.weapons[kind].copies.0 as usize
    }

    fn check_recipe(&self, defs: &Defs, id: WeaponId, kind: WeaponKind) -> Result<(), Refusal> {
        let weapon = self.weapon(id).ok_or(Refusal::NotHeld)?;
        let recipe = defs.weapons[weapon.kind].evolutions.get(kind).ok_or(Refusal::RecipeUnmet)?;
        Refusal::RecipeUnmet.when(!self.needs(defs, weapon, recipe).all(|need| need.is_met()))
    }

    /// Whether a card would fit. Locks and banishing are for offers to mind.
    pub(crate) fn can_take(&self, defs: &Defs, card: Card) -> Result<(), Refusal> {
        let (is_maxed, needs_slots): (bool, &[Ref<PoolId>]) = match card {
            Card::NewWeapon(kind) => (
                self.is_sated(defs, kind) || self.weapons.len() >= MAX_WEAPONS,
                &defs.weapons[kind].pools,
            ),
            Card::Evolution { id, kind } => {
                self.check_recipe(defs, id, kind)?;
                (self.is_sated(defs, kind), &[])
            }
            Card::Crystals(element) => (self.crystals(element) >= MAX_CRYSTALS, &[]),
            Card::WeaponLevel { id, kind } => (
                self.weapon(id).ok_or(Refusal::NotHeld)?.level >= defs.weapons[kind].max_level(),
                &[],
            ),
            Card::Mod(kind) => match self.copies(kind) {
                0 => (false, &defs.mods[kind].pools),
                copies => (copies >= defs.mods[kind].copies.0, &[]),
            },
            Card::Gold | Card::Healing => (false, &[]),
        };
        let is_full = |pool: &Ref<PoolId>| {
            defs.slots(self.ship, pool.id)
                .is_some_and(|slots| self.slots_used(defs, pool.id) >= slots)
        };
        Refusal::Maxed.when(is_maxed)?;
        Refusal::SlotsFull.when(needs_slots.iter().any(is_full))
    }

    /// Takes a card that fits. A new weapon gets the id given.
    pub(crate) fn take(&mut self, defs: &Defs, card: Card, new_id: WeaponId) {
        match card {
            Card::NewWeapon(kind) => self.weapons.push(Weapon::new(new_id, kind, 1)),
            Card::WeaponLevel { id, .. } => {
                self.weapon_mut(id).into_iter().for_each(|weapon| weapon.level += 1)
            }
            Card::Mod(kind) => match self.mods.iter_mut().find(|(held, _)| *held == kind) {
                Some((_, copies)) => *copies += 1,
                None => self.mods.push((kind, 1)),
            },
            Card::Evolution { id, kind } => self
                .weapon_mut(id)
                .into_iter()
                .for_each(|weapon| (weapon.kind, weapon.level) = (kind, 1)),
            Card::Crystals(element) => {
                self.add_crystals(element, defs.elements[element].crystals.0)
            }
            Card::Gold | Card::Healing => {}
        }
    }

    pub(crate) fn slots_used(&self, defs: &Defs, pool: PoolId) -> u32 {
        let weapons = self.weapons.iter().map(|weapon| &defs.weapons[weapon.kind].pools);
        let mods = self.mods.iter().map(|&(kind, _)| &defs.mods[kind].pools);
        weapons.chain(mods).filter(|pools| pools.iter().any(|member| member.id == pool)).count()
            as u32
    }

    pub(super) fn audit(&self, defs: &Defs, kits: &Kits, ledger: &Ledger) -> Audit {
        let is_sound = |weapon: &Weapon| {
            defs.weapons
                .get(weapon.kind)
                .is_some_and(|def| (1..=def.max_level()).contains(&weapon.level))
                && weapon.cooling.abs() < 1e6
                && kits.has(weapon.kit)
                && ledger.has(weapon.account)
        };
        let is_allowed = |&(kind, copies): &(ModKind, u32)| {
            defs.mods.get(kind).is_some_and(|def| (1..=def.copies.0).contains(&copies))
        };
        ensure(defs.ships.has(self.ship), "a ship")?;
        ensure(self.weapons.len() <= MAX_WEAPONS && self.weapons.iter().all(is_sound), "a weapon")?;
        ensure(self.weapons.is_sorted_by(|a, b| a.id < b.id), "a weapon")?;
        ensure(self.mods.len() <= defs.mods.len() && self.mods.iter().all(is_allowed), "a mod")?;
        let is_counted = |&(element, count): &(ElementId, u32)| {
            defs.elements.has(element) && count <= MAX_CRYSTALS
        };
        ensure(
            self.crystals.len() <= defs.elements.len() && self.crystals.iter().all(is_counted),
            "the crystals",
        )?;
        audit_bay(&self.bay, defs)?;
        audit_bonuses(&self.bonuses, defs)
    }
}
