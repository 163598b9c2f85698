//! Versions of a content, to be compared.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use bullet_heaven::{Content, Document};
use serde_json::{Value, json};

/// More combinations than this are refused, since each is loaded before the first run.
const MOST: usize = 1_000;

/// A content, and what was done to make it.
#[derive(Clone, Debug)]
pub struct Variant {
    pub(crate) content: Content,
    pub(crate) patches: Vec<String>,
    pub(crate) values: BTreeMap<String, Value>,
}

impl Variant {
    /// A content as it is. `patches` name those that it already has, for the report.
    pub fn new(content: Content, patches: Vec<String>) -> Self {
        Self { content, patches, values: BTreeMap::new() }
    }

    /// With one more patch, which the report knows by this name.
    pub fn patched(&self, name: String, patch: Document) -> Result<Self> {
        let patches = self.patches.iter().cloned().chain([name]).collect();
        Ok(Self { content: self.content.patched([patch])?, patches, values: self.values.clone() })
    }

    /// Each of some variants with each of some values of a field, such as `enemies.tank.hp`.
    pub fn crossed(variants: &[Self], path: &str, values: &[Value]) -> Result<Vec<Self>> {
        ensure!(
            variants.len() * values.len() <= MOST,
            "a sweep may have {MOST} combinations of patches and values"
        );
        let pairs =
            variants.iter().flat_map(|variant| values.iter().map(move |value| (variant, value)));
        pairs
            .map(|(variant, value)| {
                variant.set(path, value).with_context(|| format!("cannot set {path} to {value}"))
            })
            .collect()
    }

    fn set(&self, path: &str, value: &Value) -> Result<Self> {
        ensure!(!self.values.contains_key(path), "it is set twice");
        let patch = path.rsplit('.').fold(value.clone(), |inner, key| json!({ key: inner }));
        let content = self.content.patched([Document::new("--set", patch.to_string())])?;
        // A merge patch takes a misspelt id for a new definition, and the sweep would vary nothing.
        if let [section, id, _, ..] = path.split('.').collect::<Vec<_>>()[..]
            && content.find(section, id).is_ok()
        {
            self.content.find(section, id)?;
        }
        let values =
            self.values.clone().into_iter().chain([(path.to_owned(), value.clone())]).collect();
        Ok(Self { content, patches: self.patches.clone(), values })
    }
}
