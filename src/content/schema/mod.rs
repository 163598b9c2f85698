//! JSON Schemas of content files, patches and stories, for editors. `data/` holds them as files.
//!
//! They check shapes and ranges. Only a load can check references and the rules that span several
//! definitions, and a load also takes keys and choices in any letter case.

mod leaves;

use schemars::transform::transform_subschemas;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::catalog::Catalog;
use super::story::defs::Campaign;
use super::story::load::SCHEMA_VERSION;

/// The schema of a whole content file.
pub fn content() -> Value {
    let mut schema = whole::<Catalog>();
    schema.insert("required".into(), json!(["enemies", "weapons"]));
    titled(schema, "bullet_heaven content", "The rules of one game.")
}

/// The schema of a JSON merge patch on content: nothing is required, and anything may be null.
pub fn patch() -> Value {
    let mut schema = whole::<Catalog>();
    each_subschema(&mut schema, &mut as_patch);
    titled(schema, "bullet_heaven patch", "Changes to a game's content. Null deletes a key.")
}

/// The schema of a story file.
pub fn story() -> Value {
    let mut schema = whole::<Campaign>();
    schema.insert("required".into(), json!(["schema_version", "start", "end", "regions", "rooms"]));
    if let Some(properties) = schema.get_mut("properties") {
        properties["schema_version"] =
            json!({ "description": "The layout of this file.", "const": SCHEMA_VERSION });
        properties["name"] = json!({ "description": "Its title.", "type": "string" });
    }
    titled(schema, "bullet_heaven story", "A campaign of rooms, fights and lines.")
}

fn titled(mut schema: Schema, title: &str, description: &str) -> Value {
    schema.insert("title".into(), title.into());
    schema.insert("description".into(), description.into());
    let mut value = schema.to_value();
    value.sort_all_objects();
    value
}

fn whole<T: JsonSchema>() -> Schema {
    let mut schema = SchemaGenerator::default().into_root_schema_for::<T>();
    schema.remove("required");
    schema.insert("additionalProperties".into(), false.into());
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.insert("$schema".into(), json!({ "type": "string" }));
        properties
            .insert("extra".into(), json!({ "description": "Whatever the host wants to keep." }));
    }
    each_subschema(&mut schema, &mut |object| {
        tidy_default(object);
        allow_both_spellings(object);
    });
    schema
}

/// Visits the innermost first, so that what a visit adds is not visited.
fn each_subschema(schema: &mut Schema, visit: &mut dyn FnMut(&mut Map<String, Value>)) {
    transform_subschemas(&mut |inner: &mut Schema| each_subschema(inner, visit), schema);
    schema.as_object_mut().into_iter().for_each(visit);
}

/// Keeps the plain defaults, as an author would write them. The rest are in their checked form.
fn tidy_default(schema: &mut Map<String, Value>) {
    let default = match schema.remove("default") {
        Some(Value::Number(number)) => number.as_f64().map(|number| leaves::number(number as f32)),
        Some(plain @ (Value::Bool(_) | Value::String(_))) => Some(plain),
        _ => None,
    };
    schema.extend(default.map(|default| ("default".to_owned(), default)));
}

/// A choice is `{"name": {settings}}`, or just `"name"`.
fn allow_both_spellings(schema: &mut Map<String, Value>) {
    let Some(Value::Array(choices)) = schema.remove("oneOf") else { return };
    let mut spellings = Vec::new();
    for choice in choices {
        let names = choice["enum"].as_array().into_iter().flatten().chain(choice.get("const"));
        for name in names.filter_map(Value::as_str) {
            let settings = json!({ name: { "type": "object", "additionalProperties": false } });
            spellings.push(json!({ "type": "object", "properties": settings, "required": [name], "additionalProperties": false }));
        }
        for (name, settings) in choice["properties"].as_object().into_iter().flatten() {
            let description = choice["description"].as_str().unwrap_or_default();
            spellings.extend(
                settings
                    .get("required")
                    .is_none()
                    .then(|| json!({ "const": name, "description": description })),
            );
        }
        spellings.push(choice);
    }
    schema.insert("anyOf".into(), spellings.into());
}

fn as_patch(schema: &mut Map<String, Value>) {
    let or_null = |member: &mut Value| {
        if let Value::Object(inner) = member {
            let description = inner.remove("description");
            *member = json!({ "anyOf": [member.take(), { "type": "null" }] });
            description.into_iter().for_each(|description| member["description"] = description);
        }
    };
    // To change a choice, a patch sets the old one to null beside the new.
    let is_choice = schema
        .remove("required")
        .is_some_and(|required| required.as_array().is_some_and(|keys| keys.len() == 1))
        && schema
            .get("properties")
            .and_then(Value::as_object)
            .is_some_and(|properties| properties.len() == 1);
    if is_choice {
        schema.insert("additionalProperties".into(), json!({ "type": "null" }));
    } else {
        schema.get_mut("additionalProperties").into_iter().for_each(or_null);
    }
    for key in ["properties", "patternProperties"] {
        schema
            .get_mut(key)
            .and_then(Value::as_object_mut)
            .into_iter()
            .flat_map(Map::values_mut)
            .for_each(or_null);
    }
}
