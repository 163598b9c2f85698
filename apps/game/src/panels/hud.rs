//! The HUD.

use bullet_heaven::{Button, EnemyView, Feature, PilotView, Sim};
use bullet_heaven_neon::input::Deed;
use bullet_heaven_neon::theme::{self, BAD, CYAN, DIM, GOLD, TEXT};
use bullet_heaven_neon::widgets::{self, BORDER};
use bullet_heaven_neon::{Align, Color, Font, Node, Session, Silhouette};

use super::titles::Titles;
use crate::field::{Field, seat_color};
use crate::{seats, words};

pub(crate) const SKULL: Silhouette = Silhouette::new("M-4 9V5A8 8 0 1 1 4 5V9ZM-3-3V0M3-3V0");
const WARP: Silhouette = Silhouette::new("M-8-1 0-9 8-1M-8 8 0 0 8 8");
const HOME: Silhouette = Silhouette::new("M-9 0 0-9 9 0M-6-2V8H6V-2");
const MOST_WEAPONS: usize = 8;

/// What the HUD shows, and what tapping a pilot's dial does.
pub(crate) struct Hud<'a, A> {
    pub sim: &'a Sim,
    pub field: &'a Field,
    pub titles: &'a Titles,
    pub session: &'a Session,
    /// `None` if the run is only being watched.
    pub press: Option<fn(usize, Button) -> A>,
}

impl<A> Hud<'_, A> {
    /// `corner` has the screen's own buttons, and `foot` what goes along the bottom.
    pub(crate) fn view(&self, corner: Vec<Node<A>>, foot: Vec<Node<A>>) -> Node<A> {
        let (sim, viewport) = (self.sim, &self.session.viewport);
        let xp = sim
            .pilots()
            .map(|pilot| Node::meter(pilot.level_progress(), self.xp_color(pilot), 5.0));
        let counts = [widgets::count(SKULL, TEXT, sim.kills()), widgets::gold(sim.gold())];
        let top = Node::row([
            Node::row([Node::column(counts).gap(2.0).padding(10.0, 5.0).panel(BORDER)]).share(),
            Node::row([Node::text(words::clock(sim.time()), Font::Figure, TEXT)])
                .padding(12.0, 5.0)
                .panel(BORDER),
            Node::row(corner).justify(Align::End).wrap().gap(6.0).share(),
        ]);
        let bosses = self.field.bosses().iter().filter_map(|&boss| sim.enemy(boss));
        let is_cramped = viewport.is_low() && (sim.line().is_some() || sim.pilots().count() > 1);
        let news = Node::column(
            bosses.take(if viewport.is_low() { 1 } else { 3 }).map(|boss| self.boss_bar(boss)),
        )
        .with(
            sim.objective()
                .map(str::to_owned)
                .or_else(|| errand(sim))
                .filter(|_| sim.line().is_none())
                .map(|text| objective(&text, viewport.is_low())),
        )
        .with(self.titles.view().filter(|_| !is_cramped));
        Node::column([
            Node::column(xp).gap(2.0),
            top.align(Align::Start),
            news.align(Align::Center).gap(6.0),
        ])
        .with([Node::spacer(), Node::column(foot).align(Align::Center).gap(6.0)])
        .with(self.field.is_debugging.then(|| self.debug()))
        .gap(6.0)
        .padding(8.0, 8.0)
    }

    fn xp_color(&self, pilot: PilotView<'_>) -> Color {
        if self.sim.pilots().count() > 1 {
            seat_color(pilot.id().seat())
        } else {
            self.field.looks().gem
        }
    }

    fn boss_bar(&self, boss: EnemyView<'_>) -> Node<A> {
        let color = self.field.looks().enemies.of(boss.kind()).color;
        let name = Node::text(boss.info().name.to_uppercase(), Font::Caption, color)
            .align(Align::Center)
            .lines(1);
        let bar = Node::column([name, Node::meter(boss.hp() / boss.max_hp(), color, 7.0)]);
        bar.gap(3.0).padding(12.0, 7.0).panel(color.fade(0.5)).up_to(520.0)
    }

    /// A panel for each pilot.
    pub(crate) fn pilots(&self) -> Node<A> {
        let (count, room) = (self.sim.pilots().count(), self.session.viewport.safe.size().x - 16.0);
        let across = if room < 600.0 { count.min(2) } else { count };
        let width = ((room + 6.0) / across as f32 - 6.5).min(if self.sim.dungeon().is_some() {
            520.0
        } else {
            460.0
        });
        Node::row(self.sim.pilots().map(|pilot| self.pilot(pilot, width)))
            .wrap()
            .justify(Align::Center)
            .gap(6.0)
    }

    fn pilot(&self, pilot: PilotView<'_>, width: f32) -> Node<A> {
        let (color, share) = (seat_color(pilot.id().seat()), pilot.hp() / pilot.max_hp());
        let hull = format!(
            "{}/{}",
            words::number(pilot.hp().ceil().into()),
            words::number(pilot.max_hp().ceil().into())
        );
        let level = Node::text(format!("LV {}", pilot.level()), Font::Number, color).grow();
        let figures = Node::row([level, Node::text(hull, Font::Number, TEXT)]).gap(6.0);
        let status =
            Node::column([figures, Node::meter(share, if share < 0.3 { BAD } else { color }, 8.0)])
                .gap(3.0);
        let dials = Node::row(self.warp(pilot))
            .with(self.drones(pilot))
            .with(self.escape(pilot))
            .gap(if width < 290.0 { 2.0 } else { 8.0 })
            .rigid();
        let panel = if width < 290.0 + self.escape(pilot).map_or(0.0, |_| 52.0) {
            Node::column([status, dials.justify(Align::Center)]).gap(4.0)
        } else {
            let fitting =
                ((width - 140.0 - self.escape(pilot).map_or(0.0, |_| 60.0)) / 36.0) as usize;
            Node::row([
                status.with([self.weapons(pilot, fitting.min(MOST_WEAPONS))]).share(),
                dials,
            ])
            .gap(12.0)
        };
        panel.padding(10.0, 7.0).panel(color.fade(0.45)).width(width)
    }

    fn weapons(&self, pilot: PilotView<'_>, most: usize) -> Node<A> {
        let weapons = pilot.weapons().take(most).map(|weapon| {
            let look = self.field.looks().weapons.of(weapon.kind());
            let top = self.sim.content().max_level(weapon.kind()).unwrap_or(1);
            let level = Node::meter(
                weapon.level() as f32 / top as f32,
                if weapon.level() == top { GOLD } else { look.color },
                2.0,
            );
            Node::column([Node::icon(look.shape.clone(), look.color, 28.0), level]).gap(2.0)
        });
        Node::row(weapons).gap(8.0).height(36.0)
    }

    fn warp(&self, pilot: PilotView<'_>) -> Option<Node<A>> {
        let whole = self.sim.content().id("warp_cooldown").map_or(1.0, |stat| pilot.stat(stat));
        let share = 1.0 - (pilot.warp_ready_in() / whole.max(0.01)).min(1.0);
        (!self.sim.is_locked(Feature::Warp))
            .then(|| self.dial(pilot, (Button::Warp, Deed::Warp), WARP, share, CYAN))
    }

    fn drones(&self, pilot: PilotView<'_>) -> Option<Node<A>> {
        let look = self
            .field
            .looks()
            .drones
            .of(*pilot.bay().first().filter(|_| !self.sim.is_locked(Feature::Drones))?);
        let beat = if self.session.settings.flashes {
            (self.field.clock() * 7.0).sin() * 0.5 + 0.5
        } else {
            1.0
        };
        let color = if pilot.drone_meter() < 1.0 { look.color } else { look.color.mix(GOLD, beat) };
        Some(self.dial(
            pilot,
            (Button::Drones, Deed::Drones),
            look.shape.clone(),
            pilot.drone_meter(),
            color,
        ))
    }

    fn escape(&self, pilot: PilotView<'_>) -> Option<Node<A>> {
        let dungeon = self.sim.dungeon().filter(|dungeon| !dungeon.is_in_hub())?;
        let share = dungeon.escape().map_or(1.0, |(_, done)| done);
        Some(self.dial(
            pilot,
            (Button::Escape, Deed::Escape),
            HOME,
            share,
            if pilot.offer().is_some() { GOLD } else { DIM },
        ))
    }

    fn dial(
        &self,
        pilot: PilotView<'_>,
        (button, deed): (Button, Deed),
        icon: Silhouette,
        share: f32,
        color: Color,
    ) -> Node<A> {
        let color = if share < 1.0 { color.fade(0.55) } else { color };
        let dial = Node::dial(share, color, theme::TARGET, Node::icon(icon, color, 24.0));
        let (Some(press), seat) = (self.press, pilot.id().seat()) else { return dial };
        let devices = seats::devices(seat, self.sim.pilots().count(), &self.session.controls);
        let key = seats::prompt(&devices, deed, self.session).unwrap_or_default();
        let key = Node::text(key.replace("Right ", "R").replace("Left ", "L"), Font::Body, DIM)
            .lines(1)
            .at_most(56.0, 18.0);
        Node::column([dial.on(press(seat, button)).tap_only(), key]).align(Align::Center)
    }

    fn debug(&self) -> Node<A> {
        let (sim, cost) = (self.sim, self.session.last_frame);
        let milliseconds = |time: std::time::Duration| time.as_secs_f32() * 1e3;
        let lines = [
            format!("{:.1} ms a frame", milliseconds(cost.interval)),
            format!("{:.2} ms of work", milliseconds(cost.work)),
            format!("{} draw calls", cost.draw_calls),
            format!("{} quads", cost.quads),
            format!("{} enemies", sim.enemy_count()),
            format!("{} shots", sim.shots().len()),
            format!("{} zones", sim.zones().len()),
            format!("{} pickups", sim.pickups().len()),
            format!("tick {}", sim.ticks()),
        ];
        let panel =
            Node::column(lines.map(|line| Node::text(line, Font::Body, TEXT))).padding(10.0, 8.0);
        Node::row([panel.filled(Color::BLACK.fade(0.9), BORDER)]).padding(8.0, 0.0).overlay()
    }
}

/// What there is to do in a dungeon.
fn errand(sim: &Sim) -> Option<String> {
    let choices: usize = sim.pilots().map(|pilot| pilot.choices_owed()).sum();
    let cards = if choices == 1 { "a card".to_owned() } else { format!("{choices} cards") };
    Some(match (sim.dungeon()?, choices) {
        (dungeon, _) if dungeon.escape().is_some() => "Escaping: don't get hit".into(),
        (dungeon, 0) if dungeon.is_in_hub() => "Take the portal".into(),
        (dungeon, _) if dungeon.is_in_hub() => format!("The quartermaster has {cards} for you"),
        (dungeon, _) if dungeon.boss().is_some() => return None,
        (_, 0) => "Find the boss".into(),
        _ => format!("Escape to the hub to choose {cards}"),
    })
}

fn objective<A>(text: &str, is_brief: bool) -> Node<A> {
    let text = Node::text(text, Font::Label, GOLD).align(Align::Center).lines(if is_brief {
        1
    } else {
        3
    });
    let panel = Node::row([text]).padding(14.0, 6.0).panel(GOLD.fade(0.4));
    // Only in a row does the panel shrink to a narrow window.
    Node::row([panel]).justify(Align::Center).up_to(900.0)
}

/// A seat's controls for each feature that is unlocked.
pub(crate) fn hints<A>(sim: &Sim, seat: usize, session: &Session) -> Node<A> {
    let all = [
        (Feature::Move, Deed::Up, "Fly"),
        (Feature::Aim, Deed::AimUp, "Aim"),
        (Feature::Warp, Deed::Warp, "Warp"),
        (Feature::Drones, Deed::Drones, "Drones"),
        (Feature::Stats, Deed::Stats, "Stats"),
    ];
    let devices = seats::devices(seat, sim.pilots().count(), &session.controls);
    let escape = sim.dungeon().map(|_| (Feature::Move, Deed::Escape, "Escape"));
    let whose = (sim.pilots().count() > 1 && !devices.is_empty())
        .then(|| Node::text(format!("P{}", seat + 1), Font::Number, seat_color(seat)));
    let hints =
        all.into_iter().chain(escape).filter(|&(feature, ..)| !sim.is_locked(feature)).filter_map(
            |(_, deed, name)| {
                let key = Node::text(seats::prompt(&devices, deed, session)?, Font::Number, CYAN);
                Some(
                    Node::row([Node::text(name, Font::Body, TEXT), key])
                        .gap(8.0)
                        .padding(10.0, 3.0)
                        .panel(CYAN.fade(0.2)),
                )
            },
        );
    Node::row(whose).with(hints).wrap().justify(Align::Center).gap(4.0)
}
