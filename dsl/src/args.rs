//! The arguments of a statement or a value.

use std::str::FromStr;
use std::sync::Arc;

use bullet_heaven::{Content, ContentId};
use smallvec::SmallVec;

use crate::stop::Stop;
use crate::value::{FromValue, Value};

/// Most values have one argument, and an `always` reads them every tick.
pub(crate) type Values<'a> = SmallVec<[(&'a str, Value); 2]>;

/// What stands in each slot of a form, by the slot's name. All have been checked against their kinds.
#[derive(Debug)]
pub struct Args<'a> {
    pub(crate) content: &'a Content,
    pub(crate) values: Values<'a>,
}

impl Args<'_> {
    /// A slot's value. It fails only if the form has no such slot, or that is of another type.
    pub fn get<T: FromValue>(&self, slot: &str) -> Result<T, Stop> {
        self.optional(slot).ok_or_else(|| {
            Stop::Failed(format!("the form has no slot `{slot}` of the type that its code reads"))
        })
    }

    /// A slot's value, unless its group was left out.
    pub fn optional<T: FromValue>(&self, slot: &str) -> Option<T> {
        self.values
            .iter()
            .filter(|(name, _)| *name == slot)
            .find_map(|(_, value)| T::from_value(value))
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
