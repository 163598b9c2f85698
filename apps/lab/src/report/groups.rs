//! Sorting runs into those that may be pooled, and naming things.

use std::collections::BTreeMap;

use bullet_heaven::{Content, ContentId, DifficultyId, Mode, ShipId, StageId};

use crate::figures::name_of;
use crate::record::Record;

const AXES: usize = 9;
/// Mode, whether it is of a career, stage, ships, difficulty, player, minutes, and then the variant and its rules.
pub(super) type Setting = [String; AXES];
const VARIANT: usize = 7;

pub(super) fn setting(Record { player, trial, summary, .. }: &Record) -> Setting {
    [
        summary.mode.to_string(),
        trial.career.map_or("", |_| "career").to_owned(),
        summary.stage.clone().unwrap_or_default(),
        summary.ships.join(" "),
        summary.difficulty.clone().unwrap_or_default(),
        player.to_string(),
        trial.minutes.map(|minutes| format!("{minutes} min")).unwrap_or_default(),
        trial.variant(),
        trial.rules.map(String::from).unwrap_or_default(),
    ]
}

pub(super) struct Group<'a> {
    pub setting: Setting,
    pub label: String,
    pub runs: Vec<&'a Record>,
}

pub(super) struct Groups<'a> {
    pub content: &'a Content,
    /// By every axis.
    pub settings: Vec<Group<'a>>,
    /// By mode and variant alone. Weapons and cards need more runs than one setting has.
    pub cohorts: Vec<Group<'a>>,
}

impl<'a> Groups<'a> {
    pub(super) fn new(records: &'a [Record], content: &'a Content) -> Self {
        let pooled = |record| {
            let mut setting = setting(record);
            setting[2..VARIANT].fill(String::new());
            setting
        };
        Self {
            content,
            settings: grouped(records, content, setting),
            cohorts: grouped(records, content, pooled),
        }
    }

    /// Each group, with the first of those that differ from it only in their variant.
    pub(super) fn rivals(&self) -> impl Iterator<Item = (&Group<'a>, &Group<'a>)> {
        let families = self.settings.chunk_by(|a, b| a.setting[..VARIANT] == b.setting[..VARIANT]);
        families.flat_map(|family| family[1..].iter().map(|rival| (&family[0], rival)))
    }

    pub(super) fn of_mode(&self, mode: Mode) -> impl Iterator<Item = &Group<'a>> {
        self.settings.iter().filter(move |group| group.runs[0].summary.mode == mode)
    }
}

impl Group<'_> {
    pub(super) fn variant(&self) -> &str {
        if self.setting[VARIANT].is_empty() { "unpatched" } else { &self.setting[VARIANT] }
    }
}

pub(super) fn name<I: ContentId>(content: &Content, id: &str) -> String {
    name_of(content, I::SECTION, id).to_owned()
}

fn grouped<'a>(
    records: &'a [Record],
    content: &Content,
    key: impl Fn(&'a Record) -> Setting,
) -> Vec<Group<'a>> {
    let mut by_setting = BTreeMap::<Setting, Vec<&Record>>::new();
    records.iter().for_each(|record| by_setting.entry(key(record)).or_default().push(record));
    let mut groups: Vec<Group<'a>> = by_setting
        .into_iter()
        .map(|(setting, runs)| Group { setting, label: String::new(), runs })
        .collect();
    // `hp=5` goes before `hp=10`.
    let numbers = |group: &Group<'_>| {
        group.runs[0]
            .trial
            .values
            .values()
            .map(|value| value.as_f64().unwrap_or(0.0))
            .collect::<Vec<_>>()
    };
    let family = |group: &Group<'a>| {
        (group.setting[..VARIANT].to_vec(), group.runs[0].trial.patches.clone())
    };
    groups.sort_by(|a, b| {
        family(a)
            .cmp(&family(b))
            .then(numbers(a).partial_cmp(&numbers(b)).unwrap_or(std::cmp::Ordering::Equal))
    });

    // A label has only the axes that vary, and the rules hash only if nothing else tells two groups apart.
    let mut varies: [bool; AXES] = std::array::from_fn(|axis| {
        groups.iter().any(|it| it.setting[axis] != groups[0].setting[axis])
    });
    varies[AXES - 1] =
        groups.windows(2).any(|pair| pair[0].setting[..AXES - 1] == pair[1].setting[..AXES - 1]);
    for group in &mut groups {
        let part = |axis: usize| match (axis, &group.setting[axis]) {
            (2, id) => name::<StageId>(content, id),
            (3, ids) => ids
                .split(' ')
                .map(|id| name::<ShipId>(content, id))
                .collect::<Vec<_>>()
                .join(" and "),
            (4, id) => name::<DifficultyId>(content, id),
            (VARIANT, _) => group.variant().to_owned(),
            (_, text) => text.clone(),
        };
        let parts: Vec<String> = (0..AXES)
            .filter(|&axis| varies[axis])
            .map(part)
            .filter(|part| !part.is_empty())
            .collect();
        group.label = if parts.is_empty() { "All runs".to_owned() } else { parts.join(", ") };
    }
    groups
}
