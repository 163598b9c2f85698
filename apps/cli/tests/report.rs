//! `bh report`.

#![cfg(test)]

mod support;

use std::fs;

use serde_json::{Value, json};

use self::support::Folder;

/// A run that ends after so many minutes.
fn run(seed: u64, minutes: f64, outcome: Option<&str>, more: Value) -> String {
    let mut run = json!({ "player": "bot", "mode": "survival", "seed": seed, "ticks": 1, "time": 60.0 * minutes, "outcome": outcome });
    run.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    run.to_string() + "\n"
}

struct Made {
    page: String,
    csv: String,
    warnings: String,
}

fn report(folder: &Folder, arguments: &str) -> Made {
    let output = folder.command(&format!("report {arguments} --out page.html")).output().unwrap();
    let warnings = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{warnings}");
    let [page, csv] =
        ["page.html", "page.csv"].map(|name| fs::read_to_string(folder.path(name)).unwrap());
    Made { page, csv, warnings }
}

fn of_lines(lines: impl IntoIterator<Item = String>) -> Made {
    let folder = Folder::new();
    folder.write("runs.jsonl", lines.into_iter().collect::<String>());
    report(&folder, "runs.jsonl")
}

impl Made {
    #[track_caller]
    fn assert(&self, start: &str, expected: f64) {
        let value = self
            .csv
            .lines()
            .find_map(|line| line.strip_prefix(start)?.strip_prefix(',')?.parse::<f64>().ok());
        assert!(
            value.is_some_and(|value| (value - expected).abs() < 1e-3),
            "{start} is {value:?} in\n{}",
            self.csv
        );
    }
}

#[test]
fn win_rates_have_wilsons_interval() {
    let made =
        of_lines((0..20).map(|seed| {
            run(seed, 20.0, Some(if seed < 5 { "victory" } else { "defeat" }), json!({}))
        }));
    made.assert("Win rates,,All runs,Won", 0.25);
    made.assert("Win rates,,All runs,Won low", 0.1119);
    made.assert("Win rates,,All runs,Won high", 0.4687);
    assert!(made.page.contains("25.0% (11.2% to 46.9%)"));
}

#[test]
fn a_stopped_run_counts_as_alive_only_while_it_was_watched_and_a_winner_for_ever() {
    let runs = [
        (1.0, Some("defeat")),
        (3.0, None),
        (4.0, Some("defeat")),
        (6.0, Some("victory")),
        (12.0, Some("defeat")),
    ];
    let made = of_lines((0..).zip(runs).map(|(seed, (minutes, outcome))| {
        run(seed, minutes, outcome, json!({ "killed_by": "tank", "gold": 60 }))
    }));
    made.assert("Survival,,All runs,At 2:00", 0.8);
    made.assert("Survival,,All runs,At 10:00", 0.8 * 2.0 / 3.0);
    assert!(!made.csv.contains("At 15:00"));
    made.assert("What kills pilots,,Tank,Deaths", 3.0);
    made.assert("What kills pilots,,Tank,Median", 240.0);
    made.assert("Gold,,All runs,Gold a minute", 15.0);
}

#[test]
fn patches_are_compared_on_the_seeds_that_both_played() {
    let before = [(1, 5.0), (2, 10.0), (3, 15.0), (4, 1.0)]
        .map(|(seed, minutes)| run(seed, minutes, Some("defeat"), json!({})));
    let after = [(3, 18.0), (2, 12.0), (1, 6.0), (9, 99.0)].map(|(seed, minutes)| {
        run(seed, minutes, Some("defeat"), json!({ "patches": ["b.json"] }))
    });
    let made = of_lines(after.into_iter().chain(before));
    made.assert("Patches compared,,b.json against unpatched,Pairs", 3.0);
    made.assert("Patches compared,,b.json against unpatched,Time", 120.0);
    made.assert(
        "Patches compared,,b.json against unpatched,Time high",
        120.0 + 4.30 * 60.0 / 3_f64.sqrt(),
    );
}

#[test]
fn weapons_cards_and_regions_are_summed_over_runs() {
    let made = of_lines([(0.1, 1, "victory"), (0.3, 0, "defeat"), (0.8, 2, "defeat")].map(|(share, picked, outcome)| {
        let cards = json!({ "weapons.blade": { "offered": 2, "picked": picked } });
        let shares = json!({ "blade": share, "nova": 0.1, "orbit": 0.05 });
        run(picked, 1.0, Some(outcome), json!({ "mode": "story", "region": "hush", "depth": 2, "cards": cards, "shares": shares }))
    }));
    made.assert("Weapons,,Blade,Share of damage", 0.3);
    made.assert("Weapons,,Blade,Against the median", 3.0);
    made.assert("Cards,,Blade,Picked", 0.5);
    made.assert("Cards,,Blade,\"Of those, won\"", 0.5);
    made.assert("Evolutions,,Tempest,Runs", 0.0);
    made.assert("Deepest region,All runs,The Hush,Runs", 3.0);
}

#[test]
fn a_real_sweep_gives_one_report_however_it_was_sharded_or_saved() {
    let (folder, sweep) = (Folder::new(), "sweep --seeds 1..=3 --minutes 1 --player bot,still");
    let whole = folder.succeeds(sweep);
    folder.write("whole.jsonl", &whole);
    let expected = report(&folder, "whole.jsonl");
    assert!(
        expected.page.matches("<svg").count() >= 3
            && expected.csv.contains("Weapons,,Blaster,Share of damage")
    );
    assert!(!expected.page.contains("<script") && !expected.page.contains("src="));

    folder.write("1.jsonl", folder.succeeds(&format!("{sweep} --shard 1/2")));
    // As PowerShell saves what a command prints.
    let text = format!(
        "\u{feff}{}",
        folder.succeeds(&format!("{sweep} --shard 2/2")).replace('\n', "\r\n")
    );
    fs::write(
        folder.path("2.jsonl"),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    )
    .unwrap();
    assert_eq!(report(&folder, "2.jsonl 1.jsonl").page, expected.page);
    let twice = report(&folder, "1.jsonl whole.jsonl");
    assert!(twice.csv == expected.csv && twice.warnings.contains("3 runs were given twice"));
}

#[test]
fn a_cut_off_line_is_reported_and_skipped() {
    let whole = run(1, 1.0, None, json!({}));
    let made = of_lines([whole.clone(), whole[..30].to_owned()]);
    made.assert("Win rates,,All runs,Runs", 1.0);
    assert!(
        made.warnings.contains("runs.jsonl:2: the line is cut off")
            && made.page.contains("runs.jsonl:2: the line is cut off")
    );
}

#[test]
fn names_stay_text() {
    let (tag, formula) = ("</text></svg><script>alert(1)</script>", "=HYPERLINK(\"x\")");
    let more =
        json!({ "killed_by": tag, "patches": [tag], "shares": { "<b>": 0.5, formula: 0.2 } });
    let made = of_lines([
        run(1, 1.0, Some("defeat"), more),
        run(1, 2.0, Some("victory"), json!({ "patches": ["@a"] })),
    ]);
    assert!(!made.page.contains("<script") && !made.page.contains("<b>"));
    assert!(
        made.page.contains("&lt;script&gt;") && made.page.matches("&lt;b&gt;").count() == 2,
        "in a table, and in its chart"
    );
    assert!(
        made.csv.contains("\"'=HYPERLINK(")
            && made.csv.contains(",'@a,")
            && !made.csv.contains(",@a")
    );
}

#[test]
fn a_mistake_is_named_and_no_other_file_is_replaced() {
    let folder = Folder::new();
    folder.write("runs.jsonl", run(1, 1.0, None, json!({})));
    folder.write("mine.csv", "a,b");
    folder.write("save.json", "{ \"schema_version\": 1 }");
    assert!(
        folder
            .fails(2, "report runs.jsonl --out mine.html")
            .contains("will not write over mine.csv")
    );
    assert!(
        folder
            .fails(2, "report runs.jsonl --out runs.jsonl")
            .contains("will not write over runs.jsonl")
    );
    assert!(
        folder
            .fails(2, "report save.json --out page.html")
            .contains("save.json:1: it is not a run")
    );
    assert!(!folder.path("mine.html").exists() && !folder.path("page.html").exists());
}
