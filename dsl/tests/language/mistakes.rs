//! What is said of typical mistakes. Review a change to these with `cargo insta review`.

use bullet_heaven_dsl::{Dialect, Options};

use crate::support::{load, load_with, scenario};

const IN_A_SCENARIO: [(&str, &str); 43] = [
    ("a misspelt enemy", "spawn swarmr at (0, 0); expect kills == 0"),
    ("a misspelt weapon", "give weapon blastr; expect kills == 0"),
    ("a mod given as a weapon", "give weapon sniper; expect kills == 0"),
    ("a misspelt statement", "spwan swarmer at (0, 0)"),
    ("a misspelt bare statement", "invulnerabel; expect kills == 0"),
    ("a misspelt keyword", "shoot from (0, 0) towards (1, 0)"),
    ("a misspelt option", "shoot from (0, 0) toward (1, 0) damge 5"),
    ("a misspelt value", "expect kils == 0"),
    ("a misspelt field", "expect pilot.health == 100"),
    ("a misspelt name", "spawn tank at (9, 9) as target; expect taget.hp > 0"),
    ("a misspelt event", "expect events(deaths) == 0"),
    ("a misspelt outcome", "expect outcome == victroy"),
    ("a misspelt reason", "refuse reroll because no_offers"),
    ("a misspelt id in set", "set enemies.swarmr.hp = 5; expect kills == 0"),
    ("a misspelt field in set", "set enemies.swarmer.hpp = 5; expect kills == 0"),
    ("a value out of range in set", "set enemies.swarmer.hp = -5; expect kills == 0"),
    ("a kind used as a name", "spawn tank at (9, 9); expect tank.hp > 0"),
    ("a missing unit", "wait 30; expect kills == 0"),
    ("a unit apart from its number", "wait 2 seconds"),
    ("an unknown unit", "wait 500ms"),
    ("a decimal comma", "wait 1,5s"),
    ("a decimal comma in a point", "move (0,5, 1); expect kills == 0"),
    ("a missing bracket", "move (1, 0"),
    ("a missing at", "spawn tank (100, 0)"),
    ("a missing within", "until kills > 0"),
    ("one equals sign", "expect kills = 0"),
    ("operators from C", "expect kills == 0 && gold == 0"),
    ("a comment from C", "// wait for it"),
    ("a semicolon", "wait 1s;"),
    ("a dash for a minus", "move (–1, 0)"),
    ("a check with no expect", "kills == 0"),
    ("a number for a condition", "expect kills"),
    ("a chain of comparisons", "expect 0 < kills < 5"),
    ("a checksum as a float", "expect checksum ~= 5"),
    ("set-up after the run began", "spawn tank at (9, 9); seed 3; expect kills == 0"),
    ("refusing a check", "refuse expect kills == 1"),
    ("a name that is taken", "let gold = 5; expect kills == 0"),
    ("a pin with no literal", "pin kills = gold"),
    ("a huge count", "spawn 1e12 tank ring 100; expect kills == 0"),
    ("a check that can never run", "repeat 0 {;     expect kills == 1; }"),
    ("no check at all", "wait 1s"),
    ("a misspelt room", "mode story; expect room == ember_a9"),
    ("a lesson in a scenario", "lesson \"one\" {; }; expect kills == 0"),
];

const IN_A_FILE: [(&str, &str); 18] = [
    (
        "an edit in a solution",
        "tutorial \"t\" {\n lesson \"l\" {\n objective \"o\" until gold > 0\n solve {\n give gold 1\n }\n }\n}",
    ),
    (
        "an input outside a solution",
        "tutorial \"t\" {\n lesson \"l\" {\n press warp\n objective \"o\" until gold > 0\n }\n}",
    ),
    ("a solution of nothing", "tutorial \"t\" {\n lesson \"l\" {\n solve {\n }\n }\n}"),
    ("a seed given twice", "scenario \"a\" for seed in [1] {\n    seed 5\n    expect true\n}\n"),
    (
        "a missing closing brace",
        "scenario \"a\" {\n    wait 1s\n\nscenario \"b\" {\n    expect kills == 0\n}\n",
    ),
    ("a missing opening brace", "scenario \"a\"\n    expect kills == 0\n}\n"),
    ("a brace too many", "scenario \"a\" {\n    expect kills == 0\n}\n}\n"),
    ("curly quotes", "scenario “a” {\n    expect kills == 0\n}\n"),
    ("a missing quote", "scenario \"a {\n    expect kills == 0\n}\n"),
    ("a statement outside a scenario", "wait 1s\n"),
    (
        "two scenarios of one name",
        "scenario \"a\" {\n    expect true\n}\n\nscenario \"a\" {\n    expect true\n}\n",
    ),
    ("a variable with no dollar", "scenario \"a\" for n in 1..=3 {\n    expect kills < n\n}\n"),
    ("an empty range", "scenario \"a\" for n in 5..=1 {\n    expect kills < $n\n}\n"),
    (
        "too few arguments",
        "define crowd(n, kind) {\n    spawn $n $kind ring 99\n}\n\nscenario \"a\" {\n    crowd(5)\n    expect true\n}\n",
    ),
    (
        "a define that uses itself",
        "define again {\n    again\n}\n\nscenario \"a\" {\n    again\n    expect true\n}\n",
    ),
    ("a missing include", "include \"nowhere.scn\"\n"),
    ("an include cycle", "include \"other.scn\"\n"),
    ("a broken patch", "scenario \"a\" {\n    patch \"broken.json\"\n    expect true\n}\n"),
];

#[test]
fn each_mistake_is_shown_with_how_to_mend_it() {
    let files = IN_A_SCENARIO.map(|(name, statements)| (name, scenario(statements))).into_iter();
    let dialect = Dialect::default();
    let explain = |(name, text): (&str, String)| {
        let files = [
            ("test.scn", text.as_bytes()),
            ("other.scn", b"include \"./test.scn\"\n"),
            ("broken.json", br#"{ "enemies": { "tank": { "hp": 0 } } }"#),
        ];
        let mistakes = load_with(&dialect, &files).map_or_else(
            |mistakes| mistakes.to_vec(),
            |suite| suite.cases().iter().filter_map(|case| case.flaw()).collect(),
        );
        assert_eq!(mistakes.len(), 1, "{name}: {mistakes:?}");
        assert!(mistakes[0].to_string().contains("= help: "), "{name}");
        format!("## {name}\n{}\n", mistakes[0])
    };
    let all: Vec<String> =
        files.chain(IN_A_FILE.map(|(name, text)| (name, text.to_owned()))).map(explain).collect();
    insta::assert_snapshot!(all.join("\n"));
}

#[test]
fn one_mistake_does_not_hide_the_next_or_breed_more() {
    let lines =
        |text: &str| load(text).unwrap_err().iter().map(|mistake| mistake.line).collect::<Vec<_>>();
    assert_eq!(
        lines(&scenario("wait 1,5s; repeat ) {; move (1; }; expect kills = 0")),
        [2, 3, 4, 6]
    );
    assert_eq!(
        lines(&scenario("spawn tnak at (0, 0) as it; let hp = kils; expect it.hp == hp; wait 3")),
        [2, 3, 5]
    );
    assert_eq!(lines("scenario \"a\" { wait 1,5s }"), [1]);
    assert_eq!(lines("scenario \"a\" for n in 1..=50 {\n    wait $n\n}\n"), [2]);
}

#[test]
fn a_failure_shows_its_line_its_values_and_what_led_to_it() {
    let text = "define strike(who) {\n    damage $who 3\n    expect kills == 0 and $who.hp == 100 - 2\n}\n\n\
        scenario \"a\" for seed in [7] {\n    set enemies.tank.hp = 100\n    spawn tank at (900, 0) as it\n    wait 2t\n    strike(it)\n}\n";
    let report = load(text).unwrap().cases()[0].run(Options::default());
    insta::assert_snapshot!(report.failure().unwrap());
}
