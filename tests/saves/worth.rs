//! No purchase and no card is dead: each changes what a player sees of a run.

use bullet_heaven::{
    Bot, Button, BuyError, Content, ContentId, DroneKind, Edit, Input, Meta, ModKind, RunConfig,
    ShipId, ShopItemId, Sim, Spawn,
};
use serde_json::json;

use crate::support::{patched, with_gold};

/// All that a player could see of a busy run, in which there is much to pick and the pilot falls.
/// Stats and checksums are left out: they would differ even for a stat that nothing reads.
fn play(content: &Content, config: RunConfig, card: Option<ModKind>) -> Vec<String> {
    let mut sim = Sim::new(content, config).unwrap();
    let (pilot, mut seen) = (sim.first_pilot().id(), Vec::new());
    let weapons = ["nova", "pulse", "chronowell"].map(|name| Edit::GiveWeapon {
        pilot,
        kind: content.id(name).unwrap(),
        level: 1,
    });
    weapons
        .into_iter()
        .chain(card.map(|kind| Edit::GiveMod { pilot, kind }))
        .for_each(|edit| _ = sim.edit(edit));
    sim.edit(Edit::SetDroneMeter { pilot, share: 0.95 }).unwrap();
    sim.edit(Edit::GiveLevels { pilot, levels: 12 }).unwrap();
    let mut bot = Bot::new(pilot);
    while sim.time() < 25.0 && sim.outcome().is_none() {
        let me = sim.first_pilot();
        seen.push(format!(
            "{:?}",
            (
                me.hp(),
                me.xp(),
                me.position(),
                me.rerolls(),
                me.banishes(),
                sim.gold(),
                sim.events()
            )
        ));
        let (here, tick) = (me.position(), sim.ticks());
        let skip =
            me.offer().inspect(|offer| seen.push(format!("{offer:?}"))).map(|offer| offer.skip());
        if tick.is_multiple_of(6) {
            let kind = content
                .id(["swarmer", "shooter", "charger", "mite"][tick as usize / 6 % 4])
                .unwrap();
            let side = [[260.0, 0.0], [0.0, 260.0], [-260.0, 0.0], [0.0, -260.0], [20.0, 0.0]]
                [tick as usize / 6 % 5];
            _ = sim.edit(
                Spawn::new(kind, [here.x + side[0], here.y + side[1]])
                    .hp_factor(3.0)
                    .damage_factor(0.2),
            );
        }
        (tick == 1_400).then(|| sim.edit(Edit::Kill(pilot.into())));
        // It flies as the bot would, but takes no card, and rests at the end.
        let flown = if sim.time() < 19.0 { bot.input(&sim) } else { Default::default() };
        let held = [(Button::Warp, 500..900), (Button::Drones, 0..900)];
        let held =
            held.into_iter().filter(|(_, ticks)| ticks.contains(&tick)).map(|(button, _)| button);
        let input =
            skip.map_or(held.fold(flown, Input::pressing), |skip| Input::default().choosing(skip));
        sim.tick(&[input]);
    }
    seen
}

/// The run that a save sets out on, with the last ship and the last drones that it owns.
fn outing(content: &Content, meta: &mut Meta) -> RunConfig {
    let ship =
        content.ids::<ShipId>().into_iter().rfind(|&ship| meta.owns_ship(content, ship)).unwrap();
    let drone = content
        .ids::<DroneKind>()
        .into_iter()
        .rfind(|&drone| meta.owns_drone(content, drone))
        .unwrap();
    meta.set_bay(content, vec![id_of(content, drone); meta.bay_slots(content)]).unwrap();
    RunConfig::survival(3).ship(id_of(content, ship)).loadout(meta.loadout(content))
}

fn id_of(content: &Content, id: impl ContentId) -> &str {
    &content.info(id).unwrap().id
}

#[test]
fn no_purchase_is_dead() {
    let content = Content::bundled();
    let is_dead = |item: &&str| {
        let mut meta = with_gold(1 << 40);
        if let Err(BuyError::Requires(first)) = meta.clone().buy(&content, item) {
            meta.buy(&content, &first).unwrap();
        }
        let before = play(&content, outing(&content, &mut meta), None);
        meta.buy(&content, item).unwrap();
        play(&content, outing(&content, &mut meta), None) == before
    };
    let items = content.ids::<ShopItemId>().into_iter().map(|item| id_of(&content, item));
    assert_eq!(items.filter(is_dead).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_mod_is_dead_and_one_that_does_nothing_would_be_noticed() {
    let content = patched(
        json!({ "stats": { "luck": {} }, "mods": { "charm": { "bonuses": { "luck": { "flat": 1 } } } } }),
    );
    let config = || RunConfig::survival(3);
    // Holding any mod changes how its own card reads.
    let without_cards = |seen: Vec<String>| {
        seen.into_iter().filter(|line| !line.starts_with("[CardView")).collect::<Vec<_>>()
    };
    let before = without_cards(play(&content, config(), None));
    let mods = content.ids::<ModKind>().into_iter();
    let dead = mods.filter(|&kind| without_cards(play(&content, config(), Some(kind))) == before);
    assert_eq!(dead.map(|kind| id_of(&content, kind)).collect::<Vec<_>>(), ["charm"]);
}
