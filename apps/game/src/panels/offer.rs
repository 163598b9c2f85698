//! The cards of a level-up.

use bullet_heaven::{Card, CardView, Change, Content, Ingredient, PilotView, Recipe};
use bullet_heaven_neon::theme::{self, DIM, GOLD, GOOD, TEXT};
use bullet_heaven_neon::widgets::{self, GAP};
use bullet_heaven_neon::{Align, Color, Font, Node, Viewport};

use crate::field::Looks;
use crate::words::{self, Owner};

/// A card that changes more says how many more.
const MOST_CHANGES: usize = 8;

/// One pilot's cards.
pub(crate) struct Hand<'a> {
    pub pilot: PilotView<'a>,
    pub content: &'a Content,
    pub looks: &'a Looks,
    pub viewport: &'a Viewport,
}

impl Hand<'_> {
    /// The cards, side by side where there is room.
    pub(crate) fn spread<A>(&self, cards: Vec<Node<A>>) -> Node<A> {
        let fitting = (self.viewport.safe.size().x
            / if self.viewport.is_low() { 205.0 } else { 230.0 }) as u16;
        let columns = (cards.len() as u16).min(fitting).clamp(1, 4);
        let grid = if columns == 1 { Node::column(cards) } else { Node::grid(columns, cards) };
        let grid = grid
            .gap(if self.viewport.is_low() { 6.0 } else { 14.0 })
            .up_to(f32::from(columns.max(2)) * 310.0);
        Node::row([grid]).justify(Align::Center)
    }

    pub(crate) fn card<A>(&self, card: CardView<'_>, place: usize) -> Node<A> {
        let (shape, own) = match (card.info(), card.card()) {
            (Some(info), _) => theme::look(info),
            (None, Card::Gold) => (theme::COIN, GOLD),
            (None, _) => (theme::CROSS, GOOD),
        };
        let color = self.element(card).map_or(own, |element| self.looks.elements.of(element).color);
        let is_roomy = !self.viewport.is_small();
        let rarity = card.rarity().and_then(|rarity| self.content.info(rarity));
        let rarity = rarity
            .map(|it| Node::text(it.name.to_uppercase(), Font::Caption, Color::of(it.color, DIM)));
        let kind = Node::row([Node::text(kind(card), Font::Caption, color)])
            .with(rarity)
            .wrap()
            .gaps(GAP, 0.0);
        let name = Node::column([Node::text(card.name(), Font::Heading, TEXT), kind]).gap(2.0);
        let icon = Node::icon(shape, color, if is_roomy { 56.0 } else { 36.0 });
        let about = card.info().map(|info| Node::text(&info.text, Font::Body, TEXT.fade(0.85)));
        Node::column([Node::row([icon, name.share()]).gap(12.0)])
            .with(about)
            .with([self.changes(card).grow()])
            .with(self.recipes(card))
            .with([Node::row([
                widgets::tags(card.tags()).grow(),
                Node::text((place + 1).to_string(), Font::Number, DIM),
            ])])
            .gap(if is_roomy { 12.0 } else { 6.0 })
            .padding(14.0, if is_roomy { 16.0 } else { 10.0 })
            .filled(Color::BLACK.mix(color, 0.1).fade(0.9), color.fade(0.6))
    }

    fn element(&self, card: CardView<'_>) -> Option<bullet_heaven::ElementId> {
        match card.card() {
            Card::Crystals(element) => Some(element),
            Card::WeaponLevel { id, .. } => {
                self.pilot.weapons().find(|it| it.id() == id)?.element()
            }
            _ => None,
        }
    }

    fn changes<A>(&self, card: CardView<'_>) -> Node<A> {
        let mut changes = card.changes();
        // Crossing a threshold is the news. The numbers that follow from it can wait.
        changes.sort_by_key(|change| matches!(change, Change::Stat { .. }));
        let rows = changes.iter().take(MOST_CHANGES).filter_map(|change| self.change(card, change));
        let more = changes.len().checked_sub(MOST_CHANGES).filter(|&more| more > 0);
        Node::column(rows)
            .with(more.map(|more| Node::text(format!("and {more} more"), Font::Body, DIM)))
            .gap(2.0)
    }

    fn change<A>(&self, card: CardView<'_>, change: &Change) -> Option<Node<A>> {
        let (content, number) = (self.content, words::number);
        let (name, before, after) = match *change {
            Change::Stat { stat, weapon, before, after, .. } => {
                let owner = if weapon.is_some() { Owner::Weapon } else { Owner::Pilot };
                let (name, value) =
                    (words::name(content, stat), |value| words::stat(content, stat, owner, value));
                let name = match weapon.filter(|&weapon| card.card().weapon() != Some(weapon)) {
                    Some(weapon) => {
                        format!("{} {}", words::inline(content, weapon), name.to_lowercase())
                    }
                    None => name.to_owned(),
                };
                (name, before.map(value), value(after))
            }
            Change::Crystals { before, after, .. } => {
                ("Crystals".into(), Some(before.to_string()), after.to_string())
            }
            Change::Threshold { weapon, kind, .. } => (
                format!("{} gains", words::inline(content, weapon)),
                None,
                words::name(content, kind).to_owned(),
            ),
            Change::Gold { before, after, .. } => {
                ("Gold".into(), Some(number(before.floor())), number(after.floor()))
            }
            Change::Hp { before, after, .. } => {
                ("Hull".into(), Some(number(before.into())), number(after.into()))
            }
            _ => return None,
        };
        let before =
            before.map(|before| Node::text(format!("{before} →"), Font::Body, DIM).rigid());
        let values = Node::row(before)
            .with([Node::text(after, Font::Number, TEXT)])
            .gap(7.0)
            .justify(Align::End);
        Some(Node::row([Node::text(name, Font::Body, DIM), values.grow()]).wrap().gap(1.0))
    }

    /// The evolutions that the card brings nearer.
    fn recipes<A>(&self, card: CardView<'_>) -> Vec<Node<A>> {
        let wanted = match card.card() {
            Card::NewWeapon(kind) => {
                let hint = |into| {
                    Node::text(
                        format!("Evolves into {}", words::name(self.content, into)),
                        Font::Body,
                        GOLD,
                    )
                };
                return self.content.evolutions(kind).map(hint).collect();
            }
            Card::WeaponLevel { kind, .. } => Ingredient::Weapon(kind),
            Card::Mod(kind) => Ingredient::Mod(kind),
            Card::Crystals(element) => Ingredient::Crystals(element),
            _ => return Vec::new(),
        };
        let recipes = self.pilot.weapons().flat_map(|weapon| weapon.recipes());
        recipes
            .filter(|it| it.needs.iter().any(|need| need.ingredient == wanted))
            .map(|it| recipe(&it, self.content))
            .collect()
    }
}

fn kind(card: CardView<'_>) -> String {
    match card.card() {
        Card::NewWeapon(_) => "NEW WEAPON".into(),
        Card::WeaponLevel { .. } => format!("LEVEL {}", card.level()),
        Card::Mod(_) if card.level() == 1 => "NEW MOD".into(),
        Card::Mod(_) => format!("MOD {}", card.level()),
        Card::Crystals(_) => "CRYSTAL".into(),
        Card::Evolution { .. } => "EVOLUTION".into(),
        _ => "SUPPLIES".into(),
    }
}

/// `Evolves into Tempest at Blade 3/6, Fire 1/3`.
pub(crate) fn recipe<A>(recipe: &Recipe, content: &Content) -> Node<A> {
    let needs = recipe.needs.iter().map(|need| {
        let name = match need.ingredient {
            Ingredient::Crystals(element) => words::inline(content, element),
            Ingredient::Mod(kind) => words::inline(content, kind),
            Ingredient::Weapon(kind) => words::inline(content, kind),
            _ => String::new(),
        };
        format!("{name}\u{a0}{}/{}", need.held.min(need.needed), need.needed)
    });
    let text = format!(
        "Evolves into {} at {}",
        words::inline(content, recipe.into),
        needs.collect::<Vec<_>>().join(", ")
    );
    Node::text(text, Font::Body, if recipe.is_met() { GOOD } else { GOLD })
}
