//! Stages of Survival: an arena and a timeline.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::math::within_map;
use crate::base::terrain::{Block, MAX_TERRAIN_TILES, Passage, Tile};
use crate::content::check::{Checker, always_valid, check_fields};
use crate::content::ids::{DropTableId, EnemyKind};
use crate::content::numbers::{
    Coordinate, Count, Factor, Fraction, Length, Period, Seconds, Weight,
};
use crate::content::refs::{Keyed, Ref};

/// A stage of Survival: an arena, its terrain and a timeline.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StageDef {
    /// How far the edge is from the origin. There is none if it is left out.
    pub arena: Option<Arena>,
    /// How far pilots see. Enemies arrive beyond it.
    pub sight: Length,
    /// The factor on all gold earned.
    pub gold: Factor,
    /// How far each enemy's size, speed and HP may differ from its kind's, as a share.
    pub variation: Fraction,
    /// The seconds after which overtime begins.
    pub length: Period,
    /// The share of their HP and damage that enemies gain each minute past the length.
    pub overtime: Factor,
    /// Waves and set pieces stop at this many alive. Bosses, `last` pieces and escorts do not.
    pub max_enemies: Count<1, 1_000_000>,
    /// Its terrain, by any names.
    pub obstacles: BTreeMap<String, Obstacle>,
    /// Its steady pressure, by any names.
    pub waves: BTreeMap<String, Wave>,
    /// Its timed arrivals, by any names.
    pub set_pieces: BTreeMap<String, SetPiece>,
}

check_fields!(StageDef {
    arena, sight, gold, variation, length, overtime, max_enemies, obstacles, waves, set_pieces,
} then check_whole);

impl Default for StageDef {
    fn default() -> Self {
        Self {
            arena: None,
            sight: Length(900.0),
            gold: Factor(1.0),
            variation: Fraction(0.1),
            length: Period(1200.0),
            overtime: Factor(0.25),
            max_enemies: Count(20_000),
            obstacles: BTreeMap::new(),
            waves: BTreeMap::new(),
            set_pieces: BTreeMap::new(),
        }
    }
}

impl StageDef {
    pub(crate) fn terrain(&self) -> Vec<(Block, Tile)> {
        self.obstacles.values().map(Obstacle::tiles).collect()
    }

    fn check_whole(&self, cx: &mut Checker<'_>) {
        self.check_times(cx);
        let (terrain, most) = (self.terrain(), MAX_TERRAIN_TILES as u64);
        let blocks = || terrain.iter().map(|&(block, _)| block);
        let fits = Block::room_for(blocks()).area() <= most
            && blocks().map(Block::area).sum::<u64>() <= most;
        let message =
            format_args!("these are too large or too far apart: terrain may span {most} tiles");
        cx.require(fits, &["obstacles"], message);
    }

    fn check_times(&self, cx: &mut Checker<'_>) {
        let mut starts = BTreeMap::new();
        for (name, wave) in &self.waves {
            if let Some(twin) = starts.insert(wave.at.ticks(), name) {
                cx.require(
                    false,
                    &["waves", name, "at"],
                    format_args!("wave `{twin}` starts at the same time"),
                );
            }
        }
        for (name, piece) in &self.set_pieces {
            let has_time = piece.warning.is_none_or(|warning| warning.ticks() < piece.at.ticks());
            cx.require(
                has_time,
                &["set_pieces", name, "warning"],
                "the warning would come before the run begins; make it less than `at`",
            );
        }
        let length = self.length.0;
        for (name, piece) in self.set_pieces.iter().filter(|(_, piece)| piece.last) {
            let message =
                format_args!("the last boss must come by the stage's `length`, {length} seconds");
            cx.require(piece.at.0 <= length, &["set_pieces", name, "at"], message);
            cx.require(
                piece.every.is_none(),
                &["set_pieces", name, "every"],
                "the last boss comes only once",
            );
        }
    }
}

/// The edge of a stage: a rectangle about the origin.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Arena {
    /// Half its width.
    pub x: Length,
    /// Half its height.
    pub y: Length,
}

check_fields!(Arena { x, y });

/// A rectangle of terrain. It fills every tile that it overlaps.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Obstacle {
    /// Its least x.
    x: Coordinate,
    /// Its least y.
    y: Coordinate,
    /// Its size along x.
    width: Length,
    /// Its size along y.
    height: Length,
    /// What it blocks. If it is left out, all three: it is a wall.
    blocks: Option<Vec<Passage>>,
}

check_fields!(Obstacle { x, y, width, height, blocks });

impl Obstacle {
    pub(super) fn tiles(&self) -> (Block, Tile) {
        // The numbers may be out of range: the stage's size is checked whether or not they are.
        let [corner, size] = [[self.x.0, self.y.0], [self.width.0, self.height.0]]
            .map(|pair| within_map(pair.into()));
        let tile = self
            .blocks
            .as_ref()
            .map_or(Tile::WALL, |blocks| blocks.iter().copied().fold(Tile::OPEN, Tile::blocking));
        (Block::covering(corner, size), tile)
    }
}

/// A point on the timeline. Its numbers shade into the next wave's; its enemies last until then.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Wave {
    /// When it starts, in seconds. No two waves may start together.
    pub at: Seconds,
    /// The total biomass of enemies to keep alive.
    pub biomass: Count<0, 10_000_000>,
    /// The share of the biomass that may be replaced in a second.
    pub refill: Factor,
    /// The factor on the HP of enemies that spawn now.
    pub hp: Factor,
    /// The factor on the damage of enemies that spawn now.
    pub damage: Factor,
    /// The weight with which each kind is drawn.
    pub enemies: Keyed<EnemyKind, Weight>,
}

check_fields!(Wave { at, biomass, refill, hp, damage, enemies } then check_enemies);

impl Default for Wave {
    fn default() -> Self {
        Self {
            at: Seconds(0.0),
            biomass: Count(0),
            refill: Factor(0.25),
            hp: Factor(1.0),
            damage: Factor(1.0),
            enemies: Keyed::default(),
        }
    }
}

impl Wave {
    fn check_enemies(&self, cx: &mut Checker<'_>) {
        let can_fill = self.biomass.0 == 0 || self.enemies.iter().any(|(_, weight)| weight.0 > 0.0);
        cx.require(
            can_fill,
            &["enemies"],
            "a wave with biomass needs an enemy whose weight is above zero",
        );
    }
}

/// Enemies that arrive together at a set time.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct SetPiece {
    /// When it first comes, in seconds.
    pub at: Seconds,
    /// The kind that comes.
    pub enemy: Ref<EnemyKind>,
    /// How many come each time.
    #[serde(default)]
    pub count: Count<1, 10_000>,
    /// How they arrive.
    #[serde(default)]
    pub formation: Formation,
    /// The time between repeats. If it is left out, it comes once.
    pub every: Option<Period>,
    /// How long beforehand it is announced.
    pub warning: Option<Period>,
    /// Makes them elites, with their own HP, size and drops.
    pub elite: Option<Elite>,
    /// Whether the run is won when these are gone.
    #[serde(default)]
    pub last: bool,
}

check_fields!(SetPiece { at, enemy, count, formation, every, warning, elite, last });

/// How the enemies of a set piece arrive.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Formation {
    /// Together, from one side.
    #[default]
    Pack,
    /// Each from anywhere.
    Scatter,
    /// All round a pilot.
    Ring,
    /// A column that marches straight across, and then turns to chase.
    Stream,
}

always_valid!(Formation, Passage);

/// How an elite differs from its kind.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Elite {
    /// The factor on its hit points.
    pub hp: Factor,
    /// The factor on its radius.
    pub size: Factor,
    /// A drop table in place of the enemy's own.
    pub drops: Option<Ref<DropTableId>>,
}

check_fields!(Elite { hp, size, drops });
