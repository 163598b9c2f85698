//! `bh-bench targets`: every figure, beside its target.

mod bullets;
mod crowds;
mod dungeons;
mod fights;
mod frames;
mod growth;
#[cfg(feature = "peers")]
mod peers;
mod row;
mod runs;
mod saves;
mod scenarios;
mod stories;
mod sweeps;
mod tenfold;

use anyhow::Result;
use clap::ValueEnum;
use comfy_table::{Table, presets};

use self::row::{Row, Target};

/// Every figure, beside its target. The horde's peer needs `--features peers`
#[derive(clap::Args)]
pub(crate) struct Command {
    /// Which groups of rows [default: all]
    groups: Vec<Group>,
    /// The seed of the runs, the fight and the walls
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object a row
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Group {
    #[cfg(feature = "peers")]
    Peers,
    Crowds,
    Fights,
    Bullets,
    Growth,
    Runs,
    Saves,
    Scenarios,
    Stories,
    Dungeons,
    Sweeps,
    Frames,
}

impl Group {
    fn rows(self, seed: u64) -> Result<Vec<Row>> {
        match self {
            #[cfg(feature = "peers")]
            Self::Peers => peers::rows(),
            Self::Crowds => crowds::rows(),
            Self::Fights => fights::rows(seed),
            Self::Bullets => bullets::rows(),
            Self::Growth => growth::rows(),
            Self::Runs => runs::rows(seed),
            Self::Saves => saves::rows(seed),
            Self::Scenarios => scenarios::rows(seed),
            Self::Stories => stories::rows(seed),
            Self::Dungeons => dungeons::rows(seed),
            Self::Sweeps => sweeps::rows(seed),
            Self::Frames => frames::rows(seed),
        }
    }
}

impl Command {
    pub(crate) fn execute(self) -> Result<()> {
        let groups = if self.groups.is_empty() { Group::value_variants() } else { &self.groups };
        let groups =
            groups.iter().map(|group| group.rows(self.seed)).collect::<Result<Vec<_>>>()?;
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
        if !cfg!(feature = "peers") && self.groups.is_empty() {
            println!("The horde's ratios to its peer are left out; build with `--features peers`.");
        }
        Ok(())
    }
}
