//! Which card the bot takes. It judges by what a card would change, so any content will do.

use crate::{Card, CardView, Change, Choice, Ingredient, OfferView, PilotView, Sim, WeaponView};

/// What a new weapon is worth, times the number held, as a share of the bot's whole strength.
const NEW_WEAPON: f32 = 0.9;

/// What it guesses that a mod is worth beyond its numbers, since effects show none.
const MOD_EFFECTS: f32 = 0.05;

/// What an evolution is worth, and what the last step toward one is.
const EVOLUTION: f32 = 1.0;
const LAST_STEP: f32 = 0.2;
/// It spends a reroll when no card is worth this much.
const POOR: f32 = 0.03;

pub(super) fn choose(sim: &Sim, pilot: PilotView<'_>, offer: OfferView<'_>) -> Choice {
    let worths = offer.cards().map(|card| worth(sim, pilot, card)).enumerate();
    match worths.reduce(|best, card| if card.1 > best.1 { card } else { best }) {
        Some((_, worth)) if worth < POOR && pilot.rerolls() > 0 => offer.reroll(),
        Some((place, worth)) if worth >= 0.0 => offer.pick(place),
        _ => offer.skip(),
    }
}

/// Roughly the share by which a card would make the pilot stronger.
fn worth(sim: &Sim, pilot: PilotView<'_>, card: CardView<'_>) -> f32 {
    let weapons = pilot.weapons().count().max(1) as f32;
    let change_worth = |change: Change| match change {
        Change::Stat { stat, weapon, before: Some(before), after } => {
            let name = sim.content().info(stat).map_or("", |info| &info.id);
            // Measured against the mean of the two, so that a first point of armour is not infinite.
            let growth = 2.0 * (after - before) / (after.abs() + before.abs());
            growth
                * if weapon.is_some() { weapon_weight(name) / weapons } else { pilot_weight(name) }
        }
        Change::Hp { before, after } => 0.2 * (after - before) / pilot.max_hp(),
        Change::Threshold { .. } => MOD_EFFECTS,
        _ => 0.0,
    };
    let unseen = match card.card() {
        Card::NewWeapon(_) => return NEW_WEAPON / weapons,
        Card::Evolution { .. } => return EVOLUTION,
        Card::Mod(_) => MOD_EFFECTS,
        Card::WeaponLevel { id, kind } => {
            sim.weapon(id).map_or(0.0, |weapon| step_worth(weapon, Ingredient::Weapon(kind)))
        }
        Card::Crystals(element) => {
            pilot.weapons().map(|weapon| step_worth(weapon, Ingredient::Crystals(element))).sum()
        }
        _ => 0.0,
    };
    unseen + card.changes().into_iter().map(change_worth).sum::<f32>()
}

/// What one more of an ingredient does for a weapon's recipes: the more, the nearer they are.
fn step_worth(weapon: WeaponView<'_>, ingredient: Ingredient) -> f32 {
    let helped = weapon.recipes().filter(|recipe| {
        recipe.needs.iter().any(|need| need.ingredient == ingredient && !need.is_met())
    });
    helped
        .map(|recipe| {
            let steps: u32 =
                recipe.needs.iter().map(|need| need.needed.saturating_sub(need.held)).sum();
            LAST_STEP / (steps as f32).sqrt()
        })
        .sum()
}

fn weapon_weight(stat: &str) -> f32 {
    match stat {
        "damage" | "count" | "volleys" => 1.0,
        "cooldown" => -1.0,
        "size" => 0.7,
        "duration" | "pierce" | "range" | "reaction_damage" => 0.25,
        _ => 0.05,
    }
}

fn pilot_weight(stat: &str) -> f32 {
    match stat {
        "max_hp" => 0.9,
        "move_speed" | "xp_gain" => 0.6,
        "pickup_radius" | "grace" | "drone_recharge" => 0.15,
        "armour" | "regen" | "revives" => 0.08,
        "warp_cooldown" => -0.15,
        _ => 0.0,
    }
}
