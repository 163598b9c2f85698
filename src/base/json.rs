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
