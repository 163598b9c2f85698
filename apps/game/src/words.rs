//! Numbers and names, as a player reads them.

use bullet_heaven::{Content, ContentId, ElementId, Mode, ReactionId, StatId};
pub(crate) use bullet_heaven_lab::figures::clock;
use bullet_heaven_neon::widgets::grouped;

/// To about three figures: `0.35`, `12.5`, `1,200`, `34.6k`.
pub(crate) fn number(value: f64) -> String {
    let short = |value: f64| {
        let places = [10.0, 100.0].into_iter().filter(|&limit| value.abs() < limit).count();
        let factor = 10_f64.powi(places as i32);
        ((value * factor).round() / factor + 0.0).to_string()
    };
    match value {
        ..1e3 => short(value),
        ..1e4 => grouped(value.round() as u64),
        ..1e6 => short(value / 1e3) + "k",
        ..1e9 => short(value / 1e6) + "M",
        ..1e12 => short(value / 1e9) + "B",
        _ => format!("{value:.1e}"),
    }
}

pub(crate) fn name(content: &Content, id: impl ContentId) -> &str {
    content.info(id).map_or("", |info| &info.name)
}

/// Whose stat it is. `damage` is an amount on a weapon, but a factor on a pilot.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    Pilot,
    Weapon,
}

/// A stat's value, in the unit that its `extra` gives.
pub(crate) fn stat(content: &Content, stat: StatId, owner: Owner, value: f32) -> String {
    let extra = |key| content.info(stat)?.extra.get(key)?.as_str();
    match extra("pilot_unit").filter(|_| owner == Owner::Pilot).or(extra("unit")) {
        Some("percent") => number(f64::from(value) * 100.0) + "%",
        Some("seconds") => number(value.into()) + "s",
        _ => number(value.into()),
    }
}

/// Each pair of elements, with its reaction.
pub(crate) fn pairs(content: &Content) -> Vec<(ReactionId, [ElementId; 2])> {
    let elements = content.ids::<ElementId>();
    let pairs = elements
        .iter()
        .enumerate()
        .flat_map(|(place, &a)| elements[place + 1..].iter().map(move |&b| [a, b]));
    pairs.filter_map(|[a, b]| Some((content.reaction(a, b)?, [a, b]))).collect()
}

pub(crate) fn mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Story => "Story",
        Mode::Dungeon => "Dungeon",
        _ => "Survival",
    }
}

/// A name for the middle of a sentence. One that is written right to left must not reorder its neighbours.
pub(crate) fn inline(content: &Content, id: impl ContentId) -> String {
    match name(content, id) {
        name if name.is_ascii() => name.to_owned(),
        name => format!("\u{200e}\u{2068}{name}\u{2069}"),
    }
}
