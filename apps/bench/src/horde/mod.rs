//! `bh-bench horde`.

pub(crate) mod ours;
#[cfg(feature = "peers")]
pub(crate) mod peers;
pub(crate) mod workload;

use comfy_table::{Table, presets};
use serde::Serialize;

use self::ours::Ours;
use self::workload::{Horde, Measured, measure};

/// A crowd closing on one pilot under fire. With `--features peers`, on other crates too
#[derive(clap::Args)]
pub(crate) struct Command {
    /// How many enemies
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(2..=900_000))]
    enemies: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    enemies: usize,
    #[serde(flatten)]
    ours: Measured,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    peers: Vec<Peer>,
}

#[derive(Serialize)]
struct Peer {
    name: &'static str,
    /// Its time over ours.
    ratio: f64,
    #[serde(flatten)]
    measured: Measured,
}

impl Command {
    pub(crate) fn execute(self) -> anyhow::Result<()> {
        let enemies = self.enemies as usize;
        let (_, ours) = measure(enemies, Ours::new);
        #[cfg(feature = "peers")]
        let peers = peers::measure_all(enemies);
        #[cfg(not(feature = "peers"))]
        let peers: Vec<(&str, Measured)> = Vec::new();
        let peers = peers.into_iter().map(|(name, measured)| Peer {
            name,
            ratio: measured.ms_per_tick / ours.ms_per_tick,
            measured,
        });
        let report = Report { enemies, peers: peers.collect(), ours };
        println!(
            "{}",
            if self.json { serde_json::to_string(&report)? } else { report.table().to_string() }
        );
        Ok(())
    }
}

impl Report {
    fn table(&self) -> Table {
        let mut table = Table::new();
        let title = format!("{} enemies", self.enemies);
        table.load_style(presets::UTF8_BORDERS_ONLY).set_header([
            &title,
            "ms a tick",
            "ratio",
            "kills",
            "median gap",
            "allocations",
        ]);
        let peers = self.peers.iter().map(|peer| (peer.name, peer.ratio, &peer.measured));
        for (name, ratio, measured) in [("bullet_heaven", 1.0, &self.ours)].into_iter().chain(peers)
        {
            let Measured { ms_per_tick, kills, median_gap, allocations, .. } = measured;
            table.add_row([
                name.to_owned(),
                format!("{ms_per_tick:.4}"),
                format!("{ratio:.1}×"),
                kills.to_string(),
                format!("{median_gap:.1}"),
                allocations.to_string(),
            ]);
        }
        table
    }
}
