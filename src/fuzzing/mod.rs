//! Generators and assertions for property tests and fuzzers. Each `check_` function is a whole
//! fuzz target, for this library's game or for yours.
//!
//! ```
//! use bullet_heaven::fuzzing::{self, Unstructured};
//! use bullet_heaven::{Content, Sim};
//!
//! fn fuzz_my_game(content: &Content, bytes: &[u8]) -> fuzzing::Result<()> {
//!     let u = &mut Unstructured::new(bytes);
//!     let mut sim = Sim::new(content, fuzzing::config(u, content)?).unwrap();
//!     while !u.is_empty() {
//!         fuzzing::step(u, &sim)?.apply(&mut sim);
//!     }
//!     fuzzing::assert_sound(&sim);
//!     Ok(())
//! }
//! # fuzz_my_game(&Content::bundled(), &[7; 200]).unwrap();
//! ```

mod content;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod edits;
mod loaders;
mod progress;
mod runs;
mod saves;
#[cfg(not(target_family = "wasm"))]
mod stores;
mod stories;
mod values;

pub use arbitrary::{Result, Unstructured};

pub use self::content::{content, content_json};
#[cfg(not(target_family = "wasm"))]
pub use self::disk::{Fault, SaveFile, TestDisk};
pub use self::loaders::{check_content_bytes, check_replay, check_snapshot};
pub use self::progress::{check_shop, meta};
pub use self::runs::{Step, assert_sound, check_run, config, step};
pub use self::saves::{check_save, check_save_bytes};
#[cfg(not(target_family = "wasm"))]
pub use self::stores::check_store;
pub use self::stories::{check_story, check_story_bytes, story_json};
