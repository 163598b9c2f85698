//! The facts of a tick.

use super::card::Card;
use super::handles::{DroneId, EnemyId, PickupId, PilotId, ShotId, Target, ZoneId};
use super::input::Button;
use super::refusal::Refusal;
use super::source::{Side, Source};
use super::stats::AttackStats;
use crate::base::math::Vector;
use crate::base::shape::Shape;
use crate::base::terrain::Tile;
use crate::content::ids::{
    ContentId, DoorId, DroneKind, ElementId, EnemyKind, LineId, NpcId, PickupKind, ReactionId,
    RollId, RoomId, StatusKind,
};
use crate::run::Outcome;

/// Something that happened. Each event stands alone, since its handles may be stale by the time
/// that it is read.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// An enemy appeared.
    #[non_exhaustive]
    Spawn {
        /// Its handle.
        enemy: EnemyId,
        /// Its kind.
        kind: EnemyKind,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
    },
    /// An enemy took damage.
    #[non_exhaustive]
    Hit {
        /// Its handle.
        enemy: EnemyId,
        /// Its kind.
        kind: EnemyKind,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
        /// How much, overkill included.
        damage: f32,
        /// What is credited with it.
        source: Source,
        /// Its element.
        element: Option<ElementId>,
        /// The pilot behind it, if any.
        pilot: Option<PilotId>,
        /// The rolls that succeeded.
        rolls: Rolls,
        /// If a shot or a zone did it, the host's tag on that.
        shot_tag: Option<u64>,
    },
    /// An enemy died, and paid its rewards.
    #[non_exhaustive]
    Death {
        /// Its handle.
        enemy: EnemyId,
        /// Its kind.
        kind: EnemyKind,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
        /// What is credited with it.
        source: Source,
        /// The aura that it died with.
        aura: Option<ElementId>,
        /// The pilot behind it, if any.
        pilot: Option<PilotId>,
    },
    /// An enemy went with no reward: an edit took it away, or its own deed did.
    #[non_exhaustive]
    Removal {
        /// Its handle.
        enemy: EnemyId,
        /// Its kind.
        kind: EnemyKind,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
    },
    /// An enemy began to telegraph an action.
    #[non_exhaustive]
    Windup {
        /// Its handle.
        enemy: EnemyId,
        /// Its kind.
        kind: EnemyKind,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
        /// How long until it acts.
        seconds: f32,
    },
    /// An enemy entered a later phase.
    #[non_exhaustive]
    Phase {
        /// Its handle.
        enemy: EnemyId,
        /// Its kind.
        kind: EnemyKind,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
        /// Which, counting the first as 0.
        phase: usize,
    },
    /// An enemy teleported.
    #[non_exhaustive]
    Teleport {
        /// Its handle.
        enemy: EnemyId,
        /// Its kind.
        kind: EnemyKind,
        /// Where it landed.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
        /// Where it was.
        from: Vector,
    },
    /// One element replaced another on an enemy, and they reacted.
    #[non_exhaustive]
    Reaction {
        /// Its handle.
        enemy: EnemyId,
        /// Its kind.
        kind: EnemyKind,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
        /// Which reaction.
        reaction: ReactionId,
        /// The element that was applied.
        element: ElementId,
        /// The aura that it replaced.
        replaced: ElementId,
        /// What applied it.
        source: Source,
        /// The pilot behind it, if any.
        pilot: Option<PilotId>,
    },
    /// A set piece is coming.
    #[non_exhaustive]
    Warning {
        /// What it brings.
        kind: EnemyKind,
        /// How soon.
        seconds: f32,
    },
    /// An attack loosed a volley. For an `external` delivery, this is all that happens.
    #[non_exhaustive]
    Firing {
        /// Who fired; nobody, if an effect, a post or a drone did.
        attacker: Option<Target>,
        /// Whose it is.
        side: Side,
        /// What is credited with it.
        source: Source,
        /// Its element.
        element: Option<ElementId>,
        /// The centre of its pattern.
        position: Vector,
        /// The unit vector of its aim.
        heading: Vector,
        /// Whom it was aimed at.
        target: Option<Target>,
        /// Its numbers.
        stats: AttackStats,
    },
    /// A shot was fired.
    #[non_exhaustive]
    Shot {
        /// Its handle.
        shot: ShotId,
        /// Whose it is.
        side: Side,
        /// What is credited with it.
        source: Source,
        /// Its element.
        element: Option<ElementId>,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
        /// Units a second.
        velocity: Vector,
    },
    /// A shot ended.
    #[non_exhaustive]
    ShotEnd {
        /// Its handle.
        shot: ShotId,
        /// Whose it is.
        side: Side,
        /// What is credited with it.
        source: Source,
        /// Its element.
        element: Option<ElementId>,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
        /// Why.
        reason: ShotEnd,
    },
    /// A burst, a beam or one leap of a chain struck an area.
    #[non_exhaustive]
    Burst {
        /// The area.
        shape: Shape,
        /// Whose it is.
        side: Side,
        /// What is credited with it.
        source: Source,
        /// Its element.
        element: Option<ElementId>,
    },
    /// A zone or a post appeared.
    #[non_exhaustive]
    Zone {
        /// Its handle.
        zone: ZoneId,
        /// Whose it is.
        side: Side,
        /// What is credited with it.
        source: Source,
        /// Its element.
        element: Option<ElementId>,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
    },
    /// A zone or a post ran out, was spent or was removed.
    #[non_exhaustive]
    ZoneEnd {
        /// Its handle.
        zone: ZoneId,
        /// Whose it is.
        side: Side,
        /// What is credited with it.
        source: Source,
        /// Its element.
        element: Option<ElementId>,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
    },
    /// A drone was launched.
    #[non_exhaustive]
    Drone {
        /// Its handle.
        drone: DroneId,
        /// Its class.
        kind: DroneKind,
        /// Whose it is.
        pilot: PilotId,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
    },
    /// A drone ran out or was removed.
    #[non_exhaustive]
    DroneEnd {
        /// Its handle.
        drone: DroneId,
        /// Its class.
        kind: DroneKind,
        /// Whose it is.
        pilot: PilotId,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
    },
    /// A rectangle of tiles was set.
    #[non_exhaustive]
    Terrain {
        /// Its least corner.
        corner: Vector,
        /// Its size.
        size: Vector,
        /// What they now are.
        tile: Tile,
    },
    /// A status was given, or ran out.
    #[non_exhaustive]
    Status {
        /// Who has it.
        target: Target,
        /// Which status.
        kind: StatusKind,
        /// Where it happened.
        position: Vector,
        /// How many stacks there are now.
        stacks: u32,
    },
    /// Hit points were restored at a stroke. Regeneration is no event.
    #[non_exhaustive]
    Heal {
        /// Whose.
        target: Target,
        /// Where it happened.
        position: Vector,
        /// How many.
        amount: f32,
        /// What healed; nothing, if it was a card.
        source: Option<Source>,
    },
    /// A pickup appeared.
    #[non_exhaustive]
    Drop {
        /// Its handle.
        pickup: PickupId,
        /// Its kind.
        kind: PickupKind,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
    },
    /// A pilot collected a pickup.
    #[non_exhaustive]
    Collect {
        /// Its handle.
        pickup: PickupId,
        /// Its kind.
        kind: PickupKind,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
        /// The pilot.
        pilot: PilotId,
        /// The XP that it carried.
        xp: u64,
    },
    /// A pickup was removed, or merged into a newer gem.
    #[non_exhaustive]
    PickupEnd {
        /// Its handle.
        pickup: PickupId,
        /// Its kind.
        kind: PickupKind,
        /// Where it happened.
        position: Vector,
        /// The host's tag on it.
        tag: u64,
    },
    /// A pilot was hit.
    #[non_exhaustive]
    Hurt {
        /// The pilot.
        pilot: PilotId,
        /// Where it happened.
        position: Vector,
        /// How hard, after rolls and armour.
        damage: f32,
        /// What is credited with it.
        source: Source,
        /// Its element.
        element: Option<ElementId>,
        /// The rolls that succeeded.
        rolls: Rolls,
    },
    /// A pilot fell.
    #[non_exhaustive]
    Down {
        /// The pilot.
        pilot: PilotId,
        /// Where it happened.
        position: Vector,
        /// What is credited with it.
        source: Source,
    },
    /// A pilot got up again.
    #[non_exhaustive]
    Revive {
        /// The pilot.
        pilot: PilotId,
        /// Where it happened.
        position: Vector,
    },
    /// A pilot began a warp.
    #[non_exhaustive]
    Warp {
        /// The pilot.
        pilot: PilotId,
        /// Where it happened.
        position: Vector,
        /// The unit vector of the dash.
        heading: Vector,
    },
    /// A pilot pressed a button.
    #[non_exhaustive]
    Press {
        /// The pilot.
        pilot: PilotId,
        /// Which.
        button: Button,
    },
    /// A choice or a press was refused.
    #[non_exhaustive]
    Refusal {
        /// The pilot.
        pilot: PilotId,
        /// Why.
        reason: Refusal,
    },
    /// A pilot reached a level.
    #[non_exhaustive]
    LevelUp {
        /// The pilot.
        pilot: PilotId,
        /// Which.
        level: u32,
    },
    /// An offer opened, or its cards changed.
    #[non_exhaustive]
    Offer {
        /// The pilot.
        pilot: PilotId,
    },
    /// A pilot took a card, from an offer or a chest.
    #[non_exhaustive]
    Upgrade {
        /// The pilot.
        pilot: PilotId,
        /// Which.
        card: Card,
    },
    /// An edit added a pilot.
    #[non_exhaustive]
    Join {
        /// The pilot.
        pilot: PilotId,
        /// Where it happened.
        position: Vector,
    },
    /// An edit removed a pilot.
    #[non_exhaustive]
    Leave {
        /// The pilot.
        pilot: PilotId,
        /// Where it happened.
        position: Vector,
    },
    /// A line began to be shown. [`Sim::line`](crate::Sim::line) has its words.
    #[non_exhaustive]
    Line {
        /// Its id, if it is the story's.
        line: Option<LineId>,
    },
    /// A line was dismissed.
    #[non_exhaustive]
    Dismissal {
        /// Its id, if it is the story's.
        line: Option<LineId>,
        /// By whom.
        pilot: PilotId,
    },
    /// A pilot entered a room.
    #[non_exhaustive]
    Room {
        /// Which.
        room: RoomId,
        /// Who.
        pilot: PilotId,
        /// Whether nobody had before.
        is_first: bool,
    },
    /// A room's lines are read, and its fight won.
    #[non_exhaustive]
    Clear {
        /// Which.
        room: RoomId,
    },
    /// A gate sealed or opened.
    #[non_exhaustive]
    Gate {
        /// Its door.
        door: DoorId,
        /// Its middle.
        position: Vector,
        /// Whether it is now sealed.
        sealed: bool,
    },
    /// A pilot came near an NPC.
    #[non_exhaustive]
    Meeting {
        /// Which.
        npc: NpcId,
        /// Where it stands.
        position: Vector,
        /// Whether none had before.
        is_first: bool,
    },
    /// An escape from a dungeon began, or was broken or called off.
    #[non_exhaustive]
    Channel {
        /// Whose it is.
        pilot: PilotId,
        /// Whether it began.
        is_open: bool,
    },
    /// The pilots went through a dungeon's portal, or escaped.
    #[non_exhaustive]
    Travel {
        /// Whether they are now in the hub.
        is_to_hub: bool,
    },
    /// The run ended.
    #[non_exhaustive]
    End {
        /// How.
        outcome: Outcome,
    },
}

/// Why a shot ended.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum ShotEnd {
    /// It hit something and could pierce no more, or it reached a decoy.
    Spent,
    /// Its time ran out, or it came back to who threw it.
    Expired,
    /// It left the arena.
    OutOfBounds,
    /// An edit took it away.
    Removed,
    /// It hit a tile that blocks shots.
    Wall,
    /// A pilot's shot or area destroyed it.
    ShotDown,
}

/// A set of rolls, such as a critical hit or a dodge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rolls(u32);

impl Rolls {
    /// Whether a roll is among them.
    pub fn contains(self, roll: RollId) -> bool {
        self.0.checked_shr(roll.index() as u32).is_some_and(|bits| bits & 1 == 1)
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn insert(&mut self, roll: RollId) {
        self.0 |= 1 << roll.index();
    }
}
