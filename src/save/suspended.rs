//! A suspended run in a save: its summary as plain JSON, and its snapshot in Base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::salvage::{Field, Salvage, Salvaged, bounded, parse};
use super::verbatim::{verbatim, write_verbatim};
use crate::meta::Suspended;
use crate::meta::state::Verbatim;
use crate::run::RunSummary;
use crate::sim::saved_summary;

/// The summary and the snapshot's own header stand in for each other's losses.
pub(super) fn read(field: &Field<'_, Suspended>, salvage: &mut Salvage) -> Salvaged<Suspended> {
    let Some(mut object) = salvage.object(&field.path, field.raw)? else {
        return Ok(salvage.give_up(field, "expected an object".to_owned()));
    };
    let snapshot = object.remove("snapshot").map_or(Err("it is missing".to_owned()), |raw| {
        let text: String = serde_json::from_str(raw.get()).map_err(|_| "expected text")?;
        STANDARD.decode(text).map_err(|_| "it is not Base64".to_owned())
    });
    let header = snapshot.as_ref().ok().and_then(|bytes| saved_summary(bytes).ok());
    let (summary, unknown) = match object.remove("summary") {
        Some(raw) => read_summary(
            &Field { path: format!("{}.summary", field.path), raw, backup: header.as_ref() },
            salvage,
        )?,
        None => header.map(|header| (header, Verbatim::new())),
    }
    .unwrap_or_default();
    if summary.ticket.is_none() {
        return Ok(salvage.give_up(field, "it has no ticket".to_owned()));
    }
    let snapshot = snapshot.unwrap_or_else(|cause| {
        let backup = field
            .backup
            .filter(|run| run.summary.ticket == summary.ticket)
            .map(|run| &run.snapshot);
        salvage
            .give_up(
                &Field { path: format!("{}.snapshot", field.path), raw: field.raw, backup },
                cause,
            )
            .unwrap_or_default()
    });
    Ok(Some(Suspended { summary, snapshot, unknown: [unknown, verbatim(object)] }))
}

fn read_summary(
    field: &Field<'_, RunSummary>,
    salvage: &mut Salvage,
) -> Salvaged<(RunSummary, Verbatim)> {
    bounded(field.raw)?;
    let Some(mut object) = salvage.object(&field.path, field.raw)? else {
        return Ok(salvage
            .give_up(field, "expected an object".to_owned())
            .map(|summary| (summary, Verbatim::new())));
    };
    let mut known = fields_of(field.backup.unwrap_or(&RunSummary::default()));
    for (key, value) in &mut known {
        let Some(raw) = object.remove(key) else { continue };
        let fits = |text: &str| {
            let value: Value = parse(text)?;
            parse::<RunSummary>(&json!({ key: value }).to_string()).map(|_| value)
        };
        let member = Field {
            path: format!("{}.{key}", field.path),
            raw,
            backup: field.backup.map(|_| &*value),
        };
        *value = salvage.checked(&member, fits)?.unwrap_or_else(|| value.clone());
    }
    Ok(serde_json::from_value(known.into()).ok().map(|summary| (summary, verbatim(object))))
}

fn fields_of(summary: &RunSummary) -> Map<String, Value> {
    let Ok(Value::Object(mut fields)) = serde_json::to_value(summary) else { return Map::new() };
    fields.sort_keys();
    fields
}

/// Serializes a run.
pub(super) struct Written<'a>(pub &'a Suspended);

struct WrittenSummary<'a>(&'a Suspended);

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("summary", &WrittenSummary(self.0))?;
        write_verbatim(&self.0.unknown[1], &mut map)?;
        map.serialize_entry("snapshot", &STANDARD.encode(&self.0.snapshot))?;
        map.end()
    }
}

impl Serialize for WrittenSummary<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        fields_of(&self.0.summary)
            .iter()
            .try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        write_verbatim(&self.0.unknown[0], &mut map)?;
        map.end()
    }
}
