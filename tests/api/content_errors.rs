//! Broken content gets its problems named, each with its place.

use bullet_heaven::{BUNDLED_CONTENT, Content, Document, RunConfig, Sim, limits};
use serde_json::{Value, json};

use crate::support::{Scene, for_cases};

fn patch_error(patch: &str) -> String {
    Content::bundled().patched([Document::new("p.json", patch)]).unwrap_err().to_string()
}

fn file_error(bytes: impl Into<Vec<u8>>) -> String {
    Content::load(Document::new("c.json", bytes), []).unwrap_err().to_string()
}

/// Lines of the bundled file change as it is tuned, so they are left out.
fn steady_patch_error(patch: &str) -> String {
    let error = patch_error(patch);
    let Some(rest) = error.strip_prefix("bible.json:") else { return error };
    format!("bible.json{}", rest.trim_start_matches(|c: char| c.is_ascii_digit()))
}

/// Each case is a patch on one line, and on the next the message that it gets.
#[test]
fn each_mistake_in_a_patch_is_explained() {
    let lines: Vec<&str> = include_str!("../fixtures/broken_patches.txt")
        .lines()
        .filter(|line| !line.is_empty())
        .collect();
    let (cases, []) = lines.as_chunks() else { panic!("a patch has no message") };
    let wrong = cases
        .iter()
        .map(|[patch, expected]| (patch, expected, steady_patch_error(patch)))
        .filter(|(_, expected, got)| got != *expected);
    let wrong: Vec<String> = wrong.map(|(patch, _, got)| format!("{patch}\n{got}\n")).collect();
    assert!(wrong.is_empty(), "these differ:\n{}", wrong.join("\n"));
}

#[test]
fn the_first_shape_error_of_each_definition_comes_before_every_error_of_meaning() {
    let text = r#"{
      "enemies": {
        "bat":   { "hp": -1,
                   "drops": "nothing" },
        "ghost": { "hp": "lots", "speed": "fast" },
        "rat":   { "escort": { "ghost": 1, "bta": 2 } }
      },
      "weapons": { "whip": { "atack": {} } }
    }"#;
    let error = Content::load(Document::new("game.json", text), []).unwrap_err();
    let places: Vec<(usize, &str)> =
        error.problems().iter().map(|problem| (problem.line, problem.path.as_str())).collect();
    let expected = [
        (8, "weapons.whip.atack"),
        (5, "enemies.ghost.hp"),
        (3, "enemies.bat.hp"),
        (4, "enemies.bat.drops"),
        (6, "enemies.rat.escort.bta"),
    ];
    assert_eq!(places, expected);
}

#[test]
fn a_problem_is_placed_in_the_file_that_has_it() {
    let line = BUNDLED_CONTENT
        .lines()
        .position(|line| line.contains(r#""spawn": { "spore": 1 }"#))
        .unwrap()
        + 1;
    let error = patch_error(r#"{ "enemies": { "spore": null } }"#);
    assert!(
        error.starts_with(&format!(
            "bible.json:{line}: enemies.bloom.on_death.spawn.spore: there is no enemy `spore`"
        )),
        "{error}"
    );
}

#[test]
fn files_that_are_not_content_say_so() {
    assert_eq!(file_error(""), "c.json:1: the file is empty; expected a JSON object");
    assert_eq!(
        file_error("[]"),
        "c.json:1: expected an object with sections such as `enemies` and `weapons`"
    );
    assert_eq!(
        file_error(*b"{\n\"caf\xe9\": 1}"),
        "c.json:2: the file is not UTF-8; save it as UTF-8"
    );
    assert_eq!(
        file_error("{}"),
        "c.json:1: enemies: content needs at least one enemy\nc.json:1: weapons: content needs at least one weapon"
    );
}

#[test]
fn input_past_a_limit_is_refused() {
    assert!(file_error(vec![b' '; limits::MAX_CONTENT_BYTES + 1]).contains("too large"));
    assert!(
        patch_error(&format!(r#"{{ "extra": {}{} }}"#, "[".repeat(100_000), "]".repeat(100_000)))
            .contains("nested more than 32 deep")
    );
    let many = |count: usize, def: Value| {
        json!({ "enemies": (0..count).map(|n| (format!("e{n}"), def.clone())).collect::<Value>() })
            .to_string()
    };
    assert!(patch_error(&many(limits::MAX_KEYS + 1, json!({}))).contains("at most 4096 keys"));
    assert!(patch_error(&many(1_000, json!({ "hp": 0 }))).ends_with("stopped after 100 problems"));
}

#[test]
fn objects_and_lists_are_counted_over_all_the_documents_of_a_load() {
    let half = json!({ "extra": vec![json!([]); limits::MAX_CONTAINERS / 2] }).to_string();
    let content = Content::bundled().patched([Document::new("first", half.as_str())]).unwrap();
    let error = content.patched([Document::new("second", half)]).unwrap_err();
    let [problem] = error.problems() else { panic!("{error}") };
    assert_eq!(problem.file, "second");
    assert_eq!(problem.message, "too large: the limit is 250000 objects and lists in all");
}

#[test]
fn whatever_is_put_anywhere_is_refused_or_plays() {
    fn pointers(value: &Value, pointer: String, all: &mut Vec<String>) {
        value
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, child)| pointers(child, format!("{pointer}/{key}"), all));
        all.push(pointer);
    }
    let (bible, mut places): (Value, _) =
        (serde_json::from_str(BUNDLED_CONTENT).unwrap(), Vec::new());
    pointers(&bible, String::new(), &mut places);
    let values = json!([null, true, 0, 0, 0.001, 1, 1000, -1, 1e9, 1e39, "", "swarmer", "ring", [], [0], {}, { "swarmer": 1 }]);
    let (mut refused, mut played) = (0, 0);
    for_cases(500, 16, |u| {
        let mut content = bible.clone();
        *content.pointer_mut(u.choose(&places)?).unwrap() =
            u.choose(values.as_array().unwrap())?.clone();
        let Ok(content) = Content::from_json(content.to_string()) else {
            refused += 1;
            return Ok(());
        };
        let mut sim = Sim::new(&content, RunConfig::survival(1)).unwrap();
        for kind in content.ids() {
            sim.edit(bullet_heaven::Spawn::new(kind, [150.0, 0.0])).unwrap();
        }
        sim.play(4.0);
        bullet_heaven::fuzzing::assert_sound(&sim);
        played += 1;
        Ok(())
    });
    assert!(refused > 100 && played > 50, "{refused} refused, {played} played");
}
