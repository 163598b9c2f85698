//! The command line, and the app that it asks for.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, ensure};
use bullet_heaven::{Mode, RunConfig, Sim};
use bullet_heaven_lab::files::{self, ContentArgs};
use bullet_heaven_neon::screens::{default_save_folder, open_save};
use bullet_heaven_neon::{App, Session, Step, UVec2, Viewport, window};

use crate::feeds::BotRun;
use crate::lessons::Lessons;
use crate::screens::{Entry, Menu, Show, Watch};
use crate::sources;

const TITLE: &str = "Bullet Heaven";
const SAVE: &str = "meta.json";
const MAX_SIDE: u32 = 8192;
const MAX_SECONDS: f64 = bullet_heaven_lab::LONGEST_RUN;

/// A neon survivors-like
#[derive(clap::Parser)]
#[command(name = "bh-game", version)]
pub struct Args {
    /// The seed of every run [default: a new one for each]
    #[arg(long)]
    seed: Option<u64>,
    /// Go straight to a mode, past the menu
    #[arg(long, value_enum)]
    mode: Option<Played>,
    #[command(flatten)]
    content: ContentArgs,
    /// The folder of the save [default: the platform's folder for data]
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// Watch a replay
    #[arg(long, value_name = "FILE", conflicts_with_all = ["mode", "seed", "scenario"])]
    replay: Option<PathBuf>,
    /// Watch the cases of a .scn file, or play its tutorial
    #[arg(long, value_name = "FILE", conflicts_with_all = ["mode", "seed"])]
    scenario: Option<PathBuf>,
    /// Write a PNG of the bot's run, the replay or the scenario, and quit. No save is opened
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// The time in the run to take the screenshot at, such as 90, 90s, 5m or 12:30
    #[arg(long, value_name = "TIME", value_parser = seconds, requires = "screenshot", default_value = "0")]
    at: f64,
    /// The size of the screenshot, in pixels
    #[arg(long, value_name = "WxH", value_parser = size, requires = "screenshot", default_value = "1280x720")]
    size: UVec2,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Played {
    Survival,
    Story,
    Dungeon,
    Tutorial,
}

impl Args {
    /// Opens the window, or takes the screenshot.
    pub fn run(self) -> Result<()> {
        match &self.screenshot {
            Some(path) => self.photograph(path),
            None => window::run(TITLE, self.app()?),
        }
    }

    /// The game, ready for a window or a test to drive.
    pub fn app(&self) -> Result<App> {
        let mut session = Session::new(sources::load(&self.content)?);
        let save = self.save_dir.clone().map_or_else(default_save_folder, Ok)?.join(SAVE);
        session.patches = self.content.patch_names();
        let first = match self.show() {
            Some(show) => {
                // For the settings. Nothing that is watched counts.
                session.peek_save(&save);
                show.open(&session)?
            }
            None => {
                let (seed, entry) = (self.seed, self.mode.map(Played::entry));
                let menu =
                    move |session: &mut Session| Step::Root(Menu::new(session, seed, entry).into());
                open_save(&mut session, save, Rc::new(menu))
            }
        };
        let mut app = App::new(session, |_| first);
        app.watch_content(sources::watch(self.content.clone()));
        Ok(app)
    }

    fn show(&self) -> Option<Show> {
        let scenario = self.scenario.clone().map(Show::Scenario);
        self.replay.clone().map(Show::Replay).or(scenario)
    }

    fn photograph(&self, path: &Path) -> Result<()> {
        let is_png = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        ensure!(is_png, "a screenshot is a PNG, so its name must end in .png");
        files::check_output(path, "a PNG picture", |bytes| bytes.starts_with(b"\x89PNG"))?;
        let mut session = Session::new(sources::load(&self.content)?);
        session.viewport = Viewport::new(self.size.as_vec2(), 1.0, 1.0);
        let content = &session.content;
        let watch = match (self.show(), self.mode) {
            (Some(show), _) => Watch::new(show.feed(content)?),
            (None, Some(Played::Tutorial)) => Watch::new(Lessons::Bundled.demonstration(content)?),
            (None, mode) => {
                let mode = mode.and_then(Played::mode).unwrap_or(Mode::Survival);
                let sim = Sim::new(content, RunConfig::new(mode, self.seed.unwrap_or(1)))?;
                Watch::new(Box::new(BotRun::new(sim)))
            }
        };
        let still = watch.still_at(self.at, &session)?;
        let mut app = App::new(session, |_| Step::Root(still.into()));
        // Some of a frame's look follows from the frame before it.
        (0..2).for_each(|_| app.frame(Duration::ZERO));

        let (pixels, mut bytes) = (window::photograph(&mut app, self.size)?, Vec::new());
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&pixels)?;
        files::write(path, &bytes)
    }
}

impl Played {
    fn mode(self) -> Option<Mode> {
        match self {
            Self::Survival => Some(Mode::Survival),
            Self::Story => Some(Mode::Story),
            Self::Dungeon => Some(Mode::Dungeon),
            Self::Tutorial => None,
        }
    }

    fn entry(self) -> Entry {
        self.mode().map_or(Entry::Tutorial, Entry::Launch)
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_sign_positive());
    let seconds = match (text.split_once(':'), text.strip_suffix('m')) {
        (Some((minutes, seconds)), _) => number(minutes)
            .zip(number(seconds).filter(|&seconds| seconds < 60.0))
            .map(|(m, s)| 60.0 * m + s),
        (None, Some(minutes)) => number(minutes).map(|minutes| 60.0 * minutes),
        (None, None) => number(text.strip_suffix('s').unwrap_or(text)),
    };
    seconds
        .filter(|&seconds| seconds <= MAX_SECONDS)
        .ok_or("expected a time of up to 20 hours, such as 90, 90s, 5m or 12:30")
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size = text.split_once('x').and_then(|(x, y)| Some(UVec2::new(side(x)?, side(y)?)));
    size.ok_or(format!("expected a width and a height of up to {MAX_SIDE}, such as 1920x1080"))
}
