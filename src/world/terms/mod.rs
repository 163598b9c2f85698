//! The plain public types in which the world is spoken of.

mod card;
mod event;
mod handles;
mod input;
mod recipe;
mod refusal;
mod rules;
mod source;
mod stats;

pub use self::card::Card;
pub use self::event::{Event, Rolls, ShotEnd};
pub use self::handles::{DroneId, EnemyId, Entity, PickupId, PilotId, ShotId, Target, ZoneId};
pub(crate) use self::input::Decision;
pub use self::input::{Button, Choice, Input};
pub use self::recipe::{Ingredient, Need};
pub use self::refusal::Refusal;
pub(crate) use self::rules::PORTAL_REACH;
pub use self::rules::{Feature, OfferTiming, Rules};
pub use self::source::{Side, Source};
pub use self::stats::AttackStats;
