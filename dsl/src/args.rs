//! The arguments of a statement or a value.

use std::str::FromStr;
use std::sync::Arc;

use bullet_heaven::{Content, ContentId};
use smallvec::SmallVec;

use crate::stop::Stop;
use crate::value::{FromValue, Value};

/// Most values have one argument, and an `always` reads them every tick.
pub(crate) type Values<'a> = SmallVec<(&'a str, Value), 2>;

/// What stands in each slot of a form, by the slot's name. All have been checked against their kinds.
#[derive(Debug)]
pub struct Args<'a> {
    pub(crate) content: &'a Content,
    pub(crate) values: Values<'a>,
}

impl Args<'_> {
    /// A slot's value. It fails only if the form has no such slot, or a `T` cannot hold what is in it.
    pub fn get<T: FromValue>(&self, slot: &str) -> Result<T, Stop> {
        self.optional(slot)?.ok_or_else(|| Stop::Failed(format!("the form has no slot `{slot}`")))
    }

    /// A slot's value, unless its group was left out. It fails if a `T` cannot hold what is in it.
    ///
    /// A slot that the form lacks counts as left out, so that one function can serve several forms.
    pub fn optional<T: FromValue>(&self, slot: &str) -> Result<Option<T>, Stop> {
        // An optional keyword is there too, and may have its slot's name. It comes first.
        let Some((_, value)) = self.values.iter().rfind(|(name, _)| *name == slot) else {
            return Ok(None);
        };
        let misread = || {
            let kind = std::any::type_name::<T>();
            Stop::Failed(format!(
                "`{slot}` is {value}, and the statement's code reads it as `{kind}`"
            ))
        };
        T::from_value(value).map(Some).ok_or_else(misread)
    }

    /// Whether an optional keyword was written.
    pub fn has(&self, keyword: &str) -> bool {
        self.values.iter().any(|(name, _)| *name == keyword)
    }

    /// The content id in a slot.
    pub fn id<I: ContentId>(&self, slot: &str) -> Result<I, Stop> {
        Ok(self.content.id(&self.get::<Arc<str>>(slot)?)?)
    }

    /// The word in a slot, as an enum.
    pub fn choice<T: FromStr>(&self, slot: &str) -> Result<T, Stop> {
        let word: Arc<str> = self.get(slot)?;
        word.parse()
            .map_err(|_| Stop::Failed(format!("the form allows `{word}`, and its code does not")))
    }
}
