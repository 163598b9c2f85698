//! Gold, XP, and the choices that levels owe.

use super::{deck, sheets};
use crate::base::tally::Tally;
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::world::state::World;
use crate::world::terms::{Event, PilotId};

/// Adds gold to the shared wallet, with every factor applied once.
pub(crate) fn earn_gold(world: &mut World, defs: &Defs, amount: u64) {
    if amount > 0 {
        world.ledger.gold = world.ledger.gold.plus(gold_value(world, defs, amount));
    }
}

/// What an amount of gold comes to when it is earned.
pub(crate) fn gold_value(world: &World, defs: &Defs, amount: u64) -> Tally {
    Tally::scaled(
        amount,
        f64::from(world.setting.rules.gold_factor)
            * f64::from(world.team_stat(defs, Stat::GoldGain)),
    )
}

/// Gives XP to every pilot, so that none has to race another for gems.
pub(crate) fn earn_xp(world: &mut World, defs: &Defs, amount: u64) {
    for id in world.pilots.ids().filter(|_| amount > 0) {
        let gain = Tally::scaled(amount, world.stat(defs, id, Stat::XpGain).into());
        set_xp(world, defs, id, world.pilots[id].progress.xp.plus(gain));
    }
}

/// Sets a pilot's XP. Each level that it reaches for the first time owes a choice.
pub(crate) fn set_xp(world: &mut World, defs: &Defs, id: PilotId, xp: Tally) {
    let pilot = &mut world.pilots[id];
    let before = pilot.level(defs);
    pilot.progress.xp = xp;
    let after = pilot.level(defs);
    if after == before {
        return;
    }
    world.events.extend((before + 1..=after).map(|level| Event::LevelUp { pilot: id, level }));
    while pilot.progress.levels_paid < after - 1 {
        pilot.progress.levels_paid += 1;
        pilot.progress.owed.push_back(None);
    }
    sheets::rebuild(world, defs);
    deck::refresh(world, defs, id);
}
