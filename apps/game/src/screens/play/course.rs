//! What is being played, and how it is kept and comes to an end.

use anyhow::Result;
use bullet_heaven::{Event, Input, Mode, Sim};
use bullet_heaven_dsl::{Standing, Tutorial};
use bullet_heaven_lab::Tracker;
use bullet_heaven_neon::screens::Dialog;
use bullet_heaven_neon::{Session, Step, theme};

use super::Play;
use crate::lessons::Lessons;
use crate::panels::Titles;
use crate::run::{self, Plan, Takings};
use crate::screens::hangar::Hangar;
use crate::screens::launch;
use crate::screens::menu::Menu;
use crate::screens::results::Results;

/// Seconds of play between suspensions, and so the most that a crash costs.
const SUSPEND_EVERY: f32 = 60.0;
/// Seconds from the end of a run to its results.
const LAST_LOOK: f32 = 1.8;

pub(super) enum Course {
    Counted {
        sim: Box<Sim>,
        plan: Plan,
        tracker: Tracker,
        /// Seconds since it was suspended or, once it has ended, since then.
        since: f32,
        takings: Option<Box<Takings>>,
    },
    Tutorial {
        tutorial: Box<Tutorial>,
        lessons: Lessons,
        seed: Option<u64>,
    },
}

impl Course {
    pub(super) fn counted(sim: Sim, plan: Plan, session: &Session) -> Self {
        Self::Counted {
            tracker: run::tracker(&sim, session),
            sim: sim.into(),
            plan,
            since: 0.0,
            takings: None,
        }
    }

    pub(super) fn tutorial(lessons: Lessons, seed: Option<u64>, session: &Session) -> Result<Self> {
        Ok(Self::Tutorial {
            tutorial: lessons.begin(&session.content, &session.meta)?.into(),
            lessons,
            seed,
        })
    }

    pub(super) fn sim(&self) -> &Sim {
        match self {
            Self::Counted { sim, .. } => sim,
            Self::Tutorial { tutorial, .. } => tutorial.sim(),
        }
    }

    pub(super) fn as_tutorial(&self) -> Option<&Tutorial> {
        if let Self::Tutorial { tutorial, .. } = self { Some(tutorial) } else { None }
    }

    pub(super) fn tick(
        &mut self,
        inputs: &[Input],
        titles: &mut Titles,
        session: &mut Session,
    ) -> Result<()> {
        match self {
            Self::Counted { sim, tracker, since, takings, .. } => {
                let was_going = sim.outcome().is_none();
                sim.tick(inputs);
                tracker.observe(sim);
                let changes_a_build = |event: &Event| {
                    matches!(
                        event,
                        Event::LevelUp { .. } | Event::Offer { .. } | Event::Upgrade { .. }
                    )
                };
                if was_going && sim.outcome().is_some() {
                    // At once, so that quitting during the last look loses nothing.
                    let record = run::record(sim, tracker, session);
                    (*takings, *since) = (Some(run::bank(record, session).into()), 0.0);
                } else if sim.mode() == Mode::Dungeon && sim.events().iter().any(changes_a_build) {
                    self.keep(session);
                }
            }
            Self::Tutorial { tutorial, .. } => {
                let begun = tutorial.lessons().len();
                if tutorial.tick(inputs)? == Standing::Fallen {
                    session.toast("You fell. The lesson begins again", theme::BAD);
                }
                if let Some(lesson) = tutorial.lessons().get(begun..).and_then(<[_]>::last) {
                    let number = format!(
                        "Lesson {} of {}",
                        tutorial.lessons().len(),
                        tutorial.lesson_count()
                    );
                    titles.announce(&number, &lesson.name, theme::CYAN);
                    self.keep(session);
                }
            }
        }
        Ok(())
    }

    /// Lets so many seconds of play pass.
    pub(super) fn update(&mut self, seconds: f32, session: &mut Session) -> Step {
        match self {
            Self::Counted { sim, plan, since, takings, .. } => {
                *since += seconds;
                if let Some(takings) = takings.take_if(|_| *since >= LAST_LOOK) {
                    return Step::Push(Results::new(*takings, plan.clone(), sim).into());
                }
                if *since >= SUSPEND_EVERY {
                    self.keep(session);
                }
                Step::Stay
            }
            Self::Tutorial { tutorial, lessons, seed } => match tutorial.standing() {
                Standing::Skipped => self.leave(session),
                Standing::Finished => Step::Push(graduation(lessons, *seed).into()),
                _ => Step::Stay,
            },
        }
    }

    /// Puts it in the save as it stands.
    pub(super) fn keep(&mut self, session: &mut Session) {
        match self {
            Self::Counted { sim, tracker, since, .. } if sim.outcome().is_none() => {
                *since = 0.0;
                run::suspend(sim, tracker, session);
            }
            Self::Tutorial { tutorial, lessons: Lessons::Bundled, .. } => {
                tutorial.record(&mut session.meta);
                session.save();
            }
            _ => {}
        }
    }

    pub(super) fn leave(&mut self, session: &mut Session) -> Step {
        self.keep(session);
        self.way_out()(session)
    }

    /// To the menu or, since `--scenario` has none, out.
    fn way_out(&self) -> impl Fn(&mut Session) -> Step + use<> {
        let menu = match self {
            Self::Counted { plan, .. } => Some(plan.seed),
            Self::Tutorial { lessons, seed, .. } => (*lessons == Lessons::Bundled).then_some(*seed),
        };
        move |session| menu.map_or(Step::Quit, |seed| Menu::root(seed, session))
    }

    pub(super) fn ask_to_abandon(&self, session: &Session) -> Step {
        let Self::Counted { sim, tracker, .. } = self else { return Step::Stay };
        launch::ask_to_abandon(run::record(sim, tracker, session), self.way_out())
    }

    pub(super) fn press_skip(&mut self) {
        if let Self::Tutorial { tutorial, .. } = self {
            tutorial.press_skip();
        }
    }

    /// One of a tutorial's own statements has failed.
    pub(super) fn break_off(&self, error: anyhow::Error) -> Step {
        Step::Push(
            Dialog::new("The tutorial cannot go on", [format!("{error:#}")])
                .answer("Leave", self.way_out())
                .into(),
        )
    }

    /// Begins again on the session's new content: the same lesson or, once the run is banked as it stood, the same seed.
    pub(super) fn restart(&mut self, session: &mut Session) -> Step {
        session.toast("The content has changed", theme::CYAN);
        self.keep(session);
        match self {
            Self::Counted { sim, plan, .. } => {
                run::bank_suspended(session);
                launch::begin_seeded(plan, sim.summary().seed, session)
            }
            Self::Tutorial { lessons, seed, .. } => {
                launch::or_explain(Play::tutorial(lessons.clone(), *seed, session))
            }
        }
    }
}

fn graduation(lessons: &Lessons, seed: Option<u64>) -> Dialog {
    if *lessons != Lessons::Bundled {
        return Dialog::new("Tutorial complete", ["That was its last lesson."])
            .answer("Quit", |_| Step::Quit);
    }
    let next = "The story climbs from here to the top of the spectrum. Survival sets you against the swarm, and pays in gold.";
    Dialog::new("Tutorial complete", [next])
        .answer("To the menu", move |session| Menu::root(seed, session))
        .answer("Play the story", move |session| {
            Step::Push(Hangar::new(Plan::new(Mode::Story, seed, session), session).into())
        })
}
