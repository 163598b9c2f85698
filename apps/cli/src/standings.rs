//! The table that a sweep ends with.

use std::collections::BTreeMap;

use bullet_heaven::RunSummary;
use bullet_heaven::text::printable;
use bullet_heaven_lab::Record;
use bullet_heaven_lab::figures::{clock, median};
use comfy_table::{CellAlignment, Table, presets};

const SETTINGS: [&str; 5] = ["Stage", "Ship", "Difficulty", "Player", "Patch"];

#[derive(Default)]
pub(crate) struct Standings(BTreeMap<[String; SETTINGS.len()], Tally>);

#[derive(Default)]
struct Tally {
    wins: usize,
    times: Vec<f64>,
    /// For each career, the runs that it took, if it has finished the shop.
    careers: BTreeMap<u64, Option<u32>>,
}

impl Standings {
    pub(crate) fn add(&mut self, record: &Record) {
        let RunSummary { stage, ships, difficulty, time, .. } = &record.summary;
        let [stage, difficulty] = [stage, difficulty].map(|id| id.clone().unwrap_or_default());
        let setting =
            [stage, ships.join(" "), difficulty, record.player.to_string(), record.trial.variant()];
        let tally = self.0.entry(setting).or_default();
        tally.wins += usize::from(record.is_won());
        tally.times.push(*time);
        tally.careers.extend(
            record.trial.career.map(|it| (it.seed, (it.bought == it.levels).then_some(it.run))),
        );
    }

    /// A column that would be empty is left out.
    pub(crate) fn table(self) -> Table {
        let rows = self.0.into_iter().map(|(setting, Tally { wins, times, careers })| {
            let careers: Vec<String> = careers
                .values()
                .map(|runs| runs.map_or("never".into(), |runs| runs.to_string()))
                .collect();
            let figures = [
                times.len().to_string(),
                format!("{:.1}%", 100.0 * wins as f64 / times.len() as f64),
                median(times).map(clock).unwrap_or_default(),
                careers.join(", "),
            ];
            setting.iter().map(|id| printable(id)).chain(figures).collect()
        });
        let rows: Vec<Vec<String>> = rows.collect();
        let header =
            SETTINGS.into_iter().chain(["Runs", "Won", "Median time", "Runs to finish the shop"]);
        let (columns, header): (Vec<usize>, Vec<&str>) = header
            .enumerate()
            .filter(|&(column, _)| rows.iter().any(|row| !row[column].is_empty()))
            .unzip();
        let mut table = Table::new();
        table.load_style(presets::UTF8_BORDERS_ONLY).set_header(header);
        table.add_rows(rows.iter().map(|row| columns.iter().map(|&column| &row[column])));
        let figures =
            table.column_iter_mut().zip(&columns).filter(|&(_, &column)| column >= SETTINGS.len());
        figures.for_each(|(column, _)| column.set_cell_alignment(CellAlignment::Right));
        table
    }
}
