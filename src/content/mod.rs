//! All that designers author: definitions, loading, patches and validation.

mod catalog;
mod check;
mod compiled;
pub(crate) mod defs;
mod directory;
mod document;
pub(crate) mod ids;
mod implied;
mod info;
mod json;
pub mod limits;
mod load;
pub(crate) mod numbers;
mod patch;
mod problem;
mod read;
pub(crate) mod refs;
mod rules;
#[cfg(feature = "schemars")]
pub mod schema;
pub(crate) mod story;
mod strict;
mod table;
mod tokens;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use self::compiled::Defs;
use self::defs::attack::Delivery;
use self::directory::Directory;
pub use self::directory::UnknownId;
pub use self::document::{BUNDLED_CONTENT, BUNDLED_STORY, BUNDLED_TUTORIAL, Document};
use self::ids::{
    CONTENT_SECTIONS, ContentId, ElementId, ModKind, ReactionId, SECTIONS, ShipId, StatusKind,
    WeaponKind,
};
pub use self::info::{CardTag, Color, Info};
use self::load::{Loaded, load};
pub use self::problem::{ContentError, Problem};
use self::story::Story;
pub(crate) use self::table::Table;
use crate::base::checksum::Checksum;

/// A game's definitions, checked and ready to play. Cloning it is cheap.
///
/// ```
/// use bullet_heaven::{Content, Document, EnemyKind};
///
/// let patch = Document::new("tough.json", r#"{ "enemies": { "swarmer": { "hp": 50 } } }"#);
/// let content = Content::bundled().patched([patch])?;
/// let swarmer: EnemyKind = content.id("swarmer")?;
/// assert_eq!(content.info(swarmer).unwrap().name, "Swarmer");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Content(Arc<Loaded>, Arc<Tale>);

/// A story is checked when it is first asked for, so that no other mode pays for it or fails by it.
#[derive(Default)]
struct Tale {
    document: Option<Document>,
    story: OnceLock<Result<Story, ContentError>>,
}

impl Content {
    /// The game that comes with the library, and its campaign.
    pub fn bundled() -> Self {
        Self::load(Document::bundled(), []).expect("the tests load the bundled game")
    }

    /// Loads one content file.
    pub fn from_json(json: impl Into<Vec<u8>>) -> Result<Self, ContentError> {
        Self::load(Document::new("content", json), [])
    }

    /// Loads a content file with JSON merge patches on it, in order. Only the result must be valid.
    ///
    /// [`Document::bundled`] comes with its campaign. Any other file has no story until it is
    /// [given one](Self::with_story).
    pub fn load(
        base: Document,
        patches: impl IntoIterator<Item = Document>,
    ) -> Result<Self, ContentError> {
        let story = (base.bytes == BUNDLED_CONTENT.as_bytes()).then(Document::bundled_story);
        let loaded = load([base].into_iter().chain(patches).collect())?;
        Ok(Self(Arc::new(loaded), Arc::default()).telling(story))
    }

    /// This content with more patches on it.
    pub fn patched(
        &self,
        patches: impl IntoIterator<Item = Document>,
    ) -> Result<Self, ContentError> {
        let patched =
            Self::load(self.base().clone(), self.patches().iter().cloned().chain(patches))?;
        Ok(patched.telling(self.story_document().cloned()))
    }

    /// This content with a story, in place of any that it has. Patching keeps the story.
    pub fn with_story(&self, story: Document) -> Result<Self, ContentError> {
        let content = self.clone().telling(Some(story));
        content.story()?;
        Ok(content)
    }

    /// Its story. It is an error if there is none, or if a patch has taken away what the story names.
    pub fn story(&self) -> Result<&Story, ContentError> {
        let none = || {
            let (file, message) =
                (self.base().name.clone(), "this content has no story; only the bundled file comes with one, so give it a story file".to_owned());
            ContentError(vec![Problem { file, line: 1, path: String::new(), message }])
        };
        let load =
            || Story::load(self.story_document().ok_or_else(none)?, &self.0.directory, self.defs());
        self.1.story.get_or_init(load).as_ref().map_err(Clone::clone)
    }

    /// The id with this name, in any letter case. The type asked for chooses the section.
    pub fn id<I: ContentId>(&self, name: &str) -> Result<I, UnknownId> {
        self.directory(I::SECTION_INDEX)
            .find(name)
            .ok_or_else(|| self.directory(I::SECTION_INDEX).unknown(I::SECTION_INDEX, name))
    }

    /// Every id of a section, by `order` and then by name.
    pub fn ids<I: ContentId>(&self) -> Vec<I> {
        self.directory(I::SECTION_INDEX).in_order()
    }

    /// How a definition is presented. `None` only for an id from other content.
    pub fn info<I: ContentId>(&self, id: I) -> Option<&Info> {
        self.directory(I::SECTION_INDEX).section::<I>().get(id.index())
    }

    /// An id as the file has it, in lower case: what saves, summaries and configs name it by.
    /// `None` only for an id from other content.
    pub fn key<I: ContentId>(&self, id: I) -> Option<&str> {
        self.info(id).map(|info| info.id.as_str())
    }

    /// The definition that a section's key and a name stand for, as in a [`DamageRow`](crate::DamageRow).
    pub fn find(&self, section: &str, name: &str) -> Result<&Info, UnknownId> {
        let no_section = || UnknownId::among("section", section, SECTIONS.iter().copied());
        let section = SECTIONS.iter().position(|&key| key == section).ok_or_else(no_section)?;
        let directory = self.directory(section);
        let place =
            directory.place(section, name).ok_or_else(|| directory.unknown(section, name))?;
        Ok(&directory.0[section][place])
    }

    /// The file's own `extra`; null if it has none.
    pub fn extra(&self) -> &serde_json::Value {
        &self.0.extra
    }

    /// A weapon's top level.
    pub fn max_level(&self, weapon: WeaponKind) -> Option<u32> {
        Some(self.defs().weapons.get(weapon)?.max_level())
    }

    /// Whether a weapon only announces its firings, for the host to deliver.
    pub fn is_external(&self, weapon: WeaponKind) -> bool {
        let def = self.defs().weapons.get(weapon);
        def.is_some_and(|def| matches!(def.attack.striking().delivery, Delivery::External))
    }

    /// How many copies of a mod a pilot may hold.
    pub fn max_copies(&self, kind: ModKind) -> Option<u32> {
        Some(self.defs().mods.get(kind)?.copies.0)
    }

    /// The status that is an element's aura.
    pub fn aura(&self, element: ElementId) -> Option<StatusKind> {
        self.defs().aura(element)
    }

    /// What two elements do when one replaces the other.
    pub fn reaction(&self, a: ElementId, b: ElementId) -> Option<ReactionId> {
        let defs = self.defs();
        defs.reaction(a, b).filter(|_| a != b && defs.elements.has(a.max(b)))
    }

    /// What a weapon can evolve into. A [held one](crate::WeaponView::recipes) shows the recipes.
    pub fn evolutions(&self, weapon: WeaponKind) -> impl Iterator<Item = WeaponKind> {
        let def = self.defs().weapons.get(weapon);
        def.into_iter().flat_map(|def| def.evolutions.iter()).map(|(kind, _)| kind)
    }

    /// Whether it says what dungeons are generated from, and so has that mode.
    pub fn has_dungeon(&self) -> bool {
        self.defs().dungeon.is_some()
    }

    /// A fingerprint of the rules. Names, text, colours, tags, `extra`, the shop, skins, the story and
    /// the dungeon are not part of it; a [run's](crate::Sim::rules_hash) has whichever of those it plays.
    pub fn rules_hash(&self) -> Checksum {
        self.defs().hash
    }

    /// Content that has no ship is given one.
    pub(crate) fn default_ship(&self) -> ShipId {
        self.defs().defaults.ship.as_ref().map_or_else(|| self.ids()[0], |ship| ship.id)
    }

    pub(crate) fn defs(&self) -> &Defs {
        &self.0.defs
    }

    /// As [`Self::info`], for an id that is known to be this content's.
    pub(crate) fn own_info<I: ContentId>(&self, id: I) -> &Info {
        self.directory(I::SECTION_INDEX).info(id)
    }

    /// As [`Self::key`], likewise.
    pub(crate) fn own_key<I: ContentId>(&self, id: I) -> String {
        self.own_info(id).id.clone()
    }

    pub(crate) fn story_document(&self) -> Option<&Document> {
        self.1.document.as_ref()
    }

    fn telling(self, document: Option<Document>) -> Self {
        Self(self.0, Arc::new(Tale { document, story: OnceLock::new() }))
    }

    /// Where the ids of a section are listed.
    fn directory(&self, section: usize) -> &Directory {
        let story = (section >= CONTENT_SECTIONS).then(|| self.story().ok()).flatten();
        story.map_or(&self.0.directory, |story| &story.0.names)
    }

    pub(crate) fn base(&self) -> &Document {
        &self.0.documents[0]
    }

    pub(crate) fn patches(&self) -> &[Document] {
        &self.0.documents[1..]
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files: Vec<&str> = self.0.documents.iter().map(Document::name).collect();
        f.debug_struct("Content")
            .field("files", &files)
            .field("rules_hash", &self.rules_hash())
            .finish()
    }
}
