//! The cards that announce a region, a boss or a lesson.

use bullet_heaven::{Event, RegionId, Sim};
use bullet_heaven_neon::{Align, Color, Font, Node, theme};

use crate::words;

const SECONDS: f32 = 3.5;

struct Title {
    small: String,
    large: String,
    color: Color,
    age: f32,
}

#[derive(Default)]
pub(crate) struct Titles {
    shown: Option<Title>,
    region: Option<RegionId>,
}

impl Titles {
    pub(crate) fn announce(&mut self, small: &str, large: &str, color: Color) {
        self.shown = Some(Title {
            small: small.to_uppercase(),
            large: large.to_uppercase(),
            color,
            age: 0.0,
        });
    }

    /// Call it after every tick.
    pub(crate) fn observe(&mut self, sim: &Sim) {
        let content = sim.content();
        if let Some(story) =
            sim.story().filter(|story| self.region.replace(story.region()) != Some(story.region()))
        {
            let color =
                Color::of(content.info(story.region()).and_then(|info| info.color), theme::CYAN);
            self.announce(story.map().name(), words::name(content, story.region()), color);
        }
        for event in sim.events() {
            match *event {
                Event::Warning { kind, .. } => {
                    self.announce("Warning", words::name(content, kind), theme::BAD)
                }
                Event::Room { room, is_first: true, .. } if is_secret(sim, room) => {
                    self.announce("Secret found", words::name(content, room), theme::GOLD);
                }
                Event::Travel { is_to_hub: true, .. } => {
                    self.announce("Escaped", "The hub", theme::CYAN)
                }
                Event::Travel { .. } => {
                    let depth = sim.dungeon().map_or(0, |dungeon| dungeon.depth());
                    self.announce("The dungeon", &format!("Depth {depth}"), theme::CYAN);
                }
                _ => {}
            }
        }
    }

    pub(crate) fn age(&mut self, seconds: f32) {
        self.shown.iter_mut().for_each(|title| title.age += seconds);
        self.shown.take_if(|title| title.age > SECONDS);
    }

    pub(crate) fn view<A>(&self) -> Option<Node<A>> {
        let Title { small, large, color, age } = self.shown.as_ref()?;
        let strength = (age / 0.3).min((SECONDS - age) / 0.6);
        let line = |text, font, color: Color| {
            Node::text(text, font, color.fade(strength)).align(Align::Center).lines(1)
        };
        let rule = Node::meter(1.0, color.fade(strength), 2.0).width(220.0);
        let card =
            [line(small, Font::Caption, theme::TEXT), line(large, Font::Title, *color), rule];
        Some(
            Node::column(card)
                .align(Align::Center)
                .gap(2.0)
                .padding(18.0, 10.0)
                .filled(theme::PANEL.fade(strength), Color::CLEAR),
        )
    }
}

fn is_secret(sim: &Sim, room: bullet_heaven::RoomId) -> bool {
    let room = sim.story().and_then(|story| story.map().room(room));
    room.is_some_and(|room| room.kind == bullet_heaven::RoomKind::Secret)
}
