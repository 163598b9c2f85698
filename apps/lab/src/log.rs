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
        let (mut log, mut is_only_cut) = (Self::default(), true);
        for (number, line) in lines(&text) {
            match Record::from_line(line) {
                Ok(record) => log.records.push(record),
                Err(error) => {
                    is_only_cut &= error.is_eof() && log.skipped.is_empty();
                    log.skipped.push(format!("{}:{number}: {}", path.display(), flaw(&error)));
                }
            }
        }
        if log.records.is_empty() && !is_only_cut {
            bail!("{}; a log is as `bh sweep` writes it, with one run to a line", log.skipped[0]);
        }
        Ok(log)
    }
}

/// Those that are not blank, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(all).filter(|(_, line)| !line.trim().is_empty())
}

fn flaw(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return "the line is cut off".to_owned();
    }
    let cause = error.to_string();
    format!("it is not a run: {}", cause.split(" at line ").next().unwrap_or_default())
}

/// Adds a run to a log, and makes the file if need be. A last line that a crash cut off is left to itself.
pub fn append_to_log(path: &Path, record: &Record) -> io::Result<()> {
    append(&mut File::options().read(true).append(true).create(true).open(path)?, record)
}

fn append(file: &mut File, record: &Record) -> io::Result<()> {
    let mut last = *b"\n";
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    let fresh_line = if last == *b"\n" { "" } else { "\n" };
    file.write_all((fresh_line.to_owned() + &record.to_line()).as_bytes())
}

/// A sweep's file, locked for as long as this lives.
#[derive(Debug)]
pub struct SweepFile {
    file: File,
    /// Its length without any last line that was cut off.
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
            let whole = without_cut_off_line(&bytes);
            let text = str::from_utf8(whole).context("it is not in UTF-8; choose another name")?;
            let records = lines(text).map(|(number, line)| {
                Record::from_line(line).map_err(|error| {
                    anyhow!("line {number}: {}; mend it, or choose another name", flaw(&error))
                })
            });
            Ok((Self { file, whole: whole.len() as u64 }, records.collect::<Result<_>>()?))
        };
        open().with_context(|| format!("cannot use {}", path.display()))
    }

    /// Adds a run, in place of any last line that was cut off.
    pub fn add(&mut self, record: &Record) -> io::Result<()> {
        self.file.set_len(self.whole)?;
        self.file.seek(SeekFrom::End(0))?;
        append(&mut self.file, record)?;
        self.whole = self.file.metadata()?.len();
        Ok(())
    }
}

fn without_cut_off_line(bytes: &[u8]) -> &[u8] {
    const START: &[u8] = br#"{"player":"#;
    let end = bytes.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |end| end + 1);
    let (whole, last) = bytes.split_at(end);
    let is_cut_off = (START.starts_with(last) || last.starts_with(START))
        && Record::from_line(&String::from_utf8_lossy(last)).is_err_and(|error| error.is_eof());
    if is_cut_off { whole } else { bytes }
}
