//! What both sorts of map are drawn with.

use bullet_heaven::text::printable;
use bullet_heaven::{Color, Content, ContentId, Vector};
use svg::node::element::{Rectangle, Text, Title};

const BACKGROUND: &str = "#0b0d17";
pub(super) const INK: &str = "#e8ecf8";
/// For regions that have no colour of their own.
const PLAIN: Color = Color([0x8f, 0xa3, 0xc8]);

/// In the story's own units.
const MARGIN: f32 = 256.0;
pub(super) const LARGEST_LETTERS: f32 = 64.0;
/// How wide a letter is, as a share of its height.
const LETTER_WIDTH: f32 = 0.62;
const UNITS_TO_A_PIXEL: f32 = 5.0;

/// A dark sheet with a title, large enough for some rectangles.
pub(super) fn sheet(
    title: &str,
    rectangles: impl Iterator<Item = (Vector, Vector)> + Clone,
) -> svg::Document {
    let span = |part: fn(Vector) -> f32| {
        let edges =
            rectangles.clone().flat_map(|(corner, size)| [part(corner), part(corner) + part(size)]);
        let least = edges.clone().min_by(f32::total_cmp).unwrap_or_default() - MARGIN;
        (least, edges.max_by(f32::total_cmp).unwrap_or_default() + MARGIN - least)
    };
    let ((x, width), (y, height)) = (span(|point| point.x), span(|point| point.y));
    svg::Document::new()
        .set("viewBox", (x, y, width, height))
        .set("width", (width / UNITS_TO_A_PIXEL).round())
        .set("height", (height / UNITS_TO_A_PIXEL).round())
        .set("font-family", "sans-serif")
        .set("text-anchor", "middle")
        .add(rectangle([x, y].into(), [width, height].into()).set("fill", BACKGROUND))
        .add(label(title, [x + width / 2.0, y + MARGIN / 2.0].into(), width, 1.5 * LARGEST_LETTERS))
}

/// What a viewer shows under the pointer.
pub(super) fn title(content: &Content, id: impl ContentId) -> Title {
    let (name, id) = content.info(id).map_or(("", ""), |info| (&info.name, &info.id));
    Title::new(legible(&format!("{name} ({id})")))
}

pub(super) fn color(content: &Content, id: impl ContentId) -> String {
    let Color([red, green, blue]) = content.info(id).and_then(|info| info.color).unwrap_or(PLAIN);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn rectangle(corner: Vector, size: Vector) -> Rectangle {
    Rectangle::new()
        .set("x", corner.x)
        .set("y", corner.y)
        .set("width", size.x)
        .set("height", size.y)
}

/// Text that is made small enough to fit a width.
pub(super) fn label(text: &str, at: Vector, width: f32, largest: f32) -> Text {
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
