#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod base;
mod bot;
mod content;
mod dungeon;
#[cfg(feature = "arbitrary")]
pub mod fuzzing;
mod meta;
mod run;
mod save;
mod sim;
mod story;
mod survival;
mod world;

pub use mint;

pub use crate::base::checksum::Checksum;
#[doc(hidden)]
pub use crate::base::lanes::VectorLevel;
pub use crate::base::math::Vector;
pub use crate::base::shape::Shape;
pub use crate::base::terrain::{Passage, TILE_SIZE, Tile};
pub use crate::base::text;
pub use crate::base::time::TICKS_PER_SECOND;
pub use crate::bot::Bot;
pub use crate::content::defs::bonus::Bonus;
pub use crate::content::ids::{
    ContentId, DifficultyId, DoorId, DroneKind, DropTableId, ElementId, EnemyKind, LineId, ModKind,
    NpcId, PickupKind, PoolId, RarityId, ReactionId, RegionId, RollId, RoomId, ShipId, ShopItemId,
    ShopSectionId, ShopTabId, SkinId, SpeakerId, StageId, StatId, StatusKind, WeaponKind,
};
#[cfg(feature = "schemars")]
pub use crate::content::schema;
pub use crate::content::story::{Door, Npc, Room, RoomKind, Story};
pub use crate::content::{
    BUNDLED_JSON, BUNDLED_STORY, BUNDLED_TUTORIAL, Color, Content, ContentError, Document, Info,
    Problem, Tag, UnknownId, limits,
};
pub use crate::meta::{
    Banked, BuyError, CardState, ChoiceError, Meta, ReviewReason, RunError, Shop, ShopCard,
    ShopSection, ShopTab, Suspended,
};
pub use crate::run::{
    BossKill, DamageRow, Expedition, Loadout, Mode, Outcome, RunSummary, Ticket, WeaponId,
};
pub use crate::save::{Dropped, LoadError, Loaded, Recovery, SaveFormat};
#[cfg(not(target_family = "wasm"))]
pub use crate::save::{SaveStep, SaveStore, StoreError};
pub use crate::sim::{
    Area, AreaKind, CardView, Change, ConfigError, Damage, Divergence, DroneView, DungeonView,
    Edit, EditError, EnemyView, FixedStep, LineView, Made, OfferView, PickupView, PilotView,
    Playback, Recipe, Recorder, Replay, RestoreError, RunConfig, Shoot, ShotView, Sim, Sleeper,
    Spawn, StoryView, Telegraph, TerrainView, Threshold, WeaponView, ZoneView, saved_summary,
};
pub use crate::world::terms::{
    AttackStats, Button, Card, Choice, DroneId, EnemyId, Entity, Event, Feature, Ingredient, Input,
    Need, OfferTiming, PickupId, PilotId, Refusal, Rolls, Rules, ShotEnd, ShotId, Side, Source,
    Target, ZoneId,
};
