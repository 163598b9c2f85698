//! Who plays a run, and for how long.

use bullet_heaven::limits::MAX_PILOTS;
use bullet_heaven::{Bot, Input, Sim};
use serde::{Deserialize, Serialize};

use crate::watchdog::Watchdog;

/// How long a player gets to kill the last boss, in seconds. With some content it never would.
const OVERTIME: f64 = 600.0;

/// A run with no length of its own is stopped after so many seconds.
pub const LONGEST_RUN: f64 = 20.0 * 3600.0;

/// Who flies.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Player {
    /// The library's [`Bot`].
    #[default]
    Bot,
    /// One who picks cards, aims and launches drones as the bot does, but never moves or warps.
    /// A game that this wins is too easy.
    Still,
    /// The bot, looking about it five times a second and not fifteen.
    Casual,
    /// The bot, looking about it twice a second.
    Novice,
    /// A person, in a game's log. A [`Crew`] of these does nothing.
    Person,
}

impl Player {
    /// Those that a sweep can play, the most skilled first.
    pub const BOTS: [Self; 4] = [Self::Bot, Self::Casual, Self::Novice, Self::Still];
}

/// A player in every seat of a run.
#[derive(Clone, Debug)]
pub struct Crew {
    bots: Vec<Bot>,
}

impl Crew {
    /// Takes the seats of a run that has just begun.
    pub fn new(sim: &Sim, player: Player) -> Self {
        let bot = |bot: Bot| match player {
            Player::Bot => Some(bot),
            Player::Casual => Some(bot.reacting_every(12)),
            Player::Novice => Some(bot.reacting_every(30)),
            Player::Still => Some(bot.rooted()),
            Player::Person => None,
        };
        Self { bots: sim.pilots().filter_map(|pilot| bot(Bot::new(pilot.id()))).collect() }
    }

    /// Hands `tick` the run and their inputs, until the run ends, is stuck or reaches a time in seconds.
    pub fn play(mut self, sim: &mut Sim, stop: f64, mut tick: impl FnMut(&mut Sim, &[Input])) {
        let mut watch = Watchdog::default();
        while sim.outcome().is_none() && sim.time() < stop && !watch.is_stuck(sim) {
            let inputs = self.inputs(sim);
            tick(sim, &inputs);
        }
    }

    /// What they do in the next tick.
    pub fn inputs(&mut self, sim: &Sim) -> [Input; MAX_PILOTS] {
        std::array::from_fn(|seat| {
            self.bots.get_mut(seat).map(|bot| bot.input(sim)).unwrap_or_default()
        })
    }
}

/// The time, in seconds, at which to stop a run that was asked to last so many minutes, or its
/// stage's length. A last boss that has come by then is still fought. A story or a dungeon has no length.
pub fn stopping_time(sim: &Sim, minutes: Option<f64>) -> f64 {
    let Some(length) = sim.stage_length() else {
        return minutes.map_or(LONGEST_RUN, |minutes| minutes * 60.0);
    };
    match minutes.map_or(length, |minutes| minutes * 60.0) {
        asked if asked < length => asked,
        asked => (length + OVERTIME).clamp(asked, f64::INFINITY),
    }
}
