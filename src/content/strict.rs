//! Deserializing definitions from a JSON tree, in the words of someone who edits the file.
//!
//! Unlike `Value`'s own deserializer, this takes `3.0` for `3`, never takes a list for an object,
//! suggests the nearest name, and behaves alike whichever features serde_json is built with.

use std::fmt::Display;

use serde::de::value::{
    MapAccessDeserializer, MapDeserializer, SeqDeserializer, StringDeserializer,
};
use serde::de::{
    self, DeserializeOwned, Deserializer, Expected, IntoDeserializer, Unexpected, Visitor,
};
use serde::forward_to_deserialize_any;
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use super::problem::Faults;
use crate::base::text::advice;

/// Reads a `T`, or reports the first thing wrong with its shape.
/// `siblings` are keys that were allowed beside its own fields, and have been taken out.
pub(super) fn read<T: DeserializeOwned>(
    value: &Value,
    siblings: &[&str],
    faults: &mut Faults,
) -> Option<T> {
    let error = match serde_path_to_error::deserialize(Strict(value)) {
        Ok(read) => return Some(read),
        Err(error) => error,
    };
    let key = |segment: &Segment| match segment {
        Segment::Seq { index } => Some(index.to_string()),
        Segment::Map { key } | Segment::Enum { variant: key } => Some(key.clone()),
        Segment::Unknown => None,
    };
    let keys: Vec<String> = error.path().iter().filter_map(key).collect();
    let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    faults.add(&keys, || match error.inner() {
        ShapeError::UnknownField(name, fields) => {
            let siblings = if keys.len() == 1 { siblings } else { &[] };
            format!(
                "unknown field `{name}`; {}",
                advice(name, fields.iter().chain(siblings).copied())
            )
        }
        ShapeError::Other(message) => message.clone(),
    });
    None
}

/// The message for a value of the wrong type.
pub(super) fn mismatch(expected: impl Display, found: &Value) -> String {
    match found {
        Value::Object(_) => format!("expected {expected}, found an object"),
        Value::Array(_) => format!("expected {expected}, found a list"),
        Value::String(text) => format!("expected {expected}, found the text {text:.40?}"),
        other => format!("expected {expected}, found {other}"),
    }
}

#[derive(Debug, thiserror::Error)]
enum ShapeError {
    #[error("unknown field `{0}`")]
    UnknownField(String, &'static [&'static str]),
    #[error("{0}")]
    Other(String),
}

impl de::Error for ShapeError {
    fn custom<T: Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn unknown_field(field: &str, expected: &'static [&'static str]) -> Self {
        Self::UnknownField(field.to_owned(), expected)
    }

    fn unknown_variant(variant: &str, expected: &'static [&'static str]) -> Self {
        Self::Other(format!(
            "unknown choice `{variant}`; {}",
            advice(variant, expected.iter().copied())
        ))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::Other(format!("expected {expected}, found {found}"))
    }
}

#[derive(Clone, Copy)]
struct Strict<'a>(&'a Value);

type Visited<'de, V> = Result<<V as Visitor<'de>>::Value, ShapeError>;

impl<'de> Strict<'de> {
    fn expect<V: Visitor<'de>>(self, fits: bool, expected: &str, visitor: V) -> Visited<'de, V> {
        if fits { self.deserialize_any(visitor) } else { Err(self.mismatch(expected)) }
    }

    fn mismatch(self, expected: impl Display) -> ShapeError {
        ShapeError::Other(mismatch(expected, self.0))
    }

    fn whole<V: Visitor<'de>>(self, least: f64, most: f64, visitor: V) -> Visited<'de, V> {
        match self.0.as_f64().filter(|number| number.fract() == 0.0) {
            Some(number) if (least..=most).contains(&number) => visitor.visit_i64(number as i64),
            Some(number) if number < least => {
                Err(self.mismatch(format_args!("a whole number, at least {least}")))
            }
            Some(_) => Err(self.mismatch("a smaller number")),
            None => Err(self.mismatch("a whole number")),
        }
    }
}

fn members(
    object: &Map<String, Value>,
) -> MapDeserializer<'_, impl Iterator<Item = (&str, Strict<'_>)>, ShapeError> {
    let mut members: Vec<_> =
        object.iter().map(|(key, value)| (key.as_str(), Strict(value))).collect();
    members.sort_by_key(|&(key, _)| key);
    MapDeserializer::new(members.into_iter())
}

impl<'de> IntoDeserializer<'de, ShapeError> for Strict<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Strict<'de> {
    type Error = ShapeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(whole)) => visitor.visit_i64(whole),
                _ => self.deserialize_f32(visitor),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(items) => {
                visitor.visit_seq(SeqDeserializer::new(items.iter().map(Strict)))
            }
            Value::Object(object) => visitor.visit_map(members(object)),
        }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        // Adding zero turns −0 into 0, so that the two hash alike.
        visitor.visit_f64(self.0.as_f64().ok_or_else(|| self.mismatch("a number"))? + 0.0)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.whole(0.0, u32::MAX.into(), visitor)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.whole(i32::MIN.into(), i32::MAX.into(), visitor)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.expect(self.0.is_boolean(), "true or false", visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.expect(self.0.is_string(), "text in quotes", visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.expect(self.0.is_array(), "a list in [ ]", visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Visited<'de, V> {
        self.expect(
            self.0.as_array().is_some_and(|items| items.len() == len),
            &format!("a list of {len}"),
            visitor,
        )
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.expect(self.0.is_object(), "an object in { }", visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &[&str],
        visitor: V,
    ) -> Visited<'de, V> {
        if !self.0.is_object() {
            let some = fields[..fields.len().min(3)].join("`, `");
            return Err(
                self.mismatch(format_args!("an object in {{ }}, with fields such as `{some}`"))
            );
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Visited<'de, V> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match self.0.as_object() {
            Some(settings) if settings.is_empty() => visitor.visit_unit(),
            _ => Err(self.mismatch("no settings for this choice")),
        }
    }

    /// A choice is `{"name": {settings}}`, or just `"name"` for its default settings.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: &[&str],
        visitor: V,
    ) -> Visited<'de, V> {
        static NO_SETTINGS: std::sync::LazyLock<Value> =
            std::sync::LazyLock::new(|| Map::new().into());
        match self.0 {
            Value::String(name) => {
                let choice = (StringDeserializer::new(name.to_lowercase()), Strict(&NO_SETTINGS));
                visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(
                    std::iter::once(choice),
                )))
            }
            Value::Object(object) if object.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(members(object)))
            }
            Value::Object(object) if !object.is_empty() => Err(ShapeError::Other(format!(
                "expected just one of `{}`, found {}; a patch changes the choice by setting the old one to null",
                names.join("`, `"),
                object.len()
            ))),
            _ => Err(self.mismatch(format_args!("one of `{}`", names.join("`, `")))),
        }
    }

    forward_to_deserialize_any! {
        i8 i16 i64 i128 u8 u16 u64 u128 f64 char str bytes byte_buf unit_struct tuple_struct identifier ignored_any
    }
}
