//! Changing the settings and the keys.

use bullet_heaven_neon::input::{Control, Deed, Key, KeySet, Keys, Signal, key_name};
use bullet_heaven_neon::theme::{CYAN, DIM, GOLD, TEXT};
use bullet_heaven_neon::widgets::{self, BORDER};
use bullet_heaven_neon::{Font, Node, Screen, Session, Settings, Step};
use strum::IntoEnumIterator;

const ABOUT_THE_LOG: &str = "Each run that you play to its end, or abandon when paused, adds a line to runs.jsonl, beside the save, which `bh report` can chart. Nothing is sent anywhere.";

#[derive(Default)]
pub(super) struct SettingsScreen {
    tab: Tab,
    /// What the next key will be bound to.
    listening: Option<(KeySet, Deed)>,
}

#[derive(Clone, Copy, Default, PartialEq, strum::EnumIter, strum::Display)]
#[strum(serialize_all = "title_case")]
pub(super) enum Tab {
    #[default]
    Display,
    Effects,
    Sound,
    LeftKeys,
    RightKeys,
    Data,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Back,
    Open(Tab),
    Change(Setting, i8),
    Listen(KeySet, Deed),
    /// `None` leaves the binding as it is.
    Bind(Option<Key>),
    DefaultKeys,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "title_case")]
pub(super) enum Setting {
    Fullscreen,
    #[strum(to_string = "UI Scale")]
    UiScale,
    ScreenMargin,
    #[strum(to_string = "Colour-blind Palette")]
    ColorBlind,
    Bloom,
    Shake,
    Flashes,
    DamageNumbers,
    EffectOpacity,
    Music,
    Sound,
    #[strum(to_string = "Log My Runs")]
    Log,
}

impl Setting {
    /// Changes it by so many steps, and says what it then is.
    fn step(self, settings: &mut Settings, by: i8) -> String {
        let switch = |on: &mut bool| {
            *on ^= by != 0;
            if *on { "On" } else { "Off" }.to_owned()
        };
        match self {
            Self::Fullscreen => switch(&mut settings.fullscreen),
            Self::ColorBlind => switch(&mut settings.color_blind),
            Self::Bloom => switch(&mut settings.bloom),
            Self::Flashes => switch(&mut settings.flashes),
            Self::DamageNumbers => switch(&mut settings.damage_numbers),
            Self::Log => switch(&mut settings.log_runs),
            Self::UiScale => settings.ui_scale.step(by).to_string(),
            Self::ScreenMargin => settings.screen_margin.step(by).to_string(),
            Self::Shake => settings.shake.step(by).to_string(),
            Self::EffectOpacity => settings.effect_opacity.step(by).to_string(),
            Self::Music => settings.music.step(by).to_string(),
            Self::Sound => settings.sound.step(by).to_string(),
        }
    }
}

impl SettingsScreen {
    fn keys(&self, set: KeySet, keys: &Keys) -> Node<Action> {
        let row = |deed: Deed| {
            let key = match self.listening == Some((set, deed)) {
                true => Node::text("Press a key", Font::Number, GOLD),
                false => Node::text(key_name(keys.key(set, deed)), Font::Number, CYAN),
            };
            let row =
                Node::row([Node::text(deed.to_string(), Font::Label, TEXT).grow(), key]).gap(8.0);
            row.padding(14.0, 0.0).panel(BORDER).on(Action::Listen(set, deed)).first(true)
        };
        let about = Node::text(
            "Alone, you have both sets. Two players can take one each.",
            Font::Body,
            DIM,
        );
        Node::column([about])
            .with(Deed::iter().map(row))
            .with([widgets::button("Default keys", Action::DefaultKeys)])
    }
}

fn bind(set: KeySet, deed: Deed, key: Key, session: &mut Session) {
    let keys = &mut session.settings.keys;
    let news = match Keys::RESERVED.contains(&key) {
        true => Some(format!("{} has a use of its own", key_name(key))),
        false => keys.bind(set, deed, key).map(|(set, deed)| {
            let side = if set == KeySet::First { Tab::LeftKeys } else { Tab::RightKeys };
            format!("{deed}, in {side}, is now {}", key_name(keys.key(set, deed)))
        }),
    };
    news.into_iter().for_each(|news| session.toast(news, GOLD));
}

fn steppers(of: &[Setting], settings: &Settings) -> Node<Action> {
    Node::column(of.iter().map(|&setting| {
        let [less, more] = [-1, 1].map(|by| Action::Change(setting, by));
        widgets::stepper(&setting.to_string(), setting.step(&mut settings.clone(), 0), less, more)
            .first(true)
    }))
}

impl Screen for SettingsScreen {
    type Action = Action;

    fn view(&self, Session { settings, viewport, .. }: &Session) -> Node<Action> {
        use Setting::*;
        let body = match self.tab {
            Tab::Display => {
                steppers(&[Fullscreen, UiScale, ScreenMargin, ColorBlind, Bloom], settings)
            }
            Tab::Effects => steppers(&[Shake, Flashes, DamageNumbers, EffectOpacity], settings),
            Tab::Sound => steppers(&[Music, Sound], settings),
            Tab::Data => {
                steppers(&[Log], settings).with([Node::text(ABOUT_THE_LOG, Font::Body, DIM)])
            }
            Tab::LeftKeys => self.keys(KeySet::First, &settings.keys),
            Tab::RightKeys => self.keys(KeySet::Second, &settings.keys),
        };
        let tabs = Tab::iter().map(|tab| {
            widgets::tab(viewport, &tab.to_string(), 0, tab == self.tab, Action::Open(tab))
        });
        let body = widgets::rail(viewport, tabs, self.tab as usize, body.gap(6.0).up_to(620.0));
        widgets::screen(viewport, Action::Back, "SETTINGS", None, body)
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Step {
        let (before, settings) = (session.settings.clone(), &mut session.settings);
        match (action, self.listening.take()) {
            (Action::Back, _) => return Step::Pop,
            (Action::Open(tab), _) => self.tab = tab,
            (Action::Change(setting, by), _) => _ = setting.step(settings, by),
            (Action::Listen(set, deed), _) => self.listening = Some((set, deed)),
            (Action::Bind(Some(key)), Some((set, deed))) => bind(set, deed, key, session),
            (Action::Bind(_), _) => {}
            (Action::DefaultKeys, _) => settings.keys = Keys::default(),
        }
        if session.settings != before {
            session.save();
        }
        Step::Stay
    }

    fn back(&self) -> Option<Action> {
        Some(Action::Back)
    }

    fn shortcut(&self, signal: Signal, _: &Session) -> Option<Action> {
        match signal {
            _ if self.listening.is_none() => None,
            Signal::Press(Control::Key(key)) if key != Key::Escape => Some(Action::Bind(Some(key))),
            Signal::Press(_) | Signal::Blur => Some(Action::Bind(None)),
            _ => None,
        }
    }
}
