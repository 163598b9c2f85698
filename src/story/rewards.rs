//! Heals and weapons.

use super::shuffle;
use super::telling::Telling;
use crate::base::math::Vec2;
use crate::content::defs::stat::Stat;
use crate::content::story::defs::Reward;
use crate::world::systems::{collecting, damage, drops, upgrades};
use crate::world::terms::PilotId;

impl Telling<'_> {
    pub(super) fn give(&mut self, reward: &Reward, position: Vec2) {
        for id in self.world.pilots.ids() {
            let amount = reward.heal.map_or(0.0, |share| share.0)
                * self.world.stat(self.defs, id, Stat::MaxHp);
            damage::heal(self.world, self.defs, id.into(), amount, None);
        }
        if let Some(weapon) = &reward.weapon {
            let is_shuffled = self.progress.is_reshuffled && !reward.fixed;
            let kind = if is_shuffled {
                shuffle::weapon(self.plot, self.world.random.seed, weapon.id)
            } else {
                weapon.id
            };
            drops::drop_weapon(self.world, self.defs, kind, position);
        }
    }

    /// A pilot who joins late gets what the team has found, since no offer would bring it.
    pub(crate) fn welcome(&mut self, newcomer: PilotId) {
        let veteran = self.world.pilots.iter().find(|pilot| pilot.id != newcomer);
        let found: Vec<_> = veteran
            .iter()
            .flat_map(|pilot| &pilot.build.weapons)
            .map(|weapon| weapon.origin)
            .collect();
        found.into_iter().for_each(|kind| upgrades::find(self.world, self.defs, newcomer, kind));
    }

    /// Collects every weapon that has been left lying.
    pub(super) fn hand_over_weapons(&mut self) {
        let Some(pilot) = self.world.pilots.standing().next().map(|pilot| pilot.id) else { return };
        while let Some(row) = self
            .world
            .pickups
            .weapons
            .first()
            .and_then(|(id, _)| self.world.pickups.roster.row(id.0))
        {
            collecting::take(self.world, self.defs, row, pilot);
        }
    }

    /// No fight begins that the team has nothing to fight with: it gets what it left behind or,
    /// failing that, a ship's own weapons.
    pub(super) fn ensure_armed(&mut self) {
        let is_unarmed =
            |this: &Self| this.world.pilots.iter().all(|pilot| pilot.build.weapons.is_empty());
        if is_unarmed(self) {
            self.hand_over_weapons();
        }
        if is_unarmed(self) {
            let ship = &self.defs.ships[self.world.pilots.first().build.ship];
            ship.weapons
                .iter()
                .for_each(|weapon| upgrades::arm_team(self.world, self.defs, weapon.id));
        }
    }
}
