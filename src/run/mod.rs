//! What passes between a run and life outside it.

pub(crate) mod expedition;
mod loadout;
mod summary;

pub use self::expedition::Expedition;
pub use self::loadout::Loadout;
pub use self::summary::{BossKill, DamageRow, Mode, Outcome, RunSummary, Ticket, WeaponId};
