//! Printing how a run went.

use bullet_heaven::text::printable;
use bullet_heaven::{
    Content, ContentId, DifficultyId, EnemyKind, Outcome, RegionId, RunSummary, ShipId, Sim,
    StageId,
};
use bullet_heaven_lab::figures::{clock, name_of};
use comfy_table::{CellAlignment, Table, presets};

use crate::output::say;

pub(crate) fn print(sim: &Sim, as_json: bool) -> anyhow::Result<()> {
    let (summary, content) = (sim.summary(), sim.content());
    if as_json {
        return Ok(say(serde_json::to_string(&summary)?)?);
    }
    say(headline(&summary, content))?;
    say(format_args!("\n{}", facts(&summary, content).trim_fmt()))?;
    Ok(say(format_args!("\n{}", damage_table(sim, &summary).trim_fmt()))?)
}

fn name<I: ContentId>(content: &Content, id: &str) -> String {
    printable(name_of(content, I::SECTION, id))
}

fn headline(summary: &RunSummary, content: &Content) -> String {
    let time = clock(summary.time);
    match (summary.outcome, &summary.killed_by) {
        (Some(Outcome::Victory), _) => format!("Victory at {time}"),
        (Some(_), Some(killer)) => {
            format!("Defeat at {time}, by {}", name::<EnemyKind>(content, killer))
        }
        (Some(_), None) => format!("Defeat at {time}"),
        (None, _) => format!("Stopped at {time}, still alive"),
    }
}

fn facts(summary: &RunSummary, content: &Content) -> Table {
    let mut setting = vec![];
    setting.extend(summary.region.iter().map(|id| name::<RegionId>(content, id)));
    setting.extend(summary.expedition.iter().map(|_| format!("depth {}", summary.depth)));
    setting.extend(summary.stage.iter().map(|id| name::<StageId>(content, id)));
    setting.extend(summary.difficulty.iter().map(|id| name::<DifficultyId>(content, id)));
    setting.extend(summary.ships.iter().map(|id| name::<ShipId>(content, id)));
    setting.push(format!("seed {}", summary.seed));
    let bosses = summary
        .bosses
        .iter()
        .map(|boss| format!("{} at {}", name::<EnemyKind>(content, &boss.id), clock(boss.time)));
    let rows = [
        ("Run", setting.join(", ")),
        ("Level", summary.level.to_string()),
        ("Kills", summary.kills.to_string()),
        ("Gold", summary.gold.to_string()),
        ("Reactions", summary.reactions.values().sum::<u64>().to_string()),
        ("Bosses", bosses.collect::<Vec<_>>().join("\n")),
        ("Checksum", summary.checksum.map(String::from).unwrap_or_default()),
    ];
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    table.add_rows(
        rows.into_iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(label, value)| [label.to_owned(), value]),
    );
    table
}

fn damage_table(sim: &Sim, summary: &RunSummary) -> Table {
    let total: f64 = summary.damage.iter().map(|row| row.damage).sum();
    let mut table = Table::new();
    table
        .load_style(presets::UTF8_BORDERS_ONLY)
        .set_header(["Source", "Level", "Damage", "Share", "Kills", "Held", "DPS"]);
    for row in &summary.damage {
        let seat =
            row.seat.filter(|_| summary.ships.len() > 1).map(|seat| format!("P{} ", seat + 1));
        table.add_row([
            seat.unwrap_or_default() + &printable(name_of(sim.content(), &row.section, &row.id)),
            row.weapon
                .and_then(|id| sim.weapon(id))
                .map(|weapon| weapon.level().to_string())
                .unwrap_or_default(),
            format!("{:.0}", row.damage),
            format!("{:.1}%", if total > 0.0 { 100.0 * row.damage / total } else { 0.0 }),
            row.kills.to_string(),
            clock(row.held),
            format!("{:.1}", row.dps),
        ]);
    }
    table
        .column_iter_mut()
        .skip(1)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table
}
