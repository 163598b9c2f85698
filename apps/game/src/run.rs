//! A run that counts: from its ticket, through any suspensions, to the bank.

use bullet_heaven::{
    Banked, ConfigError, Content, ContentId, Meta, Mode, RunConfig, RunSummary, Sim, SkinId,
};
use bullet_heaven_lab::{Player, Record, Tracker, append_to_log};
use bullet_heaven_neon::{Session, theme};

const LOG: &str = "runs.jsonl";
/// The host field of the save that holds the suspended run's [`Tracker`].
const TRACKER: &str = "suspended_picks";

/// The choices made before a run. They are kept by id, so that they outlast a change of content.
#[derive(Clone)]
pub(crate) struct Plan {
    pub mode: Mode,
    /// From `--seed`. With none, each run has a new one.
    pub seed: Option<u64>,
    /// One for each pilot.
    pub ships: Vec<String>,
    pub stage: Option<String>,
    pub endless: bool,
}

/// What a finished run came to.
pub(crate) struct Takings {
    pub summary: RunSummary,
    pub banked: Option<Banked>,
    pub skins: Vec<SkinId>,
}

impl Plan {
    /// One pilot, in the ship that the save has chosen.
    pub(crate) fn new(mode: Mode, seed: Option<u64>, session: &Session) -> Self {
        let ships = id_of(&session.content, session.meta.ship(&session.content));
        Self { mode, seed, ships: ships.into_iter().collect(), stage: None, endless: false }
    }

    /// For another run like one that has been continued.
    pub(crate) fn like(sim: &Sim, seed: Option<u64>) -> Self {
        let RunSummary { mode, ships, stage, .. } = sim.summary();
        Self { mode, seed, ships, stage, endless: sim.is_endless() }
    }

    /// All of a run's config but its loadout.
    pub(crate) fn config(&self, seed: u64, meta: &Meta, content: &Content) -> RunConfig {
        let config = RunConfig::new(self.mode, seed).pilots(self.ships.len()).endless(self.endless);
        let config = self
            .ships
            .iter()
            .enumerate()
            .fold(config, |config, (seat, ship)| config.ship_of(seat, ship));
        let difficulty = meta.difficulty(content).and_then(|id| id_of(content, id));
        difficulty
            .into_iter()
            .fold(self.stage.iter().fold(config, RunConfig::stage), RunConfig::difficulty)
    }

    /// Begins a run, in place of any that is suspended.
    pub(crate) fn begin(&self, seed: u64, session: &mut Session) -> Result<Sim, ConfigError> {
        // On a copy, so that a run which cannot begin costs nothing.
        let (mut meta, content) = (session.meta.clone(), &session.content);
        if let Some(old) = session.meta.suspended() {
            _ = meta.abandon(old.summary());
        }
        let sim =
            Sim::new(content, self.config(seed, &meta, content).loadout(meta.begin_run(content)))?;
        session.meta = meta;
        suspend(&sim, &Tracker::new(&sim), session);
        Ok(sim)
    }
}

pub(crate) fn id_of(content: &Content, id: impl ContentId) -> Option<String> {
    content.key(id).map(str::to_owned)
}

/// Keeps a run in the save, so that quitting or a crash costs only what is played after this.
pub(crate) fn suspend(sim: &Sim, tracker: &Tracker, session: &mut Session) {
    _ = session.meta.set_host_field(TRACKER, tracker);
    match session.meta.suspend(sim.summary(), sim.snapshot()) {
        Ok(()) => session.save(),
        Err(error) => session.toast(format!("This run cannot be saved: {error}"), theme::BAD),
    }
}

/// The one that was suspended with a run.
pub(crate) fn tracker(sim: &Sim, session: &Session) -> Tracker {
    session.meta.host_field(TRACKER).unwrap_or_else(|| Tracker::new(sim))
}

pub(crate) fn record(sim: &Sim, tracker: &Tracker, session: &Session) -> Record {
    Record::new(Player::Person, sim, tracker, session.patches.clone())
}

pub(crate) fn bank(record: Record, session: &mut Session) -> Takings {
    let banked = session.meta.bank(&record.summary).ok();
    let skins = session.meta.grant_earned_skins(&session.content);
    close(&record, session);
    Takings { summary: record.summary, banked, skins }
}

/// Banks the suspended run as it stood.
pub(crate) fn bank_suspended(session: &mut Session) -> Option<Banked> {
    let banked = session.meta.bank_suspended().ok()?;
    session.meta.grant_earned_skins(&session.content);
    session.meta.remove_host_field(TRACKER);
    session.save();
    Some(banked)
}

pub(crate) fn abandon(record: &Record, session: &mut Session) {
    if session.meta.abandon(&record.summary).is_ok() {
        close(record, session);
    }
}

/// Saves, and adds a run that is over to the log.
fn close(record: &Record, session: &mut Session) {
    session.meta.remove_host_field(TRACKER);
    session.save();
    let log = session
        .save_path()
        .filter(|_| session.settings.log_runs)
        .map(|save| save.with_file_name(LOG));
    if let Some(Err(error)) = log.map(|log| append_to_log(&log, record)) {
        session.toast(format!("This run cannot be added to {LOG}: {error}"), theme::BAD);
    }
}
