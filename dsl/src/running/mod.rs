//! The interpreter.

mod actions;
mod checks;
mod course;
mod evaluate;
mod interpreter;
mod lessons;
mod options;
mod ticking;
mod trace;
mod travel;

pub use self::course::Lesson;
pub(crate) use self::interpreter::{Interpreter, Pause, Pin};
pub use self::options::Options;
