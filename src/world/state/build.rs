//! What a pilot has gathered.

use serde::{Deserialize, Serialize};

use super::kits::{KitId, Kits};
use super::ledger::{AccountId, Ledger};
use super::setting::audit_bonuses;
use crate::base::audit::{Audit, ensure};
use crate::content::Defs;
use crate::content::defs::bonus::Bonus;
use crate::content::ids::{ModKind, PoolId, ShipId, StatId, WeaponKind};
use crate::content::limits::MAX_WEAPONS;
use crate::content::refs::Ref;
use crate::run::WeaponId;
use crate::world::terms::{Card, Refusal};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Weapon {
    pub id: WeaponId,
    pub kind: WeaponKind,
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
        Self { id, kind, level, cooling: 0.0, idle: 0, kit: KitId::BARE, account: AccountId::HOST }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Build {
    pub ship: ShipId,
    pub weapons: Vec<Weapon>,
    /// In the order first taken, each with its copies.
    pub mods: Vec<(ModKind, u32)>,
    /// From edits.
    pub bonuses: Vec<(StatId, Bonus)>,
}

impl Build {
    pub(crate) fn new(ship: ShipId) -> Self {
        Self { ship, weapons: Vec::new(), mods: Vec::new(), bonuses: Vec::new() }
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

    /// Whether a card would fit. Locks and banishing are for offers to mind.
    pub(crate) fn can_take(&self, defs: &Defs, card: Card) -> Result<(), Refusal> {
        let (is_maxed, needs_slots): (bool, &[Ref<PoolId>]) = match card {
            Card::NewWeapon(kind) => {
                let (def, held) =
                    (&defs.weapons[kind], self.weapons.iter().filter(|weapon| weapon.kind == kind));
                (
                    held.count() >= def.copies.0 as usize || self.weapons.len() >= MAX_WEAPONS,
                    &def.pools,
                )
            }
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
    pub(crate) fn take(&mut self, card: Card, new_id: WeaponId) {
        match card {
            Card::NewWeapon(kind) => self.weapons.push(Weapon::new(new_id, kind, 1)),
            Card::WeaponLevel { id, .. } => {
                self.weapon_mut(id).into_iter().for_each(|weapon| weapon.level += 1)
            }
            Card::Mod(kind) => match self.mods.iter_mut().find(|(held, _)| *held == kind) {
                Some((_, copies)) => *copies += 1,
                None => self.mods.push((kind, 1)),
            },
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
        audit_bonuses(&self.bonuses, defs)
    }
}
