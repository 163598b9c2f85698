//! Figures that reports, the command line and the game must give alike.

use bullet_heaven::Content;

/// Whole seconds, as `12:05`.
pub fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

/// The middle value, or the mean of the middle two.
pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    Some(values.get(values.len().checked_sub(1)? / 2)?.midpoint(values[values.len() / 2]))
}

/// What players call a definition or, if the content lacks it, its id.
pub fn name_of<'a>(content: &'a Content, section: &str, id: &'a str) -> &'a str {
    content.find(section, id).map_or(id, |info| &info.name)
}
