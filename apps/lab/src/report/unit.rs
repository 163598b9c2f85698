//! How a figure is written.

use crate::figures::clock;

#[derive(Clone, Copy)]
pub(super) enum Unit {
    Count,
    Number,
    Share,
    /// A difference of shares.
    Points,
    Seconds,
    Times,
}

impl Unit {
    pub(super) fn show(self, value: f64) -> String {
        match self {
            Self::Number if value.abs() < 100.0 => format!("{value:.1}"),
            Self::Count | Self::Number => format!("{value:.0}"),
            Self::Share => format!("{:.1}%", 100.0 * value),
            Self::Points => format!("{:+.1}", 100.0 * value),
            Self::Times => format!("{value:.2}×"),
            Self::Seconds => {
                let sign = if value <= -1.0 { "-" } else { "" };
                format!("{sign}{}", clock(value.abs()))
            }
        }
    }
}
