//! The schemas of the types that read themselves, and so cannot derive one.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use crate::content::ids::ContentId;
use crate::content::info::{Color, Info};
use crate::content::numbers::*;
use crate::content::refs::{Keyed, Ref};
use crate::content::table::Table;

/// An `f32` by its shortest digits, which widening it would spoil.
pub(super) fn number(value: f32) -> Value {
    value.to_string().parse().unwrap_or_default()
}

/// Implements `JsonSchema` for a type whose schema stands where it is used.
macro_rules! inline_schema {
    ([$($parameters:tt)*] $type:ty, $generator:pat => $schema:expr) => {
        impl<$($parameters)*> JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

macro_rules! ranged {
    ($($name:ident),+) => {$(
        inline_schema!([] $name, _ => json_schema!({
            "type": "number",
            "minimum": number(*Self::RANGE.start()),
            "maximum": number(*Self::RANGE.end()),
        }));
    )+};
}

ranged!(Seconds, Period, Distance, Length, Coordinate, Radius, Speed, Mass);
ranged!(Health, Amount, Number, Factor, Fraction, Weight, Degrees, Arc);

inline_schema!([const LEAST: u32, const MOST: u32] Count<LEAST, MOST>, _ => {
    json_schema!({ "type": "integer", "minimum": LEAST, "maximum": MOST })
});

inline_schema!([] Offset, _ => {
    json_schema!({ "type": "integer", "minimum": -Self::MOST, "maximum": Self::MOST })
});

inline_schema!([] Color, _ => json_schema!({ "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" }));

// `x-section` says whose id a text is, for tools that complete or generate ids.
inline_schema!([I: ContentId] Ref<I>, _ => json_schema!({ "type": "string", "x-section": I::SECTION }));

inline_schema!([I: ContentId, V: JsonSchema] Keyed<I, V>, generator => json_schema!({
    "type": "object",
    "propertyNames": generator.subschema_for::<Ref<I>>(),
    "additionalProperties": generator.subschema_for::<V>(),
}));

inline_schema!([] Rank, _ => json_schema!({ "type": "string", "pattern": "^([1-9][0-9]{0,2}|1000)$" }));

inline_schema!([I: ContentId, T: JsonSchema] Table<I, T>, generator => {
    let (mut definition, info) = (T::json_schema(generator).to_value(), Info::json_schema(generator).to_value());
    for key in Info::KEYS {
        definition["properties"][key] = info["properties"][key].clone();
    }
    let names = json!({ "x-section": I::SECTION });
    json_schema!({ "type": "object", "propertyNames": names, "additionalProperties": definition })
});
