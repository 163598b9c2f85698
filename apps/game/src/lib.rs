//! `bh-game`: a whole game on [`bullet_heaven`], and the example of how to embed it. It holds no rule.
//!
//! Start at `run.rs` and `screens/play/mod.rs`. The manual's page on the reference apps has a tour.

#![forbid(unsafe_code)]

mod args;
mod feeds;
mod field;
mod lessons;
mod panels;
mod run;
mod screens;
mod seats;
mod sounds;
mod sources;
mod words;

pub use crate::args::Args;
pub use crate::feeds::Feed;
pub use crate::screens::Watch;
