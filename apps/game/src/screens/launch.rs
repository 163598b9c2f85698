//! The questions that come between choosing to play and playing.

use anyhow::Result;
use bullet_heaven::{Mode, RestoreError, RunSummary, Sim};
use bullet_heaven_lab::Record;
use bullet_heaven_neon::screens::{Dialog, sentence};
use bullet_heaven_neon::widgets::grouped;
use bullet_heaven_neon::{Session, Step, theme};

use super::play::Play;
use crate::run::{self, Plan};
use crate::words;

/// Begins a run, once the player has agreed to lose any that is suspended.
pub(super) fn new_run(plan: &Plan, session: &mut Session) -> Step {
    let Some(old) = session.meta.suspended() else { return begin(plan, session) };
    let loss = format!(
        "You have a run waiting: {}. If you start another, that one is abandoned and banks nothing.",
        standing(old.summary())
    );
    let plan = plan.clone();
    let dialog = Dialog::new("Abandon your run?", [loss]).cancel("Keep it");
    Step::Push(dialog.drastic("Abandon it", move |session| begin(&plan, session)).into())
}

fn begin(plan: &Plan, session: &mut Session) -> Step {
    begin_seeded(plan, plan.seed.unwrap_or_else(|| fastrand::u32(..).into()), session)
}

pub(super) fn begin_seeded(plan: &Plan, seed: u64, session: &mut Session) -> Step {
    let sim = match plan.begin(seed, session) {
        Ok(sim) => sim,
        Err(error) => return explain("This run cannot begin", error),
    };
    let is_new_to_it = plan.mode == Mode::Survival && !session.meta.survival_intro_seen;
    let introduction = is_new_to_it.then(|| introduction(&sim));
    Step::Root(Play::counted(sim, plan.clone(), session).introduced_by(introduction).into())
}

fn introduction(sim: &Sim) -> Dialog {
    let paragraphs = [
        format!(
            "Last until {}, and then bring down what comes for you.",
            words::clock(sim.stage_length().unwrap_or_default())
        ),
        "Your weapons fire by themselves. Gather gems to level up, and hold still to repair."
            .into(),
        "Win or lose, the gold that you earn is yours to spend in the shop.".into(),
    ];
    Dialog::new("Survival", paragraphs).answer("Fly", |session| {
        session.meta.survival_intro_seen = true;
        session.save();
        Step::Pop
    })
}

/// Continues the suspended run or, if it cannot be, says why and offers to bank it.
pub(super) fn resume(seed: Option<u64>, session: &Session) -> Step {
    let Some(suspended) = session.meta.suspended() else { return Step::Stay };
    let summary = suspended.summary();
    let error = match Sim::restore(&session.content, suspended.snapshot()) {
        Ok(sim) => {
            let plan = Plan::like(&sim, seed);
            return Step::Root(Play::counted(sim, plan, session).paused().into());
        }
        Err(RestoreError::OtherContent { .. }) => {
            "It was played with other content or patches.".to_owned()
        }
        Err(error) => sentence(error),
    };
    let offer = format!("You can keep it, or bank it as it stood: {}.", standing(summary));
    let dialog = Dialog::new("This run cannot continue", [error, offer]).cancel("Keep it");
    let dialog = dialog.answer("Bank it", |session| {
        if let Some(banked) = run::bank_suspended(session) {
            session.toast(format!("Banked {} gold", grouped(banked.gold)), theme::GOLD);
        }
        Step::Pop
    });
    Step::Push(dialog.into())
}

pub(super) fn ask_to_abandon(
    record: Record,
    menu: impl Fn(&mut Session) -> Step + 'static,
) -> Step {
    let loss = format!("It banks nothing, and cannot be continued: {}.", standing(&record.summary));
    let dialog = Dialog::new("Abandon this run?", [loss]).cancel("Keep it").drastic(
        "Abandon it",
        move |session| {
            run::abandon(&record, session);
            menu(session)
        },
    );
    Step::Push(dialog.into())
}

/// `Survival at 4:10, level 12, 85 gold`.
pub(super) fn standing(summary: &RunSummary) -> String {
    let RunSummary { time, level, gold, .. } = *summary;
    let mode = words::mode(summary.mode);
    format!("{mode} at {}, level {level}, {} gold", words::clock(time), grouped(gold))
}

pub(super) fn explain(title: &str, error: impl Into<anyhow::Error>) -> Step {
    Step::Push(Dialog::notice(title, [format!("{:#}", error.into())]).into())
}

pub(super) fn or_explain(step: Result<Step>) -> Step {
    step.unwrap_or_else(|error| explain("This cannot be played", error))
}
