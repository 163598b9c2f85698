//! Tests of the public API.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as its body does")]

mod any_content;
mod builds;
mod content_errors;
mod content_files;
mod crowd;
mod dungeon;
mod edits;
mod events;
mod fixed_step;
mod isolation;
mod layers;
mod offers;
mod properties;
mod saved_runs;
mod schemas;
mod story;
mod support;
mod survival;
mod terrain;
