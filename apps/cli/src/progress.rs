//! The progress bar. It shows only on a terminal.

use bullet_heaven::{Sim, TICKS_PER_SECOND};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::results::clock;

pub(crate) struct Progress(ProgressBar);

impl Progress {
    /// A bar for a run that is expected to reach so many seconds.
    pub(crate) fn new(seconds: f64) -> Self {
        let style = ProgressStyle::with_template("{bar:32.cyan/blue} {wide_msg}")
            .expect("the template is valid");
        Self(
            ProgressBar::new(seconds as u64)
                .with_style(style.progress_chars("━╸─"))
                .with_finish(ProgressFinish::AndClear),
        )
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
