//! The player's settings. Each is a host field of the save, so a bad one is dropped alone.

use std::fmt;

use bullet_heaven::{Meta, SaveFormat};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::input::Keys;

const VERSION: u32 = 1;

/// A whole percentage from `LEAST` to `MOST`, which changes by `STEP`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "u8")]
pub struct Percent<const LEAST: u8 = 0, const MOST: u8 = 100, const STEP: u8 = 10>(u8);

impl<const LEAST: u8, const MOST: u8, const STEP: u8> Percent<LEAST, MOST, STEP> {
    /// As a factor.
    pub fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    /// Goes so many steps up, as far as it can, and returns what it then is.
    pub fn step(&mut self, steps: i8) -> Self {
        self.0 = self.0.saturating_add_signed(steps.saturating_mul(STEP as i8)).clamp(LEAST, MOST);
        *self
    }
}

impl<const LEAST: u8, const MOST: u8, const STEP: u8> fmt::Display for Percent<LEAST, MOST, STEP> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

impl<const LEAST: u8, const MOST: u8, const STEP: u8> TryFrom<f64> for Percent<LEAST, MOST, STEP> {
    type Error = String;

    fn try_from(percent: f64) -> Result<Self, String> {
        let fits = (LEAST.into()..=MOST.into()).contains(&percent);
        fits.then_some(Self(percent.round() as u8))
            .ok_or_else(|| format!("expected a percentage from {LEAST} to {MOST}"))
    }
}

impl<const LEAST: u8, const MOST: u8, const STEP: u8> From<Percent<LEAST, MOST, STEP>> for u8 {
    fn from(percent: Percent<LEAST, MOST, STEP>) -> Self {
        percent.0
    }
}

/// How the game looks, sounds and is worked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// How much the screen shakes.
    pub shake: Percent,
    /// Whether enemies and the screen flash.
    pub flashes: bool,
    /// Whether hits show their damage.
    pub damage_numbers: bool,
    /// How strongly the pilots' own attacks and effects are drawn.
    pub effect_opacity: Percent<20>,
    /// Whether bright things glow.
    pub bloom: bool,
    /// Whether the field uses colours that colour-blind players can tell apart.
    pub color_blind: bool,
    /// The size of menus and the HUD.
    pub ui_scale: Percent<80, 150>,
    /// How much of each edge menus and the HUD keep clear of, for a TV that hides it.
    pub screen_margin: Percent<0, 5, 1>,
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    /// The volume of the music.
    pub music: Percent,
    /// The volume of everything else.
    pub sound: Percent,
    /// Whether each run is added to a log beside the save.
    pub log_runs: bool,
    /// The keys.
    pub keys: Keys,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            shake: Percent(70),
            flashes: true,
            damage_numbers: true,
            effect_opacity: Percent(100),
            bloom: true,
            color_blind: false,
            ui_scale: Percent(100),
            screen_margin: Percent(0),
            fullscreen: false,
            music: Percent(60),
            sound: Percent(80),
            log_runs: true,
            keys: Keys::default(),
        }
    }
}

impl Settings {
    /// The format of a save that holds settings.
    pub(crate) fn format() -> SaveFormat {
        SaveFormat::with_host(VERSION, |_, key, value| {
            let alone = Value::Object(Map::from_iter([(key.to_owned(), value.clone())]));
            Self::deserialize(alone).map(drop).map_err(|error| error.to_string())
        })
    }

    pub(crate) fn read(meta: &Meta) -> Self {
        let stored = |(key, default): (String, Value)| {
            let value = meta.host_field(&key).unwrap_or(default);
            (key, value)
        };
        let fields = Self::default().fields().into_iter().map(stored).collect();
        Self::deserialize(Value::Object(fields)).unwrap_or_default()
    }

    pub(crate) fn write(&self, meta: &mut Meta) {
        for (key, value) in self.fields() {
            meta.set_host_field(&key, &value).expect("it is JSON already");
        }
    }

    fn fields(&self) -> Map<String, Value> {
        serde_json::to_value(self).and_then(Map::deserialize).expect("settings are a JSON object")
    }
}
