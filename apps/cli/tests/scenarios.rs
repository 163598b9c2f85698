//! `bh test`, `bh check` and `bh fmt`, as a user calls them.

mod support;

use std::fs;

use serde_json::Value;

use self::support::Folder;

const MIXED: &str = "scenario \"slow\" {\n    mode survival\n    autoplay\n    wait 1m\n    expect kills > 0\n}\n\n\
    scenario \"it's <n> & $(more)\" for n in 1..=2 {\n    give gold $n\n    expect gold == 1\n}\n";

fn with_mixed() -> Folder {
    let folder = Folder::new();
    folder.write("suite/deep/mixed.scn", MIXED);
    folder.write("suite/notes.txt", "not a scenario");
    folder
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap_or_default()
}

#[test]
fn cases_are_reported_in_order_and_a_failure_can_be_rerun_and_replayed() {
    let folder = with_mixed();
    folder.write("suite/twice.scn", "include \"deep/mixed.scn\"\n");
    let (output, _) = folder.exits(1, "test suite suite/deep/mixed.scn --paranoid");
    let verdicts: Vec<&str> =
        output.lines().take(3).filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(
        (verdicts, output.lines().last()),
        (vec!["ok", "ok", "FAILED"], Some("2 passed, 1 failed"))
    );

    let after =
        |label: &str| output.lines().find_map(|line| line.strip_prefix(label)).unwrap().trim();
    assert!(folder.exits(1, after("rerun:  bh")).0.ends_with("\n0 passed, 1 failed\n"));
    assert!(folder.succeeds(&format!("replay {} --json", after("replay:"))).contains("\"gold\":2"));
    assert!(folder.succeeds("test suite --filter SLOW").ends_with("\n1 passed, 0 failed\n"));
}

#[test]
fn json_junit_and_a_trace_tell_the_same() {
    let folder = with_mixed();
    let report: Value =
        serde_json::from_str(&folder.exits(1, "test suite --json --trace --junit out.xml").0)
            .unwrap();
    assert_eq!(
        (&report["passed"], &report["failed"], &report["cases"][0]["ticks"]),
        (&2.into(), &1.into(), &3600.into())
    );
    assert_eq!(
        (&report["cases"][2]["failure"]["line"], &report["cases"][2]["trace"][0]),
        (&10.into(), &"     0  give gold $n".into())
    );

    let junit = read(&folder, "out.xml");
    assert!(
        junit.contains("tests=\"3\"")
            && junit.contains("failures=\"1\"")
            && junit.contains("it&apos;s &lt;n&gt; &amp; $(more) [n=2]"),
        "{junit}"
    );
    assert!(
        folder
            .succeeds("test suite --filter n=1 --trace --junit out.xml")
            .contains("0  expect gold == 1")
    );
    assert!(read(&folder, "out.xml").contains("failures=\"0\""));
    assert!(
        folder.fails(2, "test suite --junit suite/deep/mixed.scn").contains("not a JUnit report")
    );
}

#[test]
fn a_mistake_or_finding_no_case_is_an_error() {
    let folder = with_mixed();
    assert!(folder.fails(2, "test suite --filter nothing").contains("no case matches"));
    assert!(folder.fails(2, "test missing").contains("cannot read missing"));
    folder.write("empty/blank.scn", "# Nothing yet.\n");
    assert!(folder.fails(2, "test empty").contains("no scenario"));
    folder.write("suite/typo.scn", "scenario \"a\" {\n    expect kils == 0\n}\n");
    let (output, errors) = folder.exits(2, "test suite");
    assert!(output.is_empty() && errors.contains("did you mean `kills`?"));
}

#[test]
fn bless_rewrites_what_it_may_and_fails_the_rest() {
    let folder = Folder::new();
    let file = |first: u32| {
        format!(
            "scenario \"a\" {{\n  wait 3t\n  pin tick={first}\n}}\nscenario \"b\" for n in 1..=2 {{\n  pin $n = 0\n}}\n"
        )
    };
    folder.write("pins.scn", file(0));
    folder.exits(1, "test pins.scn --bless --filter n=1");
    assert_eq!(read(&folder, "pins.scn"), file(0));
    let (output, errors) = folder.exits(1, "test pins.scn --bless");
    assert!(
        output.ends_with("1 passed, 2 failed\n") && errors.contains("two values"),
        "{output}{errors}"
    );
    assert_eq!(read(&folder, "pins.scn"), file(3));
}

#[test]
fn check_validates_each_sort_of_file_and_runs_nothing() {
    let folder = with_mixed();
    folder.write("game.json", r#"{ "enemies": { "bat": {} }, "weapons": { "whip": {} } }"#);
    folder.write("patch.json", r#"{ "enemies": { "tank": { "hp": 1 } } }"#);
    let expected = "ok  suite/deep/mixed.scn: 3 cases\nok  game.json: a whole content\nok  patch.json: a patch\n";
    assert_eq!(folder.succeeds("check suite game.json patch.json").replace('\\', "/"), expected);

    folder.write(
        "dangling.json",
        r#"{ "enemies": { "bat": { "escort": { "swarmer": 1 } } }, "weapons": { "whip": {} } }"#,
    );
    folder.write("typo.json", r#"{ "enemies": { "tank": { "hpp": 1 } } }"#);
    folder.write("idle.scn", "scenario \"a\" {\n    wait 1s\n}\n");
    let errors = folder.fails(2, "check dangling.json typo.json idle.scn");
    for expected in ["there is no enemy `swarmer`", "did you mean `hp`?", "checks nothing"] {
        assert!(errors.contains(expected), "{errors}");
    }
    assert!(!errors.contains("at least one weapon"));
}

#[test]
fn fmt_rewrites_or_checks_and_leaves_a_broken_file_alone() {
    let folder = with_mixed();
    assert_eq!(folder.succeeds("fmt --check"), "");
    let messy = MIXED.replace("    ", "\t").replace('\n', "\r\n");
    folder.write("messy.scn", &messy);
    assert!(folder.exits(1, "fmt --check").0.contains("messy.scn"));
    assert_eq!(read(&folder, "messy.scn"), messy);
    folder.write("broken.scn", "scenario  \"a\" {");
    assert!(folder.fails(2, "fmt").contains("never closed"));
    assert_eq!(
        (read(&folder, "messy.scn"), read(&folder, "broken.scn")),
        (MIXED.to_owned(), "scenario  \"a\" {".to_owned())
    );
}

#[test]
fn a_game_that_bh_has_only_part_of_is_pointed_out() {
    let folder = Folder::new();
    let game = r#"{ "enemies": { "bat": {} }, "shop": { "hat": { "bonuses": { "damage": { "add": 1 } } } },
        "weapons": { "whip": { "attack": { "delivery": "external" } } } }"#;
    folder.write("game.json", game);
    folder.write("a.scn", "scenario \"a\" {\n    give weapon whip\n    expect kills == 0\n}\n");
    for (status, command) in [(2, "test a.scn"), (2, "check a.scn"), (1, "save buy meta.json hat")]
    {
        assert!(folder.fails(status, command).contains("give --content FILE"), "{command}");
    }
    for command in ["test a.scn", "run --minutes 0.1", "sweep --seeds 1 --minutes 0.1"] {
        let (_, warnings) = folder.exits(0, &format!("{command} --content game.json"));
        assert!(warnings.contains("`whip` is external"), "{command}");
    }
}
