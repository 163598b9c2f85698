//! Rewriting pinned literals.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Mistake};
use crate::report::Report;
use crate::running::Pin;
use crate::source::{SourceFile, Span};

/// Where a literal is, and what it becomes.
type Change<'a> = (Span, &'a str);

/// What blessing would change. Nothing has been written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Blessing {
    /// Each file that changes, with all its new bytes, in the encoding that it had.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// How many literals change.
    pub rewritten: usize,
    /// The pins that met two values, and so are left alone.
    pub conflicts: Vec<Mistake>,
}

/// Works out new literals for the pins that did not hold in cases run with [`Options::bless`](crate::Options::bless).
///
/// A pin is left alone if a case that met it failed otherwise, if it met two values, or if no case
/// that met it `is_chosen`. Give it the reports of every case, since any may share a pin.
pub fn bless(reports: &[Report], is_chosen: impl Fn(&Report) -> bool) -> Blessing {
    // By the file's identity, since two suites may include one file.
    let mut meetings: BTreeMap<(&Path, usize), Vec<(&Report, &Pin)>> = BTreeMap::new();
    for (report, pin) in
        reports.iter().flat_map(|report| report.pins.iter().map(move |pin| (report, pin)))
    {
        meetings
            .entry((&report.sources.0[pin.span.file].identity, pin.span.start))
            .or_default()
            .push((report, pin));
    }
    let mut blessing = Blessing::default();
    let mut changes: BTreeMap<&Path, (&SourceFile, Vec<Change<'_>>)> = BTreeMap::new();
    for ((identity, _), met) in meetings
        .into_iter()
        .filter(|(_, met)| met.iter().any(|(report, pin)| !pin.holds && is_chosen(report)))
    {
        let (report, pin) = met[0];
        if let Some((other_report, other)) =
            met.iter().find(|(_, other)| other.literal != pin.literal)
        {
            let values = format!(
                "{} in \"{}\", and {} in \"{}\"",
                pin.literal, report.name, other.literal, other_report.name
            );
            let conflict =
                Diagnostic::new(pin.span, "this pin meets two values, so it is left alone")
                    .note("values", values);
            blessing.conflicts.push(
                conflict
                    .help("move it out of the loop, matrix or `define`, or use `expect`")
                    .show(&report.sources),
            );
        } else if met.iter().all(|(report, _)| report.failure.is_none()) {
            changes
                .entry(identity)
                .or_insert((&report.sources.0[pin.span.file], Vec::new()))
                .1
                .push((pin.span, &pin.literal));
            blessing.rewritten += 1;
        }
    }
    blessing.files = changes
        .into_values()
        .map(|(file, changes)| (file.path.clone(), file.encode(&spliced(&file.text, &changes))))
        .collect();
    blessing
}

/// The changes are in order of place.
fn spliced(text: &str, changes: &[Change<'_>]) -> String {
    let (mut spliced, mut from) = (String::new(), 0);
    for &(span, literal) in changes {
        spliced.extend([&text[from..span.start], literal]);
        from = span.end;
    }
    spliced + &text[from..]
}
