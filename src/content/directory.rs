//! From names to ids and back.

use super::ids::ContentId;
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
        let key = name.to_lowercase();
        self.section::<I>().binary_search_by(|info| info.id.cmp(&key)).ok().map(I::from_index)
    }

    pub(super) fn unknown<I: ContentId>(&self, name: &str) -> UnknownId {
        let advice = advice(name, self.section::<I>().iter().map(|info| info.id.as_str()));
        UnknownId { noun: I::NOUN, name: name.to_owned(), advice }
    }

    pub(super) fn in_order<I: ContentId>(&self) -> Vec<I> {
        let section = self.section::<I>();
        let mut ids: Vec<I> = (0..section.len()).map(I::from_index).collect();
        ids.sort_by_key(|id| section[id.index()].order);
        ids
    }
}
