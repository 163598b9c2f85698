//! Events are complete, in order, and stand alone.

use std::assert_matches;
use std::collections::BTreeSet;

use bullet_heaven::{
    Bot, Content, Edit, Entity, Event, RunConfig, Shape, Shoot, ShotEnd, Sim, Source, Spawn,
};

use crate::support::{Scene, sandbox};

fn names(events: &[Event]) -> Vec<&'static str> {
    events.iter().map(Into::into).collect()
}

#[test]
fn a_ticks_events_are_led_by_those_of_the_edits_before_it() {
    let mut sim = sandbox(&Content::bundled());
    sim.edit(Spawn::new(sim.id("swarmer"), [100.0, 0.0]).tag(7)).unwrap();
    sim.edit(Shoot::new([50.0, 0.0], [100.0, 0.0]).speed(6_000.0).tag(8)).unwrap();
    assert_eq!((names(sim.events()), names(sim.pending_events())), (vec![], vec!["spawn", "shot"]));

    sim.tick(&[]);
    assert_eq!(names(sim.events()), ["spawn", "shot", "hit", "shot_end", "death", "drop"]);
    assert_matches!(
        sim.events()[2],
        Event::Hit { tag: 7, shot_tag: Some(8), damage: 10.0, source: Source::Host, .. }
    );
    assert_matches!(sim.events()[3], Event::ShotEnd { tag: 8, reason: ShotEnd::Spent, .. });
    assert!(
        matches!(sim.events()[4], Event::Death { tag: 7, kind, position, .. } if kind == sim.id("swarmer") && position.x > 90.0)
    );
    sim.tick(&[]);
    assert_eq!(sim.events(), []);
}

#[test]
fn a_shot_says_why_it_ended() {
    let mut sim = sandbox(&Content::bundled());
    let mut rules = sim.rules();
    rules.arena_half_size = Some([200.0, 200.0].into());
    sim.edit(Edit::SetRules(rules)).unwrap();
    let shot = Shoot::new([0.0, 0.0], [1.0, 0.0]);
    let removed = sim.edit(shot).unwrap().shot().unwrap();
    for edit in [shot.life(0.1).into(), shot.into(), Edit::Remove(removed.into())] {
        sim.edit(edit).unwrap();
    }
    let ends = sim.idle(60).into_iter().filter_map(|event| {
        if let Event::ShotEnd { reason, position, .. } = event {
            Some((reason, position.x))
        } else {
            None
        }
    });
    assert_eq!(
        ends.collect::<Vec<_>>(),
        [(ShotEnd::Removed, 0.0), (ShotEnd::Expired, 60.0), (ShotEnd::OutOfBounds, 210.0)]
    );
}

#[test]
fn a_host_can_mirror_the_field_from_events_alone() {
    let mut sim = Sim::new(&Content::bundled(), RunConfig::survival(8)).unwrap();
    for weapon in ["orbit", "seeker", "mines", "glaive"] {
        sim.give_weapon(weapon);
    }
    let (mut bot, mut mirror) = (Bot::new(sim.me()), BTreeSet::<Entity>::new());
    while sim.time() < 200.0 {
        sim.tick(&[bot.input(&sim)]);
        for &event in sim.events() {
            assert!(match event {
                Event::Spawn { enemy, .. } => mirror.insert(enemy.into()),
                Event::Shot { shot, .. } => mirror.insert(shot.into()),
                Event::Drop { pickup, .. } => mirror.insert(pickup.into()),
                Event::Zone { zone, .. } => mirror.insert(zone.into()),
                Event::Death { enemy, .. } | Event::Removal { enemy, .. } =>
                    mirror.remove(&enemy.into()),
                Event::ShotEnd { shot, .. } => mirror.remove(&shot.into()),
                Event::Collect { pickup, .. } | Event::PickupEnd { pickup, .. } =>
                    mirror.remove(&pickup.into()),
                Event::ZoneEnd { zone, .. } => mirror.remove(&zone.into()),
                Event::Drone { drone, .. } => mirror.insert(drone.into()),
                Event::DroneEnd { drone, .. } => mirror.remove(&drone.into()),
                _ => true,
            });
        }
    }
    let enemies = sim.enemies().map(|enemy| Entity::from(enemy.id()));
    let rest = sim
        .shots()
        .map(|shot| shot.id().into())
        .chain(sim.pickups().map(|pickup| pickup.id().into()))
        .chain(sim.drones().map(|drone| drone.id().into()));
    assert_eq!(
        mirror,
        enemies.chain(rest).chain(sim.zones().map(|zone| zone.id().into())).collect()
    );
}

#[test]
fn every_bundled_attack_is_telegraphed_first() {
    let content = Content::bundled();
    let mut attackers = 0;
    for kind in content.ids() {
        let mut sim = sandbox(&content);
        sim.shield();
        sim.edit(Spawn::new(kind, [280.0, 0.0])).unwrap();
        let (mut shown, mut attacked) = (false, false);
        for _ in 0..1_200 {
            sim.tick(&[]);
            attacked |= sim.events().iter().any(|event| matches!(event, Event::Firing { .. }));
            assert!(shown || !attacked, "{}", content.info(kind).unwrap().id);
            shown |= sim
                .telegraphs()
                .any(|telegraph| telegraph.kind == kind && telegraph.time_left > 0.3);
        }
        attackers += usize::from(attacked);
    }
    assert_eq!(attackers, 20);
}

#[test]
fn a_lunge_goes_where_its_telegraph_said() {
    let mut sim = sandbox(&Content::bundled());
    sim.shield();
    let charger = sim.spawn("charger", [400.0, 300.0]);
    let telegraph = loop {
        sim.tick(&[]);
        if let Some(telegraph) = sim.telegraphs().next() {
            break telegraph;
        }
    };
    let Shape::Line { to, .. } = telegraph.shape else { panic!("{telegraph:?}") };
    sim.edit(Edit::Place { entity: sim.me().into(), position: [-900.0, 900.0].into() }).unwrap();
    sim.idle(((telegraph.time_left + 1.0) * 60.0) as u32);
    assert!(glam::Vec2::from(to).distance(sim.enemy(charger).unwrap().position().into()) < 0.1);
}
