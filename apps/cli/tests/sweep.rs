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
    for (line, run) in lines.lines().zip(&expected) {
        let line: Value = serde_json::from_str(line)?;
        run.as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, value)| assert_eq!(&line[key], value, "{key}"));
    }
    assert_eq!(lines.lines().count(), expected.len());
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
    for repeat in
        ["--versus a/p.json --versus b/p.json", "--skill bot,bot", "--set enemies.tank.hp=1,1"]
    {
        assert!(folder.fails(2, &format!("sweep {repeat}")).contains("is given twice"));
    }
    Ok(())
}

const GRID: &str =
    "sweep --seeds 1..=3 --minutes 0.4 --skill bot,novice --set enemies.swarmer.hp=5,40";

#[test]
fn shards_and_threads_change_nothing() {
    let folder = Folder::new();
    let whole = folder.succeeds(GRID);
    let shards = [1, 2, 3, 4, 5].map(|shard| folder.succeeds(&format!("{GRID} --shard {shard}/5")));
    let dealt = (0..12).map(|line| shards[line % 5].lines().nth(line / 5).unwrap_or_default());
    assert_eq!(dealt.collect::<Vec<_>>(), whole.lines().collect::<Vec<_>>());
    assert_eq!(shards.concat().len(), whole.len());

    for threads in ["1", "7"] {
        let output = folder.command(GRID).env("RAYON_NUM_THREADS", threads).output();
        assert_eq!(output.map(|output| output.stdout).unwrap_or_default(), whole.as_bytes());
    }
    assert!(folder.fails(2, &format!("{GRID} --shard 0/2")).contains("from 1"));
}

#[test]
fn a_value_or_a_rival_patch_is_played_and_named() -> anyhow::Result<()> {
    let folder = Folder::new();
    folder.write("rich.json", r#"{ "enemies": { "swarmer": { "gold": 7 } } }"#);
    let lines = folder.succeeds(
        "sweep --seeds 1 --minutes 0.4 --versus rich.json --set stages.neon_grid.gold=1,2",
    );
    let runs = lines.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
    let gold = |run: &Value| {
        run["gold"].as_u64().zip(run["kills"].as_u64()).map(|(gold, kills)| gold / kills)
    };
    assert_eq!(runs.iter().map(gold).collect::<Vec<_>>(), [1, 2, 7, 14].map(Some));
    assert_eq!(
        (&runs[3]["patches"][0], &runs[3]["values"]["stages.neon_grid.gold"]),
        (&"rich.json".into(), &2.into())
    );

    assert!(folder.fails(2, "sweep --set enemies.swarmr.hp=1").contains("did you mean `swarmer`?"));
    assert!(folder.fails(2, "sweep --set enemies.swarmer.hpp=1").contains("`hp`"));
    assert!(folder.fails(2, "sweep --set enemies.swarmer.hp=1,-4").contains("to -4"));
    Ok(())
}

const SMALL_SHOP: &str = r#"{
    "enemies": { "bat": { "gold": 1, "hp": 1, "biomass": 1 } }, "weapons": { "zap": {} }, "ships": { "it": { "weapons": ["zap"] } },
    "stages": { "cave": { "sight": 200, "length": 10, "waves": { "all": { "biomass": 9, "refill": 9, "enemies": { "bat": 1 } } } } },
    "shop_tabs": { "all": {} },
    "shop": { "hull": { "tab": "all", "base_cost": 12, "cost_growth": 1, "max_level": 4, "bonuses": { "max_hp": { "flat": 50 } } } }
}"#;

#[test]
fn a_sweep_that_is_cut_anywhere_goes_on_to_the_same_file() -> anyhow::Result<()> {
    let folder = Folder::new();
    folder.write("small.json", SMALL_SHOP);
    for sweep in [GRID, "sweep --career --seeds 1..=3 --content small.json"] {
        let whole = folder.succeeds(sweep);
        for cut in [
            0,
            4,
            whole.len() / 5,
            whole.len() / 2,
            whole.find('\n').unwrap_or(0) + 1,
            whole.len() - 1,
            whole.len(),
        ] {
            folder.write("runs.jsonl", &whole[..cut]);
            assert!(
                folder.command(&format!("{sweep} --out runs.jsonl")).output()?.status.success()
            );
            let resumed = std::fs::read_to_string(folder.path("runs.jsonl"))?;
            assert_eq!(resumed.trim_end(), whole.trim_end(), "cut at {cut}");
        }
        assert!(
            folder
                .fails(2, "sweep --seeds 1 --minutes 0.1 --out runs.jsonl")
                .contains("run 1 in runs.jsonl is from a sweep with other")
        );
        assert_eq!(std::fs::read_to_string(folder.path("runs.jsonl"))?, whole);
    }
    Ok(())
}

#[test]
fn a_career_ends_with_the_run_that_pays_for_the_last_level() -> anyhow::Result<()> {
    let folder = Folder::new();
    folder.write("small.json", SMALL_SHOP);
    let table = folder.succeeds("sweep --career --seeds 1 --content small.json --out career.jsonl");
    let lines = std::fs::read_to_string(folder.path("career.jsonl"))?;
    let mut earned = 0;
    for (run, line) in (1..).zip(lines.lines()) {
        assert!(earned < 4 * 12);
        let line: Value = serde_json::from_str(line)?;
        earned += line["gold"].as_u64().unwrap_or(0);
        assert_eq!(
            (&line["career"]["run"], &line["career"]["bought"]),
            (&run.into(), &(earned / 12).min(4).into())
        );
    }
    assert!(
        earned >= 4 * 12 && lines.lines().count() > 1 && table.contains("Runs to finish the shop")
    );
    Ok(())
}

#[test]
fn a_file_as_an_editor_saves_it_is_resumed_by_its_own_sweep_and_kept_from_others()
-> anyhow::Result<()> {
    let (folder, sweep) = (Folder::new(), "sweep --minutes 0.1 --out runs.jsonl --seeds");
    let first = folder.succeeds("sweep --minutes 0.1 --seeds 1");
    let ends = ["", "\r", "\r\n", "\n \n"].map(|end| first.replace('\n', end));
    for saved in ends.into_iter().chain([format!("\u{feff}{first}")]) {
        folder.write("runs.jsonl", &saved);
        assert!(folder.fails(2, &format!("{sweep} 9")).contains("other options"));
        assert_eq!(std::fs::read_to_string(folder.path("runs.jsonl"))?, saved);
        folder.succeeds(&format!("{sweep} 1..=2"));
        let (made, warnings) = folder.exits(0, "report runs.jsonl --out page.html");
        assert_eq!((made.starts_with("2 runs"), warnings.as_str()), (true, ""));
    }
    folder.write("runs.jsonl", format!("{first}{{}}\n"));
    assert!(folder.fails(2, &format!("{sweep} 1..=2")).contains("line 2: it is not a run"));
    Ok(())
}
