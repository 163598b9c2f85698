//! Finding every mistake before anything runs: includes, defines, matrices, ids and types.

mod cases;
mod contents;
mod expressions;
mod files;
mod lessons;
mod literals;
mod matrix;
mod mismatch;
mod scope;
mod set_up;
mod statements;
mod within;

pub(crate) use self::cases::{Checked, check};
