//! Each row of the store's table, on the real file system.

use std::assert_matches;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use bullet_heaven::limits::MAX_SAVE_BYTES;
use bullet_heaven::{
    Loaded, Meta, Recovery, SaveFormat, SaveFormatError, SaveStep, SaveStore, StoreError,
};

use crate::support::{bytes, with_gold};

const NEWER: &[u8] = br#"{ "schema_version": 2, "banked_gold": 5 }"#;
const BAD_GOLD: &[u8] = br#"{ "schema_version": 1, "banked_gold": "lots", "tutorial_done": true }"#;

fn gold(amount: u64) -> Vec<u8> {
    bytes(&with_gold(amount))
}

struct Folder(tempfile::TempDir);

impl Folder {
    /// Each file is named by what follows `meta.json`.
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(suffix, bytes)| fs::write(folder.path(suffix), bytes).unwrap());
        folder
    }

    fn path(&self, suffix: &str) -> PathBuf {
        self.0.path().join(format!("meta.json{suffix}"))
    }

    fn open(&self) -> Result<(SaveStore, Loaded), StoreError> {
        SaveStore::open(self.path(""))
    }

    /// Opens the save, and saves one of 99 gold over it.
    fn open_and_save(&self) -> Loaded {
        let (mut store, loaded) = self.open().unwrap();
        store.save(&with_gold(99)).unwrap();
        loaded
    }

    /// Checks that these are the only plain files, the lock aside.
    #[track_caller]
    fn holds(&self, files: &[(&str, &[u8])]) {
        let paths = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().path());
        let paths = paths.filter(|path| path.is_file() && *path != self.path(".lock"));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let found: BTreeMap<_, _> =
            paths.map(|path| (path.clone(), text(&fs::read(path).unwrap()))).collect();
        assert_eq!(
            found,
            files.iter().map(|(suffix, bytes)| (self.path(suffix), text(bytes))).collect()
        );
    }
}

#[test]
fn no_file_is_a_fresh_save_even_beside_a_backup_which_is_then_set_aside() {
    let folder = Folder::with(&[(".bak", &gold(5)), (".1.corrupt", b"older")]);
    let loaded = folder.open_and_save();
    assert_eq!((loaded.meta, loaded.recovery), (Meta::default(), Recovery::NoSave));
    folder.holds(&[("", &gold(99)), (".1.corrupt", b"older"), (".2.corrupt", &gold(5))]);
}

#[test]
fn a_good_file_loads_and_becomes_the_backup() {
    let folder = Folder::with(&[("", &gold(7)), (".bak", &gold(5))]);
    let (mut store, loaded) = folder.open().unwrap();
    assert_eq!((loaded.meta.gold(), loaded.notes()), (7, vec![]));
    folder.holds(&[("", &gold(7)), (".bak", &gold(5))]);
    for (new, old) in [(8, 7), (9, 8)] {
        store.save(&with_gold(new)).unwrap();
        folder.holds(&[("", &gold(new)), (".bak", &gold(old))]);
    }
}

#[test]
fn a_bad_field_comes_from_a_good_backup_and_the_bytes_are_set_aside() {
    for (backup, recovered) in [(&gold(5)[..], 5), (b"junk", 0), (NEWER, 0)] {
        let folder = Folder::with(&[("", BAD_GOLD), (".bak", backup)]);
        let loaded = folder.open_and_save();
        assert_eq!(
            (loaded.meta.gold(), loaded.meta.tutorial_done, &*loaded.dropped[0].field),
            (recovered, true, "banked_gold")
        );
        folder.holds(&[("", &gold(99)), (".bak", backup), (".1.corrupt", BAD_GOLD)]);
    }
}

#[test]
fn garbage_gives_the_backup_or_a_fresh_save_and_is_set_aside() {
    for garbage in [&gold(7)[..40], &[0; 300], b"\xff\xfe\xfd", b"gold = 7"] {
        let folder = Folder::with(&[("", garbage), (".bak", &gold(5))]);
        let loaded = folder.open_and_save();
        assert!(loaded.meta.gold() == 5 && matches!(loaded.recovery, Recovery::FromBackup(_)));
        folder.holds(&[("", &gold(99)), (".bak", &gold(5)), (".1.corrupt", garbage)]);

        let folder = Folder::with(&[("", garbage), (".bak", BAD_GOLD)]);
        let loaded = folder.open_and_save();
        assert!(
            loaded.meta == Meta::default()
                && loaded.notes()[0].ends_with("so this is a fresh save.")
        );
        folder.holds(&[("", &gold(99)), (".bak", BAD_GOLD), (".1.corrupt", garbage)]);
    }
}

#[test]
fn an_empty_file_gives_the_backup_and_is_not_kept() {
    let folder = Folder::with(&[("", b""), (".bak", &gold(5))]);
    assert_eq!(folder.open_and_save().recovery, Recovery::FromBackup("it is empty".into()));
    folder.holds(&[("", &gold(99)), (".bak", &gold(5))]);
}

#[test]
fn a_newer_unintelligible_or_oversized_file_is_an_error_and_is_never_touched() {
    let format = SaveFormat::with_host(1, |_, _, _| Ok(()));
    let hosts: &[u8] = br#"{ "schema_version": 1, "host_version": 2 }"#;
    for file in [NEWER, hosts, br#"{ "schema_version": "one" }"#, &vec![b' '; MAX_SAVE_BYTES + 1]] {
        let folder = Folder::with(&[("", file), (".bak", &gold(5))]);
        let error = SaveStore::open_with(folder.path(""), format.clone()).unwrap_err();
        assert!(matches!(error, StoreError::Untouchable { .. }), "{error}");
        folder.holds(&[("", file), (".bak", &gold(5))]);
    }
}

#[test]
fn an_unreadable_file_is_an_error_and_never_a_fresh_save() {
    // Permissions would not stop a test that runs as root.
    let folder = Folder::with(&[(".bak", &gold(5))]);
    fs::create_dir(folder.path("")).unwrap();
    let error = folder.open().unwrap_err();
    assert!(matches!(error, StoreError::Io { step: SaveStep::Read, .. }), "{error}");
    assert!(
        error.to_string().starts_with("cannot read ")
            && error.to_string().ends_with("meta.json: it is not a plain file")
    );
}

#[test]
fn someone_elses_change_is_set_aside_or_if_it_is_newer_stops_the_save() {
    let folder = Folder::with(&[("", &gold(7)), (".bak", &gold(5))]);
    let (mut store, _) = folder.open().unwrap();
    fs::write(folder.path(""), NEWER).unwrap();
    assert_matches!(
        store.save(&with_gold(99)),
        Err(StoreError::Untouchable { cause: SaveFormatError::Newer { .. }, .. })
    );
    folder.holds(&[("", NEWER), (".bak", &gold(5))]);

    fs::write(folder.path(""), gold(8)).unwrap();
    store.save(&with_gold(99)).unwrap();
    folder.holds(&[("", &gold(99)), (".bak", &gold(5)), (".1.corrupt", &gold(8))]);
}

#[test]
fn a_newer_or_unreadable_backup_is_set_aside_before_it_would_be_replaced() {
    let folder = Folder::with(&[("", &gold(7)), (".bak", NEWER)]);
    folder.open_and_save();
    folder.holds(&[("", &gold(99)), (".bak", &gold(7)), (".1.corrupt", NEWER)]);

    let folder = Folder::with(&[("", &gold(7))]);
    fs::create_dir(folder.path(".bak")).unwrap();
    folder.open_and_save();
    folder.holds(&[("", &gold(99)), (".bak", &gold(7))]);
    assert!(folder.path(".1.corrupt").is_dir());
}

#[test]
fn what_would_not_load_whole_is_not_saved() {
    let folder = Folder::with(&[("", &gold(7))]);
    let (mut store, loaded) =
        SaveStore::open_with(folder.path(""), SaveFormat::with_host(1, |_, _, _| Err("no".into())))
            .unwrap();
    let mut meta = loaded.meta;
    meta.set_host_field("anything", &1).unwrap();
    assert_matches!(store.save(&meta), Err(StoreError::WouldNotLoad(_)));
    folder.holds(&[("", &gold(7))]);
}

#[test]
fn a_save_is_in_use_until_its_store_is_dropped_and_peeking_writes_nothing() {
    let folder = Folder::with(&[("", BAD_GOLD)]);
    assert_eq!(SaveStore::peek(folder.path(""), SaveFormat::default()).unwrap().dropped.len(), 1);
    assert!(!folder.path(".lock").exists());
    let first = folder.open().unwrap();
    assert_matches!(folder.open(), Err(StoreError::InUse(_)));
    drop(first);
    assert!(folder.open().is_ok() && folder.path(".lock").exists());
}

#[test]
fn drafts_that_a_kill_left_are_swept_and_other_files_are_not() {
    let folder = Folder::with(&[]);
    let drafts = [".meta.json.aB3xZ9", ".meta.json.bak.Qq11Rr", ".meta.json.12.corrupt.zzzzzz"];
    let others = [
        ".meta.json.notes",
        ".meta.json2.aB3xZ9",
        ".meta.json.old.aB3xZ9",
        "meta.json.aB3xZ9",
        ".meta.json.backup",
        ".meta.json.270102",
    ];
    let path = |name: &str| folder.0.path().join(name);
    drafts.iter().chain(&others).for_each(|name| fs::write(path(name), "x").unwrap());
    folder.open().unwrap();
    assert_eq!(
        (drafts.map(|name| path(name).exists()), others.map(|name| path(name).exists())),
        ([false; 3], [true; 6])
    );
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_every_copy_is_as_private_as_the_save() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, elsewhere) = (Folder::with(&[]), Folder::with(&[]));
    symlink(elsewhere.path(""), folder.path("")).unwrap();
    let (mut store, _) = folder.open().unwrap();
    assert_matches!(elsewhere.open(), Err(StoreError::InUse(_)));
    store.save(&with_gold(1)).unwrap();
    fs::set_permissions(elsewhere.path(""), fs::Permissions::from_mode(0o600)).unwrap();
    store.save(&with_gold(2)).unwrap();
    fs::write(folder.path(""), "junk").unwrap();
    store.save(&with_gold(3)).unwrap();

    assert!(folder.path("").is_symlink());
    elsewhere.holds(&[("", &gold(3)), (".bak", &gold(1)), (".1.corrupt", b"junk")]);
    let mode = |suffix| fs::metadata(elsewhere.path(suffix)).unwrap().permissions().mode() & 0o777;
    assert_eq!(["", ".bak", ".1.corrupt"].map(mode), [0o600; 3]);
}
