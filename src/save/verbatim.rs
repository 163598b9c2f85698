//! Keeping JSON that this build does not understand.

use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::salvage::Object;
use crate::meta::state::Verbatim;

pub(super) fn verbatim(object: Object<'_>) -> Verbatim {
    object.into_iter().map(|(key, raw)| (key, raw.get().to_owned())).collect()
}

pub(super) fn write_verbatim<M: SerializeMap>(
    members: &Verbatim,
    map: &mut M,
) -> Result<(), M::Error> {
    members.iter().try_for_each(|(key, text)| {
        map.serialize_entry(key, serde_json::from_str::<&RawValue>(text).map_err(M::Error::custom)?)
    })
}

/// Serializes members as an object of their own.
pub(super) struct AsObject<'a>(pub &'a Verbatim);

impl Serialize for AsObject<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.len()))?;
        write_verbatim(self.0, &mut map)?;
        map.end()
    }
}
