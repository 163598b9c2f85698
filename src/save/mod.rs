//! `Meta` to bytes and back, and the one place that writes files.

mod decode;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod disk;
mod encode;
mod fields;
#[cfg(not(target_family = "wasm"))]
mod files;
mod format;
mod host;
mod loaded;
mod salvage;
#[cfg(not(target_family = "wasm"))]
mod store;
#[cfg(not(target_family = "wasm"))]
mod store_error;
mod suspended;
mod verbatim;

pub use self::format::SaveFormat;
pub use self::loaded::{Dropped, Loaded, Recovery, SaveFormatError};
#[cfg(not(target_family = "wasm"))]
pub use self::store::SaveStore;
#[cfg(not(target_family = "wasm"))]
pub use self::store_error::{SaveStep, StoreError};
