//! The tables of a report, which the page and the CSV both come from.

use std::fmt;

use super::charts::Chart;
use super::groups::{Group, Groups};
use super::stats::Estimate;
use super::unit::Unit;

pub(super) const CSV_HEADER: [&str; 5] = ["table", "of", "row", "column", "value"];

pub(super) struct Section {
    pub title: &'static str,
    /// How to read it.
    pub about: &'static str,
    pub tables: Vec<Table>,
}

pub(super) struct Table {
    /// Which runs it is of, if not all.
    pub of: String,
    pub chart: Option<Chart>,
    /// The first is over the rows' names.
    pub columns: Vec<&'static str>,
    pub rows: Vec<(String, Vec<Cell>)>,
}

#[derive(Clone, Copy)]
pub(super) enum Cell {
    Figure(Unit, Option<f64>),
    Range(Unit, Option<Estimate>),
}

impl Table {
    pub(super) fn new(
        columns: Vec<&'static str>,
        rows: impl Iterator<Item = (String, Vec<Cell>)>,
    ) -> Self {
        Self { of: String::new(), chart: None, columns, rows: rows.collect() }
    }

    /// Says which cohort it is of, if there are several.
    pub(super) fn of(self, cohort: &Group<'_>, groups: &Groups<'_>) -> Self {
        Self {
            of: if groups.cohorts.len() > 1 { cohort.label.clone() } else { String::new() },
            ..self
        }
    }

    fn place_of(&self, column: &str) -> usize {
        self.columns[1..]
            .iter()
            .position(|&it| it == column)
            .expect("a section names its own columns")
    }

    /// With the greatest of a column first.
    pub(super) fn sorted_by(mut self, column: &str) -> Self {
        let place = self.place_of(column);
        let value = |cells: &[Cell]| {
            cells[place].estimate().map_or(f64::NEG_INFINITY, |(_, [value, ..])| value)
        };
        self.rows.sort_by(|a, b| value(&b.1).total_cmp(&value(&a.1)));
        self
    }

    /// Under a chart of one of its columns.
    pub(super) fn with_bars(self, column: &str) -> Self {
        let place = self.place_of(column);
        let figures: Vec<_> = self
            .rows
            .iter()
            .filter_map(|(name, cells)| Some((name, cells[place].estimate()?)))
            .collect();
        let bars = figures.iter().map(|&(name, (_, estimate))| (name.clone(), estimate)).collect();
        let chart = figures
            .first()
            .filter(|_| {
                figures.len() > 1 && figures.iter().any(|(_, (_, estimate))| *estimate != [0.0; 3])
            })
            .map(|&(_, (unit, _))| Chart::Bars { unit, bars });
        Self { chart, ..self }
    }
}

impl Cell {
    fn estimate(self) -> Option<(Unit, Estimate)> {
        match self {
            Self::Figure(unit, value) => Some((unit, [value?; 3])),
            Self::Range(unit, estimate) => Some((unit, estimate?)),
        }
    }

    pub(super) fn count(count: usize) -> Self {
        Self::Figure(Unit::Count, Some(count as f64))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Figure(unit, Some(value)) => f.write_str(&unit.show(value)),
            Self::Range(unit, Some(estimate)) => {
                let [value, least, most] = estimate.map(|value| unit.show(value));
                write!(f, "{value} ({least} to {most})")
            }
            _ => Ok(()),
        }
    }
}

/// A spreadsheet would run text that begins like a formula.
fn inert(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

pub(super) fn csv(sections: &[Section]) -> String {
    let mut lines = vec![CSV_HEADER.map(str::to_owned)];
    for (section, table) in
        sections.iter().flat_map(|it| it.tables.iter().map(move |table| (it, table)))
    {
        for (row, cells) in &table.rows {
            for (column, cell) in table.columns[1..].iter().zip(cells) {
                let values = match *cell {
                    Cell::Figure(_, value) => Vec::from_iter(value),
                    Cell::Range(_, estimate) => estimate.into_iter().flatten().collect(),
                };
                let line = |(value, part): (&f64, &str)| {
                    [
                        section.title.to_owned(),
                        inert(&table.of),
                        inert(row),
                        format!("{column}{part}"),
                        value.to_string(),
                    ]
                };
                lines.extend(values.iter().zip(["", " low", " high"]).map(line));
            }
        }
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    lines.iter().try_for_each(|line| writer.write_record(line)).expect("memory takes every write");
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes every write")).into_owned()
}
