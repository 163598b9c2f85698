//! From `Meta` to text.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::fields::{self, SCHEMA_VERSION};
use super::suspended::Written;
use super::verbatim::{AsObject, write_verbatim};
use crate::meta::Meta;

pub(super) fn encode(meta: &Meta, host_version: Option<u32>) -> Vec<u8> {
    let save = Save { meta, host_version: meta.host_version.or(host_version) };
    let mut bytes =
        serde_json::to_vec_pretty(&save).expect("every key is text, and what is verbatim was JSON");
    bytes.push(b'\n');
    bytes
}

struct Save<'a> {
    meta: &'a Meta,
    host_version: Option<u32>,
}

impl Serialize for Save<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (meta, mut map) = (self.meta, serializer.serialize_map(None)?);
        map.serialize_entry("schema_version", &SCHEMA_VERSION)?;
        fields::write(meta, &mut map)?;
        if let Some(version) = self.host_version {
            map.serialize_entry("host_version", &version)?;
        }
        if !meta.host.is_empty() {
            map.serialize_entry("host", &AsObject(&meta.host))?;
        }
        write_verbatim(&meta.unknown, &mut map)?;
        // Last, since it is long.
        map.serialize_entry("suspended", &meta.suspended.as_ref().map(Written))?;
        map.end()
    }
}
