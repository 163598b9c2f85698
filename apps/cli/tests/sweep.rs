//! `bh sweep`.

mod support;

use serde_json::Value;

use self::support::Folder;

#[test]
fn a_sweep_gives_the_runs_of_bh_run_in_order() -> anyhow::Result<()> {
    let folder = Folder::new();
    let lines = folder.succeeds(
        "sweep --seeds 4..=6 --minutes 0.5 --difficulty normal,hard --ship comet --stage foundry",
    );
    let mut expected = Vec::new();
    for (seed, difficulty) in (4..=6).flat_map(|seed| [(seed, "normal"), (seed, "hard")]) {
        let options =
            format!("--seed {seed} --difficulty {difficulty} --ship comet --stage foundry");
        let mut run: Value =
            serde_json::from_str(&folder.succeeds(&format!("run --json --minutes 0.5 {options}")))?;
        run["player"] = "bot".into();
        expected.push(run);
    }
    assert_eq!(
        lines.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?,
        expected
    );
    Ok(())
}

#[test]
fn a_pilot_who_never_moves_loses_and_the_table_says_so() -> anyhow::Result<()> {
    let folder = Folder::new();
    let table =
        folder.succeeds("sweep --seeds 1..=4 --player still --difficulty normal --out runs.jsonl");
    let row: Vec<&str> = table
        .lines()
        .find(|line| line.contains("still"))
        .unwrap_or_default()
        .split_whitespace()
        .collect();
    assert_eq!(row[1..7], ["neon_grid", "wisp", "normal", "still", "4", "0.0%"]);
    assert_eq!(
        std::fs::read_to_string(folder.path("runs.jsonl"))?
            .matches(r#""outcome":"defeat""#)
            .count(),
        4
    );
    Ok(())
}

#[test]
fn a_mistake_is_named_before_any_file_is_touched() -> anyhow::Result<()> {
    let folder = Folder::new();
    folder.write("notes.txt", "mine");
    assert!(folder.fails(2, "sweep --out notes.txt").contains("notes.txt"));
    assert_eq!(std::fs::read_to_string(folder.path("notes.txt"))?, "mine");
    assert!(
        folder
            .fails(2, "sweep --ship wisp,talonn --out new.jsonl")
            .contains("did you mean `talon`?")
    );
    assert!(!folder.path("new.jsonl").exists());
    assert!(folder.fails(2, "sweep --seeds 9..=1").contains("such as 1..=200"));
    Ok(())
}
