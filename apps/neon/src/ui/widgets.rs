//! The pieces that screens are made of.

use bullet_heaven::CardTag;

use super::node::{Align, Node};
use super::viewport::Viewport;
use crate::paint::{Color, Font, Silhouette};
use crate::theme::{self, BAD, CYAN, DIM, GOLD, TARGET, TEXT};

/// The border of a panel that has no colour of its own.
pub const BORDER: Color = CYAN.fade(0.4);
/// How much a screen darkens what is behind it.
pub(crate) const SHADE: f32 = 0.88;
/// The room between cards.
pub const GAP: f32 = 10.0;

/// A button.
pub fn button<A>(label: impl Into<String>, action: A) -> Node<A> {
    tinted_button(label, CYAN, action)
}

/// A button in a colour.
pub fn tinted_button<A>(label: impl Into<String>, color: Color, action: A) -> Node<A> {
    let label = Node::text(label, Font::Label, TEXT).align(Align::Center);
    Node::row([label]).justify(Align::Center).padding(16.0, 8.0).panel(color.fade(0.5)).on(action)
}

/// A square button with no words.
pub fn icon_button<A>(icon: Silhouette, action: A) -> Node<A> {
    let icon = Node::row([Node::icon(icon, CYAN, 20.0)]).justify(Align::Center);
    icon.width(TARGET).height(TARGET).panel(BORDER).on(action)
}

/// Buttons side by side, on as many lines as they need.
pub fn buttons<A>(buttons: impl IntoIterator<Item = Node<A>>) -> Node<A> {
    Node::row(buttons.into_iter().map(|button| button.at_least(104.0)))
        .wrap()
        .justify(Align::Center)
        .gap(GAP)
        .rigid()
}

/// A word in a capsule.
pub fn chip<A>(label: impl Into<String>, color: Color) -> Node<A> {
    let label = Node::text(label, Font::Caption, color);
    Node::row([label]).padding(7.0, 1.0).filled(color.fade(0.12), color.fade(0.45))
}

/// A chip for each tag.
pub fn tags<A>(tags: &[CardTag]) -> Node<A> {
    Node::row(tags.iter().map(|&tag| chip(tag.to_string(), theme::tag_look(tag).1))).wrap().gap(4.0)
}

/// A number beside an icon.
pub fn count<A>(icon: Silhouette, color: Color, number: u64) -> Node<A> {
    let number = Node::text(grouped(number), Font::Number, color);
    Node::row([Node::icon(icon, color, 18.0), number]).gap(5.0)
}

/// An amount of gold.
pub fn gold<A>(amount: u64) -> Node<A> {
    count(theme::COIN, GOLD, amount)
}

/// The gold in the bank, for the corner of a screen.
pub fn purse<A>(amount: u64) -> Node<A> {
    Node::row([gold(amount)]).padding(14.0, 10.0).panel(GOLD.fade(0.5))
}

/// A name on the left, and its value on the right.
pub fn fact<A>(name: impl Into<String>, value: impl Into<String>, color: Color) -> Node<A> {
    let value = Node::text(value, Font::Number, color).align(Align::End);
    Node::row([Node::text(name, Font::Body, DIM).grow(), value]).gap(8.0)
}

/// A setting, whose value left and right change.
pub fn stepper<A: Clone>(name: &str, value: impl Into<String>, less: A, more: A) -> Node<A> {
    let arrow =
        |icon, action| icon_button(icon, action).filled(Color::CLEAR, Color::CLEAR).tap_only();
    let value = Node::text(value, Font::Number, CYAN).align(Align::Center).share();
    let dial = [arrow(theme::LEFT, less.clone()), value, arrow(theme::RIGHT, more.clone())];
    let name = Node::row([Node::text(name, Font::Label, TEXT)]).padding(14.0, 8.0).grow();
    let row = Node::row([name, Node::row(dial).up_to(210.0)]).wrap().justify(Align::End);
    row.panel(BORDER).on(more.clone()).sideways(less, more)
}

/// The top of a card: an icon and a name. On a phone the name needs all the width.
pub fn card_title<A>(viewport: &Viewport, look: (Silhouette, Color), name: &str) -> Node<A> {
    let (side, font) =
        if viewport.is_small() { (30.0, Font::Label) } else { (46.0, Font::Heading) };
    let parts = [Node::icon(look.0, look.1, side), Node::text(name, font, TEXT)];
    if viewport.is_narrow() { Node::column(parts).gap(4.0) } else { Node::row(parts).gap(GAP) }
}

/// A card of a grid.
pub fn card<A>(
    viewport: &Viewport,
    edge: Color,
    parts: impl IntoIterator<Item = Node<A>>,
) -> Node<A> {
    let room = if viewport.is_small() { 8.0 } else { 14.0 };
    Node::column(parts).gap(room * 0.8).padding(room, room).panel(edge)
}

/// Cards in two, three or four columns, by the width of the window.
pub fn cards<A>(viewport: &Viewport, cards: impl IntoIterator<Item = Node<A>>) -> Node<A> {
    let columns = match viewport.safe.size().x {
        ..800.0 => 2,
        ..1100.0 => 3,
        _ => 4,
    };
    Node::grid(columns, cards).gap(if viewport.is_narrow() { 6.0 } else { GAP })
}

/// A heading within a screen, and a line about it.
pub fn section<A>(name: &str, about: &str) -> Node<A> {
    let about =
        (!about.is_empty()).then(|| Node::text(about, Font::Body, DIM).align(Align::Center));
    Node::column([Node::text(name, Font::Heading, CYAN).align(Align::Center)]).with(about).gap(2.0)
}

/// One tab of a [`rail`], with a count if that is not zero.
pub fn tab<A>(viewport: &Viewport, name: &str, count: usize, is_open: bool, action: A) -> Node<A> {
    let badge = (count > 0).then(|| {
        let count = if count > 9 { "9+".to_owned() } else { count.to_string() };
        let count = Node::text(count, Font::Number, theme::BACKGROUND);
        Node::row([count]).padding(6.0, 0.0).filled(GOLD, GOLD).rigid()
    });
    let ink = if is_open { Color::WHITE } else { DIM };
    let tab = if viewport.is_narrow() {
        let name = Node::text(name, Font::Caption, ink).align(Align::Center);
        Node::column([name])
            .with(badge)
            .align(Align::Center)
            .justify(Align::Center)
            .gap(3.0)
            .padding(2.0, 6.0)
    } else {
        Node::row([Node::text(name, Font::Label, ink).grow()])
            .with(badge)
            .gap(6.0)
            .padding(14.0, 8.0)
    };
    let tab = if is_open { tab.filled(CYAN.fade(0.16), CYAN) } else { tab.panel(CYAN.fade(0.2)) };
    tab.rigid().on(action).tab(is_open)
}

/// A dangerous button for the foot of a [`rail`], set apart from its tabs.
pub(crate) fn rail_foot<A>(label: &str, action: A) -> Node<A> {
    let label = Node::row([Node::text(label, Font::Caption, BAD)]).justify(Align::Center);
    Node::column([label.panel(BAD.fade(0.4)).on(action)]).padding(0.0, 18.0)
}

/// A rail of tabs, beside the open tab's scrolling body.
pub fn rail<A>(
    viewport: &Viewport,
    tabs: impl IntoIterator<Item = Node<A>>,
    open: usize,
    body: Node<A>,
) -> Node<A> {
    let (width, gap) = if viewport.is_narrow() { (82.0, 0.0) } else { (176.0, GAP) };
    let tabs = Node::scroll(0, Node::column(tabs).gap(6.0)).width(width);
    Node::row([tabs, Node::scroll(open, body).share()]).stretch().gap(gap)
}

/// A whole screen: a header with a way back, a title and whatever else, over a body.
pub fn screen<A>(
    viewport: &Viewport,
    back: A,
    title: &str,
    corner: Option<Node<A>>,
    body: Node<A>,
) -> Node<A> {
    let title = Node::text(title, Font::Title, CYAN).grow();
    let header = Node::row([icon_button(theme::LEFT, back), title]).with(corner).gap(14.0);
    let (x, y) = if viewport.is_small() { (2.0, 4.0) } else { (28.0, 18.0) };
    let sheet =
        Node::column([header.padding(4.0, 0.0).rigid(), body.share()]).padding(x, y).up_to(1400.0);
    Node::row([sheet]).stretch().justify(Align::Center).shaded(SHADE)
}

/// A panel in the middle of the window: a title, a body that scrolls if it must, and buttons.
pub fn sheet<A>(title: Node<A>, width: f32, body: Node<A>, choices: Vec<Node<A>>) -> Node<A> {
    let panel = Node::column([title.align(Align::Center), Node::scroll(0, body), buttons(choices)]);
    let panel = panel.padding(14.0, 14.0).panel(BORDER).up_to(width);
    centered(panel).shaded(SHADE)
}

/// In the middle of the window.
pub(crate) fn centered<A>(node: Node<A>) -> Node<A> {
    Node::column([node]).align(Align::Center).justify(Align::Center).padding(8.0, 8.0)
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1_000), number % 1_000),
    }
}
