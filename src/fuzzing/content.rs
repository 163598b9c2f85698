//! Generating content. It walks the JSON Schema, so a new field is fuzzed as soon as it exists.

use std::sync::LazyLock;

use arbitrary::{Result, Unstructured};
use serde_json::{Map, Value, json};

use crate::{Content, StatId};

static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/content.schema.json"))
        .expect("the schema is JSON")
});

static STATS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let least =
        Content::from_json(r#"{"enemies": {"a": {}}, "weapons": {"a": {}}}"#).expect("it is valid");
    let built_in =
        least.ids::<StatId>().into_iter().filter_map(|id| Some(least.info(id)?.id.clone()));
    built_in.chain(["a".to_owned()]).collect()
});

/// Every section defines these, and every reference and name is one of them.
const NAMES: [&str; 3] = ["a", "b", "c"];
/// Numbers of the sizes that games use, whichever of them a field's range allows.
const USUAL: [f64; 12] = [0.0, 0.05, 0.25, 0.5, 1.0, 1.0, 2.0, 3.0, 10.0, 40.0, 120.0, 400.0];
/// The deeper an optional field is, the less often it is written; this deep, never.
const DEEPEST: usize = 8;
/// How many times the faults of a file are cut out before it is given up.
const REPAIRS: usize = 20;

/// A content file of the right shape, with numbers now and then at the ends of their ranges.
/// It often breaks a rule that spans several fields.
pub fn content_json(u: &mut Unstructured<'_>) -> Result<Value> {
    let mut root = Map::new();
    let sections = SCHEMA["properties"].as_object().into_iter().flatten();
    let mut sections: Vec<_> =
        sections.filter(|(key, _)| !matches!(key.as_str(), "$schema" | "extra")).collect();
    sections.sort_by_key(|&(key, _)| key);
    for (key, schema) in sections {
        let is_named =
            schema["propertyNames"]["x-section"].as_str().is_some_and(|section| section != "stats");
        let mut section = if is_named { json!({}) } else { value(u, schema, 1)? };
        for name in NAMES.into_iter().filter(|&name| is_named || (key == "stats" && name == "a")) {
            section[name] = value(u, &schema["additionalProperties"], 2)?;
        }
        root.insert(key.clone(), section);
    }
    let mut root = Value::from(root);
    // Chance would seldom make these right.
    for (name, other) in NAMES.into_iter().zip(NAMES.into_iter().cycle().skip(1)) {
        root["elements"][name]["status"] = name.into();
        root["reactions"][name]["elements"] = json!([name, other]);
        root["shop"][name]["tab"] = other.into();
        let enemy = &mut root["enemies"][name];
        if enemy.get("phases").is_some() {
            let actions: Vec<_> =
                NAMES.into_iter().filter(|&action| !enemy["actions"][action].is_null()).collect();
            enemy["phases"]["first"] = json!({ "actions": actions });
            enemy["phases"]["last"] = json!({ "below": 0.99, "actions": actions, "cooldown": 0.1 });
        }
    }
    Ok(root)
}

/// Content that validates: [`content_json`], less whatever the loader objects to.
pub fn content(u: &mut Unstructured<'_>) -> Result<Content> {
    let mut file = content_json(u)?;
    for _ in 0..REPAIRS {
        for section in ["enemies", "weapons"] {
            if file[section]["a"].is_null() {
                file[section]["a"] = json!({});
            }
        }
        match Content::from_json(file.to_string()) {
            Ok(content) => return Ok(content),
            Err(error) => {
                error.problems().iter().for_each(|problem| _ = cut(&mut file, &problem.path))
            }
        }
    }
    Err(arbitrary::Error::IncorrectFormat)
}

/// Removes the deepest key that a file has along a path. Returns whether it has any.
fn cut(file: &mut Value, path: &str) -> bool {
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    let Some(object) = file.as_object_mut() else { return false };
    object.get_mut(key).is_some_and(|inner| cut(inner, rest)) || object.remove(key).is_some()
}

fn value(u: &mut Unstructured<'_>, schema: &Value, depth: usize) -> Result<Value> {
    if let Some(target) = schema["$ref"].as_str().and_then(|path| SCHEMA.pointer(&path[1..])) {
        return value(u, target, depth);
    }
    if let Some(choices) = schema["anyOf"].as_array() {
        let choices: Vec<&Value> =
            choices.iter().filter(|choice| choice["type"] != "null").collect();
        let choice = *u.choose(&choices)?;
        return value(u, choice, depth);
    }
    if let Some(words) = schema["enum"].as_array() {
        return u.choose(words).cloned();
    }
    Ok(match schema["type"].as_str().or(schema["type"][0].as_str()) {
        _ if !schema["const"].is_null() => schema["const"].clone(),
        Some("boolean") => u.ratio(1, 3)?.into(),
        Some("integer") => (number(u, schema)?.ceil() as i64).into(),
        Some("number") => number(u, schema)?.into(),
        Some("string") => name(u, schema)?.into(),
        Some("array") => list(u, schema, depth)?.into(),
        _ => object(u, schema, depth)?.into(),
    })
}

fn number(u: &mut Unstructured<'_>, schema: &Value) -> Result<f64> {
    let (least, most) =
        (schema["minimum"].as_f64().unwrap_or(-1e9), schema["maximum"].as_f64().unwrap_or(1e9));
    Ok(match u.int_in_range(0..=31)? {
        31 => most,
        30 => least,
        _ => u.choose(&USUAL)?.clamp(least, most),
    })
}

fn name(u: &mut Unstructured<'_>, schema: &Value) -> Result<String> {
    // Most stats are not for attacks, and a weapon's own stats matter most.
    const FAVOURITES: [&str; 8] =
        ["damage", "cooldown", "count", "volleys", "size", "duration", "pierce", "homing"];
    match schema["x-section"].as_str() {
        Some("stats") if u.arbitrary()? => u.choose(&STATS).cloned(),
        Some("stats") => u.choose(&FAVOURITES).map(ToString::to_string),
        _ => u.choose(&NAMES).map(ToString::to_string),
    }
}

fn list(u: &mut Unstructured<'_>, schema: &Value, depth: usize) -> Result<Vec<Value>> {
    match schema["prefixItems"].as_array() {
        Some(items) => items.iter().map(|item| value(u, item, depth + 1)).collect(),
        None => {
            (0..*u.choose(&[0, 1, 2, 2])?).map(|_| value(u, &schema["items"], depth + 1)).collect()
        }
    }
}

fn object(u: &mut Unstructured<'_>, schema: &Value, depth: usize) -> Result<Map<String, Value>> {
    let mut object = Map::new();
    let mut fields: Vec<_> = schema["properties"].as_object().into_iter().flatten().collect();
    fields.sort_by_key(|&(key, _)| key);
    for (key, field) in fields
        .into_iter()
        .filter(|(key, _)| !matches!(key.as_str(), "name" | "text" | "color" | "tags" | "extra"))
    {
        let is_required = schema["required"]
            .as_array()
            .is_some_and(|keys| keys.iter().any(|needed| needed == key));
        if is_required || u.int_in_range(0..=2 * DEEPEST)? > DEEPEST + depth {
            object.insert(key.clone(), value(u, field, depth + 1)?);
        }
    }
    let ranked =
        schema["patternProperties"].as_object().and_then(|patterns| patterns.values().next());
    let members =
        ranked.or(schema.get("additionalProperties").filter(|members| members.is_object()));
    for (members, rank) in members.into_iter().cycle().zip(2..u.int_in_range(2..=5)?) {
        let key =
            if ranked.is_some() { rank.to_string() } else { name(u, &schema["propertyNames"])? };
        object.insert(key, value(u, members, depth + 1)?);
    }
    Ok(object)
}
