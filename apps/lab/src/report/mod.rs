//! From records to tables and charts, as a page and as CSV.

mod charts;
mod groups;
mod page;
mod sections;
mod stats;
mod table;
mod unit;

use std::collections::BTreeSet;

use bullet_heaven::Content;

use self::groups::Groups;
use self::table::Section;
use crate::log::Log;

/// All that some runs have to say about a game's balance.
pub struct Report {
    runs: usize,
    /// What was left out, and why.
    notes: Vec<String>,
    sections: Vec<Section>,
}

impl Report {
    /// Of every run in some logs. The content gives names to ids; any that it lacks are shown as they are.
    pub fn new(logs: Vec<Log>, content: &Content) -> Self {
        let (mut records, mut notes) = (Vec::new(), Vec::new());
        for log in logs {
            records.extend(log.records);
            notes.extend(log.skipped.into_iter().map(|why| format!("skipped {why}")));
        }
        // In one order, so that the report does not depend on how the sweep was sharded.
        records.sort_by_cached_key(|it| {
            (groups::setting(it), it.summary.seed, it.summary.checksum.map(String::from))
        });
        let (read, mut seen) = (records.len(), BTreeSet::new());
        records.retain(|it| {
            it.summary
                .checksum
                .is_none_or(|sum| seen.insert((groups::setting(it), String::from(sum))))
        });
        notes
            .extend((records.len() < read).then(|| {
                format!("{} runs were given twice, and count once", read - records.len())
            }));
        Self {
            runs: records.len(),
            notes,
            sections: sections::all(&Groups::new(&records, content)),
        }
    }

    /// How many runs it covers.
    pub fn runs(&self) -> usize {
        self.runs
    }

    /// What was left out, and why.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// One page of HTML, with no script and nothing to fetch.
    pub fn html(&self) -> String {
        page::html(self.runs, &self.notes, &self.sections)
    }

    /// Every figure of every table, one to a row: `table,of,row,column,value`.
    pub fn csv(&self) -> String {
        table::csv(&self.sections)
    }

    /// Whether a file is a page that [`html`](Self::html) made, and so may be written over.
    pub fn is_html(bytes: &[u8]) -> bool {
        String::from_utf8_lossy(bytes).contains(&format!("<title>{}</title>", page::TITLE))
    }

    /// The same for [`csv`](Self::csv).
    pub fn is_csv(bytes: &[u8]) -> bool {
        let text = String::from_utf8_lossy(bytes);
        text.trim_start_matches('\u{feff}').starts_with(&table::CSV_HEADER.join(","))
    }
}
