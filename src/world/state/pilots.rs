//! The pilots, by seat.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::build::{Build, Weapon};
use super::kits::{KitId, Kits};
use super::ledger::Ledger;
use crate::base::audit::{Audit, ensure, up_to};
use crate::base::handle::Handle;
use crate::base::math::{Vec2, on_map};
use crate::base::random::Stream;
use crate::base::tally::Tally;
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::content::ids::{PoolId, ShipId};
use crate::content::limits::MAX_PILOTS;
use crate::run::WeaponId;
use crate::world::terms::{Card, Input, PilotId, Source};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pilot {
    pub id: PilotId,
    pub tag: u64,
    pub flight: Flight,
    pub hull: Hull,
    pub progress: Progress,
    /// Its own, so that no other pilot's choice changes its cards, even after a rollback.
    pub offers: Stream,
    pub build: Build,
    pub kit: KitId,
    /// The drone meter, in ticks at the ordinary rate.
    pub charge: f32,
    /// The last tick's, which tells a new press from a held one.
    pub input: Input,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Flight {
    pub position: Vec2,
    pub previous: Vec2,
    /// The unit vector of the last move.
    pub heading: Vec2,
    /// What is left of knockback.
    pub shove: Vec2,
    /// Ticks since the pilot last moved.
    pub still: u32,
    /// The last tick of the warp.
    pub warp_until: u32,
    pub warp_ready: u32,
    pub warp_step: Vec2,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Hull {
    pub hp: f32,
    /// Attacks do nothing before this time.
    pub grace_until: u32,
    pub invulnerable: bool,
    /// Set from the blow that takes the last hit point until the pilot gets up.
    pub felled_by: Option<Source>,
    /// Whether that fall has been settled.
    pub down: bool,
    /// Ticks for which another pilot has stood by.
    pub reviving: u32,
    pub revives_used: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub xp: Tally,
    /// Levels gained that have owed their choice. XP that is taken and regained owes none again.
    pub levels_paid: u32,
    /// The pool of each choice owed, or `None` for a level's. An offer is for the first.
    pub owed: VecDeque<Option<PoolId>>,
    pub offer: Option<Offer>,
    pub banished: Vec<Card>,
    pub rerolls_used: u32,
    pub banishes_used: u32,
    pub offers_made: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub serial: u32,
    pub cards: Vec<Card>,
}

impl Pilot {
    pub(crate) fn level(&self, defs: &Defs) -> u32 {
        defs.level_at(self.progress.xp.whole())
    }

    pub(crate) fn is_standing(&self) -> bool {
        self.hull.hp > 0.0
    }

    pub(crate) fn is_warping(&self, now: u32) -> bool {
        self.flight.warp_until > 0 && now <= self.flight.warp_until
    }

    /// Whether attacks meet the pilot at all.
    pub(crate) fn is_solid(&self, now: u32) -> bool {
        self.is_standing() && !self.is_warping(now)
    }

    fn audit(&self, defs: &Defs, kits: &Kits, ledger: &Ledger) -> Audit {
        let Flight { position, previous, heading, shove, warp_step, .. } = self.flight;
        let is_placed = [position, previous, shove, warp_step].into_iter().all(on_map)
            && heading.is_normalized();
        ensure(
            is_placed
                && up_to(self.hull.hp, *Stat::MaxHp.range().end())
                && up_to(self.charge, 1e6)
                && kits.has(self.kit),
            "a pilot",
        )?;
        let is_fall_sound = self.is_standing() == self.hull.felled_by.is_none()
            && !(self.hull.down && self.is_standing());
        ensure(
            is_fall_sound && self.hull.felled_by.is_none_or(|source| source.is_in(defs)),
            "a pilot's hull",
        )?;
        self.build.audit(defs, kits, ledger)?;

        let Progress { owed, offer, .. } = &self.progress;
        let is_known = |&card: &Card| match card {
            Card::WeaponLevel { id, kind } => {
                self.build.weapon(id).is_some_and(|weapon| weapon.kind == kind)
            }
            card => card.is_in(defs),
        };
        let is_open = |offer: &Offer| {
            let fits = |card: &Card| is_known(card) && self.build.can_take(defs, *card).is_ok();
            !owed.is_empty()
                && (1..=defs.levelling.cards.0 as usize).contains(&offer.cards.len())
                && offer.cards.iter().all(fits)
        };
        ensure(
            owed.iter().flatten().all(|&pool| defs.pools.has(pool))
                && offer.as_ref().is_none_or(is_open),
            "an offer",
        )
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Pilots {
    seats: [Option<Pilot>; MAX_PILOTS],
    /// How many pilots and weapons there have been.
    joined: u32,
    weapons_made: u64,
}

impl Pilots {
    /// Seats a pilot with no hit points or kit yet, unless every seat is taken.
    pub(crate) fn seat(&mut self, seed: u64, ship: ShipId, position: Vec2) -> Option<PilotId> {
        let seat = self.seats.iter().position(Option::is_none)?;
        let id = PilotId(Handle { slot: seat as u32, generation: self.joined });
        self.joined = self.joined.wrapping_add(1);
        self.seats[seat] = Some(Pilot {
            id,
            tag: 0,
            flight: Flight { position, previous: position, heading: Vec2::X, ..Flight::default() },
            hull: Hull::default(),
            progress: Progress::default(),
            offers: Stream::new(seed, &format!("offers {}", id.0.generation)),
            build: Build::new(ship),
            kit: KitId::BARE,
            charge: 0.0,
            input: Input::default(),
        });
        Some(id)
    }

    pub(crate) fn unseat(&mut self, id: PilotId) {
        self.seats[id.seat()] = None;
    }

    pub(crate) fn get(&self, id: PilotId) -> Option<&Pilot> {
        self.in_seat(id.seat()).filter(|pilot| pilot.id == id)
    }

    pub(crate) fn in_seat(&self, seat: usize) -> Option<&Pilot> {
        self.seats.get(seat)?.as_ref()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Pilot> + Clone {
        self.seats.iter().flatten()
    }

    pub(crate) fn standing(&self) -> impl Iterator<Item = &Pilot> + Clone {
        self.iter().filter(|pilot| pilot.is_standing())
    }

    /// The ids, without borrowing the pilots.
    pub(crate) fn ids(&self) -> impl Iterator<Item = PilotId> + use<> {
        self.seats.each_ref().map(|seat| seat.as_ref().map(|pilot| pilot.id)).into_iter().flatten()
    }

    /// There is always one.
    pub(crate) fn first(&self) -> &Pilot {
        self.iter().next().expect("a run has at least one pilot")
    }

    /// The standing pilot nearest to a point.
    pub(crate) fn nearest(&self, point: Vec2) -> Option<&Pilot> {
        let distance = |pilot: &Pilot| pilot.flight.position.distance_squared(point);
        self.standing()
            .reduce(|best, pilot| if distance(pilot) < distance(best) { pilot } else { best })
    }

    pub(crate) fn weapon(&self, id: WeaponId) -> Option<(&Pilot, &Weapon)> {
        self.iter().find_map(|pilot| Some((pilot, pilot.build.weapon(id)?)))
    }

    /// The id that the next weapon will have.
    pub(crate) fn next_weapon_id(&self) -> WeaponId {
        WeaponId(self.weapons_made)
    }

    pub(crate) fn new_weapon_id(&mut self) -> WeaponId {
        self.weapons_made += 1;
        WeaponId(self.weapons_made - 1)
    }

    pub(super) fn audit(&self, defs: &Defs, kits: &Kits, ledger: &Ledger) -> Audit {
        let is_seated = |(seat, pilot): (usize, &Option<Pilot>)| {
            pilot.as_ref().is_none_or(|pilot| pilot.id.seat() == seat)
        };
        ensure(
            self.iter().next().is_some() && self.seats.iter().enumerate().all(is_seated),
            "the pilots' seats",
        )?;
        let mut weapons = self.iter().flat_map(|pilot| &pilot.build.weapons);
        ensure(
            self.weapons_made < u64::MAX / 2
                && weapons.all(|weapon| weapon.id.0 < self.weapons_made),
            "a weapon",
        )?;
        self.iter().try_for_each(|pilot| pilot.audit(defs, kits, ledger))
    }
}

impl Index<PilotId> for Pilots {
    type Output = Pilot;

    fn index(&self, id: PilotId) -> &Pilot {
        self.seats[id.seat()].as_ref().expect("the id was checked at the door")
    }
}

impl IndexMut<PilotId> for Pilots {
    fn index_mut(&mut self, id: PilotId) -> &mut Pilot {
        self.seats[id.seat()].as_mut().expect("the id was checked at the door")
    }
}
