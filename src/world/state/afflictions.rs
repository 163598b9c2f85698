//! Who has which status.
//!
//! A target's doses of one status are summed in one record, and wait to run out in one queue. So
//! a tick costs the same for a target with a thousand doses as for a target with one, and
//! nothing for one whose status neither hurts nor ends in it.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::enemies::MAX_STATUS_FACTOR;
use super::ledger::{AccountId, Ledger};
use crate::base::agenda::Agenda;
use crate::base::audit::{Audit, ensure};
use crate::base::column::Column;
use crate::base::handle::Handle;
use crate::base::math::{Bound, whole_power};
use crate::base::reuse::clone_reusing;
use crate::content::Defs;
use crate::content::defs::status::{Aspect, Stacking, StatusDef};
use crate::content::ids::{ContentId, StatusKind};
use crate::content::limits::{MAX_DOSES, MAX_PILOTS};
use crate::world::terms::Target;

/// The potency of a stack that deals just the status's own damage. Whole numbers add and subtract
/// without drift.
pub(crate) const FULL_POTENCY: f64 = 10_000.0;

/// The part of an affliction that one giver is behind.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct Share {
    /// Of all its stacks together.
    pub potency: u64,
    /// Potency summed over the ticks since damage was last dealt.
    pub owed: u64,
    pub account: AccountId,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Affliction {
    /// Tells its doses from those of an earlier affliction that was cured.
    serial: u32,
    /// One for each seat, and a last for whatever is no pilot's.
    pub shares: [Share; MAX_PILOTS + 1],
    pub stacks: u32,
    pub last_tick: u32,
    pub next_pulse: u32,
    /// The time up to which its shares' `owed` has been summed.
    summed_to: u32,
}

impl Affliction {
    /// Must come before any change of potency, and any look at what is owed.
    fn sum_to(&mut self, time: u32) {
        let ticks = u64::from(time.saturating_sub(std::mem::replace(&mut self.summed_to, time)));
        for share in &mut self.shares {
            share.owed = { share.owed }.saturating_add({ share.potency }.saturating_mul(ticks));
        }
    }

    /// When it next hurts or ends.
    pub(crate) fn due(&self, def: &StatusDef) -> u32 {
        if def.hurts() { self.next_pulse.min(self.last_tick) } else { self.last_tick }
    }

    fn strengthen(&mut self, dosage: Dosage, stacks: u32) -> u64 {
        let (share, potency) =
            (&mut self.shares[dosage.share], dosage.potency.saturating_mul(stacks.into()));
        (share.potency, share.account) =
            ({ share.potency }.saturating_add(potency), dosage.account);
        potency
    }

    /// With no room for more, a stronger dose takes the place of all the stacks, and a weaker one of none.
    fn overwhelm(&mut self, dosage: Dosage) {
        let potency = self.shares.iter().fold(0u64, |sum, share| sum.saturating_add(share.potency));
        if dosage.potency.saturating_mul(self.stacks.into()) > potency {
            self.shares.iter_mut().for_each(|share| share.potency = 0);
            self.strengthen(dosage, self.stacks);
        }
    }
}

/// Some stacks, given at once.
#[derive(Clone, Copy)]
pub(crate) struct Dosage {
    pub stacks: u32,
    /// Of each stack.
    pub potency: u64,
    pub share: usize,
    /// In ticks. Only an aura's differs from its status's own.
    pub duration: u32,
    pub account: AccountId,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(4))]
struct Dose {
    target: Handle,
    serial: u32,
    potency: u64,
    stacks: u16,
    share: u16,
    last_tick: u32,
}

/// One status, on enemies or on pilots.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Track {
    pub afflicted: Agenda<Affliction>,
    /// Oldest first, which is the order in which they run out. The first `spent` already have.
    doses: Column<Dose>,
    spent: u32,
    serial: u32,
    /// The last tick in which statuses ran their course.
    pub time: u32,
    /// Each slot's stacks. Derived, so that a hit need not fetch the target's afflictions.
    #[serde(skip)]
    stacks: Vec<u16>,
}

clone_reusing!(Track { afflicted, doses, spent, serial, time, stacks });

impl Track {
    pub(crate) fn is_idle(&self) -> bool {
        self.afflicted.is_empty() && self.doses.is_empty()
    }

    /// Adds what stacks there is room for, and returns how many the target then has.
    pub(crate) fn add(&mut self, def: &StatusDef, target: Handle, dosage: Dosage, now: u32) -> u32 {
        let has_room = self.doses.len() - (self.spent as usize) < MAX_DOSES;
        if def.stacking == Stacking::Independent && !has_room {
            return self.afflicted.get(target).map_or(0, |affliction| affliction.stacks);
        }
        let (affliction, due) = self.afflicted.entry(target, || {
            self.serial = self.serial.wrapping_add(1);
            let next_pulse = now + def.interval.ticks();
            Affliction { serial: self.serial, next_pulse, ..Affliction::zeroed() }
        });
        if def.hurts() {
            affliction.sum_to(self.time);
        }
        let stacks = dosage.stacks.min(def.max_stacks.0.saturating_sub(affliction.stacks));
        let last_tick = (now + dosage.duration).max(affliction.last_tick);
        match def.stacking {
            Stacking::Refresh if stacks == 0 => affliction.overwhelm(dosage),
            Stacking::Refresh => _ = affliction.strengthen(dosage, stacks),
            Stacking::Independent if stacks == 0 => return affliction.stacks,
            Stacking::Independent => {
                let (potency, serial) = (affliction.strengthen(dosage, stacks), affliction.serial);
                self.doses.push(Dose {
                    target,
                    serial,
                    potency,
                    stacks: stacks as u16,
                    share: dosage.share as u16,
                    last_tick,
                });
            }
        }
        (affliction.stacks, affliction.last_tick) = (affliction.stacks + stacks, last_tick);
        *due = affliction.due(def);
        let stacks = affliction.stacks;
        self.note_stacks(target, stacks);
        stacks
    }

    /// Returns whether the target had it.
    pub(crate) fn cure(&mut self, target: Handle) -> bool {
        self.afflicted.remove(target).map(|_| self.note_stacks(target, 0)).is_some()
    }

    fn note_stacks(&mut self, target: Handle, stacks: u32) {
        if self.stacks.len() <= target.index() {
            self.stacks.resize(target.index() + 1, 0);
        }
        self.stacks[target.index()] = stacks as u16;
    }

    /// Takes the damage that has built up on a target, by giver.
    pub(crate) fn collect(&mut self, target: Handle) -> Option<[Share; MAX_PILOTS + 1]> {
        let affliction = self.afflicted.get_mut(target)?;
        affliction.sum_to(self.time);
        let shares = affliction.shares;
        affliction.shares.iter_mut().for_each(|share| share.owed = 0);
        Some(shares)
    }

    /// Takes away the oldest dose if it has run out, and says whose it was.
    pub(crate) fn expire_dose(&mut self, now: u32) -> Option<Handle> {
        let Some(&dose) = self.doses.get(self.spent as usize).filter(|dose| dose.last_tick <= now)
        else {
            if self.spent as usize * 2 > self.doses.len() {
                self.doses.drain(..std::mem::take(&mut self.spent) as usize);
            }
            return None;
        };
        self.spent += 1;
        if let Some(affliction) = self
            .afflicted
            .get_mut(dose.target)
            .filter(|affliction| affliction.serial == dose.serial)
        {
            affliction.sum_to(self.time);
            affliction.stacks = affliction.stacks.saturating_sub(dose.stacks.into());
            if let Some(share) = affliction.shares.get_mut(usize::from(dose.share)) {
                share.potency = { share.potency }.saturating_sub(dose.potency);
            }
            let stacks = affliction.stacks;
            self.note_stacks(dose.target, stacks);
        }
        Some(dose.target)
    }
}

/// A track for each status, on one sort of target.
#[derive(Serialize, Deserialize)]
pub(crate) struct Tracks(Vec<Track>);

impl Tracks {
    fn new(defs: &Defs) -> Self {
        Self((0..defs.statuses.len()).map(|_| Track::default()).collect())
    }

    pub(crate) fn of_mut(&mut self, kind: StatusKind) -> &mut Track {
        &mut self.0[kind.index()]
    }

    pub(super) fn restore(
        &mut self,
        defs: &Defs,
        ledger: &Ledger,
        is_live: impl Fn(Handle) -> bool,
    ) -> Audit {
        ensure(self.0.len() == defs.statuses.len(), "the statuses")?;
        for (track, (_, def)) in self.0.iter_mut().zip(defs.statuses.iter()) {
            track.afflicted.restore(&is_live)?;
            let is_sound = |affliction: &Affliction| {
                affliction.shares.iter().all(|share| ledger.has(share.account))
                    && affliction.stacks <= def.max_stacks.0
            };
            let all_sound = track.afflicted.iter().all(|(_, affliction)| is_sound(affliction));
            ensure(all_sound && track.spent as usize <= track.doses.len(), "a status")?;
            let stacks: Vec<_> = track
                .afflicted
                .iter()
                .map(|(target, affliction)| (target, affliction.stacks))
                .collect();
            stacks.into_iter().for_each(|(target, stacks)| track.note_stacks(target, stacks));
        }
        Ok(())
    }
}

impl Clone for Tracks {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Afflictions {
    pub pilots: Tracks,
    pub enemies: Tracks,
}

clone_reusing!(Afflictions { pilots, enemies });

impl Afflictions {
    pub(super) fn new(defs: &Defs) -> Self {
        Self { pilots: Tracks::new(defs), enemies: Tracks::new(defs) }
    }

    pub(crate) fn tracks(&self, target: Target) -> &Tracks {
        match target {
            Target::Pilot(_) => &self.pilots,
            Target::Enemy(_) => &self.enemies,
        }
    }

    pub(crate) fn tracks_mut(&mut self, target: Target) -> &mut Tracks {
        match target {
            Target::Pilot(_) => &mut self.pilots,
            Target::Enemy(_) => &mut self.enemies,
        }
    }

    pub(crate) fn get(&self, target: Target, kind: StatusKind) -> Option<&Affliction> {
        self.tracks(target).0.get(kind.index())?.afflicted.get(target.handle())
    }

    pub(crate) fn stacks(&self, target: Target, kind: StatusKind) -> u32 {
        self.get(target, kind).map_or(0, |affliction| affliction.stacks)
    }

    /// The product of one of the factors of a live target's statuses, each once a stack.
    pub(crate) fn factor(&self, defs: &Defs, target: Target, aspect: Aspect) -> f32 {
        let (tracks, mut product) = (&self.tracks(target).0, 1.0);
        for &(kind, each) in defs.statuses_on(aspect) {
            if let Some(&stacks @ 1..) = tracks[kind.index()].stacks.get(target.handle().index()) {
                let all = whole_power(each, stacks.into()).at_most(MAX_STATUS_FACTOR);
                product = (product * all).at_most(MAX_STATUS_FACTOR);
            }
        }
        product
    }

    pub(crate) fn clear(&mut self, target: Target) {
        for track in &mut self.tracks_mut(target).0 {
            track.cure(target.handle());
        }
    }
}
