//! Runs that play themselves: the bot's, a replay, a scenario.

mod bot;
mod cases;
mod replay;

use bullet_heaven::Sim;

pub(crate) use self::bot::BotRun;
pub(crate) use self::cases::Cases;
pub(crate) use self::replay::Tape;

/// A run that can be watched.
pub trait Feed {
    /// The run as it stands.
    fn sim(&self) -> &Sim;

    /// Plays a tick. Returns false, and plays none, once it is over.
    fn step(&mut self) -> bool;

    /// Why it has stopped, if that was a failure.
    fn failure(&self) -> Option<String> {
        None
    }

    /// What to say about it, such as which case it is.
    fn caption(&self) -> String {
        String::new()
    }

    /// How many ticks have been played and how many there are, if it can be sought in.
    fn progress(&self) -> Option<(u64, u64)> {
        None
    }

    /// Goes to the latest tick, up to this one, that it can reach at once.
    fn jump(&mut self, _tick: u64) {}
}
