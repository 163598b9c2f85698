//! `bh map`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use bullet_heaven::text::printable;
use bullet_heaven::{Color, Content, ContentId, Door, Npc, Room, RoomKind, Story, Vector};
use bullet_heaven_lab::files::{self, ContentArgs};
use svg::Node;
use svg::node::element::{Circle, Group, Line, Rectangle, Text, Title};

use crate::results::say;

const BACKGROUND: &str = "#0b0d17";
const INK: &str = "#e8ecf8";
/// For regions that have no colour of their own.
const PLAIN: Color = Color([0x8f, 0xa3, 0xc8]);

/// In the story's own units.
const MARGIN: f32 = 256.0;
const LARGEST_LETTERS: f32 = 64.0;
/// How wide a letter is, as a share of its height.
const LETTER_WIDTH: f32 = 0.62;
const UNITS_TO_A_PIXEL: f32 = 5.0;

/// Draws a story's map as SVG
#[derive(clap::Args)]
pub(crate) struct Map {
    /// A story file [default: the story in use]
    #[arg(value_name = "STORY", conflicts_with = "story")]
    file: Option<PathBuf>,
    #[command(flatten)]
    content: ContentArgs,
    /// Where to write it [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Map {
    pub(crate) fn execute(self) -> Result<ExitCode> {
        let mut content = self.content.load()?;
        if let Some(file) = &self.file {
            content = content.with_story(files::document(file)?)?;
        }
        let picture = Drawing { content: &content, story: content.story()? }.whole().to_string();
        match &self.out {
            Some(path) => {
                files::check_output(path, "an SVG picture", |bytes| bytes.starts_with(b"<svg"))?;
                files::write(path, picture.as_bytes())?;
            }
            None => say(picture)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

struct Drawing<'a> {
    content: &'a Content,
    story: &'a Story,
}

impl Drawing<'_> {
    fn whole(&self) -> svg::Document {
        let span = |part: fn(Vector) -> f32| {
            let edges = self
                .story
                .rooms()
                .flat_map(|room| [part(room.corner), part(room.corner) + part(room.size)]);
            let least = edges.clone().min_by(f32::total_cmp).unwrap_or_default() - MARGIN;
            (least, edges.max_by(f32::total_cmp).unwrap_or_default() + MARGIN - least)
        };
        let ((x, width), (y, height)) = (span(|point| point.x), span(|point| point.y));
        let mut picture = svg::Document::new()
            .set("viewBox", (x, y, width, height))
            .set("width", (width / UNITS_TO_A_PIXEL).round())
            .set("height", (height / UNITS_TO_A_PIXEL).round())
            .set("font-family", "sans-serif")
            .set("text-anchor", "middle")
            .add(rectangle([x, y].into(), [width, height].into()).set("fill", BACKGROUND))
            .add(label(
                self.story.name(),
                [x + width / 2.0, y + MARGIN / 2.0].into(),
                width,
                1.5 * LARGEST_LETTERS,
            ));
        self.story.rooms().filter_map(|room| self.portal(room)).for_each(|way| picture.append(way));
        self.story.rooms().for_each(|room| picture.append(self.room(room)));
        self.story.doors().for_each(|door| picture.append(self.door(door)));
        self.story.npcs().for_each(|npc| picture.append(self.npc(npc)));
        picture
    }

    fn room(&self, room: Room) -> Group {
        let (color, at) =
            (self.color(room.region), |down: f32| [room.center.x, room.center.y + down].into());
        let floor = rectangle(room.corner, room.size)
            .set("fill", color.clone())
            .set("fill-opacity", if room.has_encounter { 0.35 } else { 0.12 })
            .set("stroke", color)
            .set("stroke-width", if room.kind == RoomKind::Boss { 24 } else { 8 })
            .set("stroke-dasharray", if room.kind == RoomKind::Secret { "24 16" } else { "none" });
        let role = match room.id {
            id if id == self.story.start() => "start".to_owned(),
            id if id == self.story.end() => "end".to_owned(),
            _ => room.kind.to_string(),
        };
        Group::new()
            .add(self.title(room.id))
            .add(floor)
            .add(label(self.id(room.id), at(0.0), room.size.x, LARGEST_LETTERS))
            .add(
                label(&role, at(0.9 * LARGEST_LETTERS), room.size.x, 0.75 * LARGEST_LETTERS)
                    .set("opacity", 0.7),
            )
    }

    fn door(&self, door: Door) -> Rectangle {
        let opacity = if door.is_secret { 0.35 } else { 1.0 };
        rectangle(door.corner, door.size)
            .set("fill", INK)
            .set("opacity", opacity)
            .add(self.title(door.id))
    }

    fn npc(&self, npc: Npc) -> Circle {
        let dot = Circle::new().set("cx", npc.position.x).set("cy", npc.position.y).set("r", 24);
        dot.set("fill", self.color(npc.speaker)).add(self.title(npc.id))
    }

    fn portal(&self, room: Room) -> Option<Line> {
        let (from, to) = (room.center, self.story.room(room.leads_to?)?.center);
        let line = Line::new().set("x1", from.x).set("y1", from.y).set("x2", to.x).set("y2", to.y);
        Some(
            line.set("stroke", self.color(room.region))
                .set("stroke-width", 8)
                .set("stroke-dasharray", "8 32"),
        )
    }

    fn id(&self, id: impl ContentId) -> &str {
        self.content.info(id).map_or("", |info| &info.id)
    }

    /// What a viewer shows under the pointer.
    fn title(&self, id: impl ContentId) -> Title {
        let name = self.content.info(id).map_or("", |info| &info.name);
        Title::new(legible(&format!("{name} ({})", self.id(id))))
    }

    fn color(&self, id: impl ContentId) -> String {
        let Color([red, green, blue]) =
            self.content.info(id).and_then(|info| info.color).unwrap_or(PLAIN);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

fn rectangle(corner: Vector, size: Vector) -> Rectangle {
    Rectangle::new()
        .set("x", corner.x)
        .set("y", corner.y)
        .set("width", size.x)
        .set("height", size.y)
}

/// Text that is made small enough to fit a width.
fn label(text: &str, at: Vector, width: f32, largest: f32) -> Text {
    let size = (width / (LETTER_WIDTH * (text.chars().count() + 1) as f32)).clamp(1.0, largest);
    Text::new(legible(text))
        .set("x", at.x)
        .set("y", at.y)
        .set("font-size", size.round())
        .set("fill", INK)
}

/// XML has no way to write control characters, or these two.
fn legible(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
