//! A checked story, with the tables that its director looks things up in.

use std::ops::Deref;

use serde_json::Value;

use super::defs::{Campaign, Reward};
use super::floor::Floor;
use super::ways::Way;
use crate::base::checksum::Checksum;
use crate::content::directory::Directory;
use crate::content::ids::{CONTENT_SECTIONS, ContentId, EnemyKind, RegionId, RoomId, WeaponKind};
use crate::content::table::Table;

pub(crate) struct Plot {
    pub(super) name: String,
    pub(super) extra: Value,
    /// The content's definitions, and the story's own.
    pub(in crate::content) names: Directory,
    campaign: Campaign,
    pub floor: Floor,
    pub onward: Table<RoomId, Option<Way>>,
    /// From the shallowest to the deepest.
    pub region_order: Vec<RegionId>,
    /// The kinds in each region's waves that are not `fixed`, each once.
    pub rosters: Table<RegionId, Vec<EnemyKind>>,
    /// The weapons of the rewards that are not `fixed`, each once.
    pub loose_weapons: Vec<WeaponKind>,
    pub hash: Checksum,
}

impl Deref for Plot {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.campaign
    }
}

impl Plot {
    pub(super) fn new(
        name: String,
        extra: Value,
        names: Directory,
        campaign: Campaign,
        floor: Floor,
        onward: Table<RoomId, Option<Way>>,
    ) -> Self {
        let sections = names.0[CONTENT_SECTIONS..].iter();
        let ids: Vec<Vec<_>> =
            sections.map(|infos| infos.iter().map(|info| &info.id).collect()).collect();
        let region_order = names.in_order();
        Self {
            hash: Checksum::of(&(ids, &campaign, &region_order)),
            rosters: rosters(&campaign),
            loose_weapons: loose_weapons(&campaign),
            name,
            extra,
            names,
            campaign,
            floor,
            onward,
            region_order,
        }
    }

    /// How deep a region is, from 1.
    pub(crate) fn depth(&self, region: RegionId) -> u32 {
        self.region_order.iter().take_while(|&&earlier| earlier != region).count() as u32 + 1
    }
}

fn rosters(campaign: &Campaign) -> Table<RegionId, Vec<EnemyKind>> {
    let mut rosters = vec![Vec::new(); campaign.regions.len()];
    for room in &campaign.rooms.0 {
        let waves = room.encounter.iter().flat_map(|encounter| &encounter.waves);
        let loose = waves.filter(|wave| wave.is_loose());
        rosters[room.region.id.index()].extend(loose.map(|wave| wave.enemy.id));
    }
    rosters.into_iter().map(each_once).collect()
}

fn loose_weapons(campaign: &Campaign) -> Vec<WeaponKind> {
    let of_rooms = campaign.rooms.0.iter().flat_map(|room| &room.reward);
    let rewards = of_rooms.chain(campaign.npcs.0.iter().flat_map(|npc| &npc.reward));
    let loose = |reward: &Reward| Some(reward.weapon.as_ref().filter(|_| !reward.fixed)?.id);
    each_once(rewards.filter_map(loose).collect())
}

fn each_once<I: Ord>(mut ids: Vec<I>) -> Vec<I> {
    ids.sort();
    ids.dedup();
    ids
}
