//! Files as people save them, files that name others, and files that ask too much.

use bullet_heaven_dsl::{Dialect, Options};

use crate::support::{load, load_with, run_all, scenario, verdicts};

const CLEAN: &str = "# Ünïcode.\nscenario \"first\" for kind in [tank, swarmer] {\n    set enemies.$kind.hp = 50 # why\n    \
    spawn $kind at (300, 0) as target\n\n    wait 1.5s\n    expect target.hp == 50 and enemies(tank) == 1\n}\n";

#[test]
fn a_file_as_people_save_it_gives_the_same_result() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let variants: [Vec<u8>; 9] = [
        format!("\u{feff}{CLEAN}").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace("    ", "\t").replace(" = ", "\t=\u{a0}").into(),
        CLEAN.to_uppercase().replace("FIRST", "first").into(),
        CLEAN.trim_end().into(),
        CLEAN.replace(" {\n", "\n{\n").replace(", ", ",").replace('\n', "  \n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let results = |bytes: &[u8]| {
        let reports = run_all(
            &load_with(&Dialect::default(), &[("a.scn", bytes)]).unwrap(),
            Options::default(),
        );
        reports
            .iter()
            .map(|report| {
                (
                    report.name.clone(),
                    report.ticks,
                    report.replay().map(|replay| replay.summary().checksum),
                )
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(verdicts(&load(CLEAN).unwrap()), ["ok", "this is not true"]);
    for (index, bytes) in variants.iter().enumerate() {
        assert_eq!(results(bytes), results(CLEAN.as_bytes()), "variant {index}");
    }
}

#[test]
fn a_file_in_another_encoding_says_so() {
    let message =
        |bytes: &[u8]| load_with(&Dialect::default(), &[("a.scn", bytes)]).unwrap_err().to_string();
    assert_eq!(
        message(b"\n# caf\xe9\n"),
        "error: a.scn:2: the file is not UTF-8; save it as UTF-8"
    );
    assert!(message(b"w\0a\0i\0t\0").contains("save it as UTF-8"));
}

#[test]
fn named_files_are_found_from_the_file_that_names_them_and_included_once() {
    let main = "include \"lib/a.scn\"\ninclude \"lib\\b.scn\"\nscenario \"s\" {\n small\n spawn bat at (99, 0) as it\n expect it.hp == 3\n}";
    let files: [(&str, &[u8]); 5] = [
        ("tests/main.scn", main.as_bytes()),
        ("tests/lib/a.scn", b"include \"b.scn\""),
        (
            "tests/lib/b.scn",
            b"define small {\n patch \"weak.json\"\n content \"../../game.json\"\n}",
        ),
        ("tests/lib/weak.json", br#"{ "enemies": { "bat": { "hp": 3 } } }"#),
        ("game.json", br#"{ "enemies": { "bat": {} }, "weapons": { "whip": {} } }"#),
    ];
    assert_eq!(verdicts(&load_with(&Dialect::default(), &files).unwrap()), ["ok"]);
}

#[test]
fn what_asks_too_much_is_refused_before_it_runs() {
    let doubling = |body: &str| {
        let level = |n: u32| {
            format!("define d{n}(x) {{\n {}\n}}\n", body.replace('N', &(n + 1).to_string()))
        };
        (0..30).map(level).collect::<String>()
            + "define d30(x) {\n expect $x > 0\n}\n"
            + &scenario("d0(kills)")
    };
    let cases = [
        (
            scenario(&format!("expect {}1{}", "(".repeat(100_000), ")".repeat(100_000))),
            "too long or too deeply nested",
        ),
        (
            scenario(&format!("expect {}true", "not ".repeat(100_000))),
            "too long or too deeply nested",
        ),
        (
            scenario(&format!("expect 0 == 1{}", " + 1".repeat(100_000))),
            "too long or too deeply nested",
        ),
        (
            scenario(&format!("expect pilot{}", ".x".repeat(100_000))),
            "too long or too deeply nested",
        ),
        (scenario(&"repeat 1 {\n".repeat(100_000)), "nested more than 32 deep"),
        ("oops {\n".repeat(100_000), "unknown statement"),
        (scenario(&format!("{}skip", "refuse ".repeat(100_000))), "nested more than 32 deep"),
        (scenario("repeat 999999999999 {; expect true; }"), "from 0 to 1000000"),
        (
            scenario("repeat 1000000 {; repeat 1000000 {; expect true; }; }"),
            "would run for too long",
        ),
        (scenario("repeat 1000 {; wait 60m; }; expect true"), "would run for too long"),
        (scenario("wait 999999m; expect true"), "more than the 24 hours"),
        (
            "scenario \"m\" for a in 1..=1000000000000 {\n expect true\n}".to_owned(),
            "more than 10000 cases",
        ),
        (
            "scenario \"m\" for a in 1..=999, b in 1..=999, c in 1..=999 {\n expect true\n}"
                .to_owned(),
            "more than 10000 cases",
        ),
        (
            "scenario \"m\" for a in 1..=9999 {\n wait 1000m\n expect true\n}".to_owned(),
            "asks for more than",
        ),
        (doubling("dN($x)\n dN($x)"), "expands to more than"),
        (doubling("dN($x + $x)"), "expands to more than"),
        ("#".repeat(9 << 20), "larger than 8 MiB"),
    ];
    for (text, expected) in cases {
        let mistakes = load(&text).unwrap_err();
        assert!(
            mistakes[0].message.contains(expected) && mistakes.len() <= 50,
            "{expected}: {}",
            mistakes[0].message
        );
    }
}
