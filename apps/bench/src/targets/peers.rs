//! The horde against the peer to beat.

use anyhow::Result;

use super::row::{Row, Target, row};
use crate::horde::ours::Ours;
use crate::horde::peers::PeerToBeat;
use crate::horde::workload::{Horde, measure};

/// Each size, with the kills and the median gap that show that the whole work was done.
const HORDES: [(&str, usize, f64, f64); 3] = [
    ("1,000", 1_000, 471.0, 11.9),
    ("10,000", 10_000, 4_540.0, 16.5),
    ("100,000", 100_000, 21_370.0, 19.1),
];

pub(super) fn rows() -> Result<Vec<Row>> {
    let rows = HORDES.into_iter().flat_map(|(name, enemies, kills, gap)| {
        let (ours, theirs) = (measure(enemies, Ours::new).1, measure(enemies, PeerToBeat::new).1);
        let (speed, off) = (theirs.ms_per_tick / ours.ms_per_tick, ours.kills as f64 / kills - 1.0);
        [
            row(format!("The horde of {name}"), ours.ms_per_tick * 1e3, "µs a tick", Target::None),
            row("  against hecs with flat_spatial", speed, "× as fast", Target::AtLeast(10.0)),
            row("  its kills, off the reference by", off.abs() * 100.0, "%", Target::AtMost(5.0)),
            row(
                "  its median gap",
                f64::from(ours.median_gap) / gap * 100.0,
                "% of the reference",
                Target::AtLeast(95.0),
            ),
        ]
    });
    Ok(rows.collect())
}
