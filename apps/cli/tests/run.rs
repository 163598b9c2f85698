//! `bh run` and `bh replay`, as a user calls them.

mod support;

use std::fs;

use serde_json::Value;

use self::support::Folder;

#[test]
fn the_main_job_plays_a_whole_run_and_prints_the_damage_table() {
    let output = Folder::new().succeeds("run");
    assert!(output.starts_with("Victory at 2"), "{output}");
    for expected in [
        "The Neon Grid, Hard, Wisp, seed 1",
        "The Prism at 2",
        "Checksum",
        "DPS",
        "Blaster",
        "Rift Bolt",
    ] {
        assert!(output.contains(expected), "no {expected} in {output}");
    }
}

#[test]
fn each_option_reaches_the_run() {
    let folder = Folder::new();
    folder.write("rich.json", r#"{ "enemies": { "swarmer": { "gold": 1000 } } }"#);
    let summary = |options: &str| {
        serde_json::from_str::<Value>(
            &folder.succeeds(&format!("run --json --minutes 0.5 {options}")),
        )
        .unwrap()
    };
    let plain = summary("--seed 7");
    assert_eq!(
        (&plain["time"], &plain["outcome"], &plain["difficulty"]),
        (&30.0.into(), &Value::Null, &"hard".into())
    );
    assert_eq!(summary("--seed 7"), plain);
    for options in
        ["--seed 8", "--seed 7 --difficulty Normal", "--seed 7 --ship talon", "--seed 7 --pilots 4"]
    {
        assert_ne!(summary(options)["checksum"], plain["checksum"], "{options}");
    }
    assert!(plain["kills"].as_u64().unwrap() > 0);
    assert!(
        summary("--seed 7 --patch rich.json")["gold"].as_u64().unwrap()
            >= 1000 * plain["kills"].as_u64().unwrap()
    );
}

#[test]
fn a_recorded_run_verifies_with_its_patches_and_needs_its_content() {
    let folder = Folder::new();
    folder.write("game.json", r#"{ "enemies": { "bat": {} }, "weapons": { "whip": {} } }"#);
    folder.write("fast.json", r#"{ "enemies": { "bat": { "speed": 150 } } }"#);
    let played = folder
        .succeeds("run --minutes 1 --content game.json --patch fast.json --record a.replay --json");
    assert_eq!(folder.succeeds("replay a.replay --content game.json --json"), played);
    assert!(folder.succeeds("replay a.replay --content game.json").contains("Verified: all"));
    assert!(folder.fails(2, "replay a.replay").contains("--content FILE"));
}

#[test]
fn a_replay_that_diverges_or_is_damaged_says_so() {
    let folder = Folder::new();
    let mut sim = bullet_heaven::Sim::new(
        &bullet_heaven::Content::bundled(),
        bullet_heaven::RunConfig::survival(1),
    )
    .unwrap();
    let mut recorder = bullet_heaven::Recorder::new(&sim);
    sim.edit(bullet_heaven::Edit::GiveGold(1)).unwrap();
    (0..90).for_each(|_| recorder.tick(&mut sim, &[]));
    let bytes = recorder.replay(&sim).to_bytes();
    folder.write("cheat.replay", &bytes);
    folder.write("short.replay", &bytes[..bytes.len() - 20]);
    assert_eq!(
        folder.fails(1, "replay cheat.replay"),
        "cheat.replay: the replay diverges at tick 60, in: ledger; it last agreed at tick 0\n"
    );
    assert!(folder.fails(2, "replay short.replay").contains("cut short or altered"));
}

#[test]
fn mistakes_are_named_and_no_file_is_lost() {
    let folder = Folder::new();
    folder.write("typo.json", "{\n  \"enemies\": { \"tank\": { \"hpp\": 1 } }\n}");
    assert_eq!(
        folder.fails(2, "run --patch typo.json"),
        "error: typo.json:2: enemies.tank.hpp: unknown field `hpp`; did you mean `hp`?\n"
    );
    assert!(folder.fails(2, "run --difficulty hrad").contains("did you mean `hard`?"));
    assert!(
        folder
            .fails(2, "run --content missing.json")
            .starts_with("error: cannot read missing.json")
    );
    assert!(folder.fails(2, "run --minutes 0").contains("above 0"));
    assert!(folder.fails(2, "run --record no/such/folder").starts_with("error: cannot write"));
    assert!(folder.fails(2, "run --record typo.json").contains("not a replay"));
    assert!(fs::read_to_string(folder.path("typo.json")).unwrap().contains("hpp"));
}

#[test]
fn a_name_from_content_cannot_command_the_terminal() {
    let folder = Folder::new();
    folder.write("escape.json", r#"{ "weapons": { "blaster": { "name": "\u001b[2JBoom" } } }"#);
    let output = folder.succeeds("run --minutes 0.1 --patch escape.json");
    assert!(output.contains("Boom") && !output.contains('\u{1b}'));
}
