//! Gold, and what it buys.

use super::state::{Meta, key_of};
use crate::content::ids::ShopItemId;
use crate::content::{Content, UnknownId};

/// Why a purchase was refused. It changed nothing.
#[derive(
    Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum BuyError {
    /// The shop has no such item.
    #[error(transparent)]
    Unknown(#[from] UnknownId),
    /// It is at its top level.
    #[error("it is at its top level")]
    Maxed,
    /// Another item must be bought first. It holds that one's id.
    #[error("`{0}` must be bought first")]
    Requires(String),
    /// There is too little gold.
    #[error("it costs {cost} gold, and there is only {gold}")]
    #[non_exhaustive]
    Gold {
        /// The price.
        cost: u64,
        /// The gold in the bank.
        gold: u64,
    },
}

/// The shop. Items are named by id, in any letter case.
impl Meta {
    /// The gold in the bank.
    pub fn gold(&self) -> u64 {
        self.banked_gold
    }

    /// Adds gold from outside any run. The bank holds up to `u64::MAX`.
    pub fn deposit(&mut self, gold: u64) {
        self.banked_gold = self.banked_gold.saturating_add(gold);
    }

    /// The level of an item that is in force: never above its top level, and zero if it is unknown.
    pub fn level(&self, content: &Content, item: &str) -> u32 {
        content.id(item).map_or(0, |item| self.level_of(content, item))
    }

    /// The price of an item's next level, unless it is unknown or at its top level.
    pub fn cost(&self, content: &Content, item: &str) -> Option<u64> {
        self.cost_of(content, content.id(item).ok()?)
    }

    /// Buys one level of an item, and returns what it cost. A slot that it adds to the bay is
    /// filled, and a class of drone that it unlocks takes a free slot or the place of a duplicate.
    pub fn buy(&mut self, content: &Content, item: &str) -> Result<u64, BuyError> {
        let item = content.id(item)?;
        let (cost, id) = (self.check_purchase(content, item)?, &content.own_info(item).id);
        self.banked_gold -= cost;
        *self.levels.entry(key_of(&self.levels, id)).or_default() += 1;
        self.paid.entry(key_of(&self.paid, id)).or_default().push(cost);
        self.stock_bay(content, &content.defs().shop[item]);
        Ok(cost)
    }

    /// What [`reset_shop`](Self::reset_shop) would give back.
    pub fn refundable(&self) -> u64 {
        self.paid.values().flatten().fold(0, |sum, &price| sum.saturating_add(price))
    }

    /// Takes back every level that was bought, and returns exactly what was paid for them, whatever
    /// the shop has or charges now. A level that was never paid for stays, as do skins and records.
    pub fn reset_shop(&mut self) -> u64 {
        let refund = self.refundable();
        for (id, prices) in std::mem::take(&mut self.paid) {
            let key = key_of(&self.levels, &id);
            let left = self.levels.remove(&key).unwrap_or(0).saturating_sub(prices.len() as u64);
            self.levels.extend((left > 0).then_some((key, left)));
        }
        self.deposit(refund);
        refund
    }

    pub(super) fn cost_of(&self, content: &Content, item: ShopItemId) -> Option<u64> {
        let (def, level) = (&content.defs().shop[item], self.level_of(content, item));
        (level < def.max_level.0).then(|| def.cost(level))
    }

    /// The price, if it can be bought now.
    pub(super) fn check_purchase(
        &self,
        content: &Content,
        item: ShopItemId,
    ) -> Result<u64, BuyError> {
        let (cost, gold) = (self.cost_of(content, item).ok_or(BuyError::Maxed)?, self.banked_gold);
        match &content.defs().shop[item].requires {
            Some(first) if self.level_of(content, first.id) == 0 => {
                Err(BuyError::Requires(content.own_key(first.id)))
            }
            _ if cost > gold => Err(BuyError::Gold { cost, gold }),
            _ => Ok(cost),
        }
    }
}
