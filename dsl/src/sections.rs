//! The sections of content, by the names that scenarios use.

use bullet_heaven::*;

#[derive(Debug)]
pub(crate) struct Section {
    /// As in a content file: `enemies`.
    pub key: &'static str,
    /// As in a form: `enemy`.
    pub noun: &'static str,
    pub has: fn(&Content, &str) -> bool,
    pub ids: fn(&Content) -> Vec<&str>,
}

const fn of<I: ContentId>() -> Section {
    Section {
        key: I::SECTION,
        noun: I::NOUN,
        has: |content, name| content.id::<I>(name).is_ok(),
        ids: |content| content.ids::<I>().into_iter().filter_map(|id| content.key(id)).collect(),
    }
}

pub(crate) static SECTIONS: [Section; 26] = [
    of::<StatId>(),
    of::<RollId>(),
    of::<StatusKind>(),
    of::<ElementId>(),
    of::<ReactionId>(),
    of::<DroneKind>(),
    of::<WeaponKind>(),
    of::<ModKind>(),
    of::<PoolId>(),
    of::<RarityId>(),
    of::<EnemyKind>(),
    of::<PickupKind>(),
    of::<DropTableId>(),
    of::<ShipId>(),
    of::<StageId>(),
    of::<DifficultyId>(),
    of::<ShopItemId>(),
    of::<ShopTabId>(),
    of::<ShopSectionId>(),
    of::<SkinId>(),
    of::<RegionId>(),
    of::<RoomId>(),
    of::<DoorId>(),
    of::<NpcId>(),
    of::<LineId>(),
    of::<SpeakerId>(),
];

pub(crate) fn by_key(key: &str) -> Option<&'static Section> {
    SECTIONS.iter().find(|section| section.key == key)
}

pub(crate) fn by_noun(noun: &str) -> Option<&'static Section> {
    SECTIONS.iter().find(|section| section.noun.replace(' ', "_") == noun)
}
