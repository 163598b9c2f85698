//! Reading text the way every loader here does, for tools that want to agree with them.

use std::borrow::Cow;

/// Bytes that are neither UTF-8 nor UTF-16 with a byte-order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the file is not UTF-8; save it as UTF-8")]
#[non_exhaustive]
pub struct NotUtf8 {
    /// The first line with such bytes, from 1.
    pub line: usize,
}

/// Decodes UTF-8, or whatever a byte-order mark announces, and drops the mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotUtf8> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !malformed {
        return Ok(text);
    }
    let sound = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER);
    Err(NotUtf8 { line: sound.filter(|&c| c == '\n').count() + 1 })
}

/// The candidate that `name` is most likely a misspelling of, if any is close.
///
/// ```
/// use bullet_heaven::text::nearest;
///
/// assert_eq!(nearest("Swarmr", ["tank", "swarmer"]), Some("swarmer"));
/// assert_eq!(nearest("dragon", ["tank", "swarmer"]), None);
/// ```
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // No id is this long, and edit distance is quadratic.
    let name: String = name.chars().take(80).flat_map(char::to_lowercase).collect();
    let tolerance = name.chars().count().div_ceil(3);
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let edits = strsim::osa_distance(&name, &candidate);
        let is_part = candidate.split('_').any(|word| word == name);
        (if is_part { edits.min(tolerance) } else { edits }, edits)
    };
    let scored = candidates.into_iter().map(|candidate| (distance(candidate), candidate));
    scored.min().filter(|&((distance, _), _)| distance <= tolerance).map(|(_, candidate)| candidate)
}

/// What to say after "unknown name": the nearest match, or else the first few choices.
pub fn advice<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 24;
    let candidates: Vec<&str> = candidates.into_iter().collect();
    if let Some(close) = nearest(name, candidates.iter().copied()) {
        return format!("did you mean `{close}`?");
    }
    let listed: Vec<String> =
        candidates.iter().take(LISTED).map(|name| format!("`{name}`")).collect();
    match candidates.len() {
        0 => "there are none".to_owned(),
        1 => format!("expected {}", listed[0]),
        2..=LISTED => format!("expected one of {}", listed.join(", ")),
        count => format!("expected one of {} or {} more", listed.join(", "), count - LISTED),
    }
}

/// Text from a file, without the characters that would command a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// Whether two ids are the same one, in any letter case.
pub(crate) fn is_same_id(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(b)
    } else {
        a.to_lowercase() == b.to_lowercase()
    }
}
