//! Choosing ships, a skin and a stage.

use bullet_heaven::limits::MAX_PILOTS;
use bullet_heaven::{Content, ContentId, Expedition, Info, Mode, ShipId, Sim, SkinId, StageId};
use bullet_heaven_neon::screens::{Bay, Dialog};
use bullet_heaven_neon::theme::{self, BAD, CYAN, DIM, GOLD, TEXT};
use bullet_heaven_neon::widgets::{self, BORDER, GAP};
use bullet_heaven_neon::{Align, Color, Cue, Font, Node, Screen, Session, Silhouette, Step};

use super::launch;
use crate::panels::stats;
use crate::run::{Plan, id_of};
use crate::seats;

/// How many of the stats sheet's first stats the preview shows.
const SHOWN_STATS: usize = 8;

pub(super) struct Hangar {
    plan: Plan,
    /// What is being looked at, which may not be owned.
    skin: Option<SkinId>,
    /// The seat whose ship is shown, and a run in it to read the ship's stats from.
    shown: (usize, Option<Sim>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Back,
    Launch,
    Bay,
    StartOver,
    Change(Choice, isize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    Ship(usize),
    Skin,
    Stage,
    Endless,
    Pilots,
}

impl Hangar {
    pub(super) fn new(plan: Plan, session: &Session) -> Self {
        let mut hangar = Self { plan, skin: session.meta.skin(&session.content), shown: (0, None) };
        hangar.show(0, session);
        hangar
    }

    fn show(&mut self, seat: usize, Session { content, meta, .. }: &Session) {
        let alone = Plan { ships: vec![self.plan.ships[seat].clone()], ..self.plan.clone() };
        let sim =
            Sim::new(content, alone.config(0, meta, content).loadout(meta.loadout(content))).ok();
        self.plan.stage = sim.as_ref().and_then(|sim| sim.summary().stage);
        self.shown = (seat, sim);
    }

    fn change(&mut self, choice: Choice, by: isize, session: &mut Session) {
        let (Session { meta, content, .. }, plan) = (&mut *session, &mut self.plan);
        let mut seat = 0;
        match choice {
            Choice::Ship(of) => {
                (plan.ships[of], seat) = (next_id::<ShipId>(content, &plan.ships[of], by), of)
            }
            Choice::Stage => {
                plan.stage = plan.stage.as_ref().map(|stage| next_id::<StageId>(content, stage, by))
            }
            Choice::Endless => plan.endless ^= true,
            Choice::Pilots => {
                let pilots = next((1..=MAX_PILOTS).collect(), &plan.ships.len(), by);
                plan.ships.resize(pilots, plan.ships[0].clone());
            }
            Choice::Skin => {
                self.skin = next(
                    [None].into_iter().chain(content.ids().into_iter().map(Some)).collect(),
                    &self.skin,
                    by,
                );
            }
        }
        // What is not owned is refused, and the last choice that was stays in force.
        let before = meta.clone();
        _ = meta.set_ship(content, &plan.ships[0]);
        _ = meta.equip_skin(content, self.skin.and_then(|skin| id_of(content, skin)).as_deref());
        if *meta != before {
            session.save();
        }
        self.show(seat, session);
    }

    fn locked_ship<'a>(&self, Session { meta, content, .. }: &'a Session) -> Option<&'a Info> {
        let mut ships = self.plan.ships.iter().filter_map(|ship| content.id(ship).ok());
        content.info(ships.find(|&ship| !meta.owns_ship(content, ship))?)
    }

    fn preview(&self, session: &Session) -> Option<Node<Action>> {
        let (Session { meta, content, viewport, .. }, pilot) =
            (session, self.shown.1.as_ref()?.first_pilot());
        let (ship, is_owned) = (content.info(pilot.ship())?, meta.owns_ship(content, pilot.ship()));
        let color = if is_owned { Color::of(ship.color, CYAN) } else { DIM };
        let side = if viewport.is_small() { 72.0 } else { 150.0 };
        let hull = Node::icon(Silhouette::of(ship, pilot.ship().index()), color, side * 0.7);
        let skin = self.skin.and_then(|skin| content.info(skin));
        let ring = skin.map_or(Color::CLEAR, |skin| Color::of(skin.color, GOLD));
        let about = |text: &str| Node::text(text, Font::Body, DIM).align(Align::Center);
        let arms: Vec<&str> = pilot.weapons().map(|weapon| weapon.info().name.as_str()).collect();
        let head = Node::column([
            Node::dial(1.0, ring, side, hull),
            Node::text(&ship.name, Font::Title, color).align(Align::Center),
        ])
        .with((!is_owned).then(|| widgets::chip("Locked: buy it in the shop", BAD)))
        .with([about(&ship.text)])
        .align(Align::Center);
        let figures = stats::listed(content)
            .into_iter()
            .take(SHOWN_STATS)
            .map(|id| stats::stat(pilot, content, id));
        let arms = (self.plan.mode == Mode::Survival)
            .then(|| widgets::fact("Starts with", arms.join(", "), TEXT));
        let panel = Node::column([head.gap(6.0), Node::column(arms).with(figures).gap(3.0)]);
        Some(panel.gap(14.0).padding(22.0, 16.0).panel(BORDER))
    }

    fn choices(&self, session: &Session) -> Node<Action> {
        let (Session { meta, content, controls, .. }, plan) = (session, &self.plan);
        let stepper = |name: &str, value: String, choice| {
            widgets::stepper(name, value, Action::Change(choice, -1), Action::Change(choice, 1))
        };
        let note = |text: String| Node::row([Node::text(text, Font::Body, DIM)]).padding(14.0, 0.0);
        let mut ships = plan.ships.iter().enumerate().map(|(seat, ship)| {
            let player = seats::devices(seat, plan.ships.len(), controls)
                .first()
                .map_or("Bot".into(), |it| it.name());
            let name = if plan.ships.len() == 1 {
                "Ship".into()
            } else {
                format!("P{}: {player}", seat + 1)
            };
            stepper(
                &name,
                named::<ShipId>(content, ship).map_or_else(String::new, |it| it.name.clone()),
                Choice::Ship(seat),
            )
        });
        let skin =
            self.skin.and_then(|skin| Some((content.info(skin)?, meta.owns_skin(content, skin))));
        let stage = plan
            .stage
            .as_ref()
            .and_then(|stage| named::<StageId>(content, stage))
            .filter(|_| plan.mode == Mode::Survival);
        let of_survival = stage.into_iter().flat_map(|stage| {
            let endless =
                stepper("Endless", if plan.endless { "On" } else { "Off" }.into(), Choice::Endless);
            [stepper("Stage", stage.name.clone(), Choice::Stage), note(stage.text.clone()), endless]
        });
        let has_delved = plan.mode == Mode::Dungeon && *meta.expedition() != Expedition::default();
        let launch = if has_delved {
            format!("Launch at depth {}", meta.expedition().cleared().saturating_add(1))
        } else {
            "Launch".to_owned()
        };
        Node::column([widgets::tinted_button(launch, GOLD, Action::Launch)
            .height(56.0)
            .first(true)])
        .with(ships.next())
        .with([stepper(
            "Skin",
            skin.map_or("None".into(), |(skin, _)| skin.name.clone()),
            Choice::Skin,
        )])
        .with(skin.map(|(skin, is_owned)| {
            note(format!("{}{}", if is_owned { "" } else { "Not earned yet. " }, skin.text))
        }))
        .with(of_survival)
        .with([stepper("Pilots", plan.ships.len().to_string(), Choice::Pilots)])
        // Below that row, so that it stays under the pointer as they come.
        .with(ships)
        .with([widgets::button("Drone bay", Action::Bay)])
        .with(
            has_delved
                .then(|| widgets::tinted_button("Start the dungeon over", BAD, Action::StartOver)),
        )
        .gap(7.0)
    }
}

fn ask_to_start_over() -> Dialog {
    let loss = "Your dungeon build and depth are forgotten, and a dive that is waiting is banked. Gold and purchases stay.";
    Dialog::new("Start over?", [loss]).cancel("Keep them").drastic("Start over", |session| {
        if session.meta.suspended().is_some_and(|run| run.summary().mode == Mode::Dungeon) {
            _ = session.meta.bank_suspended();
        }
        session.meta.reset_expedition();
        session.save();
        Step::Pop
    })
}

fn named<'a, I: ContentId>(content: &'a Content, id: &str) -> Option<&'a Info> {
    content.info(content.id::<I>(id).ok()?)
}

/// So many places on in a list that is not empty, coming round at its ends.
fn next<T: PartialEq>(mut all: Vec<T>, from: &T, by: isize) -> T {
    let place = all.iter().position(|it| it == from).unwrap_or(0) as isize;
    all.swap_remove((place + by).rem_euclid(all.len() as isize) as usize)
}

fn next_id<I: ContentId>(content: &Content, from: &String, by: isize) -> String {
    next(content.ids::<I>().into_iter().filter_map(|id| id_of(content, id)).collect(), from, by)
}

impl Screen for Hangar {
    type Action = Action;

    fn view(&self, session: &Session) -> Node<Action> {
        let (preview, choices) = (self.preview(session), self.choices(session));
        let body = if session.viewport.is_narrow() {
            Node::scroll(0, Node::column([choices]).with(preview).gap(GAP))
        } else {
            let halves = preview
                .into_iter()
                .chain([choices])
                .map(|half| Node::scroll(0, half).share().at_most(480.0, f32::MAX));
            Node::row(halves).stretch().justify(Align::Center).gap(2.0 * GAP)
        };
        let title = self.plan.mode.to_string().to_uppercase();
        widgets::screen(&session.viewport, Action::Back, &title, None, body)
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Step {
        match action {
            Action::Back => return Step::Pop,
            Action::Bay => return Step::Push(Bay::default().into()),
            Action::StartOver => return Step::Push(ask_to_start_over().into()),
            Action::Change(choice, by) => self.change(choice, by, session),
            Action::Launch => {
                let Some(ship) = self.locked_ship(session) else {
                    return launch::new_run(&self.plan, session);
                };
                session.toast(format!("Buy {} in the shop first", ship.name), theme::BAD);
                session.play(Cue::Refusal);
            }
        }
        Step::Stay
    }

    fn back(&self) -> Option<Action> {
        Some(Action::Back)
    }
}
