//! Every combination of some seeds and settings.

use std::ops::RangeInclusive;
use std::str::FromStr;

use bullet_heaven::{ConfigError, Content, Loadout, Mode, RunConfig, Sim};

use crate::career::Career;
use crate::parallel::in_order;
use crate::player::{Crew, Player, stopping_time};
use crate::record::Record;
use crate::tracker::Tracker;
use crate::variant::Variant;

/// What to play. An empty list stands for the content's default.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The seeds.
    pub seeds: RangeInclusive<u64>,
    /// The mode.
    pub mode: Mode,
    /// Ids of stages.
    pub stages: Vec<String>,
    /// Ids of ships.
    pub ships: Vec<String>,
    /// Ids of difficulties.
    pub difficulties: Vec<String>,
    /// Who flies.
    pub players: Vec<Player>,
    /// Contents to play in place of the one that it is given.
    pub variants: Vec<Variant>,
    /// When to stop each run, if not at its stage's end.
    pub minutes: Option<f64>,
    /// Whether each combination is a whole career, and not one run.
    pub is_of_careers: bool,
    /// Which part of it to play.
    pub shard: Shard,
}

/// Every Nth combination of a sweep, from the Ith. It is written `I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    skipped: usize,
    count: usize,
}

impl Default for Shard {
    fn default() -> Self {
        Self { skipped: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/').and_then(|(which, count)| {
            which.trim().parse::<usize>().ok().zip(count.trim().parse().ok())
        });
        let shard = parts.filter(|&(which, count)| (1..=count).contains(&which));
        shard
            .map(|(which, count)| Self { skipped: which - 1, count })
            .ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}

/// One combination.
#[derive(Clone, Copy)]
struct Job<'a> {
    seed: u64,
    variant: &'a Variant,
    ids: [Option<&'a String>; 3],
    player: Player,
}

impl Sweep {
    /// The bot on these seeds of Survival, with the content's defaults.
    pub fn new(seeds: RangeInclusive<u64>) -> Self {
        let (stages, ships, difficulties, players, variants, minutes, shard) = Default::default();
        Self {
            seeds,
            mode: Mode::Survival,
            stages,
            ships,
            difficulties,
            players,
            variants,
            minutes,
            is_of_careers: false,
            shard,
        }
    }

    /// How many runs, or careers, it has.
    pub fn runs(&self) -> u64 {
        let seeds = self
            .seeds
            .clone()
            .next_back()
            .map_or(0, |last| (last - self.seeds.start()).saturating_add(1));
        let axes = [
            self.stages.len(),
            self.ships.len(),
            self.difficulties.len(),
            self.players.len(),
            self.variants.len(),
        ];
        let all =
            axes.into_iter().fold(seeds, |runs, axis| runs.saturating_mul(axis.max(1) as u64));
        all.saturating_sub(self.shard.skipped as u64).div_ceil(self.shard.count as u64)
    }

    /// Whether the content has every id that it names.
    pub fn check(&self, content: &Content) -> Result<(), ConfigError> {
        let variants = self.variants_of(content);
        self.jobs_of(0, &variants)
            .iter()
            .try_for_each(|job| self.begin(job, 0, Loadout::default()).map(drop))
    }

    /// Plays every run, on all cores. Records come seed by seed, in the same order whatever the
    /// number of cores. It stops at the first error.
    pub fn run<E: From<ConfigError>>(
        &self,
        content: &Content,
        take: impl FnMut(Record) -> Result<(), E>,
    ) -> Result<(), E> {
        self.resume(content, &[], take)
    }

    /// As [`run`](Self::run), but it plays only what comes after some records that it has already given.
    /// [`first_mismatch`](Self::first_mismatch) says whether they are those.
    pub fn resume<E: From<ConfigError>>(
        &self,
        content: &Content,
        done: &[Record],
        mut take: impl FnMut(Record) -> Result<(), E>,
    ) -> Result<(), E> {
        let variants = self.variants_of(content);
        let done: Vec<&[Record]> = self.by_job(done).collect();
        let first = done.len() - usize::from(self.is_of_careers && !done.is_empty());
        let jobs = self.jobs(&variants).enumerate().skip(first);
        in_order(
            jobs,
            |(place, job), mut give| {
                self.work(&job, done.get(place).copied().unwrap_or_default(), &mut give)
            },
            |record| take(record?),
        )
    }

    /// The place of the first of some records that is not what this sweep would have given there.
    pub fn first_mismatch(&self, content: &Content, records: &[Record]) -> Option<usize> {
        let variants = self.variants_of(content);
        let (mut jobs, mut place) = (self.jobs(&variants), 0);
        for records in self.by_job(records) {
            if !jobs.next().is_some_and(|job| self.could_give(&job, &records[0])) {
                return Some(place);
            }
            place += records.len();
        }
        None
    }

    fn could_give(&self, job: &Job<'_>, record: &Record) -> bool {
        let seed = if self.is_of_careers {
            Career::new(&job.variant.content, job.seed).next_seed()
        } else {
            Some(job.seed)
        };
        let Some(sim) = seed.and_then(|seed| self.begin(job, seed, Loadout::default()).ok()) else {
            return false;
        };
        let setting = |Record { player, trial, summary: it, .. }: Record| {
            let run = (it.mode, it.seed, it.stage, it.difficulty, it.ships);
            (player, trial.patches, trial.values, trial.rules, trial.minutes, run)
        };
        let is_first = record.trial.career.map(|step| step.run) == self.is_of_careers.then_some(1);
        is_first && setting(self.record(job, &sim, &Tracker::default())) == setting(record.clone())
    }

    fn by_job<'a>(&self, records: &'a [Record]) -> impl Iterator<Item = &'a [Record]> {
        let run = |record: &Record| record.trial.career.map(|step| step.run);
        records.chunk_by(move |before, after| {
            run(before).is_some_and(|before| run(after) == before.checked_add(1))
        })
    }

    fn variants_of(&self, content: &Content) -> Vec<Variant> {
        if self.variants.is_empty() {
            vec![Variant::new(content.clone(), Vec::new())]
        } else {
            self.variants.clone()
        }
    }

    fn jobs<'a>(&'a self, variants: &'a [Variant]) -> impl Iterator<Item = Job<'a>> + Send {
        let all = self.seeds.clone().flat_map(|seed| self.jobs_of(seed, variants));
        all.skip(self.shard.skipped).step_by(self.shard.count)
    }

    fn jobs_of<'a>(&'a self, seed: u64, variants: &'a [Variant]) -> Vec<Job<'a>> {
        fn vary<'a, T>(
            jobs: Vec<Job<'a>>,
            axis: &'a [T],
            set: impl Fn(&mut Job<'a>, &'a T),
        ) -> Vec<Job<'a>> {
            let varied = |mut job: Job<'a>, value| {
                set(&mut job, value);
                job
            };
            if axis.is_empty() {
                jobs
            } else {
                jobs.into_iter()
                    .flat_map(|job| axis.iter().map(move |value| varied(job, value)))
                    .collect()
            }
        }
        let mut jobs =
            vec![Job { seed, variant: &variants[0], ids: [None; 3], player: Player::Bot }];
        for (place, ids) in [&self.stages, &self.ships, &self.difficulties].into_iter().enumerate()
        {
            jobs = vary(jobs, ids, |job, id| job.ids[place] = Some(id));
        }
        jobs = vary(jobs, &self.players, |job, &player| job.player = player);
        vary(jobs, variants, |job, variant| job.variant = variant)
    }

    /// Sends each of a job's records after those that are done, until sending fails.
    fn work(
        &self,
        job: &Job<'_>,
        done: &[Record],
        send: &mut dyn FnMut(Result<Record, ConfigError>) -> Option<()>,
    ) -> Option<()> {
        if !self.is_of_careers {
            return send(self.play(job, job.seed, Loadout::default()));
        }
        let (content, mut done) = (&job.variant.content, done.iter());
        let mut career = Career::new(content, job.seed);
        while let Some(seed) = career.next_seed() {
            let loadout = career.meta.begin_run(content);
            // A summary is all that the bank needs, so a run that is done is not played again.
            if let Some(record) = done.next() {
                career.settle(&record.summary);
                continue;
            }
            match self.play(job, seed, loadout) {
                Ok(mut record) => {
                    record.trial.career = Some(career.settle(&record.summary));
                    send(Ok(record))?;
                }
                Err(error) => return send(Err(error)),
            }
        }
        Some(())
    }

    fn begin(&self, job: &Job<'_>, seed: u64, loadout: Loadout) -> Result<Sim, ConfigError> {
        let [stage, ship, difficulty] = job.ids;
        let config = stage
            .into_iter()
            .fold(RunConfig::new(self.mode, seed).loadout(loadout), RunConfig::stage);
        let config = ship.into_iter().fold(config, RunConfig::ship);
        Sim::new(&job.variant.content, difficulty.into_iter().fold(config, RunConfig::difficulty))
    }

    fn play(&self, job: &Job<'_>, seed: u64, loadout: Loadout) -> Result<Record, ConfigError> {
        let mut sim = self.begin(job, seed, loadout)?;
        let (mut tracker, stop) = (Tracker::new(&sim), stopping_time(&sim, self.minutes));
        Crew::new(&sim, job.player).play(&mut sim, stop, |sim, inputs| {
            sim.tick(inputs);
            tracker.observe(sim);
        });
        Ok(self.record(job, &sim, &tracker))
    }

    fn record(&self, job: &Job<'_>, sim: &Sim, tracker: &Tracker) -> Record {
        let mut record = Record::new(job.player, sim, tracker, job.variant.patches.clone());
        (record.trial.values, record.trial.minutes) = (job.variant.values.clone(), self.minutes);
        record
    }
}
