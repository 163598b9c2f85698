//! Which card the bot takes. It judges by what a card would change, so any content will do.

use crate::{Card, CardView, Change, Choice, OfferView, PilotView, Sim};

/// What a new weapon is worth, times the number held, as a share of the bot's whole strength.
const NEW_WEAPON: f32 = 0.9;

/// What it guesses that a mod is worth beyond its numbers, since effects show none.
const MOD_EFFECTS: f32 = 0.05;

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
        _ => 0.0,
    };
    match card.card() {
        Card::NewWeapon(_) => NEW_WEAPON / weapons,
        taken => {
            card.changes().into_iter().map(change_worth).sum::<f32>()
                + if matches!(taken, Card::Mod(_)) { MOD_EFFECTS } else { 0.0 }
        }
    }
}

fn weapon_weight(stat: &str) -> f32 {
    match stat {
        "damage" | "count" | "volleys" => 1.0,
        "cooldown" => -1.0,
        "size" => 0.7,
        "duration" | "pierce" | "range" => 0.25,
        _ => 0.05,
    }
}

fn pilot_weight(stat: &str) -> f32 {
    match stat {
        "max_hp" => 0.9,
        "move_speed" | "xp_gain" => 0.6,
        "pickup_radius" | "grace" => 0.15,
        "armour" | "regen" | "revives" => 0.08,
        "warp_cooldown" => -0.15,
        _ => 0.0,
    }
}
