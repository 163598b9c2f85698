//! The language's own statements and values. To add one, add one entry to the file for its sort.

mod builds;
mod drones;
mod dungeon;
mod elements;
mod field;
mod inputs;
mod meta;
mod story;
mod structure;
mod terrain;
mod values;

use bullet_heaven::Content;

pub(crate) use self::field::RESTARTS;
pub(crate) use self::inputs::INPUTS;
pub(crate) use self::meta::{BETWEEN_RUNS, OF_THE_SAVE};
pub(crate) use self::story::{NO_ID, SAY};
use crate::dialect::Dialect;

impl Dialect {
    /// The whole language, for scenarios about this content.
    pub fn new(content: Content) -> Self {
        let mut dialect = Self::empty(content);
        let sorts = [
            structure::add,
            field::add_making,
            field::add_changing,
            field::add_directing,
            builds::add,
            terrain::add_statements,
            elements::add_statements,
            drones::add_statements,
            meta::add_statements,
            story::add_statements,
            inputs::add,
            values::add_of_the_run,
            values::add_questions,
            values::add_of_names,
            values::add_of_pilots,
            terrain::add_values,
            elements::add_values,
            drones::add_values,
            meta::add_values,
            story::add_values,
            dungeon::add_values,
        ];
        sorts
            .into_iter()
            .try_for_each(|add| add(&mut dialect))
            .expect("the tests build every form");
        dialect.built_in = dialect.forms.len();
        dialect
    }
}

/// The language for the bundled game.
impl Default for Dialect {
    fn default() -> Self {
        Self::new(Content::bundled())
    }
}
