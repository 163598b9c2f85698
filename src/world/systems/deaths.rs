//! Sweeping up the enemies that were killed, and paying for each once.

use super::effects::{self, Occasion};
use super::{deeds, drops, rewards, spawning};
use crate::base::math::Vec2;
use crate::content::Defs;
use crate::content::defs::attack::Effects;
use crate::content::defs::item::ModDef;
use crate::content::defs::stat::Stat;
use crate::content::ids::ContentId;
use crate::world::state::World;
use crate::world::state::blow::Blow;
use crate::world::state::enemies::{Enemy, Killing};
use crate::world::state::ledger::AccountId;
use crate::world::terms::{EnemyId, Event, Side, Source};

pub(crate) fn sweep(world: &mut World, defs: &Defs) {
    // Nothing here deals damage, so the list does not grow meanwhile.
    for index in 0..world.enemies.dying.len() {
        let Killing { enemy, account } = world.enemies.dying[index];
        let id = EnemyId(enemy);
        // An edit may have removed it since the blow.
        let Some(row) = world.enemies.row(id) else { continue };
        let (enemy, position) = (*world.enemies.at(row), world.enemies.position(row));
        // Its statuses count toward its last deed, and go with it.
        let last_deed = defs.enemies[enemy.kind]
            .on_death
            .as_ref()
            .map(|effects| (effects, deeds::power(world, defs, id, &enemy, Stat::EnemyShotDamage)));
        spawning::despawn(world, row);
        let (source, pilot) = (world.ledger[account].source, world.ledger[account].pilot);
        world.events.push(Event::Death {
            enemy: id,
            kind: enemy.kind,
            position: position.into(),
            tag: enemy.tag,
            source,
            aura: enemy.aura(defs),
            pilot,
        });
        pay(world, defs, &enemy, position, account);
        set_off(world, defs, &enemy, last_deed, position, account);
    }
    world.enemies.dying.clear();
}

fn pay(world: &mut World, defs: &Defs, enemy: &Enemy, position: Vec2, account: AccountId) {
    let (def, ledger) = (&defs.enemies[enemy.kind], &mut world.ledger);
    if def.counted {
        let kills = &mut ledger.kills[enemy.kind.index()];
        *kills = kills.saturating_add(1);
        ledger[account].kills = ledger[account].kills.saturating_add(1);
    }
    if def.boss {
        ledger.note_boss(enemy.kind, world.clock.time);
    }
    rewards::earn_gold(world, defs, def.gold.0.into());
    match u64::from(def.xp()) {
        xp @ 1.. if defs.levelling.gems => _ = drops::drop(world, defs, defs.gem, position, xp, 0),
        xp => rewards::earn_xp(world, defs, xp),
    }
    drops::roll(world, defs, enemy.drops, position);
}

/// The enemy's own last effects, and then those of its killer's mods.
fn set_off(
    world: &mut World,
    defs: &Defs,
    enemy: &Enemy,
    last_deed: Option<(&Effects, f32)>,
    position: Vec2,
    account: AccountId,
) {
    let (def, source) = (&defs.enemies[enemy.kind], world.ledger[account].source);
    let killer = world.ledger[account].pilot.filter(|&pilot| world.pilots.get(pilot).is_some());
    if let Some((effects, power)) = last_deed {
        let own = world.ledger.account(Source::Enemy(enemy.kind), None, world.clock.time);
        let cause = Blow::plain(Side::Hostile, own, 0.0);
        let occasion = Occasion {
            cause,
            subject: None,
            pilot: killer,
            position,
            heading: Vec2::X,
            dealt: 0.0,
            copies: 1,
            power,
        };
        effects::apply(world, defs, effects, &occasion);
    }
    // A mod's own kills set off no mod, or one blast would clear the field.
    if let Some(pilot) = killer.filter(|_| def.counted && !matches!(source, Source::Mod(_))) {
        let is_for = |def: &ModDef| {
            def.weapons.is_empty()
                || matches!(source, Source::Weapon { kind, .. } if def.names(kind))
        };
        let at_death = |occasion| Occasion { subject: None, position, ..occasion };
        effects::react(
            world,
            defs,
            pilot,
            |def| def.on_kill.as_ref().filter(|_| is_for(def)),
            at_death,
        );
        if let Source::Weapon { kind, .. } = source {
            let attuned =
                |world: &World, index| world.pilots[pilot].build.attuned(defs, kind).nth(index);
            let mut index = 0;
            while let Some(kind) = attuned(world, index) {
                effects::react_with(
                    world,
                    defs,
                    pilot,
                    (kind, 1),
                    defs.mods[kind].on_kill.as_ref(),
                    at_death,
                );
                index += 1;
            }
        }
    }
}
