//! Reading fields one at a time, so that a bad one costs only itself.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::loaded::{Dropped, SaveFormatError};
use crate::base::json::{self, Members, without_place};
use crate::content::limits::{MAX_SAVE_FIELD_BYTES, MAX_SAVE_KEYS};

/// An object's members by key.
pub(super) type Object<'a> = BTreeMap<String, &'a RawValue>;

/// A value from its text, with `3.0` taken for `3`.
pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let mut value = serde_json::from_str(text).map_err(|error| without_place(&error))?;
    make_whole(&mut value)?;
    serde_json::from_value(value).map_err(|error| error.to_string())
}

fn make_whole(value: &mut Value) -> Result<(), String> {
    match value {
        Value::Number(number) if !number.is_u64() && !number.is_i64() => match number.as_f64() {
            Some(float) if float.fract() != 0.0 => {}
            Some(float) if (0.0..u64::MAX as f64).contains(&float) => {
                *value = (float as u64).into()
            }
            Some(float) if (i64::MIN as f64..0.0).contains(&float) => {
                *value = (float as i64).into()
            }
            Some(_) => {}
            // serde_json lets `1e999` get this far under `arbitrary_precision` alone.
            None => return Err("number out of range".to_owned()),
        },
        Value::Array(items) => items.iter_mut().try_for_each(make_whole)?,
        Value::Object(object) => object.values_mut().try_for_each(make_whole)?,
        _ => {}
    }
    Ok(())
}

/// One field, and what the backup has there.
pub(super) struct Field<'a, T> {
    pub path: String,
    pub raw: &'a RawValue,
    pub backup: Option<&'a T>,
}

/// The fields that have been dropped so far. Each way of reading gives `None` for one with no stand-in.
#[derive(Default)]
pub(super) struct Salvage(pub Vec<Dropped>);

pub(super) type Salvaged<T> = Result<Option<T>, SaveFormatError>;

impl Salvage {
    /// Notes that a field is dropped, and gives what stands in for it.
    pub(super) fn give_up<T: Clone>(&mut self, field: &Field<'_, T>, cause: String) -> Option<T> {
        self.0.push(Dropped {
            field: field.path.clone(),
            cause,
            is_restored: field.backup.is_some(),
        });
        field.backup.cloned()
    }

    /// A field that stands or falls as one, and must also pass a test.
    pub(super) fn checked<T: Clone>(
        &mut self,
        field: &Field<'_, T>,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Salvaged<T> {
        Ok(read(bounded(field.raw)?).map_or_else(|cause| self.give_up(field, cause), Some))
    }

    /// A field that stands or falls as one.
    pub(super) fn whole<T: DeserializeOwned + Clone>(
        &mut self,
        field: &Field<'_, T>,
    ) -> Salvaged<T> {
        self.checked(field, parse)
    }

    /// An object, each of whose members stands or falls alone.
    pub(super) fn entries<V: DeserializeOwned + Clone>(
        &mut self,
        field: &Field<'_, BTreeMap<String, V>>,
    ) -> Salvaged<BTreeMap<String, V>> {
        bounded(field.raw)?;
        self.each_member(field, |salvage, _, member| salvage.whole(member))
    }

    /// As [`Self::entries`], with a way to read each member by its key.
    pub(super) fn each_member<V: Clone>(
        &mut self,
        field: &Field<'_, BTreeMap<String, V>>,
        mut read: impl FnMut(&mut Self, &str, &Field<'_, V>) -> Salvaged<V>,
    ) -> Salvaged<BTreeMap<String, V>> {
        let Some(object) = self.object(&field.path, field.raw)? else {
            return Ok(self.give_up(field, "expected an object".to_owned()));
        };
        let mut kept = BTreeMap::new();
        for (key, raw) in object {
            let (path, backup) =
                (format!("{}.{key}", field.path), field.backup.and_then(|backup| backup.get(&key)));
            kept.extend(read(self, &key, &Field { path, raw, backup })?.map(|value| (key, value)));
        }
        Ok(Some(kept))
    }

    /// A list, each of whose items stands or falls alone. If any falls, the backup's are added.
    pub(super) fn items<T: DeserializeOwned + Clone + Ord>(
        &mut self,
        field: &Field<'_, Vec<T>>,
    ) -> Salvaged<Vec<T>> {
        let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(bounded(field.raw)?) else {
            return Ok(self.give_up(field, "expected a list".to_owned()));
        };
        let read = || items.iter().map(|item| parse::<T>(item.get()));
        let mut kept: Vec<T> = read().flatten().collect();
        if let Some((place, cause)) =
            read().enumerate().find_map(|(place, item)| Some((place, item.err()?)))
        {
            let held: std::collections::BTreeSet<T> = kept.iter().cloned().collect();
            let backup =
                self.give_up(&Field { path: format!("{}.{place}", field.path), ..*field }, cause);
            kept.extend(backup.into_iter().flatten().filter(|item| !held.contains(item)));
        }
        Ok(Some(kept))
    }

    /// The members of what may be an object.
    pub(super) fn object<'a>(&mut self, path: &str, raw: &'a RawValue) -> Salvaged<Object<'a>> {
        let members = json::members(raw.get(), MAX_SAVE_KEYS)
            .ok()
            .map(|members| members.ok_or(SaveFormatError::TooLarge));
        Ok(members.transpose()?.map(|members| self.by_key(path, members)))
    }

    /// Of two members with one key the last stands, as it would for any other reader of JSON.
    pub(super) fn by_key<'a>(&mut self, path: &str, members: Members<'a>) -> Object<'a> {
        let mut object = Object::new();
        for (key, raw) in members {
            if object.insert(key.clone(), raw).is_some_and(|earlier| earlier.get() != raw.get()) {
                let field = if path.is_empty() { key } else { format!("{path}.{key}") };
                self.0.push(Dropped {
                    field,
                    cause: "it is given again later, and the later stands".to_owned(),
                    is_restored: false,
                });
            }
        }
        object
    }
}

/// Parsed JSON takes many times the room of its text, so only a small field is parsed.
pub(super) fn bounded(raw: &RawValue) -> Result<&str, SaveFormatError> {
    Some(raw.get())
        .filter(|text| text.len() <= MAX_SAVE_FIELD_BYTES)
        .ok_or(SaveFormatError::TooLarge)
}
