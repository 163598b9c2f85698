//! `bh-bench targets`: every figure that needs no peer, beside its target.

mod crowds;
mod growth;
mod row;
mod runs;
mod scenarios;

use anyhow::Result;
use comfy_table::{Table, presets};

use self::row::{Row, Target};

/// Every figure that needs no peer, beside its target
#[derive(clap::Args)]
pub(crate) struct Command {
    /// The seed of the whole run
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object a row
    #[arg(long)]
    json: bool,
}

impl Command {
    pub(crate) fn execute(self) -> Result<()> {
        let groups =
            [crowds::rows()?, growth::rows()?, runs::rows(self.seed)?, scenarios::rows(self.seed)?];
        let rows = groups.into_iter().flatten();
        if self.json {
            for row in rows {
                println!("{}", serde_json::to_string(&row)?);
            }
            return Ok(());
        }
        let mut table = Table::new();
        table.load_style(presets::UTF8_BORDERS_ONLY).set_header(["What", "Figure", "Target", ""]);
        for Row { what, figure, unit, target } in rows {
            let (target, is_met) = match target {
                Target::AtMost(most) => (format!("≤ {most}"), figure <= most),
                Target::AtLeast(least) => (format!("≥ {least}"), figure >= least),
                Target::None => (String::new(), true),
            };
            table.add_row([
                what,
                format!("{figure:.2} {unit}"),
                target,
                if is_met { "" } else { "missed" }.to_owned(),
            ]);
        }
        println!("{table}");
        Ok(())
    }
}
