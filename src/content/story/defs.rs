//! A story as it is written.

use serde::{Deserialize, Serialize};

use crate::base::text::is_same_id;
use crate::content::check::{Check, Checker, always_valid, check_fields};
use crate::content::defs::delivery::check_choice;
use crate::content::ids::{
    DoorId, EnemyKind, LineId, NpcId, RegionId, RoomId, SpeakerId, WeaponKind,
};
use crate::content::limits::{MAX_CUES, MAX_KEYS};
use crate::content::numbers::{Count, Factor, Fraction, Offset, Period, Seconds};
use crate::content::refs::Ref;
use crate::content::table::Table;

/// The keys of a story file that are not sections of definitions.
pub(super) const SETTINGS: [&str; 6] =
    ["schema_version", "name", "start", "end", "extra", "$schema"];

/// An authored campaign.
// What is serialized is what the rules hash covers.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub(crate) struct Campaign {
    /// The room that the pilots begin in.
    pub start: Ref<RoomId>,
    /// The room that wins the run, once it is cleared.
    pub end: Ref<RoomId>,
    /// Groups of rooms, by id. Their `order` says which is deeper.
    pub regions: Table<RegionId, RegionDef>,
    /// Rectangles of floor, by id.
    pub rooms: Table<RoomId, RoomDef>,
    /// The ways between rooms, by id. Each has a gate.
    pub doors: Table<DoorId, DoorDef>,
    /// Characters who stand in rooms, by id.
    pub npcs: Table<NpcId, NpcDef>,
    /// All that is said, by id. A line's words are its `text`.
    pub lines: Table<LineId, LineDef>,
    /// Who says it, by id, each with a `name` and a `color`.
    pub speakers: Table<SpeakerId, SpeakerDef>,
}

check_fields!(Campaign { start, end, regions, rooms, doors, npcs, lines, speakers });

/// Lines that are said one after another.
pub(crate) type Lines = Vec<Ref<LineId>>;

/// Words for the player, which are no rule.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct Words(pub String);

/// Only whether there are any counts toward the rules hash.
impl Serialize for Words {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

/// A part of the story.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RegionDef {
    /// The `power` of its encounters that give none.
    pub power: Factor,
}

check_fields!(RegionDef { power });

/// What a room is for.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum RoomKind {
    /// A way through.
    #[default]
    Corridor,
    /// A place for a fight.
    Arena,
    /// It has no encounter.
    Safe,
    /// Its encounter may spill extra enemies.
    Boss,
    /// Entering it counts as finding a secret.
    Secret,
    /// A pad in its middle takes the team to another room.
    Portal,
}

always_valid!(RoomKind, Words, SpeakerDef);

/// A rectangle of floor, in tiles of 32 units.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomDef {
    /// The region that it belongs to.
    pub region: Ref<RegionId>,
    /// What it is for.
    #[serde(default)]
    pub kind: RoomKind,
    /// Its least x.
    pub x: Offset,
    /// Its least y.
    pub y: Offset,
    /// Its size along x.
    pub width: Count<4, 256>,
    /// Its size along y.
    pub height: Count<4, 256>,
    /// What is said when it is first entered.
    #[serde(default)]
    pub lines: Lines,
    /// What the player is told to do, from then until another room says otherwise.
    pub objective: Option<Words>,
    /// Its fight.
    pub encounter: Option<Encounter>,
    /// What it gives, once its lines are read and its fight is won.
    pub reward: Option<Reward>,
    /// Where a portal's pad leads.
    pub leads_to: Option<Ref<RoomId>>,
}

check_fields!(RoomDef {
    region, kind, x, y, width, height, lines, objective, encounter, reward, leads_to,
} then check_kind);

impl RoomDef {
    fn check_kind(&self, cx: &mut Checker<'_>) {
        let (is_portal, fight) = (self.kind == RoomKind::Portal, self.encounter.as_ref());
        cx.require(!is_portal || self.leads_to.is_some(), &[], "a portal needs `leads_to`");
        cx.require(
            is_portal || self.leads_to.is_none(),
            &["leads_to"],
            "only a room whose `kind` is `portal` leads anywhere; others are joined by `doors`",
        );
        cx.require(
            self.kind != RoomKind::Safe || fight.is_none(),
            &["encounter"],
            "a safe room has no encounter",
        );
        cx.require(
            self.kind == RoomKind::Boss || fight.is_none_or(|fight| fight.spill.is_none()),
            &["encounter", "spill"],
            "only a room whose `kind` is `boss` spills enemies",
        );
    }
}

/// A fight behind sealed gates.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Encounter {
    /// The factor on its enemies' HP and contact damage. If it is left out, its region's.
    pub power: Option<Factor>,
    /// What is said as the gates seal.
    #[serde(default)]
    pub opening: Lines,
    /// What the player is told to do while it lasts.
    pub objective: Option<Words>,
    /// Who comes, in order.
    pub waves: Vec<Onset>,
    /// Who keeps coming while a boss lives.
    pub spill: Option<Spill>,
    /// What is said, once each, at a moment of the fight.
    #[serde(default)]
    pub cues: Vec<Cue>,
    /// What is said when it is won, before the gates open.
    #[serde(default)]
    pub closing: Lines,
}

check_fields!(Encounter { power, opening, objective, waves, spill, cues, closing } then check_size);

impl Encounter {
    fn check_size(&self, cx: &mut Checker<'_>) {
        let waves = format_args!("an encounter has from 1 to {MAX_KEYS} waves");
        cx.require((1..=MAX_KEYS).contains(&self.waves.len()), &["waves"], waves);
        let cues = format_args!("an encounter has at most {MAX_CUES} cues");
        cx.require(self.cues.len() <= MAX_CUES, &["cues"], cues);
    }
}

/// One wave of an encounter.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Onset {
    /// The kind that comes.
    pub enemy: Ref<EnemyKind>,
    /// How many.
    #[serde(default)]
    pub count: Count<1, 1000>,
    /// The seconds since the wave before, or since the opening was read.
    #[serde(default)]
    pub delay: Seconds,
    /// A factor on their HP, besides the encounter's power.
    #[serde(default)]
    pub hp: Factor,
    /// What is said as they come.
    #[serde(default)]
    pub lines: Lines,
    /// Whether later runs keep its kind. They always keep a boss, and a wave that has lines.
    #[serde(default)]
    pub fixed: bool,
}

impl Onset {
    /// Whether a later run may draw another enemy in its place.
    pub(crate) fn is_loose(&self) -> bool {
        !self.fixed && self.lines.is_empty()
    }
}

check_fields!(Onset { enemy, count, delay, hp, lines, fixed });

/// Enemies that keep coming.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Spill {
    /// The kind that comes.
    pub enemy: Ref<EnemyKind>,
    /// How many come each time.
    #[serde(default)]
    pub count: Count<1, 1000>,
    /// The seconds between.
    pub every: Period,
    /// None come while so many of the kind are alive.
    pub most: Count<1, 1000>,
}

check_fields!(Spill { enemy, count, every, most });

/// Lines for a moment of a fight.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Cue {
    /// The moment.
    pub when: Moment,
    /// What is said.
    pub lines: Lines,
}

check_fields!(Cue { when, lines });

/// Something that can come about in a fight.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Moment {
    /// A pilot has taken a hit.
    Hurt,
    /// A pilot's HP is low.
    Hull {
        /// The share of its maximum.
        below: Fraction,
    },
    /// A boss's HP is low.
    Boss {
        /// The share of its maximum.
        below: Fraction,
    },
}

impl Check for Moment {
    fn check(&mut self, cx: &mut Checker<'_>) {
        match self {
            Self::Hurt => {}
            Self::Hull { below } => check_choice!(cx, "hull", below),
            Self::Boss { below } => check_choice!(cx, "boss", below),
        }
    }
}

/// A heal, a weapon or both.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Reward {
    /// The share of its maximum HP that each pilot regains.
    pub heal: Option<Fraction>,
    /// A weapon, which drops as a pickup.
    pub weapon: Option<Ref<WeaponKind>>,
    /// Whether later runs leave the weapon here.
    #[serde(default)]
    pub fixed: bool,
}

check_fields!(Reward { heal, weapon, fixed } then check_gives);

impl Reward {
    fn check_gives(&self, cx: &mut Checker<'_>) {
        let gives = self.heal.is_some() || self.weapon.is_some();
        cx.require(gives, &[], "a reward needs a `heal` or a `weapon`");
    }
}

/// A way between two rooms that face each other.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct DoorDef {
    /// The two rooms.
    #[cfg_attr(feature = "schemars", schemars(length(equal = 2)))]
    pub rooms: Vec<Ref<RoomId>>,
    /// Its width in tiles. If it is left out, 4, or all that the rooms share if that is less.
    pub width: Option<Count<2, 256>>,
    /// Whether it looks like a wall. It stops sight and shots, and can be flown through.
    #[serde(default)]
    pub secret: bool,
}

check_fields!(DoorDef { rooms, width, secret } then check_pair);

impl DoorDef {
    fn check_pair(&self, cx: &mut Checker<'_>) {
        let is_pair = matches!(&self.rooms[..], [a, b] if !is_same_id(&a.name, &b.name));
        cx.require(is_pair, &["rooms"], "a door joins two different rooms");
    }
}

/// A character who speaks when a pilot comes near.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct NpcDef {
    /// Who it is.
    pub speaker: Ref<SpeakerId>,
    /// Where it stands.
    pub room: Ref<RoomId>,
    /// Tiles along x from the middle of the room.
    #[serde(default)]
    pub x: Offset,
    /// Tiles along y from the middle of the room.
    #[serde(default)]
    pub y: Offset,
    /// What it says the first time.
    #[serde(default)]
    pub lines: Lines,
    /// What it says each later time.
    #[serde(default)]
    pub again: Lines,
    /// What it gives, once its first lines are read.
    pub reward: Option<Reward>,
}

check_fields!(NpcDef { speaker, room, x, y, lines, again, reward });

/// Something said, which holds the world until it is dismissed.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct LineDef {
    /// Who says it. If it is left out, nobody: it is narration.
    pub speaker: Option<Ref<SpeakerId>>,
    /// Whether it is said only in a save's first run.
    #[serde(default)]
    pub teaching: bool,
}

check_fields!(LineDef { speaker, teaching });

/// A speaker has only a name, a colour and the like.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct SpeakerDef {}
