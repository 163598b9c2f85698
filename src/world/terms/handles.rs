//! Handles to what is in the world. A stale one finds nothing, and never another entity.

use serde::{Deserialize, Serialize};

use super::source::Side;
use crate::base::handle::Handle;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident => $variant:ident,)+) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
            pub struct $name(pub(crate) Handle);

            impl From<$name> for Entity {
                fn from(id: $name) -> Self {
                    Self::$variant(id)
                }
            }
        )+

        /// A handle to anything in the world.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Entity {
            $($(#[$doc])* $variant($name),)+
        }
    };
}

handles! {
    /// A pilot.
    PilotId => Pilot,
    /// An enemy.
    EnemyId => Enemy,
    /// A shot.
    ShotId => Shot,
    /// A gem or another pickup.
    PickupId => Pickup,
    /// An area that strikes again and again.
    ZoneId => Zone,
    /// A drone.
    DroneId => Drone,
}

impl PilotId {
    /// The pilot's place among the inputs to [`Sim::tick`](crate::Sim::tick), from 0 to 3.
    /// It never changes, even when others leave.
    pub fn seat(self) -> usize {
        self.0.index()
    }
}

/// Something that has hit points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Target {
    /// A pilot.
    Pilot(PilotId),
    /// An enemy.
    Enemy(EnemyId),
}

impl Target {
    /// The side whose attacks hurt it.
    pub(crate) fn foes(self) -> Side {
        match self {
            Self::Pilot(_) => Side::Hostile,
            Self::Enemy(_) => Side::Friendly,
        }
    }

    pub(crate) fn handle(self) -> Handle {
        match self {
            Self::Pilot(PilotId(handle)) | Self::Enemy(EnemyId(handle)) => handle,
        }
    }
}

impl From<PilotId> for Target {
    fn from(id: PilotId) -> Self {
        Self::Pilot(id)
    }
}

impl From<EnemyId> for Target {
    fn from(id: EnemyId) -> Self {
        Self::Enemy(id)
    }
}

impl From<Target> for Entity {
    fn from(target: Target) -> Self {
        match target {
            Target::Pilot(id) => id.into(),
            Target::Enemy(id) => id.into(),
        }
    }
}
