//! What designers author: the shape of each kind of definition, its defaults and its own rules.
//!
//! The book's content reference describes each field.

pub(crate) mod action;
pub(crate) mod attack;
pub(crate) mod bonus;
pub(crate) mod delivery;
pub(crate) mod drone;
pub(crate) mod dungeon;
pub(crate) mod element;
pub(crate) mod enemy;
pub(crate) mod item;
pub(crate) mod pickup;
pub(crate) mod pilot;
pub(crate) mod shop;
pub(crate) mod stage;
pub(crate) mod stat;
pub(crate) mod status;
