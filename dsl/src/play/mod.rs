//! The run that a case plays, and all that goes through its doors.

mod controls;
mod describe;
mod shadow;
mod tally;

use std::cell::Cell;

use bullet_heaven::{
    Button, Choice, Content, Edit, Editor, Entity, Input, Made, Meta, PilotId, PilotView, Recorder,
    Refusal, Replay, RunConfig, SaveFormat, Sim, Vector,
};

pub(crate) use self::controls::Controls;
pub(crate) use self::describe::describe;
use self::shadow::Shadow;
pub(crate) use self::tally::Tally;
use crate::limits::MAX_EXECUTED;
use crate::stop::Stop;

/// A failure's replay needs few checksums, and each costs a little of every passing case.
const TICKS_BETWEEN_CHECKSUMS: u32 = 7200;

/// The run that a case is playing. Statements and per-tick logic act on it through here, so that
/// all they do is in the replay of a failure.
#[derive(Clone, Debug)]
pub struct Run {
    sim: Sim,
    config: RunConfig,
    meta: Meta,
    /// Whether anything has needed the run yet. Until then, a purchase is in time for it.
    pub(crate) has_begun: Cell<bool>,
    recorder: Recorder,
    shadow: Option<Shadow>,
    pub(crate) controls: Controls,
    pub(crate) tally: Tally,
    /// Whose statement this is.
    pub(crate) seat: usize,
    /// The first thing that the present statement has made.
    pub(crate) made: Option<Entity>,
    /// How many times the case has begun again.
    pub(crate) starts: u64,
    executed: u64,
}

impl Run {
    /// With no save, the run has no ticket.
    pub(crate) fn new(
        content: &Content,
        config: &RunConfig,
        mut meta: Option<Meta>,
        is_paranoid: bool,
    ) -> Result<Self, Stop> {
        let loadout = meta.as_mut().map(|meta| meta.begin_run(content)).unwrap_or_default();
        let sim = Sim::new(content, config.clone().loadout(loadout))
            .map_err(|error| Stop::Failed(error.to_string()))?;
        Ok(Self {
            config: config.clone(),
            meta: meta.unwrap_or_default(),
            has_begun: Cell::new(false),
            recorder: Recorder::new(&sim).check_every(TICKS_BETWEEN_CHECKSUMS),
            shadow: is_paranoid.then(|| Shadow::new(&sim)),
            controls: Controls::default(),
            tally: Tally::default(),
            seat: 0,
            made: None,
            starts: 0,
            executed: 0,
            sim,
        })
    }

    /// The run, to look at.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The save that the run will be banked in.
    pub fn meta(&self) -> &Meta {
        &self.meta
    }

    /// Changes the save. A run that nothing has needed yet sets out with the change.
    pub fn change_meta(
        &mut self,
        change: impl FnOnce(&mut Meta) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        change(&mut self.meta)?;
        if self.has_begun.get() {
            return Ok(());
        }
        let (controls, starts, seat) = (std::mem::take(&mut self.controls), self.starts, self.seat);
        self.restart()?;
        (self.controls, self.starts, self.seat) = (controls, starts, seat);
        Ok(())
    }

    /// A run is banked as it ends, however it does.
    fn bank(&mut self) {
        if self.sim.outcome().is_some() && self.meta.bank(&self.sim.summary()).is_ok() {
            self.meta.grant_earned_skins(self.sim.content());
        }
    }

    /// The pilot whom the statement is for: the first, unless `pilot N:` says otherwise.
    pub fn pilot(&self) -> Result<PilotView<'_>, Stop> {
        self.pilot_in(self.seat)
    }

    pub(crate) fn pilot_in(&self, seat: usize) -> Result<PilotView<'_>, Stop> {
        let missing = || {
            Stop::Failed(format!(
                "there is no pilot {0}: it has left, or the run needs `pilots {0}`",
                seat + 1
            ))
        };
        self.sim.pilots().find(|pilot| pilot.id().seat() == seat).ok_or_else(missing)
    }

    pub(crate) fn me(&self) -> Result<PilotId, Stop> {
        self.pilot().map(|pilot| pilot.id())
    }

    /// Makes an edit. If the statement has `as NAME`, the first thing made gets that name.
    pub fn edit(&mut self, edit: impl Into<Edit>) -> Result<Made, Stop> {
        self.count_step()?;
        self.has_begun.set(true);
        let (edit, seen) = (edit.into(), self.sim.pending_events().len());
        self.shadow.iter_mut().for_each(|shadow| shadow.edit(&edit));
        let made = self.recorder.edit(&mut self.sim, edit)?;
        self.tally.add(self.sim.ticks(), &self.sim.pending_events()[seen..]);
        if let Made::Entity(entity) = made {
            self.made.get_or_insert(entity);
        }
        self.bank();
        Ok(made)
    }

    /// Has the pilot answer its offer or a line, in a tick of its own, once the statement ends.
    pub fn choose(&mut self, choice: Choice) -> Result<(), Stop> {
        self.sim.can(self.me()?, choice)?;
        self.controls.choose(self.seat, choice);
        Ok(())
    }

    /// Has the pilot press a button, in a tick of its own, once the statement ends.
    pub fn press(&mut self, button: Button) -> Result<(), Stop> {
        self.sim.can_press(self.me()?, button)?;
        self.controls.press(self.seat, button);
        Ok(())
    }

    /// Refuses what a lock or the run's end has switched off.
    pub(crate) fn require(&self, feature: bullet_heaven::Feature) -> Result<(), Stop> {
        match () {
            () if self.sim.outcome().is_some() => Err(Refusal::RunOver.into()),
            () if self.sim.is_locked(feature) => Err(Refusal::Locked(feature).into()),
            () => self.me().map(drop),
        }
    }

    /// Where something is, if it is still there.
    pub fn position(&self, entity: Entity) -> Option<Vector> {
        match entity {
            Entity::Pilot(id) => self.sim.pilot(id).map(|it| it.position()),
            Entity::Enemy(id) => self.sim.enemy(id).map(|it| it.position()),
            Entity::Shot(id) => self.sim.shot(id).map(|it| it.position()),
            Entity::Pickup(id) => self.sim.pickup(id).map(|it| it.position()),
            Entity::Zone(id) => self.sim.zone(id).map(|it| it.position()),
            Entity::Drone(id) => self.sim.drone(id).map(|it| it.position()),
            _ => None,
        }
    }

    pub(crate) fn fill_seats(&mut self) {
        self.controls.fill_seats(&self.sim);
    }

    pub(crate) fn count_step(&mut self) -> Result<(), Stop> {
        self.executed += 1;
        if self.executed > MAX_EXECUTED {
            Err(Stop::Failed(format!(
                "the case has made more than {MAX_EXECUTED} statements and edits"
            )))
        } else {
            Ok(())
        }
    }

    pub(crate) fn tick(&mut self) -> Result<(), Stop> {
        let (inputs, counted): ([Input; _], _) =
            (self.controls.inputs(&self.sim), self.sim.pending_events().len());
        let was_over = self.sim.outcome().is_some();
        self.has_begun.set(true);
        self.recorder.tick(&mut self.sim, &inputs);
        if !was_over {
            self.bank();
        }
        self.tally.add(self.sim.ticks(), &self.sim.events()[counted..]);
        self.shadow.as_mut().map_or(Ok(()), |shadow| shadow.follow(&self.sim, &inputs, counted))
    }

    /// Sends the run and the save through bytes and back.
    pub(crate) fn reload(&mut self) -> Result<(), Stop> {
        self.sim = shadow::restored(&self.sim)?;
        let format = SaveFormat::default();
        let loaded = format.encode(&self.meta).and_then(|bytes| format.decode(&bytes));
        self.meta = loaded.map_err(|error| Stop::Failed(error.to_string()))?.meta;
        Ok(())
    }

    /// Begins again, as the case was set up and with what the save now gives.
    pub(crate) fn restart(&mut self) -> Result<(), Stop> {
        _ = self.meta.abandon(&self.sim.summary());
        let fresh = Self::new(
            self.sim.content(),
            &self.config,
            Some(self.meta.clone()),
            self.shadow.is_some(),
        )?;
        *self = Self {
            starts: self.starts + 1,
            executed: self.executed,
            tally: self.tally.restarted(),
            ..fresh
        };
        Ok(())
    }

    pub(crate) fn replay(&self) -> Replay {
        self.recorder.replay(&self.sim)
    }
}

impl Editor for Run {
    type Error = Stop;

    fn sim(&self) -> &Sim {
        &self.sim
    }

    fn edit(&mut self, edit: impl Into<Edit>) -> Result<Made, Stop> {
        Run::edit(self, edit)
    }
}
