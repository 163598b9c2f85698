//! The definitions that content has without writing them.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};
use strum::IntoEnumIterator;

use super::defs::element::GENERIC_REACTION;
use super::defs::item::{MOD_POOL, WEAPON_POOL};
use super::defs::pickup::{GEM, WEAPON_DROP};
use super::defs::stat::Stat;

/// Adds what the rules need and the content leaves out. What has the wrong shape is left to be reported.
pub(super) fn add(root: &mut Map<String, Value>) {
    for stat in Stat::iter() {
        define(root, "stats", stat.into(), json!({}));
    }
    define(root, "pools", WEAPON_POOL, json!({ "slots": 6 }));
    define(root, "pools", MOD_POOL, json!({}));
    define(root, "pickups", GEM, json!({}));
    define(root, "pickups", WEAPON_DROP, json!({ "radius": 24, "magnetic": false }));
    let elements = members(root, "elements").count();
    if members(root, "reactions").count() < elements * elements.saturating_sub(1) / 2 {
        let burst = json!({
            "target": "facing", "delivery": "burst", "fixed": ["count", "volleys"], "stats": { "size": 50 },
        });
        define(root, "reactions", GENERIC_REACTION, json!({ "effects": { "fire": burst } }));
    }

    if members(root, "shop_tabs").next().is_none() {
        for item in members(root, "shop").map(|(id, _)| id.clone()).collect::<Vec<_>>() {
            define(root, "shop_tabs", "shop", json!({}));
            define(root, "shop", &item, json!({ "tab": "shop" }));
        }
    }
    if members(root, "ships").next().is_none() {
        let evolutions =
            members(root, "weapons").filter_map(|(_, weapon)| weapon["evolutions"].as_object());
        let evolved: BTreeSet<&String> = evolutions.flat_map(Map::keys).collect();
        let unlocked = members(root, "weapons")
            .filter(|(id, weapon)| weapon["locked"] != true && !evolved.contains(id));
        let first: Vec<&String> = unlocked
            .min_by_key(|(id, weapon)| (weapon["order"].as_f64().unwrap_or(0.0) as i64, *id))
            .map(|(id, _)| id)
            .into_iter()
            .collect();
        define(root, "ships", "default", json!({ "weapons": first }));
    }
    if members(root, "stages").next().is_none() {
        let has_biomass =
            |enemy: &Value| enemy["boss"] != true && enemy["biomass"].as_f64() != Some(0.0);
        let enemies = members(root, "enemies").filter(|(_, enemy)| has_biomass(enemy));
        let enemies: Map<String, Value> = enemies.map(|(id, _)| (id.clone(), 1.into())).collect();
        let waves = json!({
            "first": { "at": 0, "biomass": 20, "enemies": enemies },
            "last": { "at": 1200, "biomass": 600, "hp": 5, "enemies": enemies },
        });
        define(
            root,
            "stages",
            "default",
            if enemies.is_empty() { json!({}) } else { json!({ "waves": waves }) },
        );
    }
}

fn members<'a>(
    root: &'a Map<String, Value>,
    section: &str,
) -> impl Iterator<Item = (&'a String, &'a Value)> + use<'a> {
    root.get(section).and_then(Value::as_object).into_iter().flatten()
}

/// Adds a definition, or to one that is written, the fields that it leaves out.
fn define(root: &mut Map<String, Value>, section: &str, id: &str, def: Value) {
    if let Value::Object(section) = root.entry(section).or_insert_with(|| json!({}))
        && let (Value::Object(written), Value::Object(implied)) =
            (section.entry(id).or_insert_with(|| json!({})), def)
    {
        implied.into_iter().for_each(|(key, value)| _ = written.entry(key).or_insert(value));
    }
}
