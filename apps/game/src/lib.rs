//! `bh-game`: a whole game on [`bullet_heaven`], and the example of how to embed it. It holds no rule.
//!
//! | To see how to | Read |
//! |---|---|
//! | begin, suspend, continue and bank a run | `run.rs` |
//! | turn frames into ticks | `screens/play.rs` |
//! | turn keys and gamepads into inputs | `seats.rs` |
//! | draw the views | `field/bodies.rs` and `field/attacks.rs` |
//! | turn events into effects and sounds | `field/effects.rs` and `sounds.rs` |
//! | show an offer | `panels/offer.rs` |
//! | play a replay, a scenario or a tutorial | `feeds/` and `lessons.rs` |

#![forbid(unsafe_code)]

mod args;
mod feeds;
mod field;
mod lessons;
mod panels;
mod run;
mod screens;
mod seats;
mod sounds;
mod sources;
mod words;

pub use crate::args::Args;
pub use crate::feeds::Feed;
pub use crate::screens::Watch;
