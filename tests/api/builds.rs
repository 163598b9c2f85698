//! Elements, recipes and drones, as a host's screens see them.

use std::collections::BTreeSet;

use bullet_heaven::{
    Button, Card, ConfigError, Content, Damage, Edit, EditError, ElementId, Event, Ingredient,
    Input, Loadout, ReactionId, Refusal, RunConfig, Shoot, Sim, Source,
};

use crate::support::{Scene, sandbox};

#[test]
fn each_pair_of_bundled_elements_has_a_reaction_of_its_own() {
    let content = Content::bundled();
    let elements: Vec<ElementId> = content.ids();
    let pairs = elements.iter().flat_map(|&a| elements.iter().map(move |&b| (a, b)));
    let reactions: BTreeSet<ReactionId> =
        pairs.filter_map(|(a, b)| content.reaction(a, b)).collect();
    assert_eq!((elements.len(), reactions.len(), content.ids::<ReactionId>().len()), (6, 15, 15));
}

#[test]
fn a_recipe_shows_its_progress_and_an_evolution_keeps_the_handle() {
    let mut sim = sandbox(&Content::bundled());
    let (weapon, pilot) = (sim.give_weapon("nova"), sim.me());
    let (nova, into, element) = (sim.id("nova"), sim.id("sunheart"), sim.id("fire"));
    let progress = |sim: &Sim| {
        let recipe = sim.weapon(weapon).unwrap().recipes().next().unwrap();
        assert_eq!(recipe.into, into);
        recipe
            .needs
            .iter()
            .map(|need| (need.ingredient, need.held, need.needed))
            .collect::<Vec<_>>()
    };
    sim.edit(Edit::GiveCrystals { pilot, element, count: 3 }).unwrap();
    assert_eq!(
        progress(&sim),
        [(Ingredient::Weapon(nova), 1, 6), (Ingredient::Crystals(element), 3, 3)]
    );
    let card = Card::Evolution { id: weapon, kind: into };
    assert_eq!(sim.first_pilot().can_take(card), Err(Refusal::RecipeUnmet));
    assert_eq!(
        sim.edit(Edit::Evolve { weapon, into }),
        Err(EditError::Refused(Refusal::RecipeUnmet))
    );

    sim.edit(Edit::SetWeaponLevel { weapon, level: 6 }).unwrap();
    sim.idle(60);
    sim.edit(Edit::Evolve { weapon, into }).unwrap();
    sim.idle(120);
    assert_eq!(sim.weapon(weapon).unwrap().kind(), into);
    let rows: Vec<_> =
        sim.summary().damage.into_iter().map(|row| (row.id, row.weapon, row.held)).collect();
    assert_eq!(rows, [("nova".into(), Some(weapon), 1.0), ("sunheart".into(), Some(weapon), 2.0)]);
}

#[test]
fn events_carry_elements_and_a_killing_blow_still_reacts() {
    let mut sim = sandbox(&Content::bundled());
    let (nova, pulse, enemy) =
        (sim.give_weapon("nova"), sim.give_weapon("pulse"), sim.spawn("tank", [2_000.0, 0.0]));
    let (fire, lightning, plasma) = (sim.id("fire"), sim.id("lightning"), sim.id("plasma"));
    let shot = sim.edit(Shoot::new([0.0, 0.0], [0.0, 1.0]).weapon(nova)).unwrap().shot().unwrap();
    assert_eq!(sim.shot(shot).unwrap().element(), Some(fire));

    sim.edit(Damage::new(enemy, 1.0).weapon(nova)).unwrap();
    sim.edit(Damage::new(enemy, 1e6).weapon(pulse)).unwrap();
    assert_eq!(sim.enemies_in_circle([2_000.0, 0.0], 50.0).len(), 0);
    let seen = sim.idle(1).into_iter().filter_map(|event| match event {
        Event::Hit { element, source: Source::Weapon { .. }, .. } => Some(("hit", element)),
        Event::Reaction { reaction, element, replaced, .. }
            if (reaction, replaced) == (plasma, fire) =>
        {
            Some(("plasma", Some(element)))
        }
        Event::Death { aura, .. } => Some(("death", aura)),
        _ => None,
    });
    let expected = [("hit", fire), ("hit", lightning), ("plasma", lightning), ("death", lightning)];
    assert_eq!(seen.collect::<Vec<_>>(), expected.map(|(what, element)| (what, Some(element))));
    assert_eq!(sim.summary().reactions["plasma"], 1);
}

#[test]
fn a_loadout_chooses_the_bay() {
    let content = Content::bundled();
    let start = |bay: &[&str]| {
        Sim::new(
            &content,
            RunConfig::sandbox(1).loadout(Loadout::default().bay(bay.iter().copied())),
        )
    };
    let mut sim = start(&["logistics", "Bomber"]).unwrap();
    sim.edit(Edit::SetDroneMeter { pilot: sim.me(), share: 1.0 }).unwrap();
    sim.tick(&[Input::default().pressing(Button::Drones)]);
    assert_eq!(
        sim.drones().map(|drone| &drone.info().id).collect::<Vec<_>>(),
        ["logistics", "bomber"]
    );

    assert_eq!(start(&[]).unwrap().can_press(sim.me(), Button::Drones), Err(Refusal::EmptyBay));
    assert_eq!(start(&["bomber"; 17]).unwrap_err(), ConfigError::TooManyDrones);
    assert!(start(&["bomer"]).unwrap_err().to_string().ends_with("did you mean `bomber`?"));
}

#[test]
fn one_pilots_pick_never_changes_anothers_cards() {
    let next_offer = |does_first_pick: bool| {
        let mut sim = Sim::new(&Content::bundled(), RunConfig::sandbox(1).pilots(2)).unwrap();
        for pilot in sim.pilots().map(|pilot| pilot.id()).collect::<Vec<_>>() {
            sim.edit(Edit::GiveLevels { pilot, levels: 2 }).unwrap();
        }
        let mut inputs: Vec<Input> = sim
            .pilots()
            .map(|pilot| Input::default().choosing(pilot.offer().unwrap().pick(0)))
            .collect();
        inputs[0] = if does_first_pick { inputs[0] } else { Input::default() };
        sim.tick(&inputs);
        let offer = sim.pilots().last().unwrap().offer().unwrap();
        (offer.pick(0), offer.cards().map(|card| card.card()).collect::<Vec<_>>())
    };
    assert_eq!(next_offer(true), next_offer(false));
}
