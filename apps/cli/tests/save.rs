//! `bh save`, and every loader under a cap on memory.

mod support;

use std::fs;

use anyhow::Result;
use serde_json::Value;

use self::support::Folder;

const SAVE: &str =
    r#"{ "schema_version": 1, "banked_gold": 200, "tutorial_done": "yes", "later": [1] }"#;

#[test]
fn show_prints_what_loads_tells_what_was_dropped_and_writes_nothing() -> Result<()> {
    let folder = Folder::new();
    folder.write("meta.json", SAVE);
    let (shown, notes) = folder.exits(0, "save show meta.json");
    let shown: Value = serde_json::from_str(&shown)?;
    assert!(
        shown["banked_gold"] == 200 && shown["tutorial_done"] == false && shown["later"][0] == 1
    );
    assert!(notes.starts_with("`tutorial_done` was dropped"), "{notes}");
    assert!(folder.exits(0, "save show new/none.json").1.contains("fresh save"));
    assert_eq!(fs::read_dir(folder.path(""))?.count(), 1);
    Ok(())
}

#[test]
fn buy_saves_one_level_or_says_why_not() -> Result<()> {
    let folder = Folder::new();
    folder.write("meta.json", SAVE);
    assert_eq!(
        folder.succeeds("save buy meta.json reroll"),
        "Bought level 1 of reroll for 150 gold, which leaves 50.\n"
    );
    let saved = fs::read(folder.path("meta.json"))?;
    assert!(
        folder
            .fails(1, "save buy meta.json reroll")
            .contains("it costs 300 gold, and there is only 50")
    );
    assert!(folder.fails(1, "save buy meta.json rerol").contains("did you mean `reroll`?"));
    assert_eq!(
        (
            fs::read(folder.path("meta.json"))?,
            fs::read_to_string(folder.path("meta.json.1.corrupt"))?
        ),
        (saved, SAVE.into())
    );

    let _held = bullet_heaven::SaveStore::open(folder.path("meta.json"))?;
    assert!(folder.fails(1, "save buy meta.json reroll").contains("in use"));
    folder.write("newer.json", r#"{ "schema_version": 2 }"#);
    assert!(folder.fails(1, "save show newer.json").contains("newer version"));
    Ok(())
}

/// The exit status and standard error of `bh`, under limits that the shell sets.
#[cfg(target_os = "linux")]
fn limited(folder: &Folder, limits: &str, arguments: &str) -> Result<(Option<i32>, String)> {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("{limits}; exec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_bh")]);
    let output = shell.current_dir(folder.path("")).output()?;
    Ok((output.status.code(), String::from_utf8(output.stderr)?))
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_takes_no_more_bytes_leaves_the_save_as_it_was() -> Result<()> {
    let (folder, save) = (Folder::new(), r#"{ "schema_version": 1, "banked_gold": 200 }"#);
    folder.write("meta.json", save);
    let (status, message) =
        limited(&folder, "trap '' XFSZ; ulimit -f 0", "save buy meta.json reroll")?;
    assert!(status == Some(1) && message.contains("cannot back up meta.json"), "{message}");
    assert_eq!(
        (fs::read_to_string(folder.path("meta.json"))?, fs::read_dir(folder.path(""))?.count()),
        (save.into(), 2)
    );
    Ok(())
}

#[cfg(target_os = "linux")]
#[test]
fn oversized_input_is_refused_within_256_megabytes() -> Result<()> {
    let folder = Folder::new();
    for name in ["huge.json", "huge.scn", "huge.replay"] {
        fs::File::create(folder.path(name))?.set_len(8 << 30)?;
    }
    folder.write(
        "dense.json",
        format!(r#"{{"schema_version":1,"open_tickets":[{}0]}}"#, "0,".repeat(15 << 20)),
    );
    folder.write("keys.json", format!(r#"{{"schema_version":1{}}}"#, r#","":0"#.repeat(6 << 20)));
    let saves = ["show huge.json", "buy huge.json reroll", "show dense.json", "show keys.json"]
        .map(|rest| format!("save {rest}"));
    for arguments in saves.iter().map(String::as_str).chain([
        "check huge.json",
        "check huge.scn",
        "replay huge.replay",
    ]) {
        let (status, message) = limited(&folder, "ulimit -v 262144", arguments)?;
        assert!(
            matches!(status, Some(1 | 2)) && message.contains("MiB"),
            "{arguments}: {status:?} {message}"
        );
    }
    Ok(())
}
