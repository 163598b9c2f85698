//! Every step of a write fails, on a disk that forgets what was not synced.

use std::assert_matches;
use std::collections::BTreeSet;

use bullet_heaven::fuzzing::{Fault, SaveFile, TestDisk};
use bullet_heaven::{Content, Meta, SaveFormat, SaveStep, SaveStore, Sim, StoreError};

use crate::support::{begin, bytes, finish, with_gold};

fn open(disk: &TestDisk) -> (SaveStore, Meta) {
    let (store, loaded) = disk.open(&SaveFormat::default()).unwrap();
    (store, loaded.meta)
}

/// Each state that a save can be written over: the file, and its backup.
fn starts() -> Vec<[Option<Vec<u8>>; 2]> {
    let [good, older] = [7, 5].map(|gold| Some(bytes(&with_gold(gold))));
    let [junk, spoiled, newer] =
        ["junk", r#"{"schema_version":1,"ship":3}"#, r#"{"schema_version":2}"#]
            .map(|text| Some(text.into()));
    let backups = [None, older, junk.clone(), newer];
    [None, good, junk, spoiled]
        .into_iter()
        .flat_map(|live| backups.clone().map(|backup| [live.clone(), backup]))
        .collect()
}

fn disk_with([live, backup]: &[Option<Vec<u8>>; 2]) -> TestDisk {
    let disk = TestDisk::default();
    disk.put(SaveFile::Live, live.as_deref());
    disk.put(SaveFile::Backup, backup.as_deref());
    disk
}

fn is_anywhere(disk: &TestDisk, bytes: &Option<Vec<u8>>) -> bool {
    let files = [SaveFile::Live, SaveFile::Backup].into_iter().filter_map(|file| disk.get(file));
    bytes.as_ref().is_none_or(|bytes| files.chain(disk.set_aside()).any(|file| file == *bytes))
}

/// Every way to fail a job of so many operations.
fn faults(operations: usize) -> impl Iterator<Item = Fault> {
    let at_each =
        (0..operations).flat_map(|operation| [Fault::Once(operation), Fault::From(operation)]);
    at_each.chain([Fault::Full(0), Fault::Full(10), Fault::Full(600), Fault::Garbling])
}

#[test]
fn a_failure_at_any_step_leaves_the_old_save_or_the_new_and_names_the_step() {
    let (new, mut steps) = (with_gold(99), BTreeSet::new());
    for start in starts() {
        let rehearsal = disk_with(&start);
        let (mut store, old) = open(&rehearsal);
        rehearsal.set_fault(None);
        store.save(&new).unwrap();
        let cases = faults(rehearsal.set_fault(None))
            .flat_map(|fault| [None, Some(true), Some(false)].map(|power| (fault, power)));
        for (fault, power_loss) in cases {
            let disk = disk_with(&start);
            let (mut store, _) = open(&disk);
            disk.set_fault(Some(fault));
            let step = store.save(&new).err().map(|error| match error {
                StoreError::Io { step, .. } => step,
                other => panic!("{other}"),
            });
            disk.set_fault(None);
            power_loss.into_iter().for_each(|do_renames_last| disk.lose_power(do_renames_last));

            let (found, case) = (open(&disk).1, format!("{start:?} {fault:?} {power_loss:?}"));
            assert!(
                if step.is_none() {
                    found == new
                } else {
                    found == old || (found == new && step == Some(SaveStep::Replace))
                },
                "{case}"
            );
            assert!(is_anywhere(&disk, &start[0]), "{case}");
            let was_rotated = start == [Some(bytes(&old)), Some(bytes(&with_gold(5)))];
            assert!(was_rotated || is_anywhere(&disk, &start[1]), "{case}");
            steps.extend(step.map(|step| format!("{step:?}")));

            let mut store = if power_loss.is_some() { open(&disk).0 } else { store };
            store.save(&new).unwrap();
            assert!(open(&disk).1 == new && !disk.set_aside().contains(&bytes(&new)), "{case}");
        }
    }
    assert_eq!(
        Vec::from_iter(steps),
        ["BackUp", "Create", "Read", "Replace", "SetAside", "Sync", "Verify", "Write"]
    );
}

#[test]
fn a_save_that_keeps_failing_sets_its_bytes_aside_once() {
    let disk = disk_with(&[Some(b"junk".into()), None]);
    let (mut store, meta) = open(&disk);
    for _ in 0..5 {
        disk.set_fault(Some(Fault::Full(10)));
        assert!(
            store
                .save(&meta)
                .unwrap_err()
                .to_string()
                .starts_with("cannot write meta.json: no storage space")
        );
    }
    assert_eq!(disk.set_aside(), [b"junk"]);
}

#[test]
fn a_file_without_permission_is_an_error_and_such_a_backup_is_kept() {
    let start = [7, 5].map(|gold| Some(bytes(&with_gold(gold))));
    let disk = disk_with(&start);
    disk.forbid(SaveFile::Backup);
    let (mut store, meta) = open(&disk);
    store.save(&meta).unwrap();
    assert_eq!(disk.set_aside(), [bytes(&with_gold(5))]);

    disk.forbid(SaveFile::Live);
    assert_matches!(
        disk.open(&SaveFormat::default()),
        Err(StoreError::Io { step: SaveStep::Read, .. })
    );
    assert!(store.save(&with_gold(99)).is_err() && disk.get(SaveFile::Live) == start[0]);
}

/// What a game does from its launch: it continues the suspended run or, the first time, begins one.
fn launch(disk: &TestDisk, content: &Content) -> Result<(), StoreError> {
    let (mut store, loaded) = disk.open(&SaveFormat::default())?;
    let mut meta = loaded.meta;
    let mut sim = match meta.suspended() {
        Some(run) => Sim::restore(content, run.snapshot()).unwrap(),
        None if meta.runs_played() == 0 => begin(&mut meta, content, 10),
        None => return Ok(()),
    };
    for _ in 0..2 {
        sim.tick(&[]);
        meta.suspend(sim.summary(), sim.snapshot()).unwrap();
        store.save(&meta)?;
    }
    meta.bank(&finish(sim)).unwrap();
    store.save(&meta)
}

#[test]
fn a_run_pays_once_wherever_the_process_dies_and_dies_again() {
    let content =
        Content::from_json(r#"{ "enemies": { "a": {} }, "weapons": { "a": {} } }"#).unwrap();
    let rehearsal = TestDisk::default();
    launch(&rehearsal, &content).unwrap();
    let operations = rehearsal.set_fault(None);
    for (first, second) in
        (0..operations).flat_map(|first| (0..operations).map(move |second| (first, second)))
    {
        let disk = TestDisk::default();
        for death in [first, second] {
            disk.set_fault(Some(Fault::From(death)));
            _ = launch(&disk, &content);
            disk.lose_power((first + second + death).is_multiple_of(3));
        }
        launch(&disk, &content).unwrap();
        launch(&disk, &content).unwrap();
        let meta = open(&disk).1;
        assert_eq!(
            (meta.gold(), meta.runs_played(), meta.suspended()),
            (10, 1, None),
            "{first} {second}"
        );
    }
}
