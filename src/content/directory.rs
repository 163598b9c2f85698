//! From names to ids and back.

use super::ids::{ContentId, NOUNS};
use super::info::Info;
use crate::base::text::advice;

/// A name that the content does not define.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {noun} `{name}`; {advice}")]
#[non_exhaustive]
pub struct UnknownId {
    /// What was looked for, such as `enemy`.
    pub noun: &'static str,
    /// The name as it was given.
    pub name: String,
    /// The nearest match, or the choices, in words.
    pub advice: String,
}

impl UnknownId {
    pub(super) fn among<'a>(
        noun: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        Self { noun, name: name.to_owned(), advice: advice(name, known) }
    }
}

/// Each section's definitions, sorted by id.
#[derive(Clone)]
pub(super) struct Directory(pub Vec<Vec<Info>>);

impl Directory {
    pub(super) fn section<I: ContentId>(&self) -> &[Info] {
        &self.0[I::SECTION_INDEX]
    }

    pub(super) fn info<I: ContentId>(&self, id: I) -> &Info {
        &self.section::<I>()[id.index()]
    }

    pub(super) fn find<I: ContentId>(&self, name: &str) -> Option<I> {
        self.place(I::SECTION_INDEX, name).map(I::from_index)
    }

    pub(super) fn place(&self, section: usize, name: &str) -> Option<usize> {
        let key = name.to_lowercase();
        self.0[section].binary_search_by(|info| info.id.cmp(&key)).ok()
    }

    pub(super) fn unknown(&self, section: usize, name: &str) -> UnknownId {
        UnknownId::among(NOUNS[section], name, self.0[section].iter().map(|info| info.id.as_str()))
    }

    pub(super) fn in_order<I: ContentId>(&self) -> Vec<I> {
        let section = self.section::<I>();
        let mut ids: Vec<I> = (0..section.len()).map(I::from_index).collect();
        ids.sort_by_key(|id| section[id.index()].order);
        ids
    }
}
