//! The colours and icons that every screen shares.

use bullet_heaven::{CardTag, Info};

use crate::paint::{Color, Silhouette};

/// Behind everything.
pub const BACKGROUND: Color = Color::hex(0x0a0a0f);
/// The grid.
pub const GRID: Color = Color::hex(0x2f6bff);
/// Borders, and whatever can be chosen.
pub const CYAN: Color = Color::hex(0x4de3ff);
/// Text.
pub const TEXT: Color = Color::hex(0xeaf2ff);
/// Text that matters less.
pub const DIM: Color = Color::hex(0x9aa9c7);
/// Gold, and what is rare.
pub const GOLD: Color = Color::hex(0xffd54a);
/// A gain.
pub const GOOD: Color = Color::hex(0x80ff99);
/// A loss, or a danger.
pub const BAD: Color = Color::hex(0xff5275);
/// A panel's inside.
pub const PANEL: Color = Color::BLACK.fade(0.55);
/// The radius of a panel's corners.
pub const CORNER: f32 = 12.0;
/// The least width and height of anything that can be tapped, in points.
pub const TARGET: f32 = 44.0;

/// Points left.
pub(crate) const LEFT: Silhouette = Silhouette::new("M3-7-4 0 3 7");
/// Points right.
pub(crate) const RIGHT: Silhouette = Silhouette::new("M-3-7 4 0-3 7");
/// A coin.
pub const COIN: Silhouette = Silhouette::new("M0-9 8-4.5 8 4.5 0 9-8 4.5-8-4.5ZM0-3.5V3.5");
/// A padlock.
pub(crate) const LOCK: Silhouette = Silhouette::new("M-7-1H7V9H-7ZM-4-1V-5A4 4 0 0 1 4-5V-1");
/// A crystal.
pub const CRYSTAL: Silhouette = Silhouette::new("M0-11 6-4 6 4 0 11-6 4-6-4ZM0-11V11");
/// A cross.
pub const CROSS: Silhouette = Silhouette::new("M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3Z");

/// The icon and the colour of a tag.
pub(crate) fn tag_look(tag: CardTag) -> (Silhouette, Color) {
    let (path, color) = match tag {
        CardTag::Tank => ("M0-10 8-7V1L0 10-8 1V-7Z", 0x6bb8ff),
        CardTag::Support => return (CROSS, GOOD),
        CardTag::Damage => ("M3-11-7 2H-1L-3 11 7-2H1Z", 0xff8a5c),
        CardTag::Drone => ("M0-5 5 0 0 5-5 0ZM-3-3-8-8M3-3 8-8M-3 3-8 8M3 3 8 8", 0xc9a0ff),
        _ => ("M0-10 3-3 10 0 3 3 0 10-3 3-10 0-3-3Z", 0xffe95c),
    };
    (Silhouette::new(path), Color::hex(color))
}

/// A definition's own silhouette and colour, or else those of its first tag.
pub fn look(info: &Info) -> (Silhouette, Color) {
    let (icon, color) = info.tags.first().map_or((CRYSTAL, CYAN), |&tag| tag_look(tag));
    (Silhouette::authored(info).ok().flatten().unwrap_or(icon), Color::of(info.color, color))
}
