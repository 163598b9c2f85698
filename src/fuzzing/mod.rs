//! Generators and assertions for property tests and fuzzers. They use the public API alone.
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
mod edits;
mod values;

pub use arbitrary::{Result, Unstructured};

pub use self::content::{content, content_json};
use self::values::{id, vector};
use crate::{
    Button, Content, ContentId, DifficultyId, Edit, Input, Mode, RunConfig, ShipId, Sim, StageId,
};

/// One use of a door.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Step {
    /// So many ticks with the same inputs.
    Ticks(Vec<Input>, u32),
    /// An edit, which may well be refused.
    Edit(Edit),
}

impl Step {
    /// The same step, a tick at a time.
    pub fn split(self) -> impl Iterator<Item = Self> {
        match self {
            Self::Ticks(inputs, count) => {
                std::iter::repeat_n(Self::Ticks(inputs, 1), count as usize)
            }
            edit => std::iter::repeat_n(edit, 1),
        }
    }

    /// Takes the step.
    pub fn apply(&self, sim: &mut Sim) {
        match self {
            Self::Ticks(inputs, count) => (0..*count).for_each(|_| sim.tick(inputs)),
            Self::Edit(edit) => _ = sim.edit(edit.clone()),
        }
    }
}

/// A config that the content accepts.
pub fn config(u: &mut Unstructured<'_>, content: &Content) -> Result<RunConfig> {
    fn name<I: ContentId>(u: &mut Unstructured<'_>, content: &Content) -> Result<Option<String>> {
        Ok(id::<I>(u, content)?.and_then(|id| content.info(id)).map(|info| info.id.clone()))
    }
    let mut config = RunConfig::new(*u.choose(&[Mode::Survival, Mode::Sandbox])?, u.arbitrary()?);
    config = name::<ShipId>(u, content)?.into_iter().fold(config, RunConfig::ship);
    config = name::<StageId>(u, content)?.into_iter().fold(config, RunConfig::stage);
    config = name::<DifficultyId>(u, content)?.into_iter().fold(config, RunConfig::difficulty);
    Ok(config.pilots(u.int_in_range(1..=4)?).endless(u.arbitrary()?))
}

/// Anything that players or a host might do to a run as it stands: mostly sensible, and now and
/// then with a stale handle or a number that is huge, tiny or NaN.
pub fn step(u: &mut Unstructured<'_>, sim: &Sim) -> Result<Step> {
    if u.ratio(3, 5)?
        && let Some(edit) = edits::edit(u, sim)?
    {
        return Ok(Step::Edit(edit));
    }
    let inputs =
        (0..u.int_in_range(0..=5)?).map(|seat| input(u, sim, seat)).collect::<Result<_>>()?;
    Ok(Step::Ticks(inputs, *u.choose(&[1, 1, 2, 5, 20, 60])?))
}

fn input(u: &mut Unstructured<'_>, sim: &Sim, seat: usize) -> Result<Input> {
    let mut input = Input::moving(vector(u, 1.5)?).aiming(vector(u, 1.0)?);
    if u.ratio(1, 3)? {
        input = input.pressing(*u.choose(&[
            Button::Warp,
            Button::Stats,
            Button::Interact,
            Button::Drones,
        ])?);
    }
    let Some(offer) =
        sim.pilots().find(|pilot| pilot.id().seat() == seat).and_then(|pilot| pilot.offer())
    else {
        return Ok(input);
    };
    let place = u.int_in_range(0..=3)?;
    Ok(input.choosing(*u.choose(&[
        offer.pick(0),
        offer.pick(place),
        offer.pick(place),
        offer.skip(),
        offer.reroll(),
        offer.banish(place),
    ])?))
}

/// Checks that a run's whole state is finite and consistent.
///
/// # Panics
///
/// If its snapshot does not restore to the same state, which checks every index, length and float;
/// or if a view, an event or the summary shows a number that is not finite.
pub fn assert_sound(sim: &Sim) {
    let restored = Sim::restore(sim.content(), &sim.snapshot())
        .unwrap_or_else(|error| panic!("{sim:?} does not restore: {error}"));
    assert_eq!(restored.checksum(), sim.checksum(), "a restored run has another checksum");
    let seen = sim.describe();
    assert_eq!(restored.describe(), seen, "a restored run looks different");
    let shown = format!("{seen}{:?}{:?}", sim.events(), sim.summary());
    let is_unbounded = |word: &str| matches!(word, "NaN" | "inf");
    assert!(
        !shown.split(|c: char| !c.is_alphanumeric()).any(is_unbounded),
        "a number is not finite in {shown}"
    );
}
