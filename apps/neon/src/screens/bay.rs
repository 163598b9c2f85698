//! Choosing the drones that a launch sends out.

use bullet_heaven::{DroneKind, Info};

use super::trouble::sentence;
use crate::paint::Font;
use crate::shell::{Screen, Session, Step};
use crate::sound::Cue;
use crate::theme::{self, BAD, CYAN, DIM, TEXT};
use crate::ui::widgets::{self, BORDER, GAP};
use crate::ui::{Align, Node};

/// The drone bay: choose a slot, and then a class for it.
#[derive(Default)]
pub struct Bay {
    slot: usize,
}

/// What can be chosen in the bay.
#[derive(Clone, PartialEq)]
pub enum Action {
    Back,
    Slot(usize),
    Class(DroneKind),
}

impl Bay {
    fn slot(&self, slot: usize, drone: Option<&Info>) -> Node<Action> {
        let (icon, color) = drone.map_or((theme::CROSS, DIM), theme::look);
        let label = Node::column([
            Node::text(format!("SLOT {}", slot + 1), Font::Caption, DIM),
            Node::text(drone.map_or("Empty", |info| &info.name), Font::Label, TEXT),
        ]);
        let row = Node::row([Node::icon(icon, color, 36.0), label]).gap(GAP).padding(12.0, 8.0);
        let row =
            if slot == self.slot { row.filled(CYAN.fade(0.16), CYAN) } else { row.panel(BORDER) };
        row.on(Action::Slot(slot))
    }

    fn assign(&mut self, class: DroneKind, session: &mut Session) {
        let Session { meta, content, .. } = session;
        let mut bay = meta.bay(content);
        match bay.get_mut(self.slot) {
            Some(drone) => *drone = class,
            None => bay.push(class),
        }
        let ids = bay.into_iter().filter_map(|kind| content.info(kind)).map(|info| &info.id);
        let refusal = match meta.set_bay(content, ids) {
            Ok(()) => {
                self.slot = (self.slot + 1) % meta.bay_slots(content);
                return session.save();
            }
            Err(bullet_heaven::EquipError::NotOwned(_)) => "Unlock it in the shop first".to_owned(),
            Err(error) => sentence(error),
        };
        session.play(Cue::Refusal);
        session.toast(refusal, BAD);
    }
}

impl Screen for Bay {
    type Action = Action;

    fn view(&self, session: &Session) -> Node<Action> {
        let Session { meta, content, viewport, .. } = session;
        let bay = meta.bay(content);
        let slots = (0..meta.bay_slots(content))
            .map(|slot| self.slot(slot, bay.get(slot).and_then(|&kind| content.info(kind))));
        let classes = content.ids::<DroneKind>().into_iter().filter_map(|kind| {
            let (info, is_owned) = (content.info(kind)?, meta.owns_drone(content, kind));
            let look = if is_owned { theme::look(info) } else { (theme::LOCK, DIM) };
            let aboard = bay.iter().filter(|&&drone| drone == kind).count();
            let status = match (is_owned, aboard) {
                (false, _) => Some(Node::text("In the shop", Font::Caption, DIM)),
                (true, 0) => None,
                (true, _) => Some(Node::text(format!("{aboard} aboard"), Font::Caption, look.1)),
            };
            let (edge, about) = (look.1.fade(0.45), Node::text(&info.text, Font::Body, DIM).grow());
            let card = widgets::card(
                viewport,
                edge,
                [widgets::card_title(viewport, look, &info.name), about],
            );
            Some(card.with(status).on(Action::Class(kind)).first(is_owned))
        });
        let body = Node::column([
            widgets::section("Aboard", "A full meter launches all of these at once."),
            Node::row(slots).wrap().justify(Align::Center).gap(GAP),
            widgets::section("Classes", &format!("Choose one for slot {}.", self.slot + 1)),
            widgets::cards(viewport, classes),
        ]);
        widgets::screen(viewport, Action::Back, "DRONE BAY", None, Node::scroll(0, body.gap(GAP)))
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Step {
        match action {
            Action::Back => return Step::Pop,
            Action::Slot(slot) => self.slot = slot,
            Action::Class(class) => self.assign(class, session),
        }
        Step::Stay
    }

    fn back(&self) -> Option<Action> {
        Some(Action::Back)
    }
}
