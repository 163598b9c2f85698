//! Carrying out effects, and the mods that react to what happens.

use super::damage::{self, Harm, Nature};
use super::search::aim_along;
use super::{rewards, spawning, statuses, upgrades};
use crate::base::math::{Bound, Vec2, confined};
use crate::content::Defs;
use crate::content::defs::attack::{Attack, Effects};
use crate::content::defs::item::ModDef;
use crate::content::defs::stat::Stat;
use crate::content::ids::ModKind;
use crate::world::state::attacks::Salvo;
use crate::world::state::blow::Blow;
use crate::world::state::kits::KitId;
use crate::world::state::{HIT_WORK, World};
use crate::world::terms::{PilotId, Side, Source, Target};

/// What set some effects off.
#[derive(Clone, Copy)]
pub(crate) struct Occasion {
    /// Whose the effects are, and with what kit.
    pub cause: Blow,
    /// Whom it happened to, and so who gets any status.
    pub subject: Option<Target>,
    /// Who is healed, and gets any upgrades or gems.
    pub pilot: Option<PilotId>,
    pub position: Vec2,
    pub heading: Vec2,
    /// The hit points that the hit took, if it was a hit.
    pub dealt: f32,
    /// Copies of the mod, by which amounts are multiplied.
    pub copies: u32,
    /// The factor on the damage of any attack that is fired.
    pub power: f32,
}

impl Occasion {
    /// Something that happened to a pilot, where it is.
    pub(crate) fn of_pilot(world: &mut World, id: PilotId, source: Source) -> Self {
        let account = world.ledger.account(source, Some(id), world.clock.time);
        let pilot = &world.pilots[id];
        let cause = Blow { kit: pilot.kit, ..Blow::plain(Side::Friendly, account, 0.0) };
        let (position, heading) = (pilot.flight.position, pilot.flight.heading);
        Self {
            cause,
            subject: Some(id.into()),
            pilot: Some(id),
            position,
            heading,
            dealt: 0.0,
            copies: 1,
            power: 1.0,
        }
    }

    /// The same occasion, for a mod to react to.
    pub(crate) fn for_mod(
        mut self,
        world: &mut World,
        kind: ModKind,
        copies: u32,
        effects: &Effects,
    ) -> Self {
        if effects.fire.is_some()
            || effects.leech.is_some()
            || effects.heal.0 + effects.damage.0 > 0.0
        {
            self.cause.account =
                world.ledger.account(Source::Mod(kind), self.pilot, world.clock.time);
        }
        Self { copies, power: copies as f32, ..self }
    }
}

/// Rolls the effects' chance and carries them out, all but a split. Returns whether they happened.
pub(crate) fn apply(
    world: &mut World,
    defs: &Defs,
    effects: &Effects,
    occasion: &Occasion,
) -> bool {
    if !world.random.combat.chance(effects.chance.0) {
        return false;
    }
    let &Occasion { cause, subject, position, copies, .. } = occasion;
    if let Some(target) = subject.filter(|_| effects.damage.0 > 0.0) {
        hurt(world, defs, target, effects.damage.0 * occasion.power, cause);
    }
    for (target, (kind, stacks)) in subject
        .into_iter()
        .flat_map(|target| effects.status.iter().map(move |status| (target, status)))
    {
        statuses::give(world, defs, target, kind, stacks.0 * copies, &cause);
    }
    rewards::earn_gold(world, defs, u64::from(effects.gold.0) * u64::from(copies));
    rewards::earn_xp(world, defs, u64::from(effects.xp.0) * u64::from(copies));
    if let Some(pilot) = occasion.pilot.filter(|&pilot| world.pilots.get(pilot).is_some()) {
        favour(world, defs, effects, occasion, pilot);
    }
    spawning::spawn_around(world, defs, &effects.spawn, position, 0.0);
    if let Some(attack) = &effects.fire {
        fire(world, defs, attack, occasion);
    }
    true
}

/// A pilot's `damage` stat counts against enemies, and not against the pilot.
fn hurt(world: &mut World, defs: &Defs, target: Target, amount: f32, cause: Blow) {
    let blow =
        Blow { kit: if target.foes() == cause.side { cause.kit } else { KitId::BARE }, ..cause };
    let damage = (f64::from(amount) * world.kits[blow.kit].scale(defs.stat(Stat::Damage)))
        .at_most(1e15) as f32;
    damage::deal(
        world,
        defs,
        &Harm { target, blow: Blow { damage, ..blow }, nature: Nature::Direct, shot_tag: None },
    );
}

/// The effects that are for one pilot.
fn favour(world: &mut World, defs: &Defs, effects: &Effects, occasion: &Occasion, pilot: PilotId) {
    let healing = effects.heal.0 + effects.leech.map_or(0.0, |share| share.0 * occasion.dealt);
    if healing > 0.0 {
        let source = world.ledger[occasion.cause.account].source;
        damage::heal(world, defs, pilot.into(), healing * occasion.copies as f32, Some(source));
    }
    if !effects.crystals.is_empty() && world.spend(100 * HIT_WORK) {
        for (element, count) in effects.crystals.iter() {
            world.pilots[pilot].build.add_crystals(element, count.0 * occasion.copies);
        }
        upgrades::settle(world, defs, pilot);
    }
    if effects.vacuum && world.spend(world.pickups.records.len()) {
        let gems = world.pickups.records.iter_mut().filter(|pickup| pickup.kind == defs.gem);
        gems.for_each(|gem| gem.drawn_to = pilot.seat() as u16);
    }
    if !effects.upgrades.is_empty() {
        let count = world
            .random
            .loot
            .weighted(effects.upgrades.iter().map(|(count, weight)| (count.0, weight.0)))
            .unwrap_or(0);
        // An upgrade looks at every card, which is the work of many hits.
        if world.spend(count as usize * 100 * HIT_WORK) {
            upgrades::open_chest(world, defs, pilot, count);
        }
    }
}

/// Queues an attack. It goes off with the next volleys, and chooses its target then.
fn fire(world: &mut World, defs: &Defs, attack: &Attack, occasion: &Occasion) {
    let blow = Blow { attack: attack.id, primary: false, generation: 0, ..occasion.cause };
    let stats = world.kits[blow.kit].attack_stats(defs, attack).amplified(occasion.power);
    let origin = confined(occasion.position, 0.0, world.half_size());
    let aim = aim_along(world, origin, occasion.heading, stats.range);
    world.attacks.queue(Salvo {
        seeks_from: Some(0),
        spares: occasion.subject,
        ..Salvo::new(blow, stats, origin, aim)
    });
}

/// Lets each of a pilot's mods react, with the effects that `hook` picks out of it.
/// `adjust` says what about the occasion is not the pilot's own.
pub(crate) fn react<'a>(
    world: &mut World,
    defs: &'a Defs,
    id: PilotId,
    hook: impl Fn(&'a ModDef) -> Option<&'a Effects>,
    adjust: impl Fn(Occasion) -> Occasion,
) {
    for index in 0..world.pilots[id].build.mods.len() {
        let held = world.pilots[id].build.mods[index];
        react_with(world, defs, id, held, hook(&defs.mods[held.0]), &adjust);
    }
}

/// Lets so many copies of one mod react, if it has effects for the occasion.
pub(crate) fn react_with(
    world: &mut World,
    defs: &Defs,
    id: PilotId,
    (kind, copies): (ModKind, u32),
    effects: Option<&Effects>,
    adjust: impl Fn(Occasion) -> Occasion,
) {
    if let Some(effects) = effects.filter(|_| world.spend(HIT_WORK)) {
        let occasion = adjust(Occasion::of_pilot(world, id, Source::Mod(kind)));
        apply(world, defs, effects, &Occasion { copies, power: copies as f32, ..occasion });
    }
}
