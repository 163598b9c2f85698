//! The host's own section of a save.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::salvage::{Field, Salvage, Salvaged, parse};
use crate::meta::Meta;
use crate::meta::state::Verbatim;

type Validator = dyn Fn(u32, &str, &Value) -> Result<(), String> + Send + Sync;

#[derive(Clone)]
pub(super) struct HostFormat {
    pub version: u32,
    pub validate: Arc<Validator>,
}

/// With no format, as in a tool that opens any game's saves, every field is kept unread.
pub(super) fn read(
    format: Option<&HostFormat>,
    version: Option<u32>,
    field: &Field<'_, Verbatim>,
    salvage: &mut Salvage,
) -> Salvaged<Verbatim> {
    salvage.each_member(field, |salvage, key, member| {
        let Some(format) = format else { return Ok(Some(member.raw.get().to_owned())) };
        salvage.checked(member, |text| {
            (format.validate)(version.unwrap_or(format.version), key, &parse(text)?)
                .map(|()| text.to_owned())
        })
    })
}

/// The host's own fields. [`SaveFormat::with_host`](crate::SaveFormat::with_host) gives them a
/// version and a validator.
impl Meta {
    /// One of the host's fields, if it is there and is a `T`.
    pub fn host_field<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        parse(self.host.get(key)?).ok()
    }

    /// Sets one of the host's fields. It fails only if the value cannot be JSON.
    pub fn set_host_field(&mut self, key: &str, value: &impl Serialize) -> serde_json::Result<()> {
        self.host.insert(key.to_owned(), serde_json::to_string(value)?);
        Ok(())
    }

    /// Removes one of the host's fields, and says whether it was there.
    pub fn remove_host_field(&mut self, key: &str) -> bool {
        self.host.remove(key).is_some()
    }

    /// The version that the host's fields were saved under. `None` if they never were, and then
    /// they are saved under the format's.
    pub fn host_version(&self) -> Option<u32> {
        self.host_version
    }

    /// Says that the host's fields have been migrated to a version.
    pub fn set_host_version(&mut self, version: u32) {
        self.host_version = Some(version);
    }
}
