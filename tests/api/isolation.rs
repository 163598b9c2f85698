//! Nothing leaks between runs, and neither saving nor looking changes the future.

use bullet_heaven::fuzzing::assert_sound;
use bullet_heaven::{Bonus, Bot, Content, Edit, Event, Input, Loadout, RunConfig, Sim};

use crate::support::{Scene, played};

#[test]
fn nothing_of_one_run_leaks_into_the_next() {
    let content = Content::bundled();
    let fresh = played(&Content::bundled(), 5, 45.0);
    let mut used = played(&content, 6, 90.0);
    assert_eq!(played(&content, 5, 45.0).summary(), fresh.summary());

    // Even where the next run is made in the memory of the last.
    used.clone_from(&Sim::new(&content, RunConfig::survival(5)).unwrap());
    used.play(45.0);
    assert_eq!(used.summary(), fresh.summary());
}

#[test]
fn saving_and_looking_change_nothing() {
    let mut watched = Sim::new(&Content::bundled(), RunConfig::survival(2)).unwrap();
    let (mut unwatched, mut bot) = (watched.clone(), Bot::new(watched.me()));
    while watched.time() < 40.0 {
        if watched.ticks().is_multiple_of(10) || watched.is_held() {
            assert_sound(&watched);
        }
        let input = bot.input(&watched);
        watched.tick(&[input]);
        unwatched.tick(&[input]);
    }
    assert!(watched.first_pilot().level() > 1);
    assert_eq!(watched.checksum(), unwatched.checksum());
}

#[test]
fn a_reroll_does_not_change_the_waves() {
    let config =
        RunConfig::survival(4).loadout(Loadout::default().bonus("rerolls", Bonus::flat(3.0)));
    let spawns = |rerolls: u32| {
        let mut sim = Sim::new(&Content::bundled(), config.clone()).unwrap();
        sim.edit(Edit::GiveLevels { pilot: sim.me(), levels: 1 }).unwrap();
        for _ in 0..rerolls {
            sim.tick(&[Input::default().choosing(sim.first_pilot().offer().unwrap().reroll())]);
        }
        sim.tick(&[Input::default().choosing(sim.first_pilot().offer().unwrap().skip())]);
        sim.idle(300)
            .into_iter()
            .filter(|event| matches!(event, Event::Spawn { .. }))
            .collect::<Vec<_>>()
    };
    assert!(spawns(0).len() > 10);
    assert_eq!(spawns(3), spawns(0));
}

#[test]
fn a_sim_can_go_to_another_thread() {
    fn assert_shareable<T: Clone + Send + Sync>(_: &T) {}
    let sim = played(&Content::bundled(), 1, 1.0);
    assert_shareable(&sim);
    let checksum = sim.checksum();
    assert_eq!(std::thread::spawn(move || sim.checksum()).join().unwrap(), checksum);
}
