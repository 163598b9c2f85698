//! Attacks under way that are not shots: volleys still to be fired, and zones.

use serde::{Deserialize, Serialize};

use super::blow::Blow;
use super::kits::Kits;
use super::ledger::Ledger;
use crate::base::audit::{Audit, ensure, up_to};
use crate::base::handle::Roster;
use crate::base::math::{Vec2, on_map};
use crate::base::reuse::clone_reusing;
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::content::limits::MAX_SALVOS;
use crate::world::terms::{AttackStats, Target};

/// Where an attack is pointed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Aim {
    /// A unit vector.
    pub heading: Vec2,
    pub point: Vec2,
    pub target: Option<Target>,
}

/// One firing of an attack. Everything that fires is queued as one, so effects never recurse.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Salvo {
    pub blow: Blow,
    pub stats: AttackStats,
    /// It fires from wherever this is, and stops if this falls.
    pub attacker: Option<Target>,
    pub origin: Vec2,
    pub aim: Aim,
    /// From this volley on, each chooses a target afresh.
    pub seeks_from: Option<u32>,
    /// Whom it never chooses, and its shots pass through: the one whose hit set it off.
    pub spares: Option<Target>,
    pub fired: u32,
    pub due: u32,
}

impl Salvo {
    /// A salvo whose first volley is due at once, and that keeps its aim.
    pub(crate) fn new(blow: Blow, stats: AttackStats, origin: Vec2, aim: Aim) -> Self {
        let blow = blow.with_stats(&stats);
        Self {
            blow,
            stats,
            attacker: None,
            origin,
            aim,
            seeks_from: None,
            spares: None,
            fired: 0,
            due: 0,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Zone {
    pub tag: u64,
    pub blow: Blow,
    /// Whom its anchor follows.
    pub owner: Option<Target>,
    pub anchor: Vec2,
    /// From the anchor to its centre.
    pub offset: Vec2,
    pub position: Vec2,
    pub previous: Vec2,
    pub radius: f32,
    pub next_pulse: u32,
    pub last_tick: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Attacks {
    pub salvos: Vec<Salvo>,
    pub zone_roster: Roster,
    pub zones: Vec<Zone>,
}

clone_reusing!(Attacks { salvos, zone_roster, zones });

impl Attacks {
    pub(crate) fn queue(&mut self, salvo: Salvo) {
        if self.salvos.len() < MAX_SALVOS {
            self.salvos.push(salvo);
        }
    }

    pub(crate) fn blows(&self) -> impl Iterator<Item = &Blow> {
        self.salvos.iter().map(|salvo| &salvo.blow).chain(self.zones.iter().map(|zone| &zone.blow))
    }

    pub(super) fn audit(&self, defs: &Defs, kits: &Kits, ledger: &Ledger) -> Audit {
        self.zone_roster.audit_dense(self.zones.len())?;
        self.blows().try_for_each(|blow| blow.audit(defs, kits, ledger))?;
        let is_sound = |salvo: &Salvo| {
            let is_aimed = on_map(salvo.origin)
                && on_map(salvo.aim.point)
                && salvo.aim.heading.is_normalized();
            is_aimed && salvo.stats.check().is_ok() && salvo.fired < salvo.stats.volleys
        };
        ensure(self.salvos.iter().all(is_sound), "a volley")?;
        let is_placed = |zone: &Zone| {
            [zone.anchor, zone.offset, zone.position, zone.previous].into_iter().all(on_map)
        };
        ensure(
            self.zones
                .iter()
                .all(|zone| is_placed(zone) && up_to(zone.radius, *Stat::Size.range().end())),
            "a zone",
        )
    }
}
