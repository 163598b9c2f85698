//! The progress bar. It shows only on a terminal.

use bullet_heaven::{Sim, TICKS_PER_SECOND};
use bullet_heaven_lab::Record;
use bullet_heaven_lab::figures::clock;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

pub(crate) struct Progress(ProgressBar);

impl Progress {
    /// A bar that is full at so many seconds of a run, or runs of a sweep.
    pub(crate) fn new(length: f64) -> Self {
        let style = ProgressStyle::with_template("{bar:32.cyan/blue} {wide_msg}")
            .expect("the template is valid");
        Self(
            ProgressBar::new(length as u64)
                .with_style(style.progress_chars("━╸─"))
                .with_finish(ProgressFinish::AndClear),
        )
    }

    /// Counts a run that an earlier sweep played.
    pub(crate) fn count_done(&self, record: &Record) {
        self.count_run(record, || ());
        self.0.reset_eta();
    }

    /// Counts a run of a sweep, with the bar out of the way of anything that `report` prints.
    pub(crate) fn count_run<T>(&self, record: &Record, report: impl FnOnce() -> T) -> T {
        self.0.inc(record.trial.career.is_none_or(|step| step.bought == step.levels).into());
        self.0.set_message(match record.trial.career {
            Some(step) => format!(
                "career {}: run {}, {} of {} levels bought",
                step.seed, step.run, step.bought, step.levels
            ),
            None => format!("{} runs, {} to go", self.0.position(), HumanDuration(self.0.eta())),
        });
        self.0.suspend(report)
    }

    pub(crate) fn show(&self, sim: &Sim) {
        if sim.ticks().is_multiple_of(TICKS_PER_SECOND.into()) && !self.0.is_hidden() {
            let (time, level) = (clock(sim.time()), sim.first_pilot().level());
            self.0.set_position(sim.time() as u64);
            self.0.set_message(format!(
                "{time}  level {level}  {} enemies  {} kills",
                sim.enemy_count(),
                sim.kills()
            ));
        }
    }
}
