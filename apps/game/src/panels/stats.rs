//! The stats sheet: what a pilot is made of.

use bullet_heaven::{Content, ElementId, Info, PilotView, Sim, StatId, WeaponView};
use bullet_heaven_neon::theme::{self, CYAN, DIM, TEXT};
use bullet_heaven_neon::widgets::{self, GAP};
use bullet_heaven_neon::{Align, Font, Node, Viewport};

use super::offer::recipe;
use crate::field::seat_color;
use crate::words::{self, Owner};

/// Every pilot's sheet, beginning with one seat's.
pub(crate) fn view<A>(sim: &Sim, first: usize, viewport: &Viewport) -> Node<A> {
    let objective =
        sim.objective().map(|text| Node::text(text, Font::Label, theme::GOLD).align(Align::Center));
    let mut pilots: Vec<_> = sim.pilots().collect();
    pilots.sort_by_key(|pilot| pilot.id().seat() != first);
    let sheets = pilots.into_iter().map(|pilot| {
        let content = sim.content();
        let seat = if sim.pilots().count() > 1 {
            format!("P{} ", pilot.id().seat() + 1)
        } else {
            String::new()
        };
        let title =
            format!("{seat}{}, level {}", words::name(content, pilot.ship()), pilot.level());
        let parts = [stats(pilot, content), weapons(pilot, content), items(pilot, content)];
        let body = if viewport.safe.size().x < 720.0 {
            Node::column(parts).gap(2.0 * GAP)
        } else {
            Node::row(parts.map(Node::share)).align(Align::Start).gap(28.0)
        };
        Node::column([Node::text(title, Font::Heading, seat_color(pilot.id().seat())), body])
            .gap(GAP)
    });
    Node::column(objective).with(sheets).gap(2.0 * GAP).padding(8.0, 0.0)
}

fn list<A>(title: &str, rows: impl Iterator<Item = Node<A>>, gap: f32) -> Node<A> {
    let mut rows = rows.peekable();
    let none = rows.peek().is_none().then(|| Node::text("None yet", Font::Body, DIM));
    Node::column([Node::text(title, Font::Caption, CYAN)]).with(rows).with(none).gap(gap)
}

/// The stats that have a `sheet` in their `extra`, in that order; or all, if none has.
pub(crate) fn listed(content: &Content) -> Vec<StatId> {
    let place = |stat: &StatId| content.info(*stat)?.extra.get("sheet")?.as_i64();
    let mut stats = content.ids::<StatId>();
    if stats.iter().any(|stat| place(stat).is_some()) {
        stats.retain(|stat| place(stat).is_some());
    }
    stats.sort_by_key(place);
    stats
}

pub(crate) fn stat<A>(pilot: PilotView<'_>, content: &Content, stat: StatId) -> Node<A> {
    widgets::fact(
        words::name(content, stat),
        words::stat(content, stat, Owner::Pilot, pilot.stat(stat)),
        TEXT,
    )
}

fn stats<A>(pilot: PilotView<'_>, content: &Content) -> Node<A> {
    let stats = listed(content).into_iter().filter(|&id| pilot.stat(id) != 0.0);
    list("SHIP", stats.map(|id| stat(pilot, content, id)), 3.0)
}

fn entry<A>(info: &Info, amount: String) -> Node<A> {
    let (shape, color) = theme::look(info);
    let name = Node::text(&info.name, Font::Label, TEXT).grow();
    Node::row([
        Node::icon(shape, color, 24.0),
        name,
        Node::text(amount, Font::Number, color).rigid(),
    ])
    .gap(8.0)
}

fn weapons<A>(pilot: PilotView<'_>, content: &Content) -> Node<A> {
    let weapon = |weapon: WeaponView<'_>| {
        let level = format!("{}/{}", weapon.level(), content.max_level(weapon.kind()).unwrap_or(1));
        let numbers = format!(
            "{} a hit, {} dealt",
            words::number(weapon.stats().damage.into()),
            words::number(weapon.dealt().round())
        );
        Node::column([entry(weapon.info(), level), Node::text(numbers, Font::Body, DIM)])
            .with(weapon.recipes().map(|it| recipe(&it, content)))
    };
    list("WEAPONS", pilot.weapons().map(weapon), 7.0)
}

fn items<A>(pilot: PilotView<'_>, content: &Content) -> Node<A> {
    let mods = pilot
        .mods()
        .filter_map(|(kind, copies)| Some(entry(content.info(kind)?, format!("×{copies}"))));
    let held =
        content.ids::<ElementId>().into_iter().filter(|&element| pilot.crystals(element) > 0);
    let crystals = held.filter_map(|element| {
        Some(entry(content.info(element)?, format!("×{}", pilot.crystals(element))))
    });
    Node::column([list("MODS", mods, 5.0), list("CRYSTALS", crystals, 5.0)]).gap(2.0 * GAP)
}
