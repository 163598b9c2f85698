//! Rewriting pins.

use bullet_heaven_dsl::{Blessing, Dialect, Options, bless};

use crate::support::{load_with, run_all, scenario};

fn blessed(bytes: &[u8]) -> Blessing {
    let options = Options::default().bless(true);
    bless(&run_all(&load_with(&Dialect::default(), &[("a.scn", bytes)]).unwrap(), options), |_| {
        true
    })
}

#[test]
fn only_the_literals_change_and_the_encoding_is_kept() {
    let file = |pins: [&str; 4]| {
        let [gold, outcome, time, text] = pins;
        let text = format!(
            "\u{feff}SCENARIO \"é\"{{\r\n\tgive gold 7\r\n\tpin gold={gold} # 0\r\n\tpin kills = 0.0\r\n\tpin outcome = {outcome}\r\n\twait 30t\r\n\tpin time = {time}\r\n\tpin stored = {text}}}"
        );
        text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    let blessing = blessed(&file(["-1", "defeat", "0", "0"]));
    assert_eq!(
        (blessing.rewritten, &blessing.files[0].1),
        (4, &file(["7", "none", "0.5", "\"\""]))
    );
    assert!(blessed(&blessing.files[0].1).files.is_empty());
}

#[test]
fn a_blessed_checksum_and_fraction_hold() {
    let blessing = blessed(
        scenario("move (1, 1); wait 7t; pin checksum = 0; pin pilot.x = 0; pin pilot.x / 3 = 0")
            .as_bytes(),
    );
    let suite = load_with(&Dialect::default(), &[("a.scn", &blessing.files[0].1)]).unwrap();
    assert_eq!((blessing.rewritten, run_all(&suite, Options::default())[0].failure()), (3, None));
}

#[test]
fn nothing_is_blessed_in_a_case_that_otherwise_fails() {
    assert!(blessed(scenario("pin kills = 5; expect false").as_bytes()).files.is_empty());
}

#[test]
fn nothing_is_blessed_where_one_pin_meets_two_values() {
    for text in [
        scenario("repeat 2 {; wait 1t; pin tick = 1; }"),
        "scenario \"m\" for n in 1..=2 {\n give gold $n\n pin gold = 0\n}".to_owned(),
    ] {
        let blessing = blessed(text.as_bytes());
        assert_eq!((blessing.files.len(), blessing.conflicts.len()), (0, 1));
    }
    assert_eq!(
        blessed(b"scenario \"m\" for n in 1..=2 {\n give gold 3\n pin gold = 0\n}").rewritten,
        1
    );
}
