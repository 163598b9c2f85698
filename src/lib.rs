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

// These are in the API, so a host can name the very versions: vectors, `extra` and a save's host
// fields, and the traits that list and name the variants of enums.
pub use {mint, serde_json, strum};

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
    BUNDLED_CONTENT, BUNDLED_STORY, BUNDLED_TUTORIAL, CardTag, Color, Content, ContentError,
    Document, Info, Problem, UnknownId, limits,
};
pub use crate::meta::{
    BankError, Banked, BuyError, EquipError, Meta, ReviewReason, Shop, ShopCard, ShopCardState,
    ShopSection, ShopTab, Suspended,
};
pub use crate::run::{
    BossKill, DamageRow, Expedition, Loadout, Mode, Outcome, RunSummary, Ticket, WeaponId,
};
pub use crate::save::{Dropped, Loaded, Recovery, SaveFormat, SaveFormatError};
#[cfg(not(target_family = "wasm"))]
pub use crate::save::{SaveStep, SaveStore, StoreError};
pub use crate::sim::{
    Area, AreaKind, CardView, Change, ConfigError, Damage, Divergence, DroneView, DungeonView,
    Edit, EditError, Editor, EnemyView, FixedStep, LineView, Made, OfferView, PickupView,
    PilotView, Playback, Recipe, Recorder, Replay, RestoreError, RunConfig, Shoot, ShotView, Sim,
    Sleeper, Spawn, StoryView, Telegraph, TerrainView, Threshold, WeaponView, ZoneView,
    saved_summary,
};
pub use crate::world::terms::{
    AttackStats, Button, Card, Choice, DroneId, EnemyId, Entity, Event, Feature, Ingredient, Input,
    Need, OfferTiming, PickupId, PilotId, Refusal, Rolls, Rules, ShotEnd, ShotId, Side, Source,
    Target, ZoneId,
};
