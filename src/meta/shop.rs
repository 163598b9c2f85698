//! The shop, laid out for any screen to draw.

use super::buying::BuyError;
use super::state::Meta;
use crate::content::ids::{ShopItemId, ShopSectionId, ShopTabId};
use crate::content::{Content, Info};

/// The shop as it stands for one player. Make it again after any purchase.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shop<'a> {
    /// The tabs that have any cards, in order.
    pub tabs: Vec<ShopTab<'a>>,
}

/// One tab of the shop.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShopTab<'a> {
    /// Its id, name and the rest.
    pub info: &'a Info,
    /// Its cards: first any that are under no heading, and then each section that has some.
    pub sections: Vec<ShopSection<'a>>,
}

impl ShopTab<'_> {
    /// The number for its badge: affordable cards, with all those under one heading counted as one.
    pub fn affordable(&self) -> usize {
        let count = |section: &ShopSection<'_>| {
            let cards =
                section.cards.iter().filter(|card| card.state == ShopCardState::Affordable).count();
            if section.info.is_some() { cards.min(1) } else { cards }
        };
        self.sections.iter().map(count).sum()
    }
}

/// Some cards of a tab.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShopSection<'a> {
    /// Its heading and one-line description, if it has them.
    pub info: Option<&'a Info>,
    /// In the content's order, except that what is owned or maxed comes last.
    pub cards: Vec<ShopCard<'a>>,
}

/// One item of the shop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShopCard<'a> {
    /// Its id, name, text and tags.
    pub info: &'a Info,
    /// The level in force.
    pub level: u32,
    /// Its top level.
    pub max_level: u32,
    /// The price of its next level, if it has one.
    pub price: Option<u64>,
    /// Whether it can be bought.
    pub state: ShopCardState<'a>,
}

/// Whether a card can be bought, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShopCardState<'a> {
    /// It can.
    Affordable,
    /// There is too little gold.
    TooDear,
    /// This item must be bought first.
    Requires(&'a Info),
    /// It has one level, and that is bought.
    Owned,
    /// It has several levels, and all are bought.
    Maxed,
}

impl Meta {
    /// The shop's tabs, sections and cards.
    pub fn shop<'a>(&self, content: &'a Content) -> Shop<'a> {
        let (defs, items) = (content.defs(), content.ids::<ShopItemId>());
        let headings: Vec<Option<ShopSectionId>> =
            [None].into_iter().chain(content.ids().into_iter().map(Some)).collect();
        let tab = |tab: ShopTabId| {
            let is_on_tab =
                |item: &ShopItemId| defs.shop[*item].tab.as_ref().is_some_and(|its| its.id == tab);
            let items: Vec<ShopItemId> = items.iter().copied().filter(is_on_tab).collect();
            let sections = headings
                .iter()
                .filter(|_| !items.is_empty())
                .map(|&heading| self.section(content, &items, heading));
            ShopTab {
                info: content.own_info(tab),
                sections: sections.filter(|section| !section.cards.is_empty()).collect(),
            }
        };
        Shop {
            tabs: content
                .ids()
                .into_iter()
                .map(tab)
                .filter(|tab| !tab.sections.is_empty())
                .collect(),
        }
    }

    fn section<'a>(
        &self,
        content: &'a Content,
        items: &[ShopItemId],
        heading: Option<ShopSectionId>,
    ) -> ShopSection<'a> {
        let is_under = |item: &&ShopItemId| {
            content.defs().shop[**item].section.as_ref().map(|its| its.id) == heading
        };
        let mut cards: Vec<ShopCard<'a>> =
            items.iter().filter(is_under).map(|&item| self.card(content, item)).collect();
        cards.sort_by_key(|card| card.price.is_none());
        ShopSection { info: heading.map(|heading| content.own_info(heading)), cards }
    }

    fn card<'a>(&self, content: &'a Content, item: ShopItemId) -> ShopCard<'a> {
        let def = &content.defs().shop[item];
        let state = match (self.check_purchase(content, item), &def.requires) {
            (Ok(_), _) => ShopCardState::Affordable,
            (Err(BuyError::Maxed), _) if def.max_level.0 == 1 => ShopCardState::Owned,
            (Err(BuyError::Maxed), _) => ShopCardState::Maxed,
            (Err(BuyError::Requires(_)), Some(first)) => {
                ShopCardState::Requires(content.own_info(first.id))
            }
            (Err(_), _) => ShopCardState::TooDear,
        };
        let (level, price) = (self.level_of(content, item), self.cost_of(content, item));
        ShopCard { info: content.own_info(item), level, max_level: def.max_level.0, price, state }
    }
}
