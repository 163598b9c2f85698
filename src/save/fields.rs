//! The save's own fields, listed once for both reading and writing.

use serde::ser::SerializeMap;

use super::loaded::SaveFormatError;
use super::salvage::{Field, Object, Salvage};
use crate::meta::Meta;

/// The version of the layout. A new field that may be left out does not raise it.
pub(super) const SCHEMA_VERSION: u32 = 1;

/// Takes each field's key, which is its name in [`Meta`], and how it is salvaged.
/// After the semicolon come the fields that have code of their own.
macro_rules! fields {
    ($($key:ident: $how:ident,)+ ; $($other:ident),+) => {
        /// Takes the fields out of an object. Those that it lacks keep their defaults.
        pub(super) fn read(object: &mut Object<'_>, backup: Option<&Meta>, salvage: &mut Salvage) -> Result<Meta, SaveFormatError> {
            let mut meta = Meta::default();
            $(if let Some((path, raw)) = object.remove_entry(stringify!($key))
                && let Some(value) = salvage.$how(&Field { path, raw, backup: backup.map(|backup| &backup.$key) })?
            {
                meta.$key = value;
            })+
            Ok(meta)
        }

        pub(super) fn write<M: SerializeMap>(meta: &Meta, map: &mut M) -> Result<(), M::Error> {
            // This does not compile if a field is left out.
            let Meta { $($key,)+ $($other: _),+ } = meta;
            $(map.serialize_entry(stringify!($key), $key)?;)+
            Ok(())
        }
    };
}

fields! {
    banked_gold: whole,
    levels: entries,
    paid: entries,
    owned_skins: items,
    equipped_skin: whole,
    ship: whole,
    bay: whole,
    tutorial_done: whole,
    tutorial_lesson: whole,
    survival_intro_seen: whole,
    survival_difficulty: whole,
    best_survival_by_mode: entries,
    bosses_killed_total: whole,
    runs_played: whole,
    runs_won: whole,
    story_runs: whole,
    expedition: whole,
    codex: entries,
    review_pending: whole,
    review_asked_in: whole,
    next_ticket: whole,
    open_tickets: whole,
    ; suspended, host_version, host, unknown
}
