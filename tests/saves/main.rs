//! Tests of progression and saves. Each works in memory or in a temporary folder.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as its body does")]

mod failures;
mod format;
mod kills;
mod properties;
mod runs;
mod shop;
mod store;
mod support;
mod worth;
