//! A run: a world and its director, behind two doors and two windows.

mod beginning;
mod config;
mod director;
mod editor;
mod edits;
mod event_log;
mod fixed_step;
mod game;
mod looking;
mod queries;
mod saved;
mod summary;
mod tick;
mod views;

pub use self::config::{ConfigError, RunConfig};
pub use self::editor::Editor;
pub use self::edits::{Damage, Edit, EditError, Made, Shoot, Spawn};
pub use self::fixed_step::FixedStep;
pub use self::game::Sim;
pub use self::saved::{Divergence, Playback, Recorder, Replay, RestoreError, saved_summary};
pub use self::views::{
    Area, AreaKind, CardView, Change, DroneView, DungeonView, EnemyView, LineView, OfferView,
    PickupView, PilotView, Recipe, ShotView, Sleeper, StoryView, Telegraph, TerrainView, Threshold,
    WeaponView, ZoneView,
};
