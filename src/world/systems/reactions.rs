//! Carrying out the reactions that auras have set off.

use super::effects::{self, Occasion};
use crate::base::math::{Bound, Vec2};
use crate::content::Defs;
use crate::content::defs::stat::Stat;
use crate::world::state::blow::Blow;
use crate::world::state::kits::KitId;
use crate::world::state::{HIT_WORK, Spark, World};
use crate::world::terms::{Side, Source};

/// What a reaction does sets off no other, so the list does not grow meanwhile and no chain goes on.
pub(crate) fn resolve(world: &mut World, defs: &Defs) {
    for index in 0..world.scratch.sparks.len() {
        if world.spend(HIT_WORK) {
            react(world, defs, world.scratch.sparks[index]);
        }
    }
    world.scratch.sparks.clear();
}

fn react(world: &mut World, defs: &Defs, spark: Spark) {
    let Spark { reaction, enemy, position, stacks, by } = spark;
    let pilot = world.ledger[by.account].pilot;
    let account = world.ledger.account(Source::Reaction(reaction), pilot, world.clock.time);
    // The pilot's own bonuses count. Those of the weapon's levels are for the weapon's own numbers.
    let kit = pilot.and_then(|id| world.pilots.get(id)).map_or(KitId::BARE, |pilot| pilot.kit);
    let built_up = 1.0 + defs.auras.per_stack.0 * stacks.saturating_sub(1) as f32;
    let occasion = Occasion {
        cause: Blow { kit, ..Blow::plain(Side::Friendly, account, 0.0) },
        subject: Some(enemy.into()),
        pilot,
        position,
        heading: Vec2::X,
        dealt: 0.0,
        copies: 1,
        power: (by.stat(defs, &world.kits, Stat::ReactionDamage) * built_up).at_most(1e9),
    };
    effects::apply(world, defs, &defs.reactions[reaction].effects, &occasion);
}
