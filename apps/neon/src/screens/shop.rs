//! The shop, drawn from the library's model of it.

use bullet_heaven::{
    BuyError, CardTag, Content, Info, ShopCard, ShopCardState, ShopItemId, ShopSection, ShopTab,
};

use super::bay::Bay;
use super::dialog::Dialog;
use crate::paint::Font;
use crate::shell::{Screen, Session, Step};
use crate::sound::Cue;
use crate::theme::{self, BAD, CYAN, DIM, GOLD, GOOD};
use crate::ui::widgets::{self, BORDER, GAP, grouped};
use crate::ui::{Node, Viewport};

/// The shop screen.
pub struct Shop {
    tab: usize,
    /// The ids of the tab's cards when it was opened. The model moves a maxed card to the end, but one
    /// that moved now would put another under a finger that is still tapping.
    order: Vec<String>,
}

/// What can be chosen in the shop.
#[derive(Clone, PartialEq)]
pub enum Action {
    Back,
    Open(usize),
    Buy(String),
    Bay,
    Reset,
}

impl Shop {
    /// At its first tab.
    pub fn new(session: &Session) -> Self {
        Self::at(0, session)
    }

    fn at(tab: usize, session: &Session) -> Self {
        let shop = session.meta.shop(&session.content);
        let order = shop.tabs.get(tab).into_iter().flat_map(cards).map(|card| card.info.id.clone());
        Self { tab, order: order.collect() }
    }

    fn body(&self, tab: &ShopTab<'_>, viewport: &Viewport) -> Node<Action> {
        let is_of_drones = cards(tab).all(|card| card.info.tags.contains(&CardTag::Drone));
        let bay =
            is_of_drones.then(|| widgets::button("Open the drone bay", Action::Bay).first(true));
        let sections = tab.sections.iter().map(|section| self.section(section, viewport));
        Node::column(bay).with(sections).gap(2.0 * GAP)
    }

    fn section(&self, section: &ShopSection<'_>, viewport: &Viewport) -> Node<Action> {
        let mut cards: Vec<_> = section.cards.iter().collect();
        cards.sort_by_cached_key(|card| self.order.iter().position(|id| *id == card.info.id));
        let heading = section.info.map(|info| widgets::section(&info.name, &info.text));
        let cards = widgets::cards(viewport, cards.into_iter().map(|it| card(it, viewport)));
        Node::column(heading).with([cards]).gap(GAP)
    }
}

impl Screen for Shop {
    type Action = Action;

    fn view(&self, session: &Session) -> Node<Action> {
        let Session { meta, content, viewport, .. } = session;
        let shop = meta.shop(content);
        let tabs = shop.tabs.iter().enumerate().map(|(place, tab)| {
            let is_open = place == self.tab;
            widgets::tab(viewport, &tab.info.name, tab.affordable(), is_open, Action::Open(place))
        });
        let body = match shop.tabs.get(self.tab) {
            Some(tab) => self.body(tab, viewport),
            None => Node::text("There is nothing for sale.", Font::Body, DIM),
        };
        let rail = tabs.chain([widgets::rail_foot("Reset", Action::Reset)]);
        let body = widgets::rail(viewport, rail, self.tab, body);
        widgets::screen(viewport, Action::Back, "SHOP", Some(widgets::purse(meta.gold())), body)
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Step {
        match action {
            Action::Back => return Step::Pop,
            Action::Open(tab) if tab == self.tab => {}
            Action::Open(tab) => *self = Self::at(tab, session),
            Action::Buy(id) => buy(&id, session),
            Action::Bay => return Step::Push(Bay::default().into()),
            Action::Reset => return Step::Push(ask_to_reset(session).into()),
        }
        Step::Stay
    }

    fn back(&self) -> Option<Action> {
        Some(Action::Back)
    }
}

fn cards<'a>(tab: &'a ShopTab<'a>) -> impl Iterator<Item = &'a ShopCard<'a>> {
    tab.sections.iter().flat_map(|section| &section.cards)
}

fn card(card: &ShopCard<'_>, viewport: &Viewport) -> Node<Action> {
    let ShopCard { info, level, max_level, .. } = *card;
    let price = |color| widgets::count(theme::COIN, color, card.price.unwrap_or(0));
    let (status, edge) = match card.state {
        ShopCardState::Affordable => (price(GOLD), GOLD.fade(0.7)),
        ShopCardState::Requires(first) => {
            let needs = Node::text(format!("Needs {}", first.name), Font::Caption, DIM);
            (needs.at_least(0.0), DIM.fade(0.25))
        }
        ShopCardState::Owned => (Node::text("OWNED", Font::Caption, GOOD), GOOD.fade(0.3)),
        ShopCardState::Maxed => (Node::text("MAXED", Font::Caption, GOOD), GOOD.fade(0.3)),
        _ => (price(DIM), BORDER),
    };
    let has_levels = max_level > 1;
    let levels = has_levels.then(|| Node::text(format!("{level}/{max_level}"), Font::Number, CYAN));
    let parts = [
        widgets::card_title(viewport, theme::look(info), &info.name),
        Node::text(&info.text, Font::Body, DIM).grow(),
        widgets::tags(&info.tags),
    ];
    widgets::card(viewport, edge, parts)
        .with(has_levels.then(|| Node::pips(level, max_level, CYAN)))
        .with([Node::row([status.grow()]).with(levels).wrap().gap(4.0)])
        .on(Action::Buy(info.id.clone()))
        .first(true)
}

fn item<'a>(content: &'a Content, id: &str) -> Option<&'a Info> {
    content.info(content.id::<ShopItemId>(id).ok()?)
}

fn buy(id: &str, session: &mut Session) {
    let content = session.content.clone();
    let name = |id| item(&content, id).map_or("it", |info| &info.name);
    let refusal = match session.meta.buy(&content, id) {
        Ok(cost) => {
            session.save();
            session.play(Cue::Purchase);
            return session.toast(format!("Bought {} for {}", name(id), grouped(cost)), GOOD);
        }
        Err(BuyError::Gold { cost, gold, .. }) => {
            format!("You need {} more gold", grouped(cost - gold))
        }
        Err(BuyError::Requires(ref first)) => format!("Buy {} first", name(first)),
        Err(_) => format!("You have all of {}", name(id)),
    };
    session.play(Cue::Refusal);
    session.toast(refusal, BAD);
}

fn ask_to_reset(session: &Session) -> Dialog {
    let refund = grouped(session.meta.refundable());
    let terms = format!(
        "Every purchase is taken back, and you get the {refund} gold that you paid. Skins and records stay."
    );
    Dialog::new("Reset the shop?", [terms]).cancel("Keep my purchases").drastic(
        "Reset",
        |session| {
            let refund = session.meta.reset_shop();
            session.save();
            session.toast(format!("Refunded {} gold", grouped(refund)), GOLD);
            Step::Pop
        },
    )
}
