#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod base;
mod bot;
mod content;
#[cfg(feature = "arbitrary")]
pub mod fuzzing;
mod run;
mod sim;
mod survival;
mod world;

pub use mint;

pub use crate::base::checksum::Checksum;
#[doc(hidden)]
pub use crate::base::lanes::VectorLevel;
pub use crate::base::math::Vector;
pub use crate::base::shape::Shape;
pub use crate::base::text;
pub use crate::base::time::TICKS_PER_SECOND;
pub use crate::bot::Bot;
pub use crate::content::defs::bonus::Bonus;
pub use crate::content::ids::{
    ContentId, DifficultyId, DropTableId, EnemyKind, ModKind, PickupKind, PoolId, RarityId, RollId,
    ShipId, StageId, StatId, StatusKind, WeaponKind,
};
pub use crate::content::{
    BUNDLED_JSON, Color, Content, ContentError, Document, Info, Problem, Tag, UnknownId, limits,
};
pub use crate::run::{BossKill, DamageRow, Loadout, Mode, Outcome, RunSummary, WeaponId};
pub use crate::sim::{
    CardView, Change, ConfigError, Damage, Divergence, Edit, EditError, EnemyView, FixedStep, Made,
    OfferView, PickupView, PilotView, Playback, Recorder, Replay, RestoreError, RunConfig, Shoot,
    ShotView, Sim, Spawn, Telegraph, WeaponView, ZoneView, saved_summary,
};
pub use crate::world::terms::{
    AttackStats, Button, Card, Choice, EnemyId, Entity, Event, Feature, Input, OfferTiming,
    PickupId, PilotId, Refusal, Rolls, Rules, ShotEnd, ShotId, Side, Source, Target, ZoneId,
};
