//! Life between runs: gold, purchases, skins and records. Pure data and rules.

mod buying;
mod choosing;
mod records;
mod runs;
mod shop;
mod skins;
pub(crate) mod state;

pub use self::buying::BuyError;
pub use self::choosing::ChoiceError;
pub use self::runs::{Banked, RunError};
pub use self::shop::{CardState, Shop, ShopCard, ShopSection, ShopTab};
pub use self::state::{Meta, ReviewReason, Suspended};
