//! The JSON Schemas in `data/`.

use std::path::Path;

use bullet_heaven::{BUNDLED_CONTENT, BUNDLED_STORY, Content, Document, schema};
use serde_json::{Value, json};

fn accepts(schema: Value, instance: &Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:schema", schema).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    schemas.validate(instance, index).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_files_are_current() {
    for (name, schema) in
        [("content", schema::content()), ("patch", schema::patch()), ("story", schema::story())]
    {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("data/{name}.schema.json"));
        let text = format!("{schema:#}\n");
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let stored = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert!(stored == text, "{name}.schema.json is stale: run this with UPDATE_SCHEMAS=1");
    }
}

#[test]
fn whole_games_fit_both_schemas() {
    let games = [
        BUNDLED_CONTENT,
        include_str!("../fixtures/content_1.json"),
        include_str!("../../book/examples/arena_shop.json"),
    ];
    for game in games.map(|text| serde_json::from_str(text).unwrap()) {
        assert_eq!(accepts(schema::content(), &game), Ok(()));
        assert_eq!(accepts(schema::patch(), &game), Ok(()));
    }
}

#[test]
fn the_campaign_fits_the_story_schema_and_a_misspelt_one_does_not() {
    let mut story: Value = serde_json::from_str(BUNDLED_STORY).unwrap();
    assert_eq!(accepts(schema::story(), &story), Ok(()));
    story["rooms"]["ember_a1"]["encounter"]["waves"][0]["cuont"] = 3.into();
    assert!(accepts(schema::story(), &story).is_err());
}

#[test]
fn the_patch_schema_and_the_loader_agree_on_shapes() {
    let attack = |attack: Value| json!({ "weapons": { "blaster": { "attack": attack } } });
    let cases = [
        (true, json!({ "enemies": { "tank": { "escort": null, "hp": 3.5, "extra": [1] } } })),
        (true, json!({ "weapons": { "blaster": { "levels": { "6": null } } } })),
        (true, attack(json!({ "pattern": { "fan": null, "wall": { "spacing": 10 } } }))),
        (true, attack(json!({ "pattern": { "fan": null, "ring": {} } }))),
        (true, attack(json!({ "delivery": "zone" }))),
        (false, attack(json!({ "delivery": "chain" }))),
        (false, attack(json!({ "delivery": "laser" }))),
        (false, attack(json!({ "pattern": { "fan": { "step": "wide" } } }))),
        (false, json!({ "enemies": { "tank": { "hp": 0 } } })),
        (false, json!({ "enemies": { "tank": { "hpp": 5 } } })),
        (false, json!({ "enemies": { "tank": { "color": "red" } } })),
        (false, json!({ "weapons": { "blaster": { "levels": { "two": {} } } } })),
        (false, json!({ "enemys": {} })),
    ];
    for (is_good, patch) in cases {
        let loaded = Content::bundled().patched([Document::new("patch", patch.to_string())]);
        let verdicts = (loaded.is_ok(), accepts(schema::patch(), &patch).is_ok());
        assert_eq!(verdicts, (is_good, is_good), "{patch}");
    }
}

#[test]
fn every_field_is_described() {
    fn undescribed(schema: &Value, found: &mut Vec<String>) {
        let is_choice = schema["required"].as_array().is_some_and(|keys| keys.len() == 1)
            && schema["properties"].as_object().is_some_and(|fields| fields.len() == 1);
        let fields = schema["properties"].as_object().into_iter().flatten().filter(|_| !is_choice);
        found.extend(
            fields
                .filter(|(_, field)| field["description"].is_null())
                .map(|(name, _)| name.clone()),
        );
        let members = schema.as_object().into_iter().flat_map(|object| object.values());
        members
            .chain(schema.as_array().into_iter().flatten())
            .for_each(|inner| undescribed(inner, found));
    }
    let mut found = Vec::new();
    undescribed(&schema::content(), &mut found);
    undescribed(&schema::story(), &mut found);
    assert_eq!(found, ["$schema", "$schema"]);
}
