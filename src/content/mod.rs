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
mod strict;
mod table;
mod tokens;

use std::fmt;
use std::sync::Arc;

pub(crate) use self::compiled::Defs;
pub use self::directory::UnknownId;
pub use self::document::{BUNDLED_JSON, Document};
use self::ids::{ContentId, ElementId, ModKind, ReactionId, ShipId, StatusKind, WeaponKind};
pub use self::info::{Color, Info, Tag};
use self::load::{Loaded, load};
pub use self::problem::{ContentError, Problem};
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
pub struct Content(Arc<Loaded>);

impl Content {
    /// The game that comes with the library.
    pub fn bundled() -> Self {
        Self::load(Document::bundled(), []).expect("the tests load the bundled game")
    }

    /// Loads one content file.
    pub fn from_json(json: impl Into<Vec<u8>>) -> Result<Self, ContentError> {
        Self::load(Document::new("content", json), [])
    }

    /// Loads a content file with JSON merge patches on it, in order. Only the result must be valid.
    pub fn load(
        base: Document,
        patches: impl IntoIterator<Item = Document>,
    ) -> Result<Self, ContentError> {
        load([base].into_iter().chain(patches).collect()).map(|loaded| Self(Arc::new(loaded)))
    }

    /// This content with more patches on it.
    pub fn patched(
        &self,
        patches: impl IntoIterator<Item = Document>,
    ) -> Result<Self, ContentError> {
        Self::load(self.base().clone(), self.patches().iter().cloned().chain(patches))
    }

    /// The id with this name, in any letter case. The type asked for chooses the section.
    pub fn id<I: ContentId>(&self, name: &str) -> Result<I, UnknownId> {
        self.0.directory.find(name).ok_or_else(|| self.0.directory.unknown::<I>(name))
    }

    /// Every id of a section, by `order` and then by name.
    pub fn ids<I: ContentId>(&self) -> Vec<I> {
        self.0.directory.in_order()
    }

    /// How a definition is presented. `None` only for an id from other content.
    pub fn info<I: ContentId>(&self, id: I) -> Option<&Info> {
        self.0.directory.section::<I>().get(id.index())
    }

    /// The file's own `extra`; null if it has none.
    pub fn extra(&self) -> &serde_json::Value {
        &self.0.extra
    }

    /// A weapon's top level.
    pub fn max_level(&self, weapon: WeaponKind) -> Option<u32> {
        Some(self.defs().weapons.get(weapon)?.max_level())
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

    /// A fingerprint of the rules. Names, text, colours, tags, `extra`, the shop and skins are not
    /// part of it.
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
        &self.0.directory.section::<I>()[id.index()]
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
