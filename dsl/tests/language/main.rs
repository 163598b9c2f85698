//! Tests of the language, through the crate's public API.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as its body does")]

mod blessing;
mod files;
mod formatting;
mod hosts;
mod mistakes;
mod running;
mod support;
mod tutorials;
