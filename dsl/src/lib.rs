//! The `.scn` scenario language of [`bullet_heaven`]: state a situation and its outcome in ten lines,
//! and be told exactly why it failed.
//!
//! ```
//! use bullet_heaven_dsl::{Dialect, Options};
//!
//! let text = r#"
//! scenario "a shot kills a swarmer" {
//!     spawn swarmer at (300, 0) as target
//!     shoot from (0, 0) toward (1, 0) damage 999
//!     until not target.alive within 1s
//!     expect kills == 1
//! }"#;
//! for case in Dialect::default().compile("shots.scn", text)?.cases() {
//!     assert_eq!(case.run(Options::default()).failure(), None);
//! }
//! # Ok::<(), bullet_heaven_dsl::Mistakes>(())
//! ```
//!
//! A [`Dialect`] is the language for one game. It checks a file into a [`Suite`] of [`Case`]s, each of
//! which runs to a [`Report`], at once or a tick at a time. A [`Tutorial`] plays one with a
//! person's inputs. Scenarios act only through the public
//! doors of a `Sim`. With the `harness` feature, `scenario_tests!` makes each case a cargo test.

#![forbid(unsafe_code)]

mod args;
mod bless;
mod check;
mod diagnostic;
mod dialect;
mod form;
#[cfg(feature = "harness")]
mod harness;
pub mod limits;
mod play;
mod program;
mod report;
mod resolver;
mod running;
mod sections;
mod source;
mod stop;
mod suite;
mod syntax;
mod tree;
mod tutorial;
mod value;
mod vocabulary;

pub use crate::args::Args;
pub use crate::bless::{Blessing, bless};
pub use crate::diagnostic::{Mistake, Mistakes};
pub use crate::dialect::Dialect;
pub use crate::form::BadForm;
#[cfg(feature = "harness")]
#[doc(hidden)]
pub use crate::harness::run_as_cargo_tests;
pub use crate::play::Run;
pub use crate::report::Report;
pub use crate::resolver::{FileSystem, Resolver, scenario_files};
pub use crate::running::{Lesson, Options};
pub use crate::stop::Stop;
pub use crate::suite::{Case, Runner, Suite};
pub use crate::tree::Tree;
pub use crate::tutorial::{Standing, Tutorial};
pub use crate::value::{FromValue, Type, Value};
