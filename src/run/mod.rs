//! What passes between a run and life outside it.

mod loadout;
mod summary;

pub use self::loadout::Loadout;
pub use self::summary::{BossKill, DamageRow, Mode, Outcome, RunSummary, Ticket, WeaponId};
