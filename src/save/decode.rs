//! From bytes to `Meta`.

use super::fields::{self, SCHEMA_VERSION};
use super::host::{self, HostFormat};
use super::loaded::{Loaded, Recovery, SaveFormatError};
use super::salvage::{Field, Object, Salvage, bounded, parse};
use super::suspended;
use super::verbatim::verbatim;
use crate::base::json::{self, Members};
use crate::base::text;
use crate::content::limits::{MAX_SAVE_BYTES, MAX_SAVE_KEYS};
use crate::meta::Meta;

/// `backup` stands in for the fields that are dropped.
pub(super) fn decode(
    bytes: &[u8],
    host: Option<&HostFormat>,
    backup: Option<&Meta>,
) -> Result<Loaded, SaveFormatError> {
    if bytes.len() > MAX_SAVE_BYTES {
        return Err(SaveFormatError::TooLarge);
    }
    let text = text::decode(bytes)
        .map_err(|error| SaveFormatError::Damaged(format!("line {} is not UTF-8", error.line)))?;
    let members = json::members(&text, MAX_SAVE_KEYS)
        .map_err(|error| damage(&text, &error))?
        .ok_or(SaveFormatError::TooLarge)?;
    version(&members, "schema_version", SCHEMA_VERSION)?
        .ok_or(SaveFormatError::UnknownVersion("schema_version"))?;
    let host_version =
        version(&members, "host_version", host.map_or(u32::MAX, |host| host.version))?;

    let mut salvage = Salvage::default();
    let is_version = |key: &str| matches!(key, "schema_version" | "host_version");
    let mut object =
        salvage.by_key("", members.into_iter().filter(|(key, _)| !is_version(key)).collect());
    let mut meta = Meta { host_version, ..fields::read(&mut object, backup, &mut salvage)? };
    if let Some((path, raw)) = object.remove_entry("host") {
        let backup =
            backup.filter(|backup| backup.host_version == host_version).map(|backup| &backup.host);
        meta.host = host::read(host, host_version, &Field { path, raw, backup }, &mut salvage)?
            .unwrap_or_default();
    }
    read_suspended(&mut object, &mut meta, backup, &mut salvage)?;
    meta.unknown = verbatim(object);
    Ok(Loaded { meta, recovery: Recovery::None, dropped: salvage.0 })
}

fn damage(text: &str, error: &serde_json::Error) -> SaveFormatError {
    SaveFormatError::Damaged(match () {
        () if text.trim().is_empty() => "it is empty".to_owned(),
        () if text.contains('\0') => "it holds NUL bytes".to_owned(),
        () if error.is_eof() => "it is cut short".to_owned(),
        () if error.is_data() => "it is not a JSON object".to_owned(),
        () => format!("line {} is {}", error.line(), json::syntax_fault(text, error)),
    })
}

/// A version that can be read, or `None` if it is not given.
fn version(
    members: &Members<'_>,
    field: &'static str,
    supported: u32,
) -> Result<Option<u32>, SaveFormatError> {
    let mut stated = None;
    for (_, raw) in members.iter().filter(|(key, _)| key == field) {
        let found = parse::<u64>(bounded(raw)?).ok().filter(|&found| found > 0);
        match found.filter(|&found| stated.is_none_or(|stated| found == u64::from(stated))) {
            Some(found) if found > supported.into() => {
                return Err(SaveFormatError::Newer { field, found, supported });
            }
            Some(found) => stated = Some(found as u32),
            None => return Err(SaveFormatError::UnknownVersion(field)),
        }
    }
    Ok(stated)
}

/// Banking a run takes it out of the save. So one that is in the save is unpaid, whatever has become
/// of the list of tickets; but the backup's may have been paid since.
fn read_suspended(
    object: &mut Object<'_>,
    meta: &mut Meta,
    backup: Option<&Meta>,
    salvage: &mut Salvage,
) -> Result<(), SaveFormatError> {
    let Some((path, raw)) = object.remove_entry("suspended").filter(|(_, raw)| raw.get() != "null")
    else {
        return Ok(());
    };
    let backup = backup
        .filter(|backup| backup.runs_played == meta.runs_played)
        .and_then(|backup| backup.suspended.as_ref());
    let backup = backup
        .filter(|run| run.summary.ticket.is_some_and(|ticket| meta.open_tickets.contains(&ticket)));
    meta.suspended = suspended::read(&Field { path, raw, backup }, salvage)?;
    let ticket = meta.suspended.as_ref().and_then(|run| run.summary.ticket);
    meta.open_tickets.extend(ticket.filter(|ticket| !meta.open_tickets.contains(ticket)));
    Ok(())
}
