//! Each statement passing, and each failing.

use bullet_heaven::Content;
use bullet_heaven_dsl::Options;

use crate::support::{load, run_all, scenario, verdict, verdicts};

fn assert_verdicts(cases: &[(&str, &str)]) {
    for (statements, expected) in cases {
        assert_eq!(verdict(statements), *expected, "{statements}");
    }
}

#[test]
fn checks_pass_and_fail() {
    assert_verdicts(&[
        ("expect 1 + 2 * 3 == 7 and not 2 - 1 - 1 > 0 or false", "ok"),
        ("expect -2 * -2 != 4", "this is not true"),
        ("expect 1 ~= 1.00001 and 1 ~= 1.4 +- 0.5 and not 1 ~= 1.001", "ok"),
        ("wait 1.5s; expect tick == 90 and time == 1.5s and time == 1.5 and 20m / 2 > 599s", "ok"),
        ("until tick == 30 within 30t; expect tick == 30", "ok"),
        ("until tick == 31 within 30t", "this was not true within 30t"),
        ("until tick == 0 within 1s; expect tick == 0", "ok"),
        ("always tick < 10; wait 9t", "ok"),
        ("always tick != 5; wait 9t", "this stopped being true"),
        ("always tick > 0; wait 9t", "this is not true"),
        ("give levels 1; always tick == 0; skip", "this stopped being true"),
        ("let n = 0; repeat 3 {; repeat 4 {; let n = n + 1; }; }; expect n == 12", "ok"),
        ("pin kills = 0; pin outcome = none; pin held = false", "ok"),
        ("expect pilot == (0, 0) and (1, 0) != pilot", "ok"),
        ("pin kills = 1", "this pinned value has changed"),
        ("store \"wave 3\"; tag pilot 7; expect stored == \"wave 3\" and pilot.tag == 7", "ok"),
        (
            "join at (5, 5) ship talon as mate; expect pilots == 2; remove mate; expect not mate.alive",
            "ok",
        ),
    ]);
}

#[test]
fn refuse_is_met_only_by_a_refusal() {
    assert_verdicts(&[
        ("refuse reroll", "ok"),
        ("refuse take gold 1 because not_enough", "ok"),
        ("refuse take gold 1 because maxed", "this was refused for another reason"),
        ("refuse give gold 1", "this was not refused"),
        ("refuse pilot 2: reroll", "there is no pilot 2: it has left, or the run needs `pilots 2`"),
        ("refuse damage pilot -1", "`amount` must be from 0 to 1000000000, not -1"),
        ("take gold 1; expect true", "this was refused: there is not that much to take"),
        ("lock move; refuse goto (9, 9) because locked", "ok"),
    ]);
}

#[test]
fn a_case_cannot_pass_without_testing() {
    assert_verdicts(&[
        ("wait 1s", "this scenario checks nothing"),
        ("repeat kills {; expect false; }", "this scenario ran no check"),
        (
            "spawn tank at (9, 9) as it; remove it; expect it.hp >= 0",
            "this is dead or gone, so only its `.alive` can be read",
        ),
        (
            "spawn tank at (9, 9) as it; always it.hp >= 0; kill it; wait 1t",
            "this is dead or gone, so only its `.alive` can be read",
        ),
        (
            "spawn tank at (9, 9) as it; new run; spawn tank at (9, 9); expect it.alive",
            "this name has nothing: the statement that gives it did not run, or made nothing, in this run",
        ),
        ("expect 1 / kills > 0", "1 / 0 is not a finite number"),
        (
            "give levels 1; wait 1t; expect true",
            "this needs another tick, but pilot 1's offer holds the world",
        ),
        ("give levels 1; idle 1s; expect time == 0", "ok"),
        ("give levels 1; autoplay; wait 1t; expect not held", "ok"),
        (
            "end run; until false within 1s",
            "this needs another tick, but the run has ended in victory",
        ),
        ("rule arena (50, 50); goto (500, 0); expect true", "the pilot gets no nearer than 464"),
        (
            "spawn kills - 1 tank ring 9; expect true",
            "expected a whole number from 0 to 1000000, found -1",
        ),
    ]);
}

#[test]
fn a_matrix_has_a_case_for_each_combination() {
    let suite = load("scenario \"m\" for n in 1..3, kind in [tank, Mite] {\n spawn $n $kind ring 500\n expect enemies(tank) == $n\n}").unwrap();
    let names: Vec<&str> = suite.cases().iter().map(|case| case.name()).collect();
    assert_eq!(
        names,
        ["m [n=1, kind=tank]", "m [n=1, kind=mite]", "m [n=2, kind=tank]", "m [n=2, kind=mite]"]
    );
    assert_eq!(verdicts(&suite), ["ok", "this is not true", "ok", "this is not true"]);
}

#[test]
fn a_matrix_goes_through_the_content_that_its_scenario_sets_up() {
    let suite = load(
        "scenario \"m\" for hull in ships {\n set ships.barge = {}\n ship $hull\n expect true\n}",
    )
    .unwrap();
    assert_eq!(
        suite.cases().iter().map(|case| case.name()).collect::<Vec<_>>(),
        ["barge", "wisp", "talon", "kindle", "heron", "shepherd", "comet"]
            .map(|hull| format!("m [hull={hull}]"))
    );
}

#[test]
fn a_variable_named_seed_seeds_the_run() {
    let suite =
        load("scenario \"s\" for seed in [1, 18446744073709551615] {\n expect false\n}").unwrap();
    let seeds: Vec<u64> = run_all(&suite, Options::default())
        .iter()
        .map(|report| report.replay().unwrap().summary().seed)
        .collect();
    assert_eq!(seeds, [1, u64::MAX]);
}

#[test]
fn a_define_takes_ids_names_points_and_conditions() {
    let defines = "define put(kind, name, place) {\n spawn $kind at $place as $name\n}\n\
        define holds(condition) {\n wait 1t\n expect $condition\n}\n\
        define both(kind, hp) {\n put($kind, it, (900, 0))\n holds(it.hp == 2 * $hp)\n}\n";
    let verdict = |statements: &str| {
        verdicts(&load(&(defines.to_owned() + &scenario(statements))).unwrap()).remove(0)
    };
    assert_eq!(verdict("set enemies.tank.hp = 50; both(tank, 20 + 5)"), "ok");
    assert_eq!(verdict("set enemies.tank.hp = 45; both(tank, 20 + 5)"), "this is not true");
}

#[test]
fn a_host_steps_one_tick_at_a_time() {
    let suite =
        load(&scenario("give levels 1; skip; wait 2t; give gold 5; press stats; expect gold == 6"))
            .unwrap();
    let (mut runner, mut seen) = (suite.cases()[0].start(Options::default()), Vec::new());
    while let Some(sim) = runner.step() {
        seen.push((sim.ticks(), sim.gold()));
    }
    assert_eq!(seen, [(1, 0), (2, 0), (3, 0), (4, 5)]);
    assert!(runner.step().is_none() && runner.finish().failure().is_some());
}

#[test]
fn only_a_failure_has_a_replay_and_it_plays_to_that_failure() {
    let run = |end: &str| {
        let text = scenario(&format!(
            "mode survival; set enemies.swarmer.gold = 7; autoplay; wait 15s; reload; give gold 1; {end}"
        ));
        load(&text).unwrap().cases()[0].run(Options::default())
    };
    assert!(run("expect gold > 0").replay().is_none());
    let replayed = run("expect gold == 0")
        .replay()
        .unwrap()
        .play(&Content::bundled())
        .unwrap()
        .verify()
        .unwrap();
    assert_eq!((replayed.ticks(), replayed.gold()), (900, 7 * replayed.kills() + 1));
}

#[test]
fn a_trace_has_each_statement_and_event() {
    let options = Options::default().trace(true).paranoid(true);
    let report = run_all(
        &load(&scenario("spawn mite at (900, 0); kill all; wait 1t; expect kills == 1")).unwrap(),
        options,
    )
    .remove(0);
    let trace: Vec<&str> = report.trace.iter().map(|line| line.trim()).collect();
    let expected = [
        "0  spawn mite at (900, 0)",
        "0      spawn mite at (900, 0)",
        "0  kill all",
        "0      hit mite at (900, 0) for 5 by the scenario",
        "0  wait 1t",
        "1      death mite at (898, 0) by the scenario",
        "1      drop gem at (898, 0)",
        "1  expect kills == 1",
    ];
    assert_eq!((trace, report.failure()), (expected.to_vec(), None));
}
