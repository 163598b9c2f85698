//! What every command ends with: lines and an exit status.

use std::fmt::Display;
use std::io::{self, Write};

/// The exit status when a check fails, and when the files or the arguments are wrong.
pub(crate) const FAILED: u8 = 1;
pub(crate) const UNUSABLE: u8 = 2;

/// As `println!`, but a closed pipe is an error and not a panic.
pub(crate) fn say(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}
