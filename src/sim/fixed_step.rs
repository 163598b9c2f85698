//! From frames of any length to ticks.

use std::time::Duration;

use crate::base::time::TICKS_PER_SECOND;
use crate::content::limits::MAX_PILOTS;
use crate::world::terms::Input;

/// One tick, in the unit that time is banked in: nanoseconds × ticks a second. So no frame rate drifts.
const TICK: u64 = 1_000_000_000;

/// Turns ragged frames into ticks.
///
/// A press or a choice made in a frame too short for a tick is held until a tick takes it. After a
/// long frame, only so many ticks are caught up, and the rest of the time is let go.
///
/// ```
/// use std::time::Duration;
/// use bullet_heaven::{Content, FixedStep, Input, RunConfig, Sim};
///
/// let mut sim = Sim::new(&Content::bundled(), RunConfig::survival(1))?;
/// let mut step = FixedStep::default();
///
/// // Once a frame:
/// for inputs in step.frame(Duration::from_millis(40), &[Input::moving([1.0, 0.0])]) {
///     sim.tick(&inputs);
///     // Read `sim.events()` here: the next tick replaces them.
/// }
/// assert_eq!(sim.ticks(), 2);
/// assert!((step.fraction() - 0.4).abs() < 1e-6);
/// # Ok::<(), bullet_heaven::ConfigError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FixedStep {
    banked: u64,
    max_ticks: u32,
    missed: [Input; MAX_PILOTS],
}

/// Catches up at most 8 ticks a frame.
impl Default for FixedStep {
    fn default() -> Self {
        Self::new(8)
    }
}

impl FixedStep {
    /// A stepper that gives at most so many ticks a frame, and at least one.
    pub fn new(max_ticks: u32) -> Self {
        Self { banked: 0, max_ticks: max_ticks.max(1), missed: Default::default() }
    }

    /// Takes a frame's length and its inputs by seat, and gives the inputs for each tick that is due.
    pub fn frame(
        &mut self,
        elapsed: Duration,
        inputs: &[Input],
    ) -> impl ExactSizeIterator<Item = [Input; MAX_PILOTS]> + use<> {
        let total = u128::from(self.banked) + elapsed.as_nanos() * u128::from(TICKS_PER_SECOND);
        let due = (total / u128::from(TICK)).min(self.max_ticks.into()) as u32;
        self.banked = (total % u128::from(TICK)) as u64;

        let held: [Input; MAX_PILOTS] =
            std::array::from_fn(|seat| inputs.get(seat).copied().unwrap_or_default());
        let first = std::array::from_fn(|seat| held[seat].after(self.missed[seat]));
        self.missed = if due == 0 { first } else { Default::default() };
        (0..due).map(move |tick| if tick == 0 { first } else { held.map(Input::without_choice) })
    }

    /// How far the present is between the last tick and the next, from 0 to 1. Draw each thing this
    /// far from its `previous` position to its `position`.
    pub fn fraction(&self) -> f32 {
        self.banked as f32 / TICK as f32
    }
}
