//! What a frame of the game costs the CPU: the tick, its events, painting and layout. The GPU's part is left out.

use std::time::Duration;

use anyhow::Result;
use bullet_heaven::{Bot, Content, Meta, RunConfig, Sim};
use bullet_heaven_game::{Feed, Watch};
use bullet_heaven_neon::screens::Shop;
use bullet_heaven_neon::{AnyScreen, App, Session, Step, Vec2, Viewport};

use super::row::{Row, Target, row};
use crate::horde::ours::Ours;
use crate::horde::workload::{Horde, Script, TIMED_TICKS, WARM_UP_TICKS, measure};
use crate::measure::Timings;

const ENEMIES: usize = 20_000;
/// Just over a tick, so that each frame has one.
const FRAME: Duration = Duration::from_nanos(16_666_667);

struct HordeFeed(Ours, Script);

impl Feed for HordeFeed {
    fn sim(&self) -> &Sim {
        &self.0.sim
    }

    fn step(&mut self) -> bool {
        self.0.tick(&mut self.1);
        true
    }
}

#[derive(Clone)]
struct BotFeed(Sim, Bot);

impl Feed for BotFeed {
    fn sim(&self) -> &Sim {
        &self.0
    }

    fn step(&mut self) -> bool {
        let input = self.1.input(&self.0);
        self.0.tick(&[input]);
        self.0.outcome().is_none()
    }
}

/// Each frame's time, and the quads of the last. Copying those stands for handing them to the GPU.
fn frames(screen: impl FnOnce(&Session) -> AnyScreen, count: usize) -> (Timings, usize) {
    let mut session = Session::new(Content::bundled());
    session.viewport = Viewport::new(Vec2::new(1920.0, 1080.0), 1.0, 1.0);
    let (mut app, mut staging) =
        (App::new(session, |session| Step::Root(screen(session))), Vec::new());
    let mut frame = || {
        app.frame(FRAME);
        app.painter().quads().clone_into(&mut staging);
    };
    (0..WARM_UP_TICKS).for_each(|_| frame());
    (Timings::of(count, frame), staging.len())
}

pub(super) fn rows(seed: u64) -> Result<Vec<Row>> {
    let (ours, horde) = measure(ENEMIES, Ours::new);
    let script = Script::new(ENEMIES);
    let feed = HordeFeed(Ours::new(&script), script);
    let (crowded, quads) = frames(|_| Watch::new(Box::new(feed)).into(), TIMED_TICKS);

    let sim = Sim::new(&Content::bundled(), RunConfig::survival(seed))?;
    let feed = BotFeed(sim.clone(), Bot::new(sim.first_pilot().id()));
    let mut rehearsal = feed.clone();
    let ticks = std::iter::from_fn(|| rehearsal.step().then_some(())).count() - WARM_UP_TICKS;
    let (run, _) = frames(|_| Watch::new(Box::new(feed)).into(), ticks);
    let (shop, _) = frames(|session| Shop::new(session).into(), TIMED_TICKS);
    Ok(vec![
        row(
            "A frame of the horde of 20,000, its tick included",
            crowded.mean(),
            "ms",
            Target::None,
        ),
        row(
            "  in ticks of that horde",
            crowded.mean() / horde.ms_per_tick,
            "×",
            Target::AtMost(4.0),
        ),
        row("  quads", quads as f64, "", Target::None),
        row("  suspending it, on the frame's thread", suspension(&ours.sim)?, "ms", Target::None),
        row(
            format!("A frame of the bot's whole run, of {} minutes", ticks / 3_600),
            run.mean(),
            "ms",
            Target::None,
        ),
        row("  slowest in 100", run.slowest_in_100(), "ms", Target::None),
        row("A frame of the shop", shop.mean(), "ms", Target::None),
    ])
}

/// All that the game does before it hands a save to the thread that writes it.
fn suspension(sim: &Sim) -> Result<f64> {
    let (content, mut meta) = (Content::bundled(), Meta::default());
    let ticketed =
        Sim::new(&content, RunConfig::survival(1).loadout(meta.begin_run(&content)))?.summary();
    meta.suspend(ticketed.clone(), sim.snapshot())?;
    Ok(Timings::of(50, || {
        (sim.summary(), meta.suspend(ticketed.clone(), sim.snapshot()), meta.clone())
    })
    .median())
}
