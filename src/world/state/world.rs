//! The whole state, described once.

use serde::{Deserialize, Serialize};

use super::afflictions::Afflictions;
use super::attacks::Attacks;
use super::dialogue::Dialogue;
use super::drones::Drones;
use super::enemies::Enemies;
use super::kits::Kits;
use super::ledger::Ledger;
use super::pickups::Pickups;
use super::pilots::Pilots;
use super::setting::{Clock, Setting, Streams};
use super::shots::Shots;
use super::workspace::Workspace;
use crate::base::audit::Audit;
use crate::base::checksum::Checksum;
use crate::base::lanes::VectorLevel;
use crate::base::math::{Bound, Vec2};
use crate::base::reuse::{Scratch, clone_reusing};
use crate::base::terrain::{Ground, Tiles};
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::content::limits::MAX_WORK_PER_TICK;
use crate::world::terms::{Event, Feature, OfferTiming, PilotId, Target};

/// What hitting or making one thing counts for, against looking at one body.
pub(crate) const HIT_WORK: usize = 200;

/// Declares the parts of the state. Snapshots, checksums and clones all follow from this one list.
macro_rules! world {
    ($($part:ident: $type:ty,)+) => {
        #[derive(Serialize, Deserialize)]
        pub(crate) struct World {
            $(pub $part: $type,)+
            /// What has happened since the last tick ended.
            #[serde(skip)]
            pub events: Vec<Event>,
            #[serde(skip)]
            pub level: VectorLevel,
            #[serde(skip)]
            pub scratch: Scratch<Workspace>,
        }

        clone_reusing!(World { $($part,)+ events, level, scratch });

        impl World {
            pub(crate) const PARTS: &[&str] = &[$(stringify!($part)),+];

            /// A checksum for each of [`Self::PARTS`].
            pub(crate) fn checksums(&self) -> [Checksum; Self::PARTS.len()] {
                [$(Checksum::of(&self.$part)),+]
            }
        }
    };
}

world! {
    clock: Clock,
    setting: Setting,
    random: Streams,
    terrain: Tiles,
    pilots: Pilots,
    kits: Kits,
    enemies: Enemies,
    shots: Shots,
    attacks: Attacks,
    drones: Drones,
    pickups: Pickups,
    statuses: Afflictions,
    ledger: Ledger,
    dialogue: Dialogue,
}

impl World {
    /// A world with nothing in it, not even a pilot.
    pub(crate) fn new(defs: &Defs, seed: u64, setting: Setting) -> Self {
        Self {
            clock: Clock::default(),
            setting,
            random: Streams::new(seed),
            terrain: Tiles::default(),
            pilots: Pilots::default(),
            kits: Kits::default(),
            enemies: Enemies::new(defs),
            shots: Shots::default(),
            attacks: Attacks::default(),
            drones: Drones::default(),
            pickups: Pickups::default(),
            statuses: Afflictions::new(defs),
            ledger: Ledger::new(defs),
            dialogue: Dialogue::default(),
            events: Vec::new(),
            level: VectorLevel::default(),
            scratch: Scratch::default(),
        }
    }

    /// Checks every index, length and float of a decoded world, and rebuilds what is derived.
    pub(crate) fn restore(&mut self, defs: &Defs) -> Audit {
        let Self {
            clock,
            setting,
            random: _,
            terrain,
            drones,
            pilots,
            kits,
            enemies,
            shots,
            attacks,
            pickups,
            statuses,
            ledger,
            dialogue,
            events: _,
            level: _,
            scratch: _,
        } = self;
        clock.audit()?;
        dialogue.audit()?;
        setting.audit(defs)?;
        ledger.audit(defs)?;
        terrain.restore()?;
        kits.audit(defs)?;
        pilots.audit(defs, kits, ledger)?;
        enemies.restore(defs, ledger)?;
        shots.restore(defs, kits, ledger)?;
        attacks.audit(defs, kits, ledger)?;
        pickups.audit(defs)?;
        drones.audit(defs, pilots, kits, ledger)?;
        statuses.pilots.restore(defs, ledger, |handle| pilots.get(PilotId(handle)).is_some())?;
        statuses
            .enemies
            .restore(defs, ledger, |handle| enemies.crowd.bodies.roster.row(handle).is_some())
    }

    pub(crate) fn now(&self) -> u32 {
        self.clock.time
    }

    pub(crate) fn half_size(&self) -> Vec2 {
        self.setting.rules.half_size()
    }

    pub(crate) fn ground(&self) -> Ground<'_> {
        Ground { tiles: &self.terrain, half_size: self.half_size() }
    }

    /// Whether a line or an open offer stops the world.
    pub(crate) fn is_held(&self) -> bool {
        let offers_hold = self.setting.rules.offers == OfferTiming::Hold
            && !self.setting.is_locked(Feature::Offers);
        self.dialogue.is_open()
            || (offers_hold && self.pilots.iter().any(|pilot| pilot.progress.offer.is_some()))
    }

    pub(crate) fn stat(&self, defs: &Defs, pilot: PilotId, stat: Stat) -> f32 {
        self.kits[self.pilots[pilot].kit].stat(defs, defs.stat(stat))
    }

    /// A stat of the whole team, which every pilot's kit has alike.
    pub(crate) fn team_stat(&self, defs: &Defs, stat: Stat) -> f32 {
        self.kits[self.pilots.first().kit].stat(defs, defs.stat(stat))
    }

    /// Where a target is, if it still has hit points.
    #[inline]
    pub(crate) fn living_position(&self, target: Target) -> Option<Vec2> {
        match target {
            Target::Pilot(id) => self
                .pilots
                .get(id)
                .filter(|pilot| pilot.is_standing())
                .map(|pilot| pilot.flight.position),
            Target::Enemy(id) => self.enemies.living_row(id).map(|row| self.enemies.position(row)),
        }
    }

    /// How far a point is from the nearest pilot. The fallen count too.
    pub(crate) fn clearance(&self, point: Vec2) -> f32 {
        self.pilots
            .iter()
            .map(|pilot| pilot.flight.position.distance(point))
            .fold(f32::MAX, Bound::at_most)
    }

    /// Counts work on attacks, and says whether this tick has room for it.
    pub(crate) fn spend(&mut self, work: usize) -> bool {
        self.scratch.work = self.scratch.work.saturating_add(work);
        self.scratch.work <= MAX_WORK_PER_TICK
    }
}
