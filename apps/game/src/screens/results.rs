//! How a run went.

use bullet_heaven::{
    Content, ContentId, DamageRow, EnemyKind, Mode, Outcome, ReactionId, RoomKind, Sim, StatusKind,
};
use bullet_heaven_neon::screens::Shop;
use bullet_heaven_neon::theme::{self, BAD, CYAN, DIM, GOLD, TEXT};
use bullet_heaven_neon::widgets::{self, GAP, button, grouped};
use bullet_heaven_neon::{Align, Color, Font, Node, Screen, Session, Step};

use super::launch;
use super::menu::Menu;
use crate::field::Looks;
use crate::run::{Plan, Takings};
use crate::words;

pub(super) struct Results {
    takings: Takings,
    plan: Plan,
    /// Where a story or a dive got to.
    story: Option<String>,
    looks: Looks,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Again,
    Shop,
    Menu,
}

impl Results {
    pub(super) fn new(takings: Takings, plan: Plan, sim: &Sim) -> Self {
        let story = sim.story().map(|story| {
            let secrets = story.map().rooms().filter(|room| room.kind == RoomKind::Secret).count();
            let place = match sim.outcome() {
                Some(Outcome::Victory) => format!("{} is complete.", story.map().name()),
                _ => format!("You reached {}.", words::name(sim.content(), story.region())),
            };
            format!("{place} You found {} of its {secrets} secrets.", story.secrets_found())
        });
        let story = story.or(sim.dungeon().map(|dungeon| match sim.outcome() {
            Some(Outcome::Victory) => {
                format!("Depth {} is cleared. Your build goes down with you.", dungeon.depth())
            }
            _ => format!("You fell at depth {}. Your build is kept.", dungeon.depth()),
        }));
        Self { takings, plan, story, looks: Looks::new(sim.content(), false) }
    }

    fn news(&self, content: &Content) -> Vec<Node<Action>> {
        let Takings { summary, banked, skins } = &self.takings;
        let killer = summary.killed_by.as_ref().and_then(|id| {
            [EnemyKind::SECTION, StatusKind::SECTION]
                .into_iter()
                .find_map(|section| content.find(section, id).ok())
        });
        let is_best =
            banked.is_some_and(|banked| banked.is_new_best) && summary.mode == Mode::Survival;
        let lines = (self.story.clone().map(|story| (story, TEXT)).into_iter())
            .chain(killer.map(|killer| (format!("Brought down by {}", killer.name), DIM)))
            .chain(is_best.then(|| ("A new best time".to_owned(), GOLD)))
            .chain(skins.iter().map(|&skin| {
                (format!("You have earned a skin: {}", words::name(content, skin)), GOLD)
            }));
        lines
            .map(|(text, color)| Node::text(text, Font::Label, color).align(Align::Center))
            .collect()
    }

    fn damage_table(&self, session: &Session) -> Node<Action> {
        let summary = &self.takings.summary;
        let most = summary.damage.first().map_or(1.0, |row| row.damage.max(1.0));
        let columns = if session.viewport.is_narrow() { 2 } else { 4 };
        let line = |name: Node<Action>, cells: [String; 4], font, color| {
            let cell = |text| Node::text(text, font, color).align(Align::End).width(66.0);
            Node::row([name.share().at_least(0.0)])
                .with(cells.into_iter().take(columns).map(cell))
                .gap(6.0)
        };
        let row = |row: &DamageRow| {
            let info = session.content.find(&row.section, &row.id).ok();
            let reaction =
                session.content.id(&row.id).ok().filter(|_| row.section == ReactionId::SECTION);
            let (shape, color) = match reaction.map(|id| self.looks.reactions.of(id)) {
                Some(look) => (look.shape.clone(), look.color),
                None => info.map_or((theme::CRYSTAL, DIM), theme::look),
            };
            let seat = row
                .seat
                .filter(|_| summary.ships.len() > 1)
                .map_or_else(String::new, |seat| format!("P{} ", seat + 1));
            let name =
                Node::text(seat + info.map_or(&row.id, |info| &info.name), Font::Caption, TEXT);
            let bar =
                Node::column([name, Node::meter((row.damage / most) as f32, color, 3.0)]).gap(2.0);
            let cells = [row.damage.round(), row.dps.round(), row.kills as f64].map(words::number);
            let [damage, dps, kills] = cells;
            line(
                Node::row([Node::icon(shape, color, 24.0), bar.share().at_least(0.0)]).gap(8.0),
                [damage, dps, kills, words::clock(row.held)],
                Font::Number,
                TEXT,
            )
        };
        let head = line(
            Node::text("SOURCE", Font::Caption, CYAN),
            ["DAMAGE", "DPS", "KILLS", "HELD"].map(str::to_owned),
            Font::Caption,
            CYAN,
        );
        Node::column([head])
            .with(summary.damage.iter().filter(|row| row.damage > 0.0).map(row))
            .gap(6.0)
    }
}

fn figure(name: &str, value: String, color: Color) -> Node<Action> {
    let figure = [Node::text(value, Font::Figure, color), Node::text(name, Font::Caption, DIM)];
    Node::column(figure).align(Align::Center).padding(14.0, 0.0)
}

impl Screen for Results {
    type Action = Action;

    fn view(&self, session: &Session) -> Node<Action> {
        let Takings { summary, banked, .. } = &self.takings;
        let font = if session.viewport.is_small() { Font::Title } else { Font::Banner };
        let title = match summary.outcome {
            Some(Outcome::Victory) => Node::text("VICTORY", font, GOLD),
            _ => Node::text("DEFEAT", font, BAD),
        };
        let figures = [
            figure("TIME", words::clock(summary.time), TEXT),
            figure("LEVEL", summary.level.to_string(), TEXT),
            figure("KILLS", grouped(summary.kills), TEXT),
            figure("GOLD", format!("+{}", grouped(banked.map_or(0, |banked| banked.gold))), GOLD),
        ];
        let seed =
            Node::text(format!("Seed {}", summary.seed), Font::Body, DIM).align(Align::Center);
        let body = Node::column(self.news(&session.content)).with([
            Node::row(figures).wrap().justify(Align::Center).gap(GAP),
            self.damage_table(session),
            seed,
        ]);
        let choices = vec![
            button("Again", Action::Again),
            button("Shop", Action::Shop),
            button("Menu", Action::Menu),
        ];
        widgets::sheet(title, 760.0, body.gap(GAP).padding(8.0, 0.0), choices)
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Step {
        match action {
            Action::Again => launch::new_run(&self.plan, session),
            Action::Shop => Step::Push(Shop::new(session).into()),
            Action::Menu => Menu::root(self.plan.seed, session),
        }
    }

    fn back(&self) -> Option<Action> {
        Some(Action::Menu)
    }
}
