//! What changes the world: functions of a `World` and the `Defs` that it plays by.

pub(crate) mod brains;
pub(crate) mod choices;
pub(crate) mod collecting;
pub(crate) mod contact;
pub(crate) mod crew;
pub(crate) mod crowding;
pub(crate) mod damage;
pub(crate) mod deaths;
pub(crate) mod deck;
pub(crate) mod drops;
pub(crate) mod effects;
pub(crate) mod guidance;
pub(crate) mod hits;
pub(crate) mod launching;
pub(crate) mod patterns;
pub(crate) mod piloting;
pub(crate) mod rewards;
pub(crate) mod search;
pub(crate) mod sheets;
pub(crate) mod shots;
pub(crate) mod spawning;
pub(crate) mod statuses;
pub(crate) mod upgrades;
pub(crate) mod volleys;
pub(crate) mod weapons;
pub(crate) mod zones;
