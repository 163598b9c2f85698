//! What the player has met, and their records.

use bullet_heaven::{
    ContentId, DifficultyId, DroneKind, EnemyKind, Info, ModKind, PickupKind, ReactionId,
    WeaponKind,
};
use bullet_heaven_neon::theme::{self, DIM, GOLD, TEXT};
use bullet_heaven_neon::widgets::{self, BORDER, GAP, grouped};
use bullet_heaven_neon::{Color, Font, Node, Screen, Session, Silhouette, Step};
use strum::IntoEnumIterator;

use crate::field::Looks;
use crate::words;

#[derive(Default)]
pub(super) struct Codex {
    tab: Tab,
}

#[derive(Clone, Copy, Default, PartialEq, strum::EnumIter, strum::Display)]
pub(super) enum Tab {
    #[default]
    Enemies,
    Weapons,
    Mods,
    Reactions,
    Drones,
    Pickups,
    Records,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Back,
    Open(Tab),
    /// A card does nothing, but the focus goes from one to the next to scroll.
    Read(usize),
}

/// How an entry looks, and a line more about it.
type Details = ((Silhouette, Color), Option<String>);

fn entries<I: ContentId>(session: &Session, details: impl Fn(I, &Info) -> Details) -> Node<Action> {
    let Session { meta, content, viewport, .. } = session;
    let ids = content.ids::<I>();
    let card = |(place, &id): (usize, &I)| {
        let info = content.info(id)?;
        let ((shape, color), note) = details(id, info);
        let card = if meta.has_met(content, id) {
            let parts = [
                widgets::card_title(viewport, (shape, color), &info.name),
                Node::text(&info.text, Font::Body, DIM).grow(),
            ];
            widgets::card(viewport, color.fade(0.4), parts)
                .with(note.map(|note| Node::text(note, Font::Body, GOLD)))
        } else {
            widgets::card(
                viewport,
                DIM.fade(0.2),
                [widgets::card_title(viewport, (shape, DIM.fade(0.35)), "???")],
            )
        };
        Some(card.on(Action::Read(place)).first(true))
    };
    let met = ids.iter().filter(|&&id| meta.has_met(content, id)).count();
    let count = Node::text(format!("{met} of {} met", ids.len()), Font::Number, DIM);
    Node::column([count, widgets::cards(viewport, ids.iter().enumerate().filter_map(card))])
        .gap(GAP)
}

fn reactions(session: &Session) -> Node<Action> {
    let content = &session.content;
    let (looks, pairs) = (Looks::new(content, session.settings.color_blind), words::pairs(content));
    entries(session, |id: ReactionId, _| {
        let (look, pair) =
            (looks.reactions.of(id), pairs.iter().find(|&&(reaction, _)| reaction == id));
        let names =
            pair.map(|(_, pair)| pair.map(|element| words::name(content, element)).join(" and "));
        ((look.shape.clone(), look.color), names)
    })
}

fn records(Session { meta, content, .. }: &Session) -> Node<Action> {
    let counts = [
        ("Runs played", meta.runs_played()),
        ("Runs won", meta.runs_won()),
        ("Story runs", meta.story_runs()),
        ("Bosses killed", meta.bosses_killed()),
    ];
    let best = |id: DifficultyId| {
        let info = content.info(id)?;
        let time = meta.best_time(Some(&info.id)).map_or("none yet".into(), words::clock);
        Some(widgets::fact(format!("Best time on {}", info.name), time, GOLD))
    };
    let facts = Node::column(counts.map(|(name, count)| widgets::fact(name, grouped(count), TEXT)));
    facts
        .with(content.ids().into_iter().filter_map(best))
        .gap(GAP)
        .padding(16.0, 16.0)
        .panel(BORDER)
        .up_to(480.0)
}

impl Screen for Codex {
    type Action = Action;

    fn view(&self, session: &Session) -> Node<Action> {
        let (content, viewport) = (&session.content, &session.viewport);
        let body = match self.tab {
            Tab::Enemies => entries(session, |id: EnemyKind, info| {
                ((Silhouette::of(info, id.index()), Color::of(info.color, theme::BAD)), None)
            }),
            Tab::Weapons => entries(session, |id: WeaponKind, info| {
                let into: Vec<&str> =
                    content.evolutions(id).map(|into| words::name(content, into)).collect();
                (
                    theme::look(info),
                    (!into.is_empty()).then(|| format!("Evolves into {}", into.join(" or "))),
                )
            }),
            Tab::Mods => entries(session, |_: ModKind, info| (theme::look(info), None)),
            Tab::Reactions => reactions(session),
            Tab::Drones => entries(session, |_: DroneKind, info| (theme::look(info), None)),
            Tab::Pickups => entries(session, |_: PickupKind, info| (theme::look(info), None)),
            Tab::Records => records(session),
        };
        let tabs = Tab::iter().map(|tab| {
            widgets::tab(viewport, &tab.to_string(), 0, tab == self.tab, Action::Open(tab))
        });
        widgets::screen(
            viewport,
            Action::Back,
            "CODEX",
            None,
            widgets::rail(viewport, tabs, self.tab as usize, body),
        )
    }

    fn act(&mut self, action: Action, _: &mut Session) -> Step {
        match action {
            Action::Back => return Step::Pop,
            Action::Open(tab) => self.tab = tab,
            Action::Read(_) => {}
        }
        Step::Stay
    }

    fn back(&self) -> Option<Action> {
        Some(Action::Back)
    }
}
