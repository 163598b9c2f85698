//! The host's door: what it refuses, and what lets a host bring mechanics of its own.

use bullet_heaven::{
    Bonus, ConfigError, Content, Damage, Edit, EditError, Event, Input, Outcome, Refusal,
    RunConfig, Shoot, Sim, Source, Spawn, limits,
};
use serde_json::json;

use crate::support::{Scene, patched, sandbox};

#[test]
fn a_bad_edit_says_what_is_wrong() {
    let small =
        Content::from_json(r#"{ "enemies": { "a": {} }, "weapons": { "b": {} } }"#).unwrap();
    let mut sim = sandbox(&small);
    let (kind, pilot, foreign) = (sim.id("a"), sim.me(), Content::bundled().id("tank").unwrap());
    let cases: [(Edit, &str); 7] = [
        (
            Spawn::new(kind, [f32::NAN, 0.0]).into(),
            "`position` must be from -2000000 to 2000000, not NaN",
        ),
        (Spawn::new(foreign, [0.0, 0.0]).into(), "the enemy id is not from this run's content"),
        (
            Shoot::new([0.0, 0.0], [1.0, 0.0]).life(-1.0).into(),
            "`life` must be from 0 to 3600, not -1",
        ),
        (
            Damage::new(pilot, f32::INFINITY).into(),
            "`amount` must be from 0 to 1000000000, not inf",
        ),
        (Edit::TakeGold(1), "there is not that much to take"),
        (Edit::Remove(pilot.into()), "a run has from one to four pilots"),
        (
            Edit::SetHostState(vec![0; limits::MAX_HOST_STATE_BYTES + 1]),
            "there can be at most 1048576 bytes of host state",
        ),
    ];
    for (edit, message) in cases {
        assert_eq!(sim.edit(edit).unwrap_err().to_string(), message);
    }
    sim.edit(Edit::EndRun(Outcome::Victory)).unwrap();
    assert_eq!(sim.edit(Edit::GiveGold(1)), Err(Refusal::RunOver.into()));
}

#[test]
fn a_bad_config_says_what_is_wrong() {
    let error = |config: RunConfig| Sim::new(&Content::bundled(), config).unwrap_err();
    assert_eq!(error(RunConfig::survival(1).pilots(5)), ConfigError::PilotCount(5));
    assert_eq!(
        error(RunConfig::survival(1).ship("tallon")).to_string(),
        "there is no ship `tallon`; did you mean `talon`?"
    );
}

#[test]
fn a_stale_handle_never_finds_the_next_occupant_of_its_slot() {
    let mut sim = sandbox(&Content::bundled());
    let enemy = sim.spawn("swarmer", [100.0, 0.0]);
    let shot = sim.edit(Shoot::new([0.0, 0.0], [1.0, 0.0])).unwrap().shot().unwrap();
    let join = Edit::AddPilot { ship: None, position: [9.0, 9.0].into() };
    let pilot = sim.edit(join.clone()).unwrap().pilot().unwrap();
    for entity in [enemy.into(), shot.into(), pilot.into()] {
        sim.edit(Edit::Remove(entity)).unwrap();
    }
    sim.spawn("tank", [100.0, 0.0]);
    sim.edit(Shoot::new([0.0, 0.0], [1.0, 0.0])).unwrap();
    assert_eq!(sim.edit(join).unwrap().pilot().unwrap().seat(), pilot.seat());

    assert!(sim.enemy(enemy).is_none() && sim.shot(shot).is_none() && sim.pilot(pilot).is_none());
    for entity in [enemy.into(), shot.into(), pilot.into()] {
        assert_eq!(sim.edit(Edit::SetTag { entity, tag: 1 }), Err(EditError::NoSuchEntity));
    }
}

#[test]
fn an_edit_that_names_a_lost_weapon_blames_the_weapon() {
    let content = Content::bundled();
    let mut sim = sandbox(&content);
    let enemy = sim.spawn("tank", [100.0, 0.0]);
    let give = Edit::GiveWeapon { pilot: sim.me(), kind: content.id("blaster").unwrap(), level: 1 };
    let weapon = sim.edit(give).unwrap().weapon().unwrap();
    sim.edit(Edit::TakeWeapon(weapon)).unwrap();

    let edits = [
        Damage::new(enemy, 1.0).weapon(weapon).into(),
        Shoot::new([0.0, 0.0], [1.0, 0.0]).weapon(weapon).into(),
        Edit::SetWeaponLevel { weapon, level: 2 },
        Edit::TakeWeapon(weapon),
    ];
    for edit in edits {
        assert_eq!(sim.edit(edit), Err(EditError::NoSuchWeapon));
    }
}

#[test]
fn a_pilot_keeps_its_seat_when_another_leaves() {
    let mut sim = Sim::new(&Content::bundled(), RunConfig::sandbox(1).pilots(2)).unwrap();
    sim.edit(Edit::Remove(sim.me().into())).unwrap();
    sim.tick(&[Input::moving([0.0, -1.0]), Input::moving([0.0, 1.0])]);
    assert_eq!(sim.me().seat(), 1);
    assert!(sim.first_pilot().position().y > 0.0);
}

#[test]
fn an_external_weapon_announces_itself_and_is_credited_with_what_the_host_does() {
    let attack = json!({ "delivery": "external", "stats": { "damage": 7, "cooldown": 0.5 }, "on_hit": { "status": { "slowed": 1 } } });
    let mut sim = sandbox(&patched(json!({ "weapons": { "hex": { "attack": attack } } })));
    let (hex, tank) = (sim.give_weapon("hex"), sim.spawn("tank", [300.0, 0.0]));
    sim.give_mod("poison");
    let firings: Vec<Event> =
        sim.idle(60).into_iter().filter(|event| matches!(event, Event::Firing { .. })).collect();
    assert_eq!((firings.len(), sim.shots().len()), (2, 0));

    let Event::Firing { source: Source::Weapon { id, .. }, target: Some(target), stats, .. } =
        firings[0]
    else {
        panic!("{firings:?}")
    };
    assert_eq!((id, target, stats.damage), (hex, tank.into(), 7.35));
    sim.edit(Damage::new(target, stats.damage).weapon(id)).unwrap();
    let tank = sim.enemy(tank).unwrap();
    assert_eq!((tank.stacks(sim.id("slowed")), tank.stacks(sim.id("poison"))), (1, 1));
    assert_eq!(sim.weapon(hex).unwrap().dealt(), f64::from(7.35f32));
}

#[test]
fn copies_of_a_weapon_have_their_own_levels_and_rows() {
    let mut sim = sandbox(&patched(json!({ "weapons": { "blaster": { "copies": 2 } } })));
    let (first, second) = (sim.give_weapon("blaster"), sim.give_weapon("blaster"));
    let third = Edit::GiveWeapon { pilot: sim.me(), kind: sim.id("blaster"), level: 1 };
    assert_eq!(sim.edit(third), Err(Refusal::Maxed.into()));
    sim.edit(Edit::SetWeaponLevel { weapon: second, level: 2 }).unwrap();
    sim.spawn("ram", [400.0, 0.0]);
    sim.idle(60);
    sim.edit(Edit::TakeWeapon(first)).unwrap();
    sim.idle(60);
    let rows: Vec<_> = sim.summary().damage.iter().map(|row| (row.weapon, row.held)).collect();
    assert_eq!(rows, [(Some(second), 2.0), (Some(first), 1.0)]);
}

#[test]
fn stats_stay_in_range_however_many_multipliers_pile_up() {
    let mut sim = sandbox(&patched(json!({ "mods": { "sniper": { "copies": 2000 } } })));
    let blaster = sim.give_weapon("blaster");
    (0..2000).for_each(|_| sim.give_mod("sniper"));
    assert_eq!(sim.weapon(blaster).unwrap().stats().damage, 1e9);
    sim.edit(Edit::GiveBonus {
        pilot: sim.me(),
        stat: sim.id("damage"),
        bonus: Bonus::multiplier(0.0),
    })
    .unwrap();
    assert_eq!(sim.weapon(blaster).unwrap().stats().damage, 0.0);
}

#[test]
fn the_hosts_bytes_and_random_stream_follow_a_snapshot_and_touch_nothing_else() {
    let content = Content::bundled();
    let mut sim = Sim::new(&content, RunConfig::survival(1)).unwrap();
    let mut untouched = sim.clone();
    sim.edit(Edit::SetHostState(b"wave 3".to_vec())).unwrap();
    let mut restored = Sim::restore(&content, &sim.snapshot()).unwrap();
    let draws = |sim: &mut Sim| {
        [(); 8].map(|()| sim.edit(Edit::Draw { below: 1000 }).unwrap().number().unwrap())
    };
    let drawn = draws(&mut sim);
    assert_eq!((draws(&mut restored), restored.host_state()), (drawn, &b"wave 3"[..]));
    assert!(drawn.iter().any(|&number| number != drawn[0]));
    assert_eq!(sim.idle(120), untouched.idle(120));
}

#[test]
fn edits_with_no_tick_between_them_do_not_pile_up_memory() {
    let mut sim = sandbox(&Content::bundled());
    let enemy = sim.spawn("swarmer", [0.0, 0.0]);
    for step in 0..50_000 {
        sim.edit(Edit::Place { entity: enemy.into(), position: [step as f32, 0.0].into() })
            .unwrap();
    }
    assert_eq!(sim.enemies_in_circle([49_999.0, 0.0], 1.0).len(), 1);
    assert!(sim.snapshot().len() < 50_000);
}

#[test]
fn each_pilot_is_credited_with_its_own_doses() {
    let content =
        patched(json!({ "statuses": { "poison": { "duration": 4, "damage_per_second": 1 } } }));
    let mut sim = Sim::new(&content, RunConfig::sandbox(1).pilots(2)).unwrap();
    let (target, kind) = (sim.spawn("tank", [5_000.0, 0.0]).into(), sim.id("poison"));
    for (pilot, stacks) in sim.pilots().map(|pilot| pilot.id()).zip([3, 1]).collect::<Vec<_>>() {
        let weapon =
            sim.edit(Edit::GiveWeapon { pilot, kind: sim.id("blade"), level: 1 }).unwrap().weapon();
        sim.edit(Edit::GiveStatus { target, kind, stacks, weapon }).unwrap();
    }
    sim.idle(300);
    let rows: Vec<_> =
        sim.summary().damage.iter().take(2).map(|row| (row.seat, row.damage)).collect();
    assert_eq!(rows, [(Some(0), 12.0), (Some(1), 4.0)]);
}

#[test]
fn a_steered_shot_flies_straight_at_its_new_velocity() {
    let mut sim = sandbox(&Content::bundled());
    sim.spawn("tank", [900.0, 0.0]);
    let made = sim.edit(Shoot::new([100.0, 0.0], [200.0, 0.0]).homing(720.0).life(1.0)).unwrap();
    let shot = made.shot().unwrap();
    assert!(sim.edit(Edit::SteerShot { shot, velocity: [f32::NAN, 0.0].into() }).is_err());
    sim.edit(Edit::SteerShot { shot, velocity: [0.0, 120.0].into() }).unwrap();
    sim.idle(30);
    let shot = sim.shot(shot).unwrap();
    assert_eq!((shot.position(), shot.time_left()), ([100.0, 60.0].into(), 0.5));
}

#[test]
fn a_shot_of_a_pilot_who_has_left_takes_no_status_from_the_next_in_that_seat() {
    let content = patched(
        json!({ "statuses": { "dazzled": { "damage_dealt": 0.5 } }, "stats": { "crit_chance": { "base": 0 } } }),
    );
    let (mut sim, far) = (sandbox(&content), [0.0, 5_000.0].into());
    let join = |sim: &mut Sim| {
        sim.edit(Edit::AddPilot { ship: None, position: far }).unwrap().pilot().unwrap()
    };
    let pilot = join(&mut sim);
    let given = sim.edit(Edit::GiveWeapon { pilot, kind: sim.id("blaster"), level: 1 }).unwrap();
    sim.edit(Shoot::new([300.0, 0.0], [400.0, 0.0]).weapon(given.weapon().unwrap())).unwrap();
    sim.spawn("crate", [400.0, 0.0]);
    sim.edit(Edit::Remove(pilot.into())).unwrap();
    let (target, kind) = (join(&mut sim).into(), sim.id("dazzled"));
    sim.edit(Edit::GiveStatus { target, kind, stacks: 1, weapon: None }).unwrap();
    let hit = |event| if let Event::Hit { damage, .. } = event { Some(damage) } else { None };
    assert_eq!(sim.idle(20).into_iter().find_map(hit), Some(10.0));
}
