//! A real writer process, killed at random moments.

use std::assert_matches;
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use bullet_heaven::{Content, Meta, SaveFormat, SaveStore, Sim, StoreError};

use crate::support::{begin, finish, json};

const SAVE_PATH: &str = "BULLET_HEAVEN_TEST_SAVE";
const PAY: u64 = 7;

/// How many saves the writer has made in all: one as each run is suspended, and one as it is banked.
fn saves(meta: &Meta) -> u64 {
    2 * meta.runs_played() + u64::from(meta.suspended().is_some())
}

#[test]
#[ignore = "it is the process that the other tests start, and it never ends"]
fn writer() {
    let Some(path) = std::env::var_os(SAVE_PATH) else { return };
    let content =
        Content::from_json(r#"{ "enemies": { "a": {} }, "weapons": { "a": {} } }"#).unwrap();
    let (mut store, loaded) = SaveStore::open(path).unwrap();
    let mut meta = loaded.meta;
    loop {
        println!("\nsaved {}", saves(&meta));
        match meta.suspended().map(|run| Sim::restore(&content, run.snapshot()).unwrap()) {
            Some(sim) => _ = meta.bank(&finish(sim)).unwrap(),
            None => {
                let sim = begin(&mut meta, &content, PAY);
                meta.suspend(sim.summary(), sim.snapshot()).unwrap();
            }
        }
        store.save(&meta).unwrap();
    }
}

struct Writer {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
    reported: u64,
}

impl Writer {
    /// Returns once it has the save open.
    fn start(path: &Path) -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", "kills::writer", "--ignored", "--nocapture"]).env(SAVE_PATH, path);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let reported =
            lines.find_map(|line| report(&line.unwrap())).expect("the writer did not start");
        Self { process, lines, reported }
    }

    /// Returns the last count of saves that it reported as written.
    fn kill(mut self) -> u64 {
        assert!(self.process.try_wait().unwrap().is_none(), "the writer failed by itself");
        self.process.kill().unwrap();
        self.process.wait().unwrap();
        self.lines.by_ref().filter_map(|line| report(&line.unwrap())).fold(self.reported, u64::max)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        _ = self.process.kill();
    }
}

fn report(line: &str) -> Option<u64> {
    line.strip_prefix("saved ")?.parse().ok()
}

#[test]
fn a_thousand_kills_each_leave_the_old_save_or_the_new_and_every_run_pays_once() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut drafts_left) = (folder.path().join("meta.json"), 0);
    let files = || {
        std::fs::read_dir(folder.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
    };
    for kill in 0..1_000u64 {
        let writer = Writer::start(&path);
        std::thread::sleep(Duration::from_micros(kill * 7_919 % 6_000));
        let reported = writer.kill();
        drafts_left += files().filter(|name| name.starts_with('.')).count();

        let loaded = SaveStore::peek(&path, SaveFormat::default()).unwrap();
        let (meta, saved) = (&loaded.meta, saves(&loaded.meta));
        assert!(
            loaded.notes().is_empty() && (saved == reported || saved == reported + 1),
            "{loaded:?} after {reported}"
        );
        assert_eq!(
            (meta.gold(), json(meta)["next_ticket"].as_u64()),
            (PAY * meta.runs_played(), Some(1 + saved.div_ceil(2)))
        );
    }
    let (_, loaded) = SaveStore::open(&path).unwrap();
    assert!(
        drafts_left > 20 && loaded.meta.runs_played() > 20,
        "too few kills came in the middle of a write"
    );
    // A draft whose random letters are all digits looks like a person's dated copy, and is kept.
    let is_dated = |name: &str| name.rsplit('.').next().unwrap().parse::<u32>().is_ok();
    assert_eq!(
        files().filter(|name| !is_dated(name)).collect::<std::collections::BTreeSet<_>>(),
        ["meta.json", "meta.json.bak", "meta.json.lock"].map(String::from).into()
    );
}

#[test]
fn a_second_process_is_told_that_the_save_is_in_use_until_the_first_dies() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("meta.json");
    let writer = Writer::start(&path);
    assert_matches!(SaveStore::open(&path), Err(StoreError::InUse(_)));
    writer.kill();
    assert!(SaveStore::open(&path).is_ok());
}
