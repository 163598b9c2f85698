//! Weapons and cards.

use std::collections::{BTreeMap, BTreeSet};

use bullet_heaven::{Content, ContentId, ElementId, ModKind, WeaponKind};

use crate::figures::median;
use crate::record::Record;
use crate::report::groups::{Group, Groups, name};
use crate::report::stats::rate;
use crate::report::table::{Cell, Section, Table};
use crate::report::unit::Unit;

/// The damage a second of each copy of a weapon that a run held.
fn dps<'a>(run: &'a Record, id: &'a str) -> impl Iterator<Item = f64> {
    let rows = run.summary.damage.iter();
    rows.filter(move |row| row.weapon.is_some() && row.id == id && row.held > 0.0)
        .map(|row| row.dps)
}

pub(super) fn weapons(groups: &Groups<'_>) -> Section {
    let table = |cohort: &Group<'_>| {
        let ids: BTreeSet<&String> = cohort.runs.iter().flat_map(|run| run.shares.keys()).collect();
        let shares = |id: &String| {
            cohort.runs.iter().filter_map(|run| run.shares.get(id).copied()).collect::<Vec<_>>()
        };
        let typical =
            median(ids.iter().filter_map(|id| median(shares(id)))).filter(|&share| share > 0.0);
        let row = |&id: &&String| {
            let share = median(shares(id));
            let cells = vec![
                Cell::count(shares(id).len()),
                Cell::Figure(Unit::Share, share),
                Cell::Figure(
                    Unit::Times,
                    share.zip(typical).map(|(share, typical)| share / typical),
                ),
                Cell::Figure(Unit::Number, median(cohort.runs.iter().flat_map(|run| dps(run, id)))),
            ];
            (name::<WeaponKind>(groups.content, id), cells)
        };
        let columns =
            vec!["Weapon", "Runs held", "Share of damage", "Against the median", "DPS unevolved"];
        Table::new(columns, ids.iter().map(row))
            .sorted_by("Share of damage")
            .with_bars("Share of damage")
            .of(cohort, groups)
    };
    let about = "Medians over the runs that held each. The share is of all the damage dealt while it was held, its evolution's included.";
    Section { title: "Weapons", about, tables: groups.cohorts.iter().map(table).collect() }
}

pub(super) fn evolutions(groups: &Groups<'_>) -> Section {
    let content = groups.content;
    let known =
        content.ids::<WeaponKind>().into_iter().flat_map(|weapon| content.evolutions(weapon));
    let known: Vec<&String> =
        known.filter_map(|kind| content.info(kind)).map(|info| &info.id).collect();
    let table = |cohort: &Group<'_>| {
        // One that the content lacks is known by being held without having been gained.
        let held = cohort
            .runs
            .iter()
            .flat_map(|run| run.summary.damage.iter().filter(|row| row.weapon.is_some()));
        let is_gained = |id: &String| cohort.runs.iter().any(|run| run.shares.contains_key(id));
        let mut ids: BTreeSet<&String> = held.map(|row| &row.id).collect();
        let is_this_content = ids.iter().all(|id| content.id::<WeaponKind>(id).is_ok());
        ids.retain(|id| !is_gained(id));
        ids.extend(known.iter().filter(|_| is_this_content));
        let row = |&id: &&String| {
            let reached = cohort.runs.iter().filter(|run| dps(run, id).next().is_some()).count();
            let cells = vec![
                Cell::count(reached),
                Cell::Figure(Unit::Share, Some(reached as f64 / cohort.runs.len() as f64)),
                Cell::Figure(Unit::Number, median(cohort.runs.iter().flat_map(|run| dps(run, id)))),
            ];
            (name::<WeaponKind>(content, id), cells)
        };
        let rows =
            ids.iter().filter(|_| cohort.runs.iter().any(|run| !run.shares.is_empty())).map(row);
        Table::new(vec!["Evolution", "Runs", "Share of runs", "DPS"], rows)
            .sorted_by("DPS")
            .with_bars("DPS")
            .of(cohort, groups)
    };
    let about = "How often each is reached, and its median damage a second from then on.";
    Section { title: "Evolutions", about, tables: groups.cohorts.iter().map(table).collect() }
}

pub(super) fn cards(groups: &Groups<'_>) -> Section {
    let table = |cohort: &Group<'_>| {
        let mut cards = BTreeMap::<&String, (u64, u64, Vec<bool>)>::new();
        for (run, (card, tally)) in
            cohort.runs.iter().flat_map(|run| run.cards.iter().map(move |card| (run, card)))
        {
            let (offered, picked, wins) = cards.entry(card).or_default();
            (*offered, *picked) =
                (*offered + u64::from(tally.offered), *picked + u64::from(tally.picked));
            wins.extend((tally.picked > 0).then(|| run.is_won()));
        }
        let rows = cards.into_iter().map(|(card, (offered, picked, wins))| {
            let cells = vec![
                Cell::count(offered as usize),
                Cell::Figure(Unit::Share, (offered > 0).then(|| picked as f64 / offered as f64)),
                Cell::count(wins.len()),
                Cell::Range(Unit::Share, rate(wins.into_iter())),
            ];
            (card_name(groups.content, card), cells)
        });
        Table::new(vec!["Card", "Offered", "Picked", "Runs that took it", "Of those, won"], rows)
            .sorted_by("Picked")
            .of(cohort, groups)
    };
    let about = "A weapon's card counts its levels too. Long runs see more cards, so a late card's win rate flatters it: compare like with like.";
    Section { title: "Cards", about, tables: groups.cohorts.iter().map(table).collect() }
}

fn card_name(content: &Content, card: &str) -> String {
    match card.split_once('.') {
        Some((WeaponKind::SECTION, id)) => name::<WeaponKind>(content, id),
        Some((ModKind::SECTION, id)) => name::<ModKind>(content, id) + " (mod)",
        Some((ElementId::SECTION, id)) => name::<ElementId>(content, id) + " (crystal)",
        _ => card.to_owned() + " (spare)",
    }
}
