//! The interpreter.

mod evaluate;
mod interpreter;
mod lessons;
mod travel;

pub use self::interpreter::Options;
pub(crate) use self::interpreter::{Interpreter, Pause, Pin};
pub use self::lessons::Lesson;
