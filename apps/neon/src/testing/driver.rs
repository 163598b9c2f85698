//! An app with no window.

use std::time::Duration;

use bullet_heaven::{BUNDLED_CONTENT, BUNDLED_STORY};
use ggez::glam::Vec2;
use serde_json::Value;

use super::snapshot::Snapshot;
use crate::input::{Control, Key, MouseButton, Pad, PadButton, Signal};
use crate::paint::Rect;
use crate::shell::App;
use crate::ui::Viewport;

const FRAME: Duration = Duration::from_nanos(16_666_667);

/// Gives an app signals and frames, and reads its page.
pub struct Driver {
    /// The app.
    pub app: App,
}

impl Driver {
    /// Shows its first frames.
    pub fn new(app: App) -> Self {
        let mut driver = Self { app };
        driver.wait(0.05);
        driver
    }

    /// Lets time pass, at 60 frames a second.
    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        (0..(seconds * 60.0).ceil() as usize).for_each(|_| self.app.frame(FRAME));
        self
    }

    /// Waits until a text is on the screen, for at most so many seconds.
    #[track_caller]
    pub fn until(&mut self, text: &str, seconds: f32) -> &mut Self {
        let long_frame = 6 * FRAME;
        for _ in 0..(seconds / long_frame.as_secs_f32()) as usize {
            if self.shows(text) {
                break;
            }
            self.app.frame(long_frame);
        }
        self.expect(text)
    }

    /// Sends signals, and then lets a frame pass.
    pub fn send(&mut self, signals: impl IntoIterator<Item = Signal>) -> &mut Self {
        signals.into_iter().for_each(|signal| self.app.signal(signal));
        self.wait(0.01)
    }

    /// Presses and lets go of each key in turn.
    pub fn keys(&mut self, keys: impl IntoIterator<Item = Key>) -> &mut Self {
        keys.into_iter().fold(self, |driver, key| driver.press(Control::Key(key)))
    }

    /// Presses and lets go of each of the first gamepad's buttons in turn.
    pub fn buttons(&mut self, buttons: impl IntoIterator<Item = PadButton>) -> &mut Self {
        buttons.into_iter().fold(self, |driver, button| driver.press(Control::Pad(Pad(0), button)))
    }

    /// Presses and lets go within one frame.
    pub fn press(&mut self, control: Control) -> &mut Self {
        self.send([Signal::Press(control), Signal::Release(control)])
    }

    /// Clicks on a text, after scrolling to it if need be.
    #[track_caller]
    pub fn tap(&mut self, text: &str) -> &mut Self {
        for _ in 0..400 {
            let (page, item) = self.find(text);
            let shown = page.shown[item];
            self.send([Signal::Point(shown.center())]);
            if shown.size().y > 0.0 {
                return self.press(Control::Mouse(MouseButton::Left));
            }
            let is_below = shown.min.y > self.app.session.viewport.safe.center().y;
            self.send([Signal::Wheel(if is_below { -1.0 } else { 1.0 })]).wait(0.1);
        }
        panic!("scrolling never came to {text:?}");
    }

    /// The part of a text that is on the screen.
    #[track_caller]
    pub fn place(&self, text: &str) -> Rect {
        let (page, item) = self.find(text);
        page.shown[item]
    }

    /// The whole of the target that holds a text, as if nothing were scrolled.
    #[track_caller]
    pub fn target(&self, text: &str) -> Rect {
        let (page, item) = self.find(text);
        let target = page.targets.iter().find(|&&target| page.is_within(item, target));
        page.items[*target.unwrap_or_else(|| panic!("{text:?} is in no target"))].rect
    }

    /// Every text of the page, and then of the toasts.
    pub fn texts(&self) -> Vec<String> {
        let page = self.app.snapshot();
        let texts = page.iter().flat_map(Snapshot::all_words).map(|(_, words)| &words.text);
        texts.chain(self.app.session.toasts.texts()).cloned().collect()
    }

    /// Whether some text has this in it.
    pub fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    /// Panics unless it [`shows`](Self::shows) a text.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "{text:?} is not on the screen, which has {:#?}", self.texts());
        self
    }

    /// The texts of what has the focus, with ` | ` between them. An icon has none.
    pub fn focus(&self) -> Option<String> {
        let page = self.app.snapshot()?;
        Some(page.text_of(page.focus?))
    }

    /// What is wrong with the page's layout: anything clipped, overlapping, out of the safe area, too
    /// small to tap or out of reach of the keys.
    pub fn layout_faults(&self) -> Vec<String> {
        self.app.snapshot().map_or_else(Vec::new, |page| page.faults(&self.app.session.viewport))
    }

    /// The texts in which a word is split between lines.
    pub fn broken_words(&mut self) -> Vec<String> {
        self.app
            .snapshot()
            .map_or_else(Vec::new, |page| page.broken_words(&mut self.app.painter.fonts))
    }

    /// The text that is exactly this, or else the first that has it. One in a target comes first.
    #[track_caller]
    fn find(&self, text: &str) -> (Snapshot, usize) {
        let page = self.app.snapshot().expect("the app has ended");
        let is_in_a_target = |item| page.targets.iter().any(|&target| page.is_within(item, target));
        let found = page.all_words().filter(|(_, words)| words.text.contains(text));
        let best = found.min_by_key(|&(item, words)| (!is_in_a_target(item), words.text != text));
        let Some((item, _)) = best else {
            panic!("{text:?} is not on the page, which has {:#?}", self.texts())
        };
        (page, item)
    }
}

/// Phones, tablets and TVs, with their notches and overscan, and a desktop window at the largest UI scale.
pub fn viewports() -> [(&'static str, Viewport); 8] {
    let window =
        |x: f32, y: f32, density: f32| Viewport::new(Vec2::new(x, y) * density, density, 1.0);
    let (notch, overscan) = (Vec2::new(47.0, 0.0), Vec2::new(64.0, 36.0));
    [
        ("small phone", window(360.0, 640.0, 2.0)),
        ("phone", window(390.0, 844.0, 3.0).inset(Vec2::Y * 47.0, Vec2::Y * 34.0)),
        ("phone on its side", window(844.0, 390.0, 3.0).inset(notch, notch.with_y(21.0))),
        ("tablet", window(768.0, 1024.0, 2.0)),
        ("tablet on its side", window(1024.0, 768.0, 2.0)),
        ("TV", window(1920.0, 1080.0, 1.0).inset(overscan, overscan)),
        ("4K TV", window(3840.0, 2160.0, 1.0)),
        ("large UI", Viewport::new(Vec2::new(1280.0, 720.0), 1.0, 1.5)),
    ]
}

/// A patch on the bundled game, and its campaign, in which every name and text is very long and in
/// several scripts. Each name begins with its id in square brackets, so that a test can find it.
pub fn wordy() -> (String, String) {
    const SCRIPTS: [&str; 5] = [
        "Сверхвысокочастотный электромагнитный излучатель ",
        "超長距離電磁加速式自動追尾迎撃砲塔システム",
        "مدفع كهرومغناطيسي بعيد المدى ذاتي التوجيه ",
        "Donaudampfschifffahrtsgesellschaftskapitänsmützenhalterung",
        "ปืนใหญ่แม่เหล็กไฟฟ้าพิสัยไกล 🚀 विद्युतचुम्बकीय ",
    ];
    let reword = |file: &str, is_reworded: fn(&str) -> bool| {
        let mut file: Value = serde_json::from_str(file).expect("bundled files are JSON");
        let sections =
            file.as_object_mut().into_iter().flatten().filter(|(key, _)| is_reworded(key));
        let definitions = sections.filter_map(|(_, section)| section.as_object_mut()).flatten();
        for ((id, definition), script) in definitions.zip(SCRIPTS.into_iter().cycle()) {
            definition["name"] = format!("[{id}] {script}{script}").into();
            definition["text"] = (script.repeat(3) + &SCRIPTS.concat()).into();
        }
        file.to_string()
    };
    let content = reword(BUNDLED_CONTENT, |key| {
        !["defaults", "levelling", "auras", "co_op", "drop_tables", "dungeon"].contains(&key)
    });
    (content, reword(BUNDLED_STORY, |key| ["speakers", "regions", "rooms", "lines"].contains(&key)))
}
