//! A run with the bot in every seat.

use bullet_heaven::Sim;
use bullet_heaven_lab::{Crew, Player, Watchdog};

use super::Feed;

pub(crate) struct BotRun {
    sim: Sim,
    crew: Crew,
    watch: Watchdog,
}

impl BotRun {
    pub(crate) fn new(sim: Sim) -> Self {
        Self { crew: Crew::new(&sim, Player::Bot), sim, watch: Watchdog::default() }
    }
}

impl Feed for BotRun {
    fn sim(&self) -> &Sim {
        &self.sim
    }

    fn step(&mut self) -> bool {
        let goes_on = self.sim.outcome().is_none() && !self.watch.is_stuck(&self.sim);
        if goes_on {
            let inputs = self.crew.inputs(&self.sim);
            self.sim.tick(&inputs);
        }
        goes_on
    }
}
