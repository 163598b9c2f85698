//! From text to a tree with spans, and back to text.

mod expression;
mod hints;
mod layout;
mod lines;
mod statement;
mod tokens;
pub(crate) mod tree;

pub(crate) use self::lines::parse;
pub(crate) use self::tokens::{RESERVED, UNITS};
