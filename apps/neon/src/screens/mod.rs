//! The screens that both windows have.

mod bay;
mod dialog;
mod shop;
pub(crate) mod trouble;

pub use self::bay::Bay;
pub use self::dialog::Dialog;
pub use self::shop::Shop;
pub use self::trouble::{default_save_folder, open_save, sentence};
