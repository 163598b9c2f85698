//! Typed indices of definitions.

use std::fmt::Debug;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// The index of a definition in one section of a [`Content`](crate::Content).
///
/// Ids are numbered in alphabetical order, so one is good only for the content that it came from.
/// To keep one for longer, keep its [key](crate::Content::key). An id is called a `Kind` where a run
/// can have many of the thing.
pub trait ContentId: Copy + Ord + Debug + Indexed {
    /// The section's key in a content file, such as `enemies`.
    const SECTION: &'static str;
    /// What one definition is called, such as `enemy`.
    const NOUN: &'static str;

    /// Its place among the section's ids, from zero: handy for a table of sprites.
    fn index(self) -> usize;
}

/// Unnameable outside the crate, which seals [`ContentId`].
pub trait Indexed {
    #[doc(hidden)]
    const SECTION_INDEX: usize;

    #[doc(hidden)]
    fn from_index(index: usize) -> Self;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident: $section:literal, $noun:literal;)+) => {
        enum Section { $($name),+ }

        /// The key of each section of definitions.
        pub(super) const SECTIONS: &[&str] = &[$($section),+];
        /// What one definition of each is called.
        pub(super) const NOUNS: &[&str] = &[$($noun),+];

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable, Serialize, Deserialize)]
            #[repr(transparent)]
            pub struct $name(u16);

            impl Indexed for $name {
                const SECTION_INDEX: usize = Section::$name as usize;

                fn from_index(index: usize) -> Self {
                    Self(index as u16)
                }
            }

            impl ContentId for $name {
                const SECTION: &'static str = $section;
                const NOUN: &'static str = $noun;

                fn index(self) -> usize {
                    self.0.into()
                }
            }
        )+
    };
}

ids! {
    /// A stat, built in or declared by content.
    StatId: "stats", "stat";
    /// A roll made on damage, such as a critical hit or a dodge.
    RollId: "rolls", "roll";
    /// A lasting condition, such as poison.
    StatusKind: "statuses", "status";
    /// An element, such as fire.
    ElementId: "elements", "element";
    /// What two elements do when they meet.
    ReactionId: "reactions", "reaction";
    /// A kind of weapon. One that a pilot holds is a [`WeaponId`](crate::WeaponId).
    WeaponKind: "weapons", "weapon";
    /// A kind of mod.
    ModKind: "mods", "mod";
    /// A class of drone.
    DroneKind: "drones", "drone";
    /// A pool of cards.
    PoolId: "pools", "pool";
    /// How often cards are offered.
    RarityId: "rarities", "rarity";
    /// A kind of enemy.
    EnemyKind: "enemies", "enemy";
    /// A kind of pickup.
    PickupKind: "pickups", "pickup";
    /// A table of what enemies drop.
    DropTableId: "drop_tables", "drop table";
    /// A ship.
    ShipId: "ships", "ship";
    /// A stage of Survival.
    StageId: "stages", "stage";
    /// A difficulty of Survival.
    DifficultyId: "difficulties", "difficulty";
    /// An item of the shop.
    ShopItemId: "shop", "shop item";
    /// A tab of the shop.
    ShopTabId: "shop_tabs", "shop tab";
    /// A heading within a tab of the shop.
    ShopSectionId: "shop_sections", "shop section";
    /// A look for the pilot.
    SkinId: "skins", "skin";
    /// A part of a story.
    RegionId: "regions", "region";
    /// A room of a story.
    RoomId: "rooms", "room";
    /// A door of a story, and its gate.
    DoorId: "doors", "door";
    /// A character who stands in a room.
    NpcId: "npcs", "npc";
    /// A line of a story.
    LineId: "lines", "line";
    /// Who says a line.
    SpeakerId: "speakers", "speaker";
}

/// The sections before this one hold the rules of a run.
pub(super) const RULE_SECTIONS: usize = ShopItemId::SECTION_INDEX;

/// The sections before this one are in a content file, and the rest in a story's.
pub(super) const CONTENT_SECTIONS: usize = RegionId::SECTION_INDEX;

/// An id that no content has, for plain data that cannot hold an `Option`.
pub(crate) fn no_id<I: ContentId>() -> I {
    I::from_index(u16::MAX.into())
}
