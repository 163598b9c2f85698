//! What holds of a store, whatever is on its disk and whatever fails.

use arbitrary::{Result, Unstructured};

use super::disk::{Fault, SaveFile, TestDisk};
use super::progress::meta;
use super::saves::stamped;
use crate::{Content, SaveFormat, SaveFormatError, StoreError};

/// Opens a save and a backup in any state, and saves over them while the disk fails, the power
/// goes and other programs write.
///
/// # Panics
///
/// If the save is ever anything but the old one or the new one; if a save that was reported written
/// does not load; if bytes that were never loaded whole are destroyed; or if a newer save is touched.
pub fn check_store(u: &mut Unstructured<'_>, format: &SaveFormat, content: &Content) -> Result<()> {
    let (disk, mut store) = (TestDisk::default(), None);
    for file in [SaveFile::Live, SaveFile::Backup] {
        disk.put(file, any_file(u, format, content)?.as_deref());
        u.ratio(1, 12)?.then(|| disk.forbid(file));
    }
    for _ in 0..u.int_in_range(1..=4)? {
        let Some(open) = store.take().or_else(|| disk.open(format).ok().map(|(store, _)| store))
        else {
            return Ok(());
        };
        let open = store.insert(open);
        let intruder = u.ratio(1, 6)?.then(|| any_file(u, format, content)).transpose()?;
        intruder.iter().for_each(|bytes| disk.put(SaveFile::Live, bytes.as_deref()));

        let (before, new) = (Before::of(&disk), meta(u, content)?);
        disk.set_fault(fault(u)?);
        let result = open.save(&new);
        disk.set_fault(None);
        if u.arbitrary()? {
            disk.lose_power(u.arbitrary()?);
            store = None;
        }
        before.assert_kept(&disk, format);
        let (live, bytes) = (disk.get(SaveFile::Live), format.encode(&new).ok());
        match result {
            Ok(()) => {
                let (_, loaded) = disk.open(format).expect("what was saved does not open");
                assert_eq!((loaded.notes(), &stamped(new, &loaded.meta)), (vec![], &loaded.meta));
            }
            Err(StoreError::Io { .. }) => {
                assert!(live == before.live || live == bytes, "the save is neither old nor new")
            }
            Err(_) => assert_eq!(live, before.live, "a refused save touched the file"),
        }
        // The next round's promises are about what is on the disk for good.
        disk.put(SaveFile::Live, live.as_deref());
    }
    Ok(())
}

struct Before {
    live: Option<Vec<u8>>,
    backup: Option<Vec<u8>>,
    set_aside: Vec<Vec<u8>>,
}

impl Before {
    fn of(disk: &TestDisk) -> Self {
        Self {
            live: disk.get(SaveFile::Live),
            backup: disk.get(SaveFile::Backup),
            set_aside: disk.set_aside(),
        }
    }

    /// The old save is always somewhere. Only a good backup may go, and only for the good save after it.
    fn assert_kept(&self, disk: &TestDisk, format: &SaveFormat) {
        let now = Self::of(disk);
        let is_good = |bytes: &Option<Vec<u8>>| {
            bytes.as_ref().is_some_and(|bytes| {
                format.decode(bytes).is_ok_and(|loaded| loaded.dropped.is_empty())
            })
        };
        let is_kept = |bytes: &Option<Vec<u8>>| {
            bytes.as_ref().is_none_or(|bytes| {
                bytes.is_empty()
                    || now
                        .live
                        .iter()
                        .chain(&now.backup)
                        .chain(&now.set_aside)
                        .any(|file| file == bytes)
            })
        };
        assert!(
            now.set_aside.starts_with(&self.set_aside),
            "a file that was set aside has changed"
        );
        assert!(is_kept(&self.live), "the old save is gone");
        assert!(
            is_kept(&self.backup) || (is_good(&self.backup) && is_good(&self.live)),
            "the backup is gone"
        );
        let is_untouchable = self.live.as_ref().is_some_and(|bytes| {
            !matches!(format.decode(bytes), Ok(_) | Err(SaveFormatError::Damaged(_)))
        });
        assert!(!is_untouchable || now.live == self.live, "a newer save was replaced");
    }
}

fn any_file(
    u: &mut Unstructured<'_>,
    format: &SaveFormat,
    content: &Content,
) -> Result<Option<Vec<u8>>> {
    let mut good =
        format.encode(&meta(u, content)?).expect("a save that play led to does not save");
    let replaced =
        |from: &str, to: &str| String::from_utf8_lossy(&good).replacen(from, to, 1).into_bytes();
    Ok(Some(match u.int_in_range(0..=8)? {
        0 | 1 => good,
        2 => return Ok(None),
        3 => replaced(r#""schema_version": 1"#, r#""schema_version": 2"#),
        4 => replaced(r#""banked_gold": "#, r#""banked_gold": -1"#),
        5 => good[..u.choose_index(good.len())?].to_vec(),
        6 => vec![0; u.int_in_range(0..=64)?],
        7 => {
            let place = u.choose_index(good.len())?;
            good[place] = u.arbitrary()?;
            good
        }
        _ => u.arbitrary()?,
    }))
}

fn fault(u: &mut Unstructured<'_>) -> Result<Option<Fault>> {
    let (operation, room) = (u.int_in_range(0..=24)?, u.int_in_range(0..=3_000)?);
    let faults = [
        None,
        None,
        Some(Fault::Once(operation)),
        Some(Fault::From(operation)),
        Some(Fault::Full(room)),
        Some(Fault::Garbling),
    ];
    u.choose(&faults).copied()
}
