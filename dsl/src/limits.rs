//! The budgets that make every file end. What can be seen to pass one is refused before it runs.

/// Bytes in one `.scn` file.
pub const MAX_FILE_BYTES: usize = 8 << 20;
/// Files that one file includes, directly or not.
pub const MAX_INCLUDES: usize = 256;
/// Levels of blocks, brackets, includes or uses of a `define` within one another.
pub const MAX_NESTING: usize = 32;
/// Operators and fields in one expression.
pub const MAX_OPERATORS: usize = 64;
/// Mistakes reported for one file.
pub const MAX_MISTAKES: usize = 50;
/// Cases in one file.
pub const MAX_CASES: usize = 10_000;
/// Different contents that the cases of one file set up.
pub const MAX_CONTENTS: usize = 1_000;
/// Statements and values in one file, once every matrix and `define` is expanded.
pub const MAX_EXPANDED: usize = 2_000_000;
/// Any count, such as that of `repeat` or `spawn`.
pub const MAX_COUNT: u32 = 1_000_000;
/// Statements and edits that one case executes.
pub const MAX_EXECUTED: u64 = 10_000_000;
/// Ticks in one case: 24 hours.
pub const MAX_TICKS: u64 = bullet_heaven::limits::MAX_REPLAY_TICKS;
/// Ticks, and likewise statements, that all the cases of one file ask for together.
pub const MAX_FILE_WORK: u64 = 1_000_000_000;
