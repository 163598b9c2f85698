//! A look at a dungeon.

use super::scene::{Scene, debug_by};
use crate::base::math::{Bound, Vec2, Vector, on_map};
use crate::base::terrain::Block;
use crate::content::ids::EnemyKind;
use crate::dungeon::{self, Dungeon};
use crate::world::terms::{EnemyId, PORTAL_REACH, PilotId};

/// The hub, the floor, and how the dive stands.
///
/// ```
/// use bullet_heaven::{Content, Input, RunConfig, Sim};
///
/// let mut sim = Sim::new(&Content::bundled(), RunConfig::dungeon(1))?;
/// while sim.dungeon().is_some_and(|dungeon| dungeon.is_in_hub()) {
///     sim.tick(&[Input::moving([1.0, 0.0])]); // the portal is to the east
/// }
/// let dungeon = sim.dungeon().unwrap();
/// assert!(dungeon.sleepers().count() > 0 && sim.enemy_count() == 0);
/// # Ok::<(), bullet_heaven::ConfigError>(())
/// ```
#[derive(Clone, Copy)]
pub struct DungeonView<'a> {
    pub(in crate::sim) scene: Scene<'a>,
    pub(in crate::sim) dungeon: &'a Dungeon,
}

debug_by!(DungeonView: depth, is_in_hub, boss, escape);

/// A rectangle of floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// What it is.
    pub kind: AreaKind,
    /// Its least corner.
    pub corner: Vector,
    /// Its size.
    pub size: Vector,
    /// Its middle.
    pub center: Vector,
    /// Whether a pilot has seen any of it: what a minimap shows.
    pub is_seen: bool,
}

/// What an [`Area`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum AreaKind {
    /// Where the quartermaster and the portal are.
    Hub,
    /// Where the portal first leads. Nothing lives there.
    Entrance,
    /// A room with enemies.
    Room,
    /// The boss's room.
    Arena,
    /// A way between two rooms.
    Corridor,
}

/// An enemy that has not woken. Until it does, it has no handle and nothing can hurt it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sleeper {
    /// Its kind.
    pub kind: EnemyKind,
    /// Where it lies.
    pub position: Vector,
    /// Its kind's radius.
    pub radius: f32,
}

impl<'a> DungeonView<'a> {
    /// How near the [`quartermaster`](Self::quartermaster) a pilot must be to answer an offer.
    pub const QUARTERMASTER_REACH: f32 = dungeon::COUNTER_REACH;
    /// How near the [`portal`](Self::portal) a pilot must be to take it.
    pub const PORTAL_REACH: f32 = PORTAL_REACH;

    /// Its depth, from 1.
    pub fn depth(&self) -> u32 {
        self.dungeon.depth
    }

    /// Whether the pilots are in the hub.
    pub fn is_in_hub(&self) -> bool {
        self.dungeon.is_in_hub
    }

    /// Where the quartermaster stands.
    pub fn quartermaster(&self) -> Vector {
        dungeon::QUARTERMASTER.into()
    }

    /// Where the portal is. It leads to the entrance or, after an escape, back to where that was.
    pub fn portal(&self) -> Vector {
        dungeon::PORTAL.into()
    }

    /// Where the portal first leads.
    pub fn entrance(&self) -> Vector {
        self.dungeon.plan.entrance().into()
    }

    /// The middle of the arena, where the boss sleeps.
    pub fn arena(&self) -> Vector {
        self.dungeon.plan.arena().middle().into()
    }

    /// The boss, while it is awake.
    pub fn boss(&self) -> Option<EnemyId> {
        self.dungeon.boss
    }

    /// The hub; the entrance, the rooms in the order of a walk from there, and the arena; and then the corridors.
    pub fn areas(&self) -> impl Iterator<Item = Area> + Clone + use<'a> {
        let area = |kind, block: Block, is_seen| {
            let (corner, size) = block.rectangle();
            Area {
                kind,
                corner: corner.into(),
                size: size.into(),
                center: block.middle().into(),
                is_seen,
            }
        };
        let (plan, seen) = (&self.dungeon.plan, &self.dungeon.seen);
        let floor = plan.areas().zip(seen).enumerate().map(move |(place, (block, &is_seen))| {
            let kind = match plan.rooms.len().checked_sub(place + 1) {
                _ if place == 0 => AreaKind::Entrance,
                Some(0) => AreaKind::Arena,
                Some(_) => AreaKind::Room,
                None => AreaKind::Corridor,
            };
            area(kind, block, is_seen)
        });
        [area(AreaKind::Hub, dungeon::HUB, true)].into_iter().chain(floor)
    }

    /// Every enemy that is asleep, the boss last.
    pub fn sleepers(&self) -> impl Iterator<Item = Sleeper> + Clone + use<'a> {
        let defs = self.scene.defs();
        let boss = defs
            .dungeon
            .as_ref()
            .and_then(|def| def.boss.as_ref())
            .filter(|_| self.boss().is_none());
        let boss = boss.map(|kind| (kind.id, self.dungeon.plan.arena().middle()));
        let all = self.dungeon.sleepers.all().iter().map(|it| (it.kind, it.position)).chain(boss);
        all.map(|(kind, position)| Sleeper {
            kind,
            position: position.into(),
            radius: defs.enemies[kind].radius.0,
        })
    }

    /// Whether a point is out of the fog: within a pilot's sight, with no wall between.
    pub fn is_visible(&self, point: impl Into<Vector>) -> bool {
        let point = Vec2::from(point.into());
        on_map(point) && dungeon::is_visible(self.scene.world, point)
    }

    /// Who is escaping, and how near that is to done, from 0 to 1.
    pub fn escape(&self) -> Option<(PilotId, f32)> {
        let (channel, def) = (self.dungeon.channel?, self.scene.defs().dungeon.as_ref()?);
        let passed = self.scene.world.now().saturating_sub(channel.since);
        Some((channel.pilot, (passed as f32 / def.escape_time.ticks() as f32).at_most(1.0)))
    }
}
