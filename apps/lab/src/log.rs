//! Files of records, one to a line.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::files;
use crate::record::Record;

const MAX_LOG_BYTES: usize = 1 << 30;

/// What could be read of a log.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Log {
    /// Its runs, in order.
    pub records: Vec<Record>,
    /// For each line that was skipped: the file, the line and why.
    pub skipped: Vec<String>,
}

impl Log {
    /// Reads a file of up to 1 GiB. A line that is no run is skipped, but a file with lines and no run is an error.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path, MAX_LOG_BYTES)?;
        // Not strictly, since a line may be cut off in the middle of a letter.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let mut log = Self::default();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            match Record::from_line(line) {
                Ok(record) => log.records.push(record),
                Err(error) if error.is_eof() => {
                    log.skipped.push(format!("{}:{number}: the line is cut off", path.display()))
                }
                Err(error) => {
                    let cause = error.to_string();
                    let cause = cause.split(" at line ").next().unwrap_or_default();
                    log.skipped
                        .push(format!("{}:{number}: it is not a run: {cause}", path.display()));
                }
            }
        }
        match (&log.records[..], &log.skipped[..]) {
            ([], [first, ..]) if !first.ends_with("cut off") || log.skipped.len() > 1 => {
                Err(anyhow!("{first}"))
            }
            _ => Ok(log),
        }
    }
}

/// Adds a run to a log, and makes the file if need be. A last line that a crash cut off is left to itself.
pub fn append_to_log(path: &Path, record: &Record) -> io::Result<()> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let mut last = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    let fresh_line = if last == [b'\n'] { "" } else { "\n" };
    file.write_all((fresh_line.to_owned() + &record.to_line()).as_bytes())
}

/// A sweep's file, locked for as long as this lives.
#[derive(Debug)]
pub struct SweepFile {
    file: File,
    /// The length of its whole lines.
    whole: u64,
}

impl SweepFile {
    /// Opens or makes one, and returns the runs that are in it. Nothing in it is changed before [`add`](Self::add).
    pub fn open(path: &Path) -> Result<(Self, Vec<Record>)> {
        let open = || -> Result<_> {
            let mut file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            file.try_lock().map_err(|_| anyhow!("another sweep is writing to it"))?;
            ensure!(
                file.metadata()?.len() <= MAX_LOG_BYTES as u64,
                "it is larger than the limit of 1 GiB"
            );
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let (lines, tail) = bytes
                .split_at(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
            let records = String::from_utf8_lossy(lines)
                .lines()
                .map(Record::from_line)
                .collect::<Result<Vec<_>, _>>();
            const START: &[u8] = br#"{"player":"#;
            match records {
                Ok(records) if START.starts_with(tail) || tail.starts_with(START) => {
                    Ok((Self { file, whole: lines.len() as u64 }, records))
                }
                _ => bail!("it is not a file that a sweep wrote; choose another name"),
            }
        };
        open().with_context(|| format!("cannot use {}", path.display()))
    }

    /// Adds a run, in place of any last line that was cut off.
    pub fn add(&mut self, record: &Record) -> io::Result<()> {
        let line = record.to_line();
        self.file.set_len(self.whole)?;
        self.file.seek(SeekFrom::Start(self.whole))?;
        self.file.write_all(line.as_bytes())?;
        self.whole += line.len() as u64;
        Ok(())
    }
}
