//! How runs end.

use std::collections::BTreeMap;

use bullet_heaven::{EnemyKind, Mode, RegionId};

use crate::figures::median;
use crate::record::{CareerStep, Record};
use crate::report::charts::Chart;
use crate::report::groups::{Group, Groups, name};
use crate::report::stats::{self, rate};
use crate::report::table::{Cell, Section, Table};
use crate::report::unit::Unit;

fn minutes(record: &Record) -> f64 {
    record.summary.time / 60.0
}

/// One table, with a row for each of some groups.
fn by_group<'a>(
    columns: Vec<&'static str>,
    groups: impl Iterator<Item = &'a Group<'a>>,
    cells: impl Fn(&[&Record]) -> Vec<Cell>,
) -> Table {
    Table::new(columns, groups.map(|group| (group.label.clone(), cells(&group.runs))))
}

pub(super) fn wins(groups: &Groups<'_>) -> Section {
    let columns = vec!["Setting", "Runs", "Won", "Lost", "Stopped", "Median time", "Median level"];
    let table = by_group(columns, groups.settings.iter(), |runs| {
        let count =
            |test: fn(&Record) -> bool| Cell::count(runs.iter().filter(|run| test(run)).count());
        vec![
            Cell::count(runs.len()),
            Cell::Range(Unit::Share, rate(runs.iter().map(|run| run.is_won()))),
            count(Record::is_lost),
            count(|run| run.summary.outcome.is_none()),
            Cell::Figure(Unit::Seconds, median(runs.iter().map(|run| run.summary.time))),
            Cell::Figure(Unit::Count, median(runs.iter().map(|run| run.summary.level.into()))),
        ]
    });
    let about = "A run that was stopped, by the time limit or for being stuck, is not won.";
    Section { title: "Win rates", about, tables: vec![table.with_bars("Won")] }
}

pub(super) fn survival(groups: &Groups<'_>) -> Section {
    let curve = |runs: &[&Record]| {
        let end = runs.iter().map(|run| minutes(run)).max_by(f64::total_cmp).unwrap_or(0.0);
        stats::survival(
            runs.iter().map(|run| (if run.is_won() { end } else { minutes(run) }, run.is_lost())),
        )
    };
    let columns = vec!["Setting", "At 2:00", "At 5:00", "At 10:00", "At 15:00", "At 20:00"];
    let mut table = by_group(columns, groups.settings.iter(), |runs| {
        let steps = curve(runs);
        let at = |minute: f64| {
            let alive = steps.iter().rfind(|step| step.0 <= minute).map(|step| step.1);
            alive.filter(|&alive| alive == 0.0 || steps.last().is_some_and(|last| last.0 >= minute))
        };
        [2.0, 5.0, 10.0, 15.0, 20.0].map(|minute| Cell::Figure(Unit::Share, at(minute))).into()
    });
    let lines =
        groups.settings.iter().map(|group| (group.label.clone(), curve(&group.runs))).collect();
    table.chart = Some(Chart::Lines { across: "Minutes", unit: Unit::Share, lines });
    let about = "The share of pilots who are still alive. A winner stays alive, and a run that was stopped counts for as long as it lasted (Kaplan and Meier).";
    Section { title: "Survival", about, tables: vec![table] }
}

pub(super) fn rivals(groups: &Groups<'_>) -> Section {
    let row = |(first, second): (&Group<'_>, &Group<'_>)| {
        let by_seed: BTreeMap<u64, &Record> =
            first.runs.iter().map(|&run| (run.summary.seed, run)).collect();
        let pairs: Vec<_> = second
            .runs
            .iter()
            .filter_map(|&run| Some((*by_seed.get(&run.summary.seed)?, run)))
            .collect();
        let change = |unit, of: fn(&Record) -> f64| {
            Cell::Range(
                unit,
                stats::mean(&pairs.iter().map(|(a, b)| of(b) - of(a)).collect::<Vec<_>>()),
            )
        };
        let cells = vec![
            Cell::count(pairs.len()),
            change(Unit::Points, |run| run.is_won().into()),
            change(Unit::Seconds, |run| run.summary.time),
            change(Unit::Number, |run| run.summary.gold as f64),
        ];
        (!pairs.is_empty())
            .then(|| (format!("{} against {}", second.label, first.variant()), cells))
    };
    let table = Table::new(
        vec!["B against A", "Pairs", "Wins, in points", "Time", "Gold"],
        groups.rivals().filter_map(row),
    );
    let about = "The mean of B less A, over the seeds that both played with the same settings. An interval that takes in zero shows no change.";
    Section { title: "Patches compared", about, tables: vec![table.with_bars("Wins, in points")] }
}

pub(super) fn deaths(groups: &Groups<'_>) -> Section {
    let table = |cohort: &Group<'_>| {
        let mut by_killer = BTreeMap::<&str, Vec<f64>>::new();
        for run in cohort.runs.iter().filter(|run| run.is_lost()) {
            by_killer
                .entry(run.summary.killed_by.as_deref().unwrap_or("unknown"))
                .or_default()
                .push(run.summary.time);
        }
        let all: usize = by_killer.values().map(Vec::len).sum();
        let mut killers: Vec<_> = by_killer
            .into_iter()
            .map(|(id, times)| (name::<EnemyKind>(groups.content, id), times))
            .collect();
        killers.sort_by_key(|(_, times)| std::cmp::Reverse(times.len()));
        killers.iter_mut().for_each(|(_, times)| times.sort_by(f64::total_cmp));
        let row = |(name, times): &(String, Vec<f64>)| {
            let when =
                [times.first().copied(), median(times.iter().copied()), times.last().copied()];
            let counts = [
                Cell::count(times.len()),
                Cell::Figure(Unit::Share, Some(times.len() as f64 / all as f64)),
            ];
            (
                name.clone(),
                counts
                    .into_iter()
                    .chain(when.map(|time| Cell::Figure(Unit::Seconds, time)))
                    .collect(),
            )
        };
        let mounting = |(name, times): &(String, Vec<f64>)| {
            let steps = (0..).zip(times).flat_map(|(before, time)| {
                [before, before + 1].map(|count| (time / 60.0, f64::from(count)))
            });
            (name.clone(), steps.collect())
        };
        let chart = Chart::Lines {
            across: "Minutes",
            unit: Unit::Count,
            lines: killers.iter().map(mounting).collect(),
        };
        let table = Table::new(
            vec!["Killed by", "Deaths", "Share", "First", "Median", "Last"],
            killers.iter().map(row),
        );
        Table { chart: Some(chart), ..table }.of(cohort, groups)
    };
    let about = "What dealt the last blow, and how its count of deaths mounts over a run.";
    Section {
        title: "What kills pilots",
        about,
        tables: groups.cohorts.iter().map(table).collect(),
    }
}

pub(super) fn gold(groups: &Groups<'_>) -> Section {
    let table =
        by_group(vec!["Setting", "Gold a minute", "Gold a run"], groups.settings.iter(), |runs| {
            let rates = runs
                .iter()
                .filter(|run| minutes(run) > 0.0)
                .map(|run| run.summary.gold as f64 / minutes(run));
            [median(rates), median(runs.iter().map(|run| run.summary.gold as f64))]
                .map(|gold| Cell::Figure(Unit::Number, gold))
                .into()
        });
    Section { title: "Gold", about: "Medians.", tables: vec![table.with_bars("Gold a minute")] }
}

pub(super) fn depths(groups: &Groups<'_>) -> Section {
    let table = |group: &Group<'_>| {
        let places: BTreeMap<u32, _> =
            group.runs.iter().map(|run| (run.summary.depth, &run.summary.region)).collect();
        let row = |(depth, region): (u32, &Option<String>)| {
            let place = region
                .as_ref()
                .map_or(format!("Depth {depth}"), |id| name::<RegionId>(groups.content, id));
            let there: Vec<_> =
                group.runs.iter().filter(|run| run.summary.depth == depth).collect();
            let share =
                Cell::Figure(Unit::Share, Some(there.len() as f64 / group.runs.len() as f64));
            (
                place,
                vec![
                    Cell::count(there.len()),
                    share,
                    Cell::Range(Unit::Share, rate(there.iter().map(|run| run.is_won()))),
                ],
            )
        };
        Table {
            of: group.label.clone(),
            ..Table::new(vec!["Deepest", "Runs", "Share", "Won"], places.into_iter().map(row))
                .with_bars("Share")
        }
    };
    let tables =
        groups.of_mode(Mode::Story).chain(groups.of_mode(Mode::Dungeon)).map(table).collect();
    Section { title: "Deepest region", about: "Where stories and dives ended.", tables }
}

pub(super) fn careers(groups: &Groups<'_>) -> Section {
    let mut careers = BTreeMap::<(&str, u64), Vec<(CareerStep, f64)>>::new();
    for (group, run) in
        groups.settings.iter().flat_map(|group| group.runs.iter().map(move |run| (group, run)))
    {
        if let Some(step) = run.trial.career {
            careers.entry((&group.label, step.seed)).or_default().push((step, minutes(run)));
        }
    }
    careers.values_mut().for_each(|steps| steps.sort_by_key(|(step, _)| step.run));
    let label = |(group, seed): &(&str, u64)| {
        if groups.settings.len() > 1 {
            format!("{group}, seed {seed}")
        } else {
            format!("Seed {seed}")
        }
    };
    let owned = |step: &CareerStep| f64::from(step.bought) / f64::from(step.levels.max(1));
    let rows = careers.iter().map(|(key, steps)| {
        let last = steps[steps.len() - 1].0;
        let finished =
            Cell::Figure(Unit::Count, (last.bought == last.levels).then_some(last.run.into()));
        let hours = steps.iter().map(|(_, minutes)| minutes / 60.0).sum();
        (
            label(key),
            vec![
                finished,
                Cell::Figure(Unit::Share, Some(owned(&last))),
                Cell::Figure(Unit::Number, Some(hours)),
            ],
        )
    });
    let line = |(key, steps): (_, &Vec<(CareerStep, f64)>)| {
        (label(key), steps.iter().map(|(step, _)| (step.run.into(), owned(step))).collect())
    };
    let chart = Chart::Lines {
        across: "Runs",
        unit: Unit::Share,
        lines: careers.iter().map(line).collect(),
    };
    let table = Table {
        chart: Some(chart),
        ..Table::new(vec!["Career", "Runs to finish", "Levels owned", "Hours"], rows)
    };
    let about = "The share of the shop's levels that are owned, for a player who always buys the cheapest thing.";
    Section { title: "Careers", about, tables: vec![table] }
}
