//! What a player has chosen to set out with.

use super::state::Meta;
use crate::content::defs::shop::ShopItemDef;
use crate::content::ids::{ContentId, DifficultyId, DroneKind, ShipId};
use crate::content::limits::MAX_BAY;
use crate::content::refs::Ref;
use crate::content::{Content, UnknownId};

/// Why a ship, a bay, a difficulty or a skin cannot be chosen. Nothing was changed.
#[derive(
    Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum EquipError {
    /// The content has no such thing.
    #[error(transparent)]
    Unknown(#[from] UnknownId),
    /// It has not been bought or earned. It holds its id.
    #[error("`{0}` is not owned")]
    NotOwned(String),
    /// The bay has too few slots. It holds how many.
    #[error("the bay holds only {0}")]
    BayFull(usize),
}

/// Choices. Where one is no longer in the content or no longer owned, the default stands in for it.
impl Meta {
    /// Whether a ship can be chosen: no shop item unlocks it, or one that does has been bought.
    pub fn owns_ship(&self, content: &Content, ship: ShipId) -> bool {
        self.owns(content, ship, |item| &item.ships)
    }

    /// Whether a class of drone can be chosen, likewise.
    pub fn owns_drone(&self, content: &Content, drone: DroneKind) -> bool {
        self.owns(content, drone, |item| &item.drones)
    }

    /// The chosen ship, for [`RunConfig::ship`](crate::RunConfig::ship).
    pub fn ship(&self, content: &Content) -> ShipId {
        let chosen = self.ship.as_ref().and_then(|name| content.id(name).ok());
        chosen
            .filter(|&ship| self.owns_ship(content, ship))
            .unwrap_or_else(|| content.default_ship())
    }

    /// Chooses a ship that is owned.
    pub fn set_ship(&mut self, content: &Content, ship: &str) -> Result<(), EquipError> {
        self.ship = Some(owned(content, ship, |ship| self.owns_ship(content, ship))?);
        Ok(())
    }

    /// The chosen difficulty of Survival, for [`RunConfig::difficulty`](crate::RunConfig::difficulty).
    /// A new save's is `normal` or, in content without that, the default or else the first.
    pub fn difficulty(&self, content: &Content) -> Option<DifficultyId> {
        let default = content.defs().defaults.difficulty.as_ref().map(|default| default.id);
        content
            .id(&self.survival_difficulty)
            .ok()
            .or(default)
            .or_else(|| content.ids().first().copied())
    }

    /// Chooses a difficulty.
    pub fn set_difficulty(
        &mut self,
        content: &Content,
        difficulty: &str,
    ) -> Result<(), EquipError> {
        self.survival_difficulty = owned(content, difficulty, |_: DifficultyId| true)?;
        Ok(())
    }

    /// How many drones can be chosen: as many as the content's default bay has, or one, and what
    /// the shop has added.
    pub fn bay_slots(&self, content: &Content) -> usize {
        let defs = content.defs();
        let bought = defs
            .shop
            .iter()
            .map(|(item, def)| (def.bay_slots.0 * self.level_of(content, item)) as usize);
        (defs.defaults.drones.len().max(1) + bought.sum::<usize>()).min(MAX_BAY)
    }

    /// The chosen drones.
    pub fn bay(&self, content: &Content) -> Vec<DroneKind> {
        let named = self.bay.iter().flatten().filter_map(|name| content.id(name).ok());
        let chosen: Vec<DroneKind> = named
            .filter(|&drone| self.owns_drone(content, drone))
            .take(self.bay_slots(content))
            .collect();
        let is_emptied = self.bay.as_ref().is_some_and(Vec::is_empty);
        if chosen.is_empty() && !is_emptied {
            content.defs().defaults.drones.iter().map(|drone| drone.id).collect()
        } else {
            chosen
        }
    }

    /// Chooses drones that are owned. A class may be chosen more than once.
    pub fn set_bay(
        &mut self,
        content: &Content,
        drones: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), EquipError> {
        let slots = self.bay_slots(content);
        let check = |drone: &str| owned(content, drone, |drone| self.owns_drone(content, drone));
        let bay: Vec<String> = drones
            .into_iter()
            .take(slots + 1)
            .map(|drone| check(drone.as_ref()))
            .collect::<Result<_, _>>()?;
        if bay.len() > slots {
            return Err(EquipError::BayFull(slots));
        }
        self.bay = Some(bay);
        Ok(())
    }

    /// Puts what was just bought to use, so that no purchase waits on a choice to do anything.
    pub(super) fn stock_bay(&mut self, content: &Content, bought: &ShopItemDef) {
        let (mut bay, slots) = (self.bay(content), self.bay_slots(content));
        for drone in &bought.drones {
            let duplicate = (0..bay.len()).rev().find(|&slot| bay[..slot].contains(&bay[slot]));
            match duplicate {
                _ if bay.len() < slots => bay.push(drone.id),
                Some(slot) => bay[slot] = drone.id,
                None => {}
            }
        }
        let owned = || content.ids().into_iter().filter(|&id| self.owns_drone(content, id));
        for _ in (bay.len()..slots).take(bought.bay_slots.0 as usize) {
            bay.extend(owned().min_by_key(|id| bay.iter().filter(|held| *held == id).count()));
        }
        if bay != self.bay(content) {
            self.bay = Some(bay.iter().map(|&drone| content.own_key(drone)).collect());
        }
    }

    fn owns<I: ContentId>(
        &self,
        content: &Content,
        id: I,
        unlocks: impl Fn(&ShopItemDef) -> &Vec<Ref<I>>,
    ) -> bool {
        let items = content.defs().shop.iter();
        let mut keys = items
            .filter(|(_, def)| unlocks(def).iter().any(|unlocked| unlocked.id == id))
            .peekable();
        keys.peek().is_none() || keys.any(|(item, _)| self.level_of(content, item) > 0)
    }
}

/// An id as the content spells it, if it passes a test of ownership.
pub(super) fn owned<I: ContentId>(
    content: &Content,
    name: &str,
    is_owned: impl Fn(I) -> bool,
) -> Result<String, EquipError> {
    let id: I = content.id(name)?;
    let name = content.own_key(id);
    if is_owned(id) { Ok(name) } else { Err(EquipError::NotOwned(name)) }
}
