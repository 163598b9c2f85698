//! Every combination of some seeds and settings.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::mpsc;

use bullet_heaven::{ConfigError, Content, RunConfig, RunSummary, Sim};
use rayon::iter::{ParallelBridge, ParallelIterator};
use serde::Serialize;

use crate::player::{Crew, Player, stopping_time};

/// What to play. An empty list stands for the content's default.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The seeds.
    pub seeds: RangeInclusive<u64>,
    /// Ids of stages.
    pub stages: Vec<String>,
    /// Ids of ships.
    pub ships: Vec<String>,
    /// Ids of difficulties.
    pub difficulties: Vec<String>,
    /// Who flies.
    pub players: Vec<Player>,
    /// When to stop each run, if not at its stage's end.
    pub minutes: Option<f64>,
}

/// How one run of a sweep went.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// Who flew.
    pub player: Player,
    /// The results.
    #[serde(flatten)]
    pub summary: RunSummary,
}

impl Sweep {
    /// The bot on these seeds, with the content's defaults.
    pub fn new(seeds: RangeInclusive<u64>) -> Self {
        let (stages, ships, difficulties, players) = Default::default();
        Self { seeds, stages, ships, difficulties, players, minutes: None }
    }

    /// How many runs it has.
    pub fn runs(&self) -> u64 {
        let seeds = if self.seeds.is_empty() {
            0
        } else {
            (self.seeds.end() - self.seeds.start()).saturating_add(1)
        };
        seeds.saturating_mul(self.trials(0).len() as u64)
    }

    /// Whether the content has every id that it names.
    pub fn check(&self, content: &Content) -> Result<(), ConfigError> {
        self.trials(0).into_iter().try_for_each(|(config, _)| Sim::new(content, config).map(drop))
    }

    /// Plays every run, on all cores. Records come seed by seed, in the same order whatever the
    /// number of cores. It stops at the first error.
    pub fn run<E: From<ConfigError>>(
        &self,
        content: &Content,
        mut take: impl FnMut(Record) -> Result<(), E>,
    ) -> Result<(), E> {
        let (sender, receiver) = mpsc::channel();
        let trials = self.seeds.clone().flat_map(|seed| self.trials(seed)).zip(0u64..);
        std::thread::scope(|scope| {
            // Sending fails once the receiver has stopped, which stops the rest.
            scope.spawn(move || {
                trials.par_bridge().try_for_each_with(
                    sender,
                    |sender, ((config, player), place)| {
                        sender.send((place, self.play(content, config, player))).ok()
                    },
                )
            });
            let (mut early, mut next) = (BTreeMap::new(), 0);
            for (place, record) in receiver {
                early.insert(place, record);
                while let Some(record) = early.remove(&next) {
                    take(record?)?;
                    next += 1;
                }
            }
            Ok(())
        })
    }

    fn trials(&self, seed: u64) -> Vec<(RunConfig, Player)> {
        type Setter = fn(RunConfig, &str) -> RunConfig;
        let axes: [(&[String], Setter); 3] = [
            (&self.stages, |config, id| config.stage(id)),
            (&self.ships, |config, id| config.ship(id)),
            (&self.difficulties, |config, id| config.difficulty(id)),
        ];
        let mut configs = vec![RunConfig::survival(seed)];
        for (ids, set) in axes.into_iter().filter(|(ids, _)| !ids.is_empty()) {
            configs = configs
                .iter()
                .flat_map(|config| ids.iter().map(|id| set(config.clone(), id)))
                .collect();
        }
        let players = if self.players.is_empty() { &[Player::Bot] } else { &self.players[..] };
        configs
            .iter()
            .flat_map(|config| players.iter().map(|&player| (config.clone(), player)))
            .collect()
    }

    fn play(
        &self,
        content: &Content,
        config: RunConfig,
        player: Player,
    ) -> Result<Record, ConfigError> {
        let mut sim = Sim::new(content, config)?;
        let (mut crew, stop) = (Crew::new(&sim, player), stopping_time(&sim, self.minutes));
        while sim.outcome().is_none() && sim.time() < stop {
            sim.tick(&crew.inputs(&sim));
        }
        Ok(Record { player, summary: sim.summary() })
    }
}
