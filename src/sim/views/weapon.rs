//! A look at a held weapon.

use super::scene::{Scene, debug_by};
use crate::base::math::Bound;
use crate::base::time::TICK_RATE;
use crate::content::Info;
use crate::content::ids::{ElementId, ModKind, StatId, WeaponKind};
use crate::run::WeaponId;
use crate::world::state::build::Weapon;
use crate::world::systems::weapons;
use crate::world::terms::{AttackStats, Need, PilotId};

/// Something that a weapon can become, and how near it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// What it becomes.
    pub into: WeaponKind,
    /// All that it takes, the weapon's own top level first.
    pub needs: Vec<Need>,
}

impl Recipe {
    /// Whether every need is met. The next level then offers it, unless it is banished or held.
    pub fn is_met(&self) -> bool {
        self.needs.iter().all(Need::is_met)
    }
}

/// A mod that crystals give to a weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threshold {
    /// The mod.
    pub kind: ModKind,
    /// The crystals that it takes.
    pub need: Need,
}

/// A weapon that a pilot holds.
#[derive(Clone, Copy)]
pub struct WeaponView<'a> {
    pub(in crate::sim) scene: Scene<'a>,
    pub(in crate::sim) pilot: PilotId,
    pub(in crate::sim) weapon: &'a Weapon,
}

debug_by!(WeaponView: id, kind, level, ready_in, stats, element, dealt);

impl<'a> WeaponView<'a> {
    /// Its handle.
    pub fn id(&self) -> WeaponId {
        self.weapon.id
    }

    /// Its kind.
    pub fn kind(&self) -> WeaponKind {
        self.weapon.kind
    }

    /// Its kind before any evolution.
    pub fn origin(&self) -> WeaponKind {
        self.weapon.origin
    }

    /// Its name, colour and the rest.
    pub fn info(&self) -> &'a Info {
        self.scene.content.own_info(self.kind())
    }

    /// Who holds it.
    pub fn pilot(&self) -> PilotId {
        self.pilot
    }

    /// Its level, from 1.
    pub fn level(&self) -> u32 {
        self.weapon.level
    }

    /// Seconds until it can fire again.
    pub fn ready_in(&self) -> f32 {
        self.weapon.cooling.at_least(0.0) / TICK_RATE
    }

    /// The numbers that it would fire with now. For a post, most are those of what that fires.
    pub fn stats(&self) -> AttackStats {
        AttackStats::new(|stat| self.stat(self.scene.defs().stat(stat)))
    }

    /// Its element, its own or one that a mod gives it.
    pub fn element(&self) -> Option<ElementId> {
        let defs = self.scene.defs();
        weapons::blow(defs, self.weapon).element(defs, &self.scene.world.kits)
    }

    /// What it can evolve into.
    pub fn recipes(&self) -> impl Iterator<Item = Recipe> + use<'a> {
        let (defs, weapon, build) =
            (self.scene.defs(), self.weapon, &self.scene.world.pilots[self.pilot].build);
        let evolutions = defs.weapons[weapon.kind].evolutions.iter();
        evolutions.map(move |(into, recipe)| Recipe {
            into,
            needs: build.needs(defs, weapon, recipe).collect(),
        })
    }

    /// The thresholds of the elements that it names, crossed or not.
    pub fn thresholds(&self) -> impl Iterator<Item = Threshold> + use<'a> {
        let thresholds =
            self.scene.world.pilots[self.pilot].build.thresholds(self.scene.defs(), self.kind());
        thresholds.map(|(need, kind)| Threshold { kind, need })
    }

    /// Any one stat of it, the content's own included. An id from other content gives zero.
    pub fn stat(&self, stat: StatId) -> f32 {
        let (defs, kit) = (self.scene.defs(), &self.scene.world.kits[self.weapon.kit]);
        if defs.stats.has(stat) {
            kit.shown_stat(defs, &defs.weapons[self.kind()].attack, stat)
        } else {
            0.0
        }
    }

    /// The damage that it has dealt, overkill not counted.
    pub fn dealt(&self) -> f64 {
        self.scene.world.ledger[self.weapon.account].dealt
    }
}
