//! Content that loads: as people save it, patched, minimal, and at its most awkward.

use bullet_heaven::fuzzing::assert_sound;
use bullet_heaven::{
    BUNDLED_CONTENT, Color, Content, Document, Edit, EnemyKind, Feature, RarityId, RunConfig, Sim,
};
use serde_json::json;

use crate::support::{Scene, patched, played, sandbox};

#[test]
fn a_file_as_people_save_it_has_the_same_rules() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{BUNDLED_CONTENT}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let tree: serde_json::Value = serde_json::from_str(BUNDLED_CONTENT).unwrap();
    let variants = [
        format!("\u{feff}{BUNDLED_CONTENT}").into_bytes(),
        BUNDLED_CONTENT.replace('\n', "\r\n").replace("  ", "\t").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        BUNDLED_CONTENT
            .replace("\"swarmer\"", "\"Swarmer\"")
            .replacen("\"Swarmer\"", "\"SWARMER\"", 1)
            .into_bytes(),
        BUNDLED_CONTENT
            .replace("\"biomass\": 2,", "\"biomass\": 2.0,")
            .replace("\"hp\": 10,", "\"hp\": 1e1,")
            .into_bytes(),
        tree.to_string().into_bytes(),
    ];
    for (index, bytes) in variants.into_iter().enumerate() {
        assert_ne!(bytes, BUNDLED_CONTENT.as_bytes());
        assert_eq!(
            Content::from_json(bytes).unwrap().rules_hash(),
            Content::bundled().rules_hash(),
            "variant {index}"
        );
    }
}

#[test]
fn one_enemy_and_one_weapon_make_a_game() {
    let content =
        Content::from_json(r#"{ "enemies": { "Летучая_мышь": {} }, "weapons": { "鞭": {} } }"#)
            .unwrap();
    let summary = played(&content, 1, 60.0).summary();
    assert!(summary.kills_by_kind["летучая_мышь"] > 10 && summary.level > 1);
    assert_eq!(summary.damage[0].id, "鞭");
}

#[test]
fn a_patch_retunes_adds_and_deletes() {
    let content = patched(
        json!({ "Enemies": { "TANK": { "hp": 50, "actions": null }, "wasp": {} }, "mods": { "sniper": null } }),
    );
    let mut sim = sandbox(&content);
    let tank = sim.spawn("tank", [0.0, 300.0]);
    assert_eq!((sim.enemy(tank).unwrap().hp(), sim.enemy(tank).unwrap().radius()), (50.0, 26.0));
    assert!(
        content.id::<EnemyKind>("Wasp").is_ok()
            && content.id::<bullet_heaven::ModKind>("sniper").is_err()
    );
}

#[test]
fn only_the_last_of_several_patches_need_leave_the_content_valid() {
    let needs = Document::new("a", r#"{ "enemies": { "tank": { "escort": { "wasp": 1 } } } }"#);
    let gives = Document::new("b", r#"{ "enemies": { "wasp": {} } }"#);
    assert!(Content::bundled().patched([needs.clone()]).is_err());
    assert!(Content::bundled().patched([needs, gives]).is_ok());
}

#[test]
fn presentation_and_extra_reach_the_host() {
    let extra = json!({ "Sprite": "Bat.png", "frames": [1, 2.5, null] });
    let content = patched(
        json!({ "extra": extra, "enemies": { "vampire_bat": { "color": "#FF8000", "extra": extra } } }),
    );
    let info = content.info(content.id::<EnemyKind>("vampire_bat").unwrap()).unwrap();
    assert_eq!(
        (info.name.as_str(), info.color, &info.extra, content.extra()),
        ("Vampire bat", Some(Color([255, 128, 0])), &extra, &extra)
    );
    let rarities: Vec<&str> = content
        .ids::<RarityId>()
        .into_iter()
        .map(|id| content.info(id).unwrap().id.as_str())
        .collect();
    assert_eq!(rarities, ["common", "uncommon", "rare", "epic"]);
}

#[test]
fn content_that_would_run_away_is_held_to_the_limits() {
    let again = json!({ "fire": { "pattern": "ring", "stats": { "count": 1000 }, "on_hit": { "split": 1 } } });
    let content = patched(json!({
        "levelling": { "first_step": 1, "step_increase": 0, "step_growth": 0 },
        "enemies": { "swarmer": { "hp": 1e9 } },
        "mods": { "split_shot": { "copies": 10000 } },
        "weapons": { "blaster": { "attack": { "stats": { "cooldown": 0, "count": 1000, "pierce": 10000 }, "on_hit": again } } },
    }));
    let mut sim = Sim::new(&content, RunConfig::survival(1)).unwrap();
    sim.edit(Edit::Lock(Feature::Offers)).unwrap();
    sim.edit(Edit::GiveXp { pilot: sim.me(), amount: u64::MAX }).unwrap();
    (0..50).for_each(|_| sim.give_mod("split_shot"));
    (0..200).for_each(|index| _ = sim.spawn("swarmer", [index as f32, 0.0]));
    (0..4).for_each(|_| sim.tick(&[]));
    assert_eq!(sim.first_pilot().level(), 999);
    assert!((100_000..=bullet_heaven::limits::MAX_SHOTS).contains(&sim.shots().len()));

    let mut quiet = Sim::new(
        &patched(json!({ "stats": { "spawn_pressure": { "base": 0 } } })),
        RunConfig::survival(1),
    )
    .unwrap();
    quiet.idle(600);
    assert_eq!(quiet.enemy_count(), 0);
    assert_sound(&quiet);
}

#[test]
fn a_definition_is_found_by_its_sections_key_and_an_id_gives_its_own() {
    let content = Content::bundled();
    assert_eq!(content.key(content.id::<EnemyKind>("TANK").unwrap()), Some("tank"));
    assert_eq!(content.find("enemies", "Tank").unwrap().name, "Tank");
    assert_eq!(content.find("rooms", "ember_start").unwrap().id, "ember_start");
    let noun = |section, name| content.find(section, name).unwrap_err().noun;
    assert_eq!([noun("enemies", "tnak"), noun("enemy", "tank")], ["enemy", "section"]);
}

#[test]
fn a_runs_rules_hash_covers_the_dungeon_only_if_it_plays_it() {
    let contents = [Content::bundled(), patched(json!({ "dungeon": { "rooms": 33 } }))];
    let hashes = |config: RunConfig| {
        contents.each_ref().map(|content| Sim::new(content, config.clone()).unwrap().rules_hash())
    };
    let ([a, b], [c, d]) = (hashes(RunConfig::survival(1)), hashes(RunConfig::dungeon(1)));
    assert!(a == b && c != d);
}
