//! One figure, beside its target.

use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

#[derive(Serialize)]
pub(super) struct Row {
    pub what: String,
    pub figure: f64,
    pub unit: &'static str,
    pub target: Target,
}

pub(super) fn row(what: impl Into<String>, figure: f64, unit: &'static str, target: Target) -> Row {
    Row { what: what.into(), figure, unit, target }
}
