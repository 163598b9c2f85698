//! The bundled tutorial, played live.

use crate::support::{load, verdict, verdicts};
use bullet_heaven::{
    BUNDLED_TUTORIAL, Bot, Button, Content, Feature, Input, Meta, Refusal, Replay, Sim,
};
use bullet_heaven_dsl::{Dialect, Options, Standing, Tutorial};

/// Far longer than the tutorial takes.
const HALF_AN_HOUR: u32 = 30 * 60 * 60;

fn begin(text: &str, pilots: usize, meta: &Meta) -> Tutorial {
    let suite = Dialect::default().compile("tutorial.scn", text).unwrap();
    Tutorial::new(&suite.cases()[0], pilots, meta).unwrap()
}

fn bots(sim: &Sim) -> Vec<Bot> {
    sim.pilots().map(|pilot| Bot::new(pilot.id())).collect()
}

/// Has the bot play until a test holds, and says whether it came to.
fn play_until(tutorial: &mut Tutorial, is_there: impl Fn(&Tutorial) -> bool) -> bool {
    let mut bots = bots(tutorial.sim());
    (0..HALF_AN_HOUR).any(|_| {
        let inputs: Vec<Input> = bots.iter_mut().map(|bot| bot.input(tutorial.sim())).collect();
        tutorial.tick(&inputs).unwrap();
        is_there(tutorial)
    })
}

fn finish(tutorial: &mut Tutorial) -> bool {
    play_until(tutorial, |tutorial| tutorial.standing() == Standing::Finished)
}

#[test]
fn it_is_its_own_test_even_when_restored_every_tick() {
    let suite = Dialect::default().compile("tutorial.scn", BUNDLED_TUTORIAL).unwrap();
    let options = Options::default().paranoid(true);
    let report = suite.cases()[0].run(options);
    assert_eq!(report.failure(), None);
    assert_eq!(report.lessons.iter().filter(|lesson| lesson.end > Some(lesson.start)).count(), 10);
}

#[test]
fn each_feature_is_refused_until_its_intro_is_read() {
    use Feature::{Aim, Crystals, Drones, Move, Offers, Stats, Story, Warp, Weapons};
    let unlocks = [
        (1, Move),
        (2, Weapons),
        (3, Offers),
        (4, Stats),
        (5, Aim),
        (6, Warp),
        (7, Drones),
        (8, Crystals),
        (10, Story),
    ];
    let mut tutorial = begin(BUNDLED_TUTORIAL, 1, &Meta::default());
    for (place, &(lesson, feature)) in unlocks.iter().enumerate() {
        assert!(play_until(&mut tutorial, |it| it.lessons().len() == lesson
            && it.sim().line().is_some()));
        let everything = Input::moving([1.0, 0.0])
            .aiming([1.0, 0.0])
            .pressing(Button::Warp)
            .pressing(Button::Drones);
        let time = tutorial.sim().time();
        (0..30).for_each(|_| _ = tutorial.tick(&[everything]).unwrap());
        let sim = tutorial.sim();
        assert_eq!(sim.time(), time, "the intro holds the world");
        for &(_, later) in &unlocks[place..] {
            assert!(sim.is_locked(later), "{later} in lesson {lesson}");
            let button = [(Stats, Button::Stats), (Warp, Button::Warp), (Drones, Button::Drones)]
                .into_iter()
                .find(|&(of, _)| of == later);
            button.iter().for_each(|&(_, button)| {
                assert_eq!(
                    sim.can_press(sim.first_pilot().id(), button),
                    Err(Refusal::Locked(later))
                )
            });
        }
        let read = Input::default().choosing(sim.line().unwrap().dismiss());
        [read, Input::default()].iter().for_each(|&input| _ = tutorial.tick(&[input]).unwrap());
        assert!(!tutorial.sim().is_locked(feature), "{feature} after its intro");
    }
}

#[test]
fn the_fourth_pick_waits_for_the_stats_sheet() {
    let mut tutorial = begin(BUNDLED_TUTORIAL, 1, &Meta::default());
    assert!(
        play_until(&mut tutorial, |it| it.lessons().len() == 4 && it.sim().objective().is_some())
    );
    (0..600).for_each(|_| _ = tutorial.tick(&[]).unwrap());
    assert!(tutorial.sim().first_pilot().offer().is_none() && tutorial.lessons().len() == 4);
    tutorial.tick(&[Input::default().pressing(Button::Stats)]).unwrap();
    let pilot = tutorial.sim().first_pilot();
    assert_eq!(tutorial.sim().can(pilot.id(), pilot.offer().unwrap().pick(0)), Ok(()));
}

#[test]
fn a_recorded_tutorial_replays_exactly_and_pays_nothing() {
    let (mut tutorial, mut meta) = (begin(BUNDLED_TUTORIAL, 1, &Meta::default()), Meta::default());
    assert!(finish(&mut tutorial));
    let replay = Replay::from_bytes(&tutorial.replay().to_bytes()).unwrap();
    let again = replay.play(&Content::bundled()).unwrap().verify().unwrap();
    assert_eq!(
        (again.checksum(), tutorial.sim().summary().ticket),
        (tutorial.sim().checksum(), None)
    );
    tutorial.record(&mut meta);
    assert_eq!((meta.tutorial_done, meta.gold()), (true, 0));
}

#[test]
fn falling_begins_the_lesson_again() {
    let text = "tutorial \"t\" {\n lock story\n lesson \"one\" {\n give gold 5\n }\n lesson \"two\" {\n give gold 1\n whenever presses(interact) > 0: kill pilot\n objective \"Warp\" until events(warp) > 0\n }\n}";
    let mut tutorial = begin(text, 1, &Meta::default());
    let press = |button| [Input::default().pressing(button)];
    let standings = [press(Button::Interact), [Input::default()], [Input::default()]]
        .map(|inputs| tutorial.tick(&inputs).unwrap());
    assert_eq!(standings, [Standing::Playing, Standing::Fallen, Standing::Playing]);
    let sim = tutorial.sim();
    assert_eq!(
        (sim.gold(), sim.ticks(), sim.objective(), tutorial.lessons().len()),
        (6, 1, Some("Warp"), 2)
    );
    tutorial.tick(&press(Button::Warp)).unwrap();
    assert_eq!(tutorial.tick(&[]), Ok(Standing::Finished));
    assert!(tutorial.replay().play(&Content::bundled()).unwrap().verify().is_ok());
}

#[test]
fn quitting_comes_back_to_the_start_of_the_same_lesson() {
    for pilots in [1, 2] {
        let (mut tutorial, mut meta) =
            (begin(BUNDLED_TUTORIAL, pilots, &Meta::default()), Meta::default());
        for lesson in 1..=10 {
            assert!(play_until(&mut tutorial, |it| it.lessons().len() == lesson
                && it.sim().objective().is_some()));
            tutorial.record(&mut meta);
            tutorial = begin(BUNDLED_TUTORIAL, pilots, &meta);
            tutorial.tick(&[]).unwrap();
            assert_eq!((tutorial.lessons().len(), meta.tutorial_done), (lesson, false));
        }
        assert!(finish(&mut tutorial));
    }
}

#[test]
fn skipping_takes_two_presses_close_together() {
    let (mut tutorial, mut meta) = (begin(BUNDLED_TUTORIAL, 1, &Meta::default()), Meta::default());
    tutorial.press_skip();
    assert!(tutorial.is_asking_to_skip());
    (0..180).for_each(|_| _ = tutorial.tick(&[]).unwrap());
    tutorial.press_skip();
    tutorial.record(&mut meta);
    assert_eq!((tutorial.standing(), meta.tutorial_done), (Standing::Playing, false));
    tutorial.press_skip();
    tutorial.record(&mut meta);
    assert_eq!((tutorial.standing(), meta.tutorial_done), (Standing::Skipped, true));
}

/// Any stick, buttons and answer. `dice` gives a number below its argument.
fn any_input(sim: &Sim, seat: usize, dice: &mut impl FnMut(u32) -> u32) -> Input {
    let mut stick = || [0; 2].map(|_| dice(5) as f32 - 2.0);
    let input = Input::moving(stick()).aiming(stick());
    let input = input.pressing(
        [Button::Warp, Button::Stats, Button::Drones, Button::Interact][dice(4) as usize],
    );
    let offer = sim.pilots().nth(seat).and_then(|pilot| pilot.offer());
    let answer = offer.map(|offer| [offer.pick(dice(3) as usize), offer.skip()][dice(2) as usize]);
    sim.line().map(|line| line.dismiss()).or(answer).into_iter().fold(input, Input::choosing)
}

#[test]
fn no_way_of_playing_strands_a_team() {
    let factor: u64 = std::env::var("MORE_CASES").map_or(1, |factor| factor.parse().unwrap());
    for seed in 0..40 * factor {
        let mut state = seed;
        let mut dice = |below: u32| {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as u32 % below
        };
        let pilots = 1 + seed as usize % 2;
        let mut tutorial = begin(BUNDLED_TUTORIAL, pilots, &Meta::default());
        let mut bots = bots(tutorial.sim());
        for _ in 0..dice(200) {
            let held: Vec<_> = (0..pilots)
                .map(|seat| (dice(3) > 0).then(|| any_input(tutorial.sim(), seat, &mut dice)))
                .collect();
            for _ in 0..dice(120) {
                let inputs: Vec<Input> = bots
                    .iter_mut()
                    .zip(&held)
                    .map(|(bot, held)| held.unwrap_or_else(|| bot.input(tutorial.sim())))
                    .collect();
                tutorial.tick(&inputs).unwrap();
            }
        }
        assert!(
            finish(&mut tutorial),
            "seed {seed}: {tutorial:?} {:?} {:?}",
            tutorial.sim().objective(),
            tutorial.sim().story()
        );
    }
}

#[test]
fn a_wait_under_a_line_fails_and_so_does_an_objective_that_is_never_met() {
    let held = verdict("say echo \"Hello\"; wait 1s; expect kills == 0");
    assert_eq!(held, "this needs another tick, but a line holds the world");
    let unmet =
        "tutorial \"t\" {\n lock all\n lesson \"l\" {\n objective \"o\" until gold > 0\n }\n}";
    assert_eq!(verdicts(&load(unmet).unwrap()), ["this objective was not met within 10 minutes"]);
}
