//! Borrowed looks at what is in a run. Looking never changes anything.

mod drone;
mod dungeon;
mod enemy;
mod offer;
mod pilot;
mod scene;
mod story;
mod telegraph;
mod terrain;
mod things;
mod weapon;

pub use self::drone::DroneView;
pub use self::dungeon::{Area, AreaKind, DungeonView, Sleeper};
pub use self::enemy::EnemyView;
pub use self::offer::{CardView, Change, OfferView};
pub use self::pilot::PilotView;
pub(super) use self::scene::Scene;
pub use self::story::{LineView, StoryView};
pub use self::telegraph::Telegraph;
pub(super) use self::telegraph::telegraphs;
pub use self::terrain::TerrainView;
pub use self::things::{PickupView, ShotView, ZoneView};
pub use self::weapon::{Recipe, Threshold, WeaponView};
