//! `Sim` and its two doors.

use std::fmt;

use super::config::{ConfigError, RunConfig};
use super::director::Director;
use super::edits::{self, Edit, EditError, Made};
use super::event_log::EventLog;
use super::{summary, tick};
use crate::base::checksum::Checksum;
use crate::base::lanes::VectorLevel;
use crate::base::reuse::clone_reusing;
use crate::content::Content;
use crate::run::{RunSummary, Ticket};
use crate::world::state::World;
use crate::world::systems::{choices, piloting};
use crate::world::terms::{Button, Choice, Event, Input, PilotId, Refusal};

/// One run of the game.
///
/// Players act through [`tick`](Self::tick) and the host through [`edit`](Self::edit). Nothing
/// else changes it. Views show how things stand, and [`events`](Self::events) what happened.
/// The same content, config, inputs and edits give the same bits on every target.
///
/// ```
/// use bullet_heaven::{Content, Event, Input, RunConfig, Shoot, Sim, Spawn};
///
/// let content = Content::bundled();
/// let mut sim = Sim::new(&content, RunConfig::sandbox(1))?;
/// sim.edit(Spawn::new(content.id("swarmer")?, [100.0, 0.0]))?;
/// sim.edit(Shoot::new([0.0, 0.0], [100.0, 0.0]).damage(999.0))?;
///
/// while !sim.events().iter().any(|event| matches!(event, Event::Death { .. })) {
///     sim.tick(&[Input::default()]);
/// }
/// assert_eq!(sim.kills(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Sim {
    pub(super) content: Content,
    pub(super) world: World,
    pub(super) director: Director,
    /// Beside the state, so that it changes no checksum.
    pub(super) ticket: Option<Ticket>,
    log: EventLog,
}

clone_reusing!(Sim { content, world, director, ticket, log });

impl Sim {
    /// Begins a run.
    pub fn new(content: &Content, config: RunConfig) -> Result<Self, ConfigError> {
        let (world, director) = config.begin(content)?;
        Ok(Self::assemble(content, world, director, config.ticket()))
    }

    pub(super) fn assemble(
        content: &Content,
        world: World,
        director: Director,
        ticket: Option<Ticket>,
    ) -> Self {
        Self { content: content.clone(), world, director, ticket, log: EventLog::default() }
    }

    /// Plays a sixtieth of a second, with each pilot's input at its [seat](PilotId::seat).
    /// A missing input is idle, and a spare one is ignored.
    ///
    /// While an offer or a line holds the world, or after the run has ended, only decisions are taken.
    pub fn tick(&mut self, inputs: &[Input]) {
        let from_edits = self.world.events.len();
        tick::tick(&mut self.world, &mut self.director, &self.content, inputs);
        self.log.publish(&mut self.world.events, from_edits);
    }

    /// Changes the world at once, and returns what it made. An edit that fails changes nothing.
    ///
    /// Only deaths wait: they and their rewards are settled at the end of the next tick.
    pub fn edit(&mut self, edit: impl Into<Edit>) -> Result<Made, EditError> {
        edits::apply(&mut self.world, &mut self.director, &self.content, edit.into())
    }

    /// Whether a pilot's choice would be taken, and if not, why.
    pub fn can(&self, pilot: PilotId, choice: Choice) -> Result<(), Refusal> {
        choices::check(&self.world, self.content.defs(), self.director.referee(), pilot, choice)
            .map(|_| ())
    }

    /// Whether a pilot's press would be taken in the next tick, and if not, why.
    pub fn can_press(&self, pilot: PilotId, button: Button) -> Result<(), Refusal> {
        piloting::check_press(
            &self.world,
            self.content.defs(),
            self.director.referee(),
            pilot,
            button,
        )
    }

    /// All that happened in the last tick, in order, led by what the edits before it did.
    /// Events are no part of the state: a restored run starts with none.
    pub fn events(&self) -> &[Event] {
        &self.log.events
    }

    /// What edits have done since the last tick. These will lead the next tick's events.
    pub fn pending_events(&self) -> &[Event] {
        &self.world.events
    }

    /// A fingerprint of everything that can affect the future. Two peers compare these.
    pub fn checksum(&self) -> Checksum {
        let parts: Vec<u64> = self.checksums().map(|(_, checksum)| checksum.0).collect();
        Checksum::of(&parts)
    }

    /// The checksum of each part of the state, by name: what to compare once two runs differ.
    pub fn checksums(&self) -> impl Iterator<Item = (&'static str, Checksum)> + use<> {
        World::PARTS
            .iter()
            .copied()
            .zip(self.world.checksums())
            .chain([("director", Checksum::of(&self.director))])
    }

    /// The results so far.
    pub fn summary(&self) -> RunSummary {
        RunSummary {
            ticket: self.ticket,
            ..summary::summarize(&self.world, &self.director, &self.content, self.checksum())
        }
    }

    /// For tests that prove that the choice makes no difference.
    #[doc(hidden)]
    pub fn set_vector_level(&mut self, level: VectorLevel) {
        self.world.level = level;
    }
}

impl fmt::Debug for Sim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sim")
            .field("mode", &self.director.mode())
            .field("ticks", &self.world.clock.ticks)
            .field("enemies", &self.world.enemies.len())
            .field("outcome", &self.world.clock.outcome)
            .finish_non_exhaustive()
    }
}
