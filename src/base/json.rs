//! JSON a level at a time, which keeps what `Value` would lose: duplicates, places and spelling.

use std::fmt;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

/// An object's members as written, duplicates included.
pub(crate) type Members<'a> = Vec<(String, &'a RawValue)>;

/// The members of an object, or `None` if it has more than `most`.
pub(crate) fn members(object: &str, most: usize) -> serde_json::Result<Option<Members<'_>>> {
    let mut deserializer = serde_json::Deserializer::from_str(object);
    let members = deserializer.deserialize_map(UpTo(most))?;
    deserializer.end().map(|()| members)
}

/// serde_json's message, without the line and column of a fragment, which would mislead.
pub(crate) fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(message.as_str(), |(what, _)| what).to_owned()
}

/// serde_json's message, with the cause where it is a habit from another kind of file.
pub(crate) fn syntax_fault(text: &str, error: &serde_json::Error) -> String {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let cause = match rest.chars().next() {
        _ if error.is_eof() => "; the file ends too soon: is a `}` or a `\"` missing?",
        Some('/' | '#') => "; JSON has no comments",
        Some('“' | '”' | '„' | '‘' | '’') => {
            "; this is a curly quote: type a straight one (\")"
        }
        Some('`') => "; remove the Markdown fence round the JSON",
        Some('N' | 'I') => "; JSON has no NaN, Infinity or None",
        Some('\'') => "; JSON takes double quotes",
        Some('\u{a0}') => "; this is a non-breaking space: type a plain one",
        Some('}' | ']') => "; is there a comma too many before it?",
        Some('0'..='9') => "; a number takes a decimal point, and no comma or leading zero",
        Some('"') => "; is a comma missing before it?",
        _ => "",
    };
    format!("not valid JSON: {}, at column {}{cause}", without_place(error), error.column())
}

struct UpTo(usize);

impl<'de> Visitor<'de> for UpTo {
    type Value = Option<Members<'de>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some(member) = map.next_entry()? {
            if members.len() == self.0 {
                while map.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
                return Ok(None);
            }
            members.push(member);
        }
        Ok(Some(members))
    }
}
