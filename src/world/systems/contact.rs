//! Enemies hurting the pilots that they touch.

use super::damage::{Harm, Nature};
use super::{deeds, hits, search};
use crate::base::crowd::{Frame, Probe};
use crate::base::math::{Bound, direction};
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::world::state::World;
use crate::world::state::blow::Blow;
use crate::world::state::brain::Stance;
use crate::world::terms::{Side, Source};

/// Each pilot who can be hurt takes one blow: the hardest among all that it touched in this tick.
pub(crate) fn touch(world: &mut World, defs: &Defs) {
    for id in world.pilots.ids() {
        let (pilot, now) = (&world.pilots[id], world.now());
        if !pilot.is_solid(now) || pilot.hull.invulnerable || now < pilot.hull.grace_until {
            continue;
        }
        let flight = pilot.flight;
        let radius = world.stat(defs, id, Stat::HullRadius);
        let probe = Probe {
            from: flight.previous,
            step: flight.position - flight.previous,
            radius,
            frame: Frame::During,
        };
        let hardest = search::touched(world, &probe, |world, rows| {
            let blows =
                rows.iter().map(|&row| (touch_damage(world, defs, row as usize), row as usize));
            blows.filter(|&(damage, _)| damage > 0.0).max_by_key(|&(damage, _)| damage.to_bits())
        });
        if let Some((damage, row)) = hardest {
            let account =
                world.ledger.account(Source::Enemy(world.enemies.at(row).kind), None, now);
            let harm = Harm {
                target: id.into(),
                blow: Blow::plain(Side::Hostile, account, damage),
                nature: Nature::Attack,
                shot_tag: None,
            };
            hits::strike(
                world,
                defs,
                &harm,
                direction(flight.position - world.enemies.position(row)).unwrap_or(flight.heading),
            );
        }
    }
}

pub(crate) fn touch_damage(world: &World, defs: &Defs, row: usize) -> f32 {
    let (id, enemy) = (world.enemies.id(row), world.enemies.at(row));
    let def = &defs.enemies[enemy.kind];
    let lunging = world.enemies.brains.get(id.0).filter(|brain| brain.stance == Stance::Lunging);
    let damage = match lunging
        .and_then(|brain| def.script.actions[usize::from(brain.action)].lunge.as_ref())
    {
        _ if enemy.hp == 0.0 => 0.0,
        Some(lunge) => {
            lunge.damage.0 * deeds::power(world, defs, id, enemy, Stat::EnemyChargeDamage)
        }
        None => {
            def.contact_damage.0
                * deeds::power(world, defs, id, enemy, Stat::EnemyContactDamage)
                * world.setting.contact.unwrap_or(1.0)
        }
    };
    damage.at_most(*Stat::Damage.range().end())
}
