//! What is alive and what moves it. It never asks which mode is being played.
//!
//! `terms` are the words that it shares with hosts, `state` is the data, and `systems` change it.

pub(crate) mod state;
pub(crate) mod systems;
pub(crate) mod terms;
