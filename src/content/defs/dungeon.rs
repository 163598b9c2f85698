//! What dungeons are generated from.

use std::collections::BTreeMap;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::stage::Obstacle;
use crate::base::terrain::{Block, Tile};
use crate::content::check::{Checker, check_fields};
use crate::content::ids::{EnemyKind, PickupKind};
use crate::content::limits::MAX_DEPTH;
use crate::content::numbers::{Count, Factor, Fraction, Length, Period, Weight};
use crate::content::refs::{Keyed, Ref};

/// Half the width of a corridor, in tiles. The arena keeps a cross that wide clear, from its doors to its boss.
pub(crate) const HALF_CORRIDOR: i32 = 2;

/// What dungeons are generated from.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DungeonDef {
    /// The enemy whose death wins a dive. It is required.
    pub boss: Option<Ref<EnemyKind>>,
    /// A factor on its HP.
    pub boss_hp: Factor,
    /// The room that it stands in the middle of.
    pub arena: BossArena,
    /// How many other rooms there are at depth 1.
    pub rooms: Count<1, 1_000>,
    /// How many more there are at each further depth, up to 1,000 in all.
    pub rooms_per_depth: Count<0, 1_000>,
    /// The biomass of the enemies in each room but the entrance.
    pub biomass: Count<0, 1_000>,
    /// What rooms are populated with.
    pub enemies: Keyed<EnemyKind, Dweller>,
    /// A pickup that lies in each dead end.
    pub treasure: Option<Ref<PickupKind>>,
    /// The factor by which each further depth multiplies enemies' HP.
    pub hp_growth: Factor,
    /// The factor by which it multiplies their damage.
    pub damage_growth: Factor,
    /// The factor on all gold earned.
    pub gold: Factor,
    /// How far each enemy's size, speed and HP may differ from its kind's, as a share.
    pub variation: Fraction,
    /// How far pilots see. Beyond it is fog.
    pub sight: Length,
    /// How near a pilot must be, in its sight, for an enemy to wake.
    pub wake_range: Length,
    /// The seconds that an escape takes.
    pub escape_time: Period,
}

check_fields!(DungeonDef {
    boss, boss_hp, arena, rooms, rooms_per_depth, biomass, enemies, treasure, hp_growth,
    damage_growth, gold, variation, sight, wake_range, escape_time,
} then check_boss);

impl Default for DungeonDef {
    fn default() -> Self {
        Self {
            boss: None,
            boss_hp: Factor(1.0),
            arena: BossArena::default(),
            rooms: Count(8),
            rooms_per_depth: Count(1),
            biomass: Count(40),
            enemies: Keyed::default(),
            treasure: None,
            hp_growth: Factor(1.5),
            damage_growth: Factor(1.1),
            gold: Factor(1.0),
            variation: Fraction(0.1),
            sight: Length(460.0),
            wake_range: Length(380.0),
            escape_time: Period(3.0),
        }
    }
}

impl DungeonDef {
    fn check_boss(&self, cx: &mut Checker<'_>) {
        cx.require(self.boss.is_some(), &[], "a dungeon needs a `boss`");
    }
}

/// One kind of enemy in a dungeon.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Dweller {
    /// The weight with which it is drawn.
    pub weight: Weight,
    /// The first depth that has it.
    pub depth: Count<1, MAX_DEPTH>,
}

check_fields!(Dweller { weight, depth });

/// The boss's room, about its own middle.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BossArena {
    /// Half its width, in tiles.
    pub x: Count<6, 40>,
    /// Half its height, in tiles.
    pub y: Count<6, 40>,
    /// Its terrain, in units from its middle, by any names. None may lie within 64 units of either axis.
    pub obstacles: BTreeMap<String, Obstacle>,
}

check_fields!(BossArena { x, y, obstacles } then check_way);

impl Default for BossArena {
    fn default() -> Self {
        Self { x: Count(15), y: Count(12), obstacles: BTreeMap::new() }
    }
}

impl BossArena {
    pub(crate) fn block(&self) -> Block {
        let half = IVec2::new(self.x.0.min(40) as i32, self.y.0.min(40) as i32);
        Block { min: -half, max: half }
    }

    pub(crate) fn terrain(&self) -> impl Iterator<Item = (Block, Tile)> {
        self.obstacles.values().map(Obstacle::tiles)
    }

    fn check_way(&self, cx: &mut Checker<'_>) {
        let lane = IVec2::splat(HALF_CORRIDOR);
        for (name, (block, _)) in self.obstacles.keys().zip(self.terrain()) {
            let keys = ["obstacles", name];
            cx.require(block.within(self.block()) == block, &keys, "it must lie within the arena");
            let is_aside = (block.min.cmpge(lane) | block.max.cmple(-lane)).all();
            cx.require(
                is_aside,
                &keys,
                "it could bar the way to the boss: keep it 64 units from each axis",
            );
        }
    }
}
