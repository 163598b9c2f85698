//! References from one definition to others: names as read, and ids once checked.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use super::check::{Check, Checker};
use super::ids::{ContentId, no_id};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Ref<I> {
    #[serde(skip)]
    pub name: String,
    /// No definition's id until it is checked, nor afterwards if the name is unknown.
    pub id: I,
}

impl<I: ContentId> Ref<I> {
    pub(super) fn to(name: &str) -> Self {
        Self { name: name.to_owned(), id: no_id() }
    }
}

/// What stands in for a reference that could not be read.
impl<I: ContentId> Default for Ref<I> {
    fn default() -> Self {
        Self::to("")
    }
}

impl<'de, I: ContentId> Deserialize<'de> for Ref<I> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::to(&String::deserialize(deserializer)?))
    }
}

impl<I: ContentId> Check for Ref<I> {
    fn check(&mut self, cx: &mut Checker<'_>) {
        self.id = cx.resolve(&self.name).unwrap_or(no_id());
    }
}

/// An object whose keys are references, in the order of their ids.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Keyed<I, V>(pub(super) Vec<(Ref<I>, V)>);

impl<I, V> Default for Keyed<I, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<I: ContentId, V> Keyed<I, V> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (I, &V)> + Clone {
        self.0.iter().map(|(key, value)| (key.id, value))
    }

    pub(crate) fn get(&self, id: I) -> Option<&V> {
        self.iter().find_map(|(key, value)| (key == id).then_some(value))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'de, I: ContentId, V: Deserialize<'de>> Deserialize<'de> for Keyed<I, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = BTreeMap::<String, V>::deserialize(deserializer)?;
        Ok(Self(entries.into_iter().map(|(name, value)| (Ref::to(&name), value)).collect()))
    }
}

impl<I: ContentId, V: Check> Check for Keyed<I, V> {
    fn check(&mut self, cx: &mut Checker<'_>) {
        for (key, value) in &mut self.0 {
            cx.field(key.name.clone(), key);
            cx.field(&key.name, value);
        }
    }
}
