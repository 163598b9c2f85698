//! What holds whatever players and hosts do.

use bullet_heaven::fuzzing::{self, Step, assert_sound};
use bullet_heaven::{Content, Recorder, Replay, Sim, VectorLevel};

use crate::support::for_cases;

#[test]
fn any_inputs_and_edits_keep_the_state_finite() {
    let content = Content::bundled();
    let (mut kills, mut ticks) = (0, 0);
    for_cases(150, 4_000, |u| {
        let mut sim = Sim::new(&content, fuzzing::config(u, &content)?).unwrap();
        for step in 0.. {
            if u.is_empty() {
                break;
            }
            fuzzing::step(u, &sim)?.apply(&mut sim);
            if step % 8 == 0 {
                assert_sound(&sim);
            }
        }
        (kills, ticks) = (kills + sim.kills(), ticks + (sim.time() * 60.0) as u64);
        Ok(())
    });
    assert!(
        kills > 500 && ticks > 20_000,
        "the cases were too tame: {kills} kills in {ticks} ticks"
    );
}

#[test]
fn an_edit_that_fails_changes_nothing() {
    let (content, mut failures) = (Content::bundled(), 0);
    for_cases(60, 4_000, |u| {
        let mut sim = Sim::new(&content, fuzzing::config(u, &content)?).unwrap();
        while !u.is_empty() {
            match fuzzing::step(u, &sim)? {
                Step::Edit(edit) => {
                    let before = (sim.checksum(), sim.pending_events().len());
                    if sim.edit(edit.clone()).is_err() {
                        assert_eq!(
                            (sim.checksum(), sim.pending_events().len()),
                            before,
                            "{edit:?}"
                        );
                        failures += 1;
                    }
                }
                ticks => ticks.apply(&mut sim),
            }
        }
        Ok(())
    });
    assert!(failures > 500);
}

#[test]
fn a_snapshot_at_any_tick_continues_as_its_twin_does() {
    let content = Content::bundled();
    for_cases(60, 3_000, |u| {
        let mut twin = Sim::new(&content, fuzzing::config(u, &content)?).unwrap();
        let mut restored = twin.clone();
        while !u.is_empty() {
            let step = fuzzing::step(u, &twin)?;
            let has_pending = !twin.pending_events().is_empty();
            restored = Sim::restore(&content, &restored.snapshot()).unwrap();
            step.apply(&mut twin);
            step.apply(&mut restored);
            assert_eq!(restored.checksum(), twin.checksum(), "after {step:?}");
            if matches!(step, Step::Ticks(..)) && !has_pending {
                assert_eq!(restored.events(), twin.events());
            }
        }
        Ok(())
    });
}

#[test]
fn a_replay_reproduces_its_run() {
    let content = Content::bundled();
    for_cases(60, 3_000, |u| {
        let mut sim = Sim::new(&content, fuzzing::config(u, &content)?).unwrap();
        (0..u.int_in_range(0..=5)?)
            .try_for_each(|_| fuzzing::step(u, &sim).map(|step| step.apply(&mut sim)))?;
        let mut recorder = Recorder::new(&sim).check_every(u.int_in_range(1..=90)?);
        while !u.is_empty() {
            match fuzzing::step(u, &sim)? {
                Step::Edit(edit) => _ = recorder.edit(&mut sim, edit),
                Step::Ticks(inputs, count) => {
                    (0..count).for_each(|_| recorder.tick(&mut sim, &inputs))
                }
                step => unreachable!("{step:?}"),
            }
        }
        let replay = Replay::from_bytes(&recorder.replay(&sim).to_bytes()).unwrap();
        assert_eq!(replay.play(&content).unwrap().verify().unwrap().summary(), sim.summary());
        Ok(())
    });
}

#[test]
fn every_vector_level_and_a_rolled_back_clone_give_the_same_bits() {
    let content = Content::bundled();
    for_cases(40, 3_000, |u| {
        let mut lead = Sim::new(&content, fuzzing::config(u, &content)?).unwrap();
        let mut rolled_back = lead.clone();
        let mut others: Vec<Sim> = VectorLevel::available()
            .into_iter()
            .map(|(_, level)| {
                let mut sim = lead.clone();
                sim.set_vector_level(level);
                sim
            })
            .collect();
        while !u.is_empty() {
            let step = fuzzing::step(u, &lead)?;
            fuzzing::step(u, &rolled_back)?.apply(&mut rolled_back);
            rolled_back.clone_from(&lead);
            step.apply(&mut lead);
            for sim in others.iter_mut().chain([&mut rolled_back]) {
                step.apply(sim);
                assert_eq!(
                    (sim.checksum(), sim.events()),
                    (lead.checksum(), lead.events()),
                    "after {step:?}"
                );
            }
        }
        Ok(())
    });
}
