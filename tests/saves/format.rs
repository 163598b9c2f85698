//! From bytes to a save and back.

use std::assert_matches;

use bullet_heaven::limits::{MAX_SAVE_BYTES, MAX_SAVE_FIELD_BYTES};
use bullet_heaven::{Content, Loaded, Meta, SaveFormat, SaveFormatError, Sim};
use serde_json::{Value, json};

use crate::support::{begin, bytes, finish, full, json, load, with_gold};

fn decode(text: impl AsRef<[u8]>) -> Result<Loaded, SaveFormatError> {
    SaveFormat::default().decode(text.as_ref())
}

fn dropped(loaded: &Loaded) -> Vec<(&str, bool)> {
    loaded.dropped.iter().map(|dropped| (dropped.field.as_str(), dropped.is_restored)).collect()
}

/// The JSON with every object's keys backwards, tabs, CRLF, and `.0` after every whole number.
fn retyped(value: &Value) -> String {
    let join = |parts: Vec<String>| parts.join(",\r\n\t");
    match value {
        Value::Object(object) => format!(
            "{{{}}}",
            join(
                object
                    .iter()
                    .rev()
                    .map(|(key, value)| format!("{key:?} : {}", retyped(value)))
                    .collect()
            )
        ),
        Value::Array(items) => format!("[{}]", join(items.iter().map(retyped).collect())),
        Value::Number(number) if number.is_u64() => format!("{number}.0"),
        other => other.to_string(),
    }
}

#[test]
fn a_save_edited_in_notepad_loads_the_same() {
    let content = Content::bundled();
    let mut meta = full(&content);
    meta.remove_host_field("volume");
    let text = format!("\u{feff}{}\r\n\r\n", retyped(&json(&meta)));
    let utf16 =
        |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for file in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(load(file), meta);
    }
}

#[test]
fn only_the_version_is_required() {
    assert_eq!(load(r#"{"schema_version": 1}"#), Meta::default());
    assert_eq!(json(&Meta::default())["survival_difficulty"], "normal");
}

#[test]
fn the_first_format_still_loads_whole() {
    let (content, text) = (Content::bundled(), include_str!("../fixtures/save_1.json"));
    let meta = load(text);
    let (written, frozen) = (json(&meta), serde_json::from_str::<Value>(text).unwrap());
    for (key, value) in frozen.as_object().unwrap().iter().filter(|(key, _)| *key != "suspended") {
        assert_eq!(&written[key], value, "{key}");
    }
    assert_eq!((meta.level(&content, "greed"), meta.suspended().unwrap().summary().gold), (2, 7));
}

#[test]
fn the_first_formats_other_fields_still_load_whole() {
    let text = include_str!("../fixtures/save_1_rest.json");
    let frozen = serde_json::from_str::<Value>(text).unwrap();
    for (key, value) in frozen.as_object().unwrap() {
        assert_eq!(&json(&load(text))[key], value, "{key}");
    }
    assert_eq!(load(text).expedition().cleared(), 2);
}

#[test]
fn every_field_of_the_save_is_in_a_frozen_one() {
    let frozen =
        [include_str!("../fixtures/save_1.json"), include_str!("../fixtures/save_1_rest.json")]
            .map(|text| serde_json::from_str::<Value>(text).unwrap());
    for key in json(&full(&Content::bundled())).as_object().unwrap().keys() {
        assert!(frozen.iter().any(|save| !save[key].is_null()), "{key}");
    }
}

#[test]
fn any_one_bad_field_costs_only_itself() {
    let meta = full(&Content::bundled());
    let (good, fresh) = (json(&meta), json(&Meta::default()));
    for key in good.as_object().unwrap().keys().filter(|key| !key.ends_with("_version")) {
        let mut spoiled = good.clone();
        spoiled[key] = "SPOILED".into();
        let text = spoiled.to_string().replace("\"SPOILED\"", "1e999");
        let loaded = decode(&text).unwrap();
        assert_eq!(dropped(&loaded), [(key.as_str(), false)]);
        // The suspended run brings its own ticket back.
        spoiled[key] = if key == "open_tickets" { good[key].clone() } else { fresh[key].clone() };
        assert!(
            good.as_object().unwrap().keys().all(|key| json(&loaded.meta)[key] == spoiled[key]),
            "{key}"
        );

        let recovered =
            SaveFormat::default().recover(text.as_bytes(), || Some(bytes(&meta))).unwrap();
        assert_eq!((dropped(&recovered), &recovered.meta), (vec![(key.as_str(), true)], &meta));
    }
}

#[test]
fn a_bad_entry_costs_only_that_entry() {
    let content = Content::bundled();
    let text = r#"{ "schema_version": 1, "banked_gold": 5, "banked_gold": 6,
        "levels": { "greed": -1, "magnet": 2, "haste": 1.5 }, "owned_skins": [3, "beta"] }"#;
    let backup = r#"{ "schema_version": 1, "levels": { "greed": 3, "might": 4 } }"#;
    let loaded = SaveFormat::default().recover(text.as_bytes(), || Some(backup.into())).unwrap();
    assert_eq!(
        dropped(&loaded),
        [
            ("banked_gold", false),
            ("levels.greed", true),
            ("levels.haste", false),
            ("owned_skins.0", true)
        ]
    );
    assert_eq!(
        ["greed", "magnet", "haste", "might"].map(|item| loaded.meta.level(&content, item)),
        [3, 2, 0, 0]
    );
    assert!(
        loaded.meta.gold() == 6 && loaded.meta.owns_skin(&content, content.id("beta").unwrap())
    );
    assert_eq!(
        loaded.notes()[1],
        "`levels.greed` was dropped (invalid value: integer `-1`, expected u64), and was recovered from a backup."
    );
}

#[test]
fn what_this_build_does_not_know_is_inert_and_is_written_back_as_it_was() {
    let content = Content::bundled();
    let strange = r#"{"b":1e999,  "a":[0.10, "\u00e9"]}"#;
    let text = format!(
        r#"{{ "schema_version": 1, "banked_gold": 200, "later": {strange}, "levels": {{ "Warp Core": 2, "greed": 99 }},
        "owned_skins": ["gone"], "equipped_skin": "gone", "ship": "gone", "bay": ["gone"], "host": {{ "theirs": {strange} }},
        "suspended": {{ "summary": {{ "ticket": 1, "more": {strange} }}, "snapshot": "", "beside": {strange} }} }}"#
    );
    let mut meta = load(text);
    let mut plain = load(r#"{ "schema_version": 1, "levels": { "greed": 5 } }"#);
    assert_eq!(
        (meta.loadout(&content), meta.skin(&content), meta.ship(&content)),
        (plain.loadout(&content), None, plain.ship(&content))
    );
    assert_eq!(meta.buy(&content, "greed"), plain.buy(&content, "greed"));

    meta.buy(&content, "reroll").unwrap();
    let written = String::from_utf8(bytes(&meta)).unwrap();
    assert_eq!((written.matches(strange).count(), written.matches("\"gone\"").count()), (4, 4));
    assert!(written.contains(r#""Warp Core": 2"#) && written.contains(r#""greed": 99"#));
}

#[test]
fn a_suspended_runs_summary_and_snapshot_cover_for_each_other() {
    let content = Content::bundled();
    let good = json(&full(&content));
    let spoil = |pointer: &str| {
        let mut save = good.clone();
        *save.pointer_mut(pointer).unwrap() = "?".into();
        decode(save.to_string()).unwrap()
    };
    for pointer in ["/suspended/summary/gold", "/suspended/summary/ticket", "/suspended/summary"] {
        assert_eq!(json(&spoil(pointer).meta), good);
    }
    let mut meta = spoil("/suspended/snapshot").meta;
    assert!(Sim::restore(&content, meta.suspended().unwrap().snapshot()).is_err());
    assert_eq!(meta.bank_suspended().unwrap().gold, 7);
}

#[test]
fn a_backups_suspended_run_is_not_brought_back_once_it_has_paid() {
    let (content, mut meta) = (Content::bundled(), Meta::default());
    let sim = begin(&mut meta, &content, 10);
    meta.suspend(sim.summary(), sim.snapshot()).unwrap();
    let backup = bytes(&meta);
    meta.bank(&finish(sim)).unwrap();
    let mut spoiled = json(&meta);
    (spoiled["suspended"], spoiled["open_tickets"]) = (json!(0), json!(0));
    let loaded =
        SaveFormat::default().recover(spoiled.to_string().as_bytes(), || Some(backup)).unwrap();
    assert_eq!((loaded.meta.gold(), loaded.meta.suspended()), (10, None));
}

#[test]
fn the_version_is_read_first() {
    let error = |text: &str| decode(text).unwrap_err();
    assert_matches!(
        error(r#"{ "banked_gold": 1e999, "levels": 3, "schema_version": 2 }"#),
        SaveFormatError::Newer { found: 2, .. }
    );
    for version in ["0", "-1", "1.5", "\"1\"", "null", "1e999", "1, \"schema_version\": 2"] {
        assert_eq!(
            error(&format!(r#"{{ "schema_version": {version} }}"#)),
            SaveFormatError::UnknownVersion("schema_version"),
            "{version}"
        );
    }
    assert_eq!(
        error(r#"{ "name": "another program's file" }"#),
        SaveFormatError::UnknownVersion("schema_version")
    );
    let causes =
        ["", "{\"schema_version\": 1, ", "\0\0\0", "[1]"].map(|text| error(text).to_string());
    assert_eq!(
        causes,
        ["is empty", "is cut short", "holds NUL bytes", "is not a JSON object"]
            .map(|cause| format!("the save is damaged: it {cause}"))
    );
}

#[test]
fn a_save_past_a_limit_is_neither_read_nor_made() {
    let long = "7".repeat(MAX_SAVE_FIELD_BYTES);
    let keys: String = (0..70_000).map(|key| format!(",\"{key}\":0")).collect();
    for rest in [format!(", \"ship\": \"{long}\""), keys, " ".repeat(MAX_SAVE_BYTES)] {
        assert_eq!(
            decode(format!("{{\"schema_version\": 1{rest}}}")),
            Err(SaveFormatError::TooLarge)
        );
    }
    let mut meta = Meta::default();
    meta.set_host_field("hoard", &long.repeat(33)).unwrap();
    assert_eq!(SaveFormat::default().encode(&meta), Err(SaveFormatError::TooLarge));
}

#[test]
fn the_hosts_fields_have_their_own_version_and_the_same_salvage() {
    let format = |version| {
        SaveFormat::with_host(version, |version, key, value| match (version, key) {
            (1, "volume") if !value.is_u64() => Err("expected a percentage".to_owned()),
            (2, "volume") if !value.is_f64() => Err("expected a fraction".to_owned()),
            _ => Ok(()),
        })
    };
    let mut meta = with_gold(9);
    meta.set_host_field("volume", &80).unwrap();
    meta.set_host_field("name", &"Zoë").unwrap();
    let old = format(1).encode(&meta).unwrap();
    let refusal = format(2).encode(&meta).unwrap_err();
    assert_matches!(refusal, SaveFormatError::BadField(_));
    assert_eq!(refusal.to_string(), "`host.volume` would not load again: expected a fraction");

    let spoiled = String::from_utf8(old.clone()).unwrap().replace("80", "\"loud\"");
    let loaded = format(1).decode(spoiled.as_bytes()).unwrap();
    assert_eq!(
        (dropped(&loaded), loaded.meta.host_field("name")),
        (vec![("host.volume", false)], Some("Zoë".to_owned()))
    );
    assert_eq!(
        format(1)
            .recover(spoiled.as_bytes(), || Some(old.clone()))
            .unwrap()
            .meta
            .host_field("volume"),
        Some(80)
    );

    let mut migrated = format(2).decode(&old).unwrap().meta;
    assert_eq!(migrated.host_version(), Some(1));
    migrated.set_host_field("volume", &0.8).unwrap();
    migrated.set_host_version(2);
    let new = format(2).encode(&migrated).unwrap();
    assert_matches!(
        format(1).recover(&new, || Some(old)),
        Err(SaveFormatError::Newer { field: "host_version", .. })
    );
    assert_eq!(bytes(&load(&new)), new);
}
