//! Life between runs: gold, purchases, skins and records. Pure data and rules.

mod buying;
mod choosing;
mod records;
mod runs;
mod shop;
mod skins;
pub(crate) mod state;

pub use self::buying::BuyError;
pub use self::choosing::EquipError;
pub use self::runs::{BankError, Banked};
pub use self::shop::{Shop, ShopCard, ShopCardState, ShopSection, ShopTab};
pub use self::state::{Meta, ReviewReason, Suspended};
