//! A real window on a display of its own. It needs `Xvfb`, `xdotool` and a Vulkan driver.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use ggez::glam::IVec2;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, ImageFormat};
use x11rb::rust_connection::RustConnection;

use super::screenshot::Screenshot;

/// Generous, since the renderer may be software on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

/// A process that is killed if the test fails first.
struct Guarded(Child);

impl Drop for Guarded {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// An X server.
pub struct Desktop {
    display: String,
    connection: RustConnection,
    _server: Guarded,
}

/// An app's window.
pub struct Window<'a> {
    desktop: &'a Desktop,
    id: u32,
    app: Guarded,
}

#[track_caller]
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        match attempt() {
            Some(result) => return result,
            None => sleep(Duration::from_millis(100)),
        }
    }
    panic!("waited in vain for {what}");
}

impl Desktop {
    /// Starts one on a display number that is free.
    pub fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]);
        let mut server = Guarded(
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"),
        );
        let mut lines = BufReader::new(server.0.stdout.as_mut().expect("it is piped")).lines();
        let display =
            format!(":{}", lines.next().and_then(Result::ok).expect("Xvfb names its display"));
        let (connection, _) = x11rb::connect(Some(&display)).expect("Xvfb takes connections");
        Self { display, connection, _server: server }
    }

    /// Has a command use this display.
    pub fn attach<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("XDG_RUNTIME_DIR", std::env::temp_dir())
    }

    /// Starts an app, and gives its window the focus.
    pub fn launch(&self, command: &mut Command) -> Window<'_> {
        let mut app = Guarded(self.attach(command).spawn().expect("the app starts"));
        let pid = app.0.id().to_string();
        let id: u32 = eventually("the window", || {
            assert_eq!(app.0.try_wait().ok().flatten(), None, "the app has ended");
            self.xdotool(&["search", "--onlyvisible", "--pid", &pid]).trim().parse().ok()
        });
        self.xdotool(&["mousemove", "0", "0", "windowfocus", "--sync", &id.to_string()]);
        Window { desktop: self, id, app }
    }

    fn xdotool(&self, words: &[&str]) -> String {
        let output = self
            .attach(Command::new("xdotool").args(words))
            .output()
            .expect("xdotool is installed");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }
}

impl Window<'_> {
    /// What it shows now.
    pub fn screenshot(&self) -> Screenshot {
        let x11 = &self.desktop.connection;
        let read = || -> anyhow::Result<Screenshot> {
            let size = x11.get_geometry(self.id)?.reply()?;
            let image = x11
                .get_image(ImageFormat::Z_PIXMAP, self.id, 0, 0, size.width, size.height, !0)?
                .reply()?;
            let pixels = image.data.chunks(4).map(|pixel| [pixel[2], pixel[1], pixel[0]]);
            Ok(Screenshot::new(size.width.into(), pixels.collect()))
        };
        read().expect("the window is there")
    }

    /// Waits for a screenshot that passes a test.
    #[track_caller]
    pub fn wait_until(&self, what: &str, test: impl Fn(&Screenshot) -> bool) -> &Self {
        eventually(what, || test(&self.screenshot()).then_some(self))
    }

    /// Waits until a line that begins with this text can be [read](Screenshot::find) on the screen.
    #[track_caller]
    pub fn wait_for(&self, text: &str) -> &Self {
        self.wait_until(text, |screenshot| screenshot.find(text).is_some())
    }

    /// Waits for a text, and clicks on it.
    #[track_caller]
    pub fn click(&self, text: &str) -> &Self {
        let IVec2 { x, y } = eventually(text, || self.screenshot().find(text));
        let [id, x, y] = [self.id as i32, x, y].map(|number| number.to_string());
        self.xdotool(&["mousemove", "--window", &id, &x, &y, "click", "1"])
    }

    /// Presses a key, by its X name.
    pub fn key(&self, key: &str) -> &Self {
        self.xdotool(&["key", key])
    }

    /// Runs any command of xdotool's.
    pub fn xdotool(&self, words: &[&str]) -> &Self {
        self.desktop.xdotool(words);
        self
    }

    /// Asks it to close, as its close button would, and waits for the app to end.
    pub fn close(self) -> ExitStatus {
        let x11 = &self.desktop.connection;
        let ask = || -> anyhow::Result<()> {
            let atom =
                |name: &str| anyhow::Ok(x11.intern_atom(false, name.as_bytes())?.reply()?.atom);
            let message = [atom("WM_DELETE_WINDOW")?, 0, 0, 0, 0];
            let event = ClientMessageEvent::new(32, self.id, atom("WM_PROTOCOLS")?, message);
            Ok(x11.send_event(false, self.id, EventMask::NO_EVENT, event)?.check()?)
        };
        ask().expect("the window is there");
        self.end()
    }

    /// Waits for the app to end.
    #[track_caller]
    pub fn end(mut self) -> ExitStatus {
        eventually("the app to end", || self.app.0.try_wait().ok()?)
    }
}

/// Asserts that an app which is run with no display says so in one line, and fails.
pub fn assert_needs_a_display(mut app: Command) {
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        app.env_remove(variable);
    }
    let output = app.output().expect("the app starts");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "error: there is no display to open a window on\n"
    );
}
