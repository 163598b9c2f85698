//! From a merged JSON tree to checked definitions.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::catalog::{Catalog, SETTINGS};
use super::check::{Check, Checker};
use super::directory::Directory;
use super::ids::{CONTENT_SECTIONS, ContentId, Indexed, ModKind, SECTIONS, ShopItemId, StatId};
use super::info::Info;
use super::limits::{MAX_ID_LENGTH, MAX_KEYS};
use super::problem::Faults;
use super::strict::{self, mismatch};
use super::table::Table;
use super::tokens::fill_section;
use crate::base::text::advice;

/// Reads every definition, and then checks the meaning of those whose shape was right.
/// The result may be used only if no fault was added.
pub(super) fn definitions(root: Map<String, Value>, faults: &mut Faults) -> (Directory, Catalog) {
    let mut reader = Reader::new(root, Directory(vec![Vec::new(); SECTIONS.len()]), faults);
    reader.check_keys(&SECTIONS[..CONTENT_SECTIONS], &SETTINGS);
    let mut catalog = reader.catalog();
    let (directory, _) = reader.finish(|directory, faults| {
        let stats = catalog.stats.0.iter().zip(directory.section::<StatId>());
        let stat_ranges = stats.map(|(stat, info)| stat.rule(&info.id).range).collect();
        catalog.check(&mut Checker { directory, faults, stat_ranges });
        let mods = catalog.mods.0.iter().map(|def| &def.bonuses);
        fill_section::<ModKind>(&mut directory.0[ModKind::SECTION_INDEX], mods, faults);
        let items = catalog.shop.0.iter().map(|def| &def.bonuses);
        fill_section::<ShopItemId>(&mut directory.0[ShopItemId::SECTION_INDEX], items, faults);
    });
    (directory, catalog)
}

/// Takes the sections out of a file's object, and lists their definitions in a directory.
pub(super) struct Reader<'a> {
    pub root: Map<String, Value>,
    directory: Directory,
    pub faults: &'a mut Faults,
    /// The paths of what had the wrong shape.
    pub unread: Vec<Vec<String>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        root: Map<String, Value>,
        directory: Directory,
        faults: &'a mut Faults,
    ) -> Self {
        Self { root, directory, faults, unread: Vec::new() }
    }

    /// Checks the meaning of what has been read. A definition that could not be read stands in as a
    /// default, about which there is nothing to say.
    pub(super) fn finish(
        self,
        check: impl FnOnce(&mut Directory, &mut Faults),
    ) -> (Directory, &'a mut Faults) {
        let Self { mut directory, faults, unread, .. } = self;
        let shape_errors = faults.found.len();
        check(&mut directory, faults);
        let meaning = faults.found.split_off(shape_errors).into_iter();
        faults.found.extend(
            meaning.filter(|fault| !unread.iter().any(|path| fault.path.starts_with(path))),
        );
        (directory, faults)
    }

    pub(super) fn check_keys(&mut self, sections: &[&str], settings: &[&str]) {
        let known = || sections.iter().chain(settings).copied();
        self.root.sort_keys();
        for key in self.root.keys().filter(|key| !known().any(|known| known == *key)) {
            self.faults
                .add(&[key], || format!("unknown section `{key}`; {}", advice(key, known())));
        }
    }

    fn catalog(&mut self) -> Catalog {
        Catalog {
            stats: self.section(),
            rolls: self.section(),
            statuses: self.section(),
            elements: self.section(),
            reactions: self.section(),
            weapons: self.section(),
            mods: self.section(),
            drones: self.section(),
            pools: self.section(),
            rarities: self.section(),
            enemies: self.section(),
            pickups: self.section(),
            drop_tables: self.section(),
            ships: self.section(),
            stages: self.section(),
            difficulties: self.section(),
            shop: self.section(),
            shop_tabs: self.section(),
            shop_sections: self.section(),
            skins: self.section(),
            levelling: self.setting("levelling"),
            auras: self.setting("auras"),
            co_op: self.setting("co_op"),
            defaults: self.setting("defaults"),
            dungeon: self.setting("dungeon"),
        }
    }

    pub(super) fn setting<T: DeserializeOwned + Default>(&mut self, key: &str) -> T {
        self.faults.path = vec![key.to_owned()];
        let setting = self.root.get(key).and_then(|value| strict::read(value, &[], self.faults));
        self.faults.path.clear();
        setting.unwrap_or_default()
    }

    pub(super) fn section<I: ContentId, T: DeserializeOwned + Default>(&mut self) -> Table<I, T> {
        let mut members = match self.root.remove(I::SECTION) {
            Some(Value::Object(members)) if members.len() <= MAX_KEYS => members,
            Some(wrong) => {
                let expected =
                    format_args!("an object of at most {MAX_KEYS} definitions, keyed by id");
                self.faults.add(&[I::SECTION], || mismatch(expected, &wrong));
                self.unread.push(vec![I::SECTION.to_owned()]);
                Map::new()
            }
            None => Map::new(),
        };
        members.sort_keys();
        let (infos, defs): (Vec<Info>, Vec<T>) =
            members.into_iter().map(|(id, value)| self.definition(I::SECTION, &id, value)).unzip();
        self.directory.0[I::SECTION_INDEX] = infos;
        defs.into_iter().collect()
    }

    fn definition<T: DeserializeOwned + Default>(
        &mut self,
        section: &str,
        id: &str,
        mut value: Value,
    ) -> (Info, T) {
        self.faults.path = vec![section.to_owned(), id.to_owned()];
        if !is_id(id) {
            self.faults.add(&[], || format!("an id is up to {MAX_ID_LENGTH} letters, digits and underscores, and does not start with a digit"));
        }
        let shown: Map<String, Value> =
            Info::KEYS.iter().filter_map(|key| value.as_object_mut()?.remove_entry(*key)).collect();
        let read = strict::read::<Info>(&shown.into(), &[], self.faults)
            .and_then(|info| Some((info, strict::read::<T>(&value, &Info::KEYS, self.faults)?)));
        let path = std::mem::take(&mut self.faults.path);
        let (info, def) = read.unwrap_or_else(|| {
            self.unread.push(path);
            Default::default()
        });
        (info.with_id(id), def)
    }
}

/// Any script will do; what is kept out is what a scenario would take for punctuation.
fn is_id(id: &str) -> bool {
    let allowed = |c: char| {
        c == '_'
            || c.is_ascii_alphanumeric()
            || !(c.is_ascii() || c.is_whitespace() || c.is_control())
    };
    let fits = (1..=MAX_ID_LENGTH).contains(&id.chars().count());
    fits && id.chars().all(allowed) && !id.starts_with(|c: char| c.is_ascii_digit())
}
