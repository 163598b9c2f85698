//! Everything that a host can do to a run.

use serde::{Deserialize, Serialize};

use super::orders::{Damage, Shoot, Spawn};
use crate::base::math::Vector;
use crate::base::terrain::Tile;
use crate::content::defs::bonus::Bonus;
use crate::content::ids::{
    DoorId, DroneKind, ElementId, ModKind, PickupKind, PoolId, ShipId, StatId, StatusKind,
    WeaponKind,
};
use crate::run::{Outcome, WeaponId};
use crate::world::terms::{EnemyId, Entity, Feature, PilotId, Rules, ShotId, Target};

/// A change to a run, for [`Sim::edit`](crate::Sim::edit). It is plain data, so it can be recorded or sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Edit {
    /// Adds an enemy.
    Spawn(Spawn),
    /// Fires a shot.
    Shoot(Shoot),
    /// Adds a pickup.
    Drop {
        /// Its kind.
        kind: PickupKind,
        /// Where.
        position: Vector,
        /// The XP that it carries.
        xp: u32,
    },
    /// Takes anything away with no reward, even an enemy whose death is still to be settled.
    /// The last pilot cannot leave.
    Remove(Entity),
    /// Moves anything at once. A body goes to the nearest place where it fits.
    Place {
        /// What.
        entity: Entity,
        /// Where to.
        position: Vector,
    },
    /// Has an enemy move at a velocity, in place of its own movement, until told otherwise.
    /// Statuses slow it as they would its own.
    Steer {
        /// Which.
        enemy: EnemyId,
        /// Units a second, or `None` to let it go.
        velocity: Option<Vector>,
    },
    /// Sets the host's own number on anything.
    SetTag {
        /// What.
        entity: Entity,
        /// The number.
        tag: u64,
    },
    /// Deals damage.
    Damage(Damage),
    /// Takes every hit point, whatever the defences. The death pays its rewards.
    Kill(Target),
    /// Restores hit points, up to the maximum.
    Heal {
        /// Whose.
        target: Target,
        /// How many.
        amount: f32,
    },
    /// Gets a fallen pilot up.
    Revive(PilotId),
    /// Says whether a pilot is safe from all but [`Edit::Kill`].
    SetInvulnerable {
        /// Whose.
        pilot: PilotId,
        /// Whether.
        invulnerable: bool,
    },
    /// Adds stacks of a status. Giving an element's status is applying that element.
    GiveStatus {
        /// To whom.
        target: Target,
        /// Which status.
        kind: StatusKind,
        /// How many.
        stacks: u32,
        /// The held weapon whose bonuses its damage has, if any.
        weapon: Option<WeaponId>,
    },
    /// Ends a status.
    TakeStatus {
        /// Whose.
        target: Target,
        /// Which status.
        kind: StatusKind,
    },
    /// Gives a weapon, even a locked one, if there is a slot for it and no more than its `copies`
    /// would be held.
    GiveWeapon {
        /// Whose.
        pilot: PilotId,
        /// Its kind.
        kind: WeaponKind,
        /// Its level, from 1.
        level: u32,
    },
    /// Raises or lowers a held weapon's level.
    SetWeaponLevel {
        /// Which.
        weapon: WeaponId,
        /// Its level, from 1.
        level: u32,
    },
    /// Takes a weapon away. Its shots fly on.
    TakeWeapon(WeaponId),
    /// Gives a copy of a mod.
    GiveMod {
        /// Whose.
        pilot: PilotId,
        /// Its kind.
        kind: ModKind,
    },
    /// Takes a copy of a mod away.
    TakeMod {
        /// Whose.
        pilot: PilotId,
        /// Its kind.
        kind: ModKind,
    },
    /// Adds an effect on a stat.
    GiveBonus {
        /// Whose.
        pilot: PilotId,
        /// Which stat.
        stat: StatId,
        /// The effect.
        bonus: Bonus,
    },
    /// Takes back an effect that [`Edit::GiveBonus`] gave.
    TakeBonus {
        /// Whose.
        pilot: PilotId,
        /// Which stat.
        stat: StatId,
        /// The effect, as it was given.
        bonus: Bonus,
    },
    /// Adds just this much XP. Each new level owes a choice.
    GiveXp {
        /// Whose.
        pilot: PilotId,
        /// How much.
        amount: u64,
    },
    /// Takes XP away, and with it perhaps levels. Regaining those owes no second choice.
    TakeXp {
        /// Whose.
        pilot: PilotId,
        /// How much.
        amount: u64,
    },
    /// Adds the XP that reaches the start of a later level.
    GiveLevels {
        /// Whose.
        pilot: PilotId,
        /// How many levels later.
        levels: u32,
    },
    /// Adds just this much gold to the wallet.
    GiveGold(u64),
    /// Takes gold from the wallet, if there is that much.
    TakeGold(u64),
    /// Owes a pilot a choice from a pool, after any that it is owed already.
    OpenOffer {
        /// Whose.
        pilot: PilotId,
        /// Which pool.
        pool: PoolId,
    },
    /// Adds a pilot, in the first free seat.
    AddPilot {
        /// Its ship, or `None` for the content's default.
        ship: Option<ShipId>,
        /// Where.
        position: Vector,
    },
    /// Switches a feature off for every pilot.
    Lock(Feature),
    /// Switches a feature on again.
    Unlock(Feature),
    /// Replaces the rules. Start from [`Sim::rules`](crate::Sim::rules).
    SetRules(Rules),
    /// Ends the run, after settling the deaths that were waiting for a tick.
    EndRun(Outcome),
    /// Replaces the host's own bytes, which follow snapshots, clones and replays.
    SetHostState(Vec<u8>),
    /// Draws a number from the host's own random stream, which follows them too.
    Draw {
        /// The number is at least 0, and less than this, which is from 1 to 16,777,216.
        below: u32,
    },
    /// Sets every tile that a rectangle overlaps. Bodies that no longer fit move to where they do.
    SetTerrain {
        /// Its least corner.
        corner: Vector,
        /// Its size.
        size: Vector,
        /// What they become.
        tile: Tile,
    },
    /// Turns a held weapon into one of its evolutions, if the recipe is met.
    Evolve {
        /// Which.
        weapon: WeaponId,
        /// What it becomes.
        into: WeaponKind,
    },
    /// Adds crystals.
    GiveCrystals {
        /// Whose.
        pilot: PilotId,
        /// Of which element.
        element: ElementId,
        /// How many.
        count: u32,
    },
    /// Takes crystals away, and with them the mods of their thresholds.
    TakeCrystals {
        /// Whose.
        pilot: PilotId,
        /// Of which element.
        element: ElementId,
        /// How many.
        count: u32,
    },
    /// Chooses the drones that a launch sends out.
    SetBay {
        /// Whose.
        pilot: PilotId,
        /// Their classes. One may be there more than once.
        drones: Vec<DroneKind>,
    },
    /// Fills or drains a drone meter.
    SetDroneMeter {
        /// Whose.
        pilot: PilotId,
        /// How full, from 0 to 1.
        share: f32,
    },
    /// Adds one drone, whatever the bay and the meter hold.
    AddDrone {
        /// Whose.
        pilot: PilotId,
        /// Its class.
        kind: DroneKind,
        /// Where.
        position: Vector,
    },
    /// Adds a pickup that gives every pilot a weapon, whatever their slots.
    DropWeapon {
        /// Which weapon.
        kind: WeaponKind,
        /// Where.
        position: Vector,
    },
    /// Says a line, after any that are waiting. The world stands until it is dismissed.
    Say {
        /// The id of one of the story's speakers, or else any name. Empty for narration.
        speaker: String,
        /// The words.
        text: String,
    },
    /// Tells the player what to do, in place of whatever the story does. `None` takes that back.
    SetObjective(Option<String>),
    /// Seals a story's gate until told otherwise, or lifts that seal. A fight keeps its own gates sealed.
    SetGate {
        /// Its door.
        door: DoorId,
        /// Whether.
        sealed: bool,
    },
    /// Has a shot fly straight at a velocity, in place of any homing or curve.
    SteerShot {
        /// Which.
        shot: ShotId,
        /// Units a second.
        velocity: Vector,
    },
}

impl From<Spawn> for Edit {
    fn from(order: Spawn) -> Self {
        Self::Spawn(order)
    }
}

impl From<Shoot> for Edit {
    fn from(order: Shoot) -> Self {
        Self::Shoot(order)
    }
}

impl From<Damage> for Edit {
    fn from(order: Damage) -> Self {
        Self::Damage(order)
    }
}
