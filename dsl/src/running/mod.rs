//! The interpreter.

mod evaluate;
mod interpreter;

pub use self::interpreter::Options;
pub(crate) use self::interpreter::{Interpreter, Pause, Pin};
