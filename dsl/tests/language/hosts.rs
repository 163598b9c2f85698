//! A host's own statements, values and per-tick logic.

use bullet_heaven::{Damage, Edit, EnemyId, Event, Spawn, Vector};
use bullet_heaven_dsl::{Dialect, Options, Stop, Type};

use crate::support::{load_with, run_all, scenario, verdicts};

fn dialect() -> Dialect {
    let mut dialect = Dialect::default();
    dialect.reason("too_poor");
    let hire = dialect.statement(
        "hire <enemy> near <place:point> [for <price:whole>] [as <name:new_enemy>]",
        |run, args| {
            let price = args.optional("price")?.unwrap_or(10);
            if run.sim().gold() < price {
                return Err(Stop::refused("too_poor", "the wallet is too light"));
            }
            run.edit(Edit::TakeGold(price))?;
            run.edit(Spawn::new(args.id("enemy")?, args.get::<Vector>("place")?).tag(price))
                .map(drop)
        },
    );
    let wage = dialect.value("<it:foe>.wage", Type::Number, |run, args| {
        let enemy = run
            .sim()
            .enemy(args.get::<EnemyId>("it")?)
            .ok_or(Stop::Failed("it has left".to_owned()))?;
        Ok((enemy.tag() as f64 / 2.0).into())
    });
    assert_eq!((hire, wage), (Ok(()), Ok(())));
    // Every spawn costs the pilot a hit point.
    dialect.each_tick(|run| {
        let spawns =
            run.sim().events().iter().filter(|event| matches!(event, Event::Spawn { .. })).count();
        (0..spawns).try_for_each(|_| run.edit(Damage::new(run.pilot()?.id(), 1.0)).map(drop))
    });
    dialect
}

fn verdict(statements: &str) -> String {
    load_with(&dialect(), &[("a.scn", scenario(statements).as_bytes())])
        .map_or_else(|mistakes| mistakes[0].message.clone(), |suite| verdicts(&suite).remove(0))
}

#[test]
fn a_hosts_statements_are_checked_run_and_refused_like_any_other() {
    let cases = [
        (
            "give gold 30; hire tank near (900, 0) as guard for 24; expect guard.wage == 12 and gold == 6",
            "ok",
        ),
        ("refuse hire tank near pilot because too_poor", "ok"),
        ("hire tank near pilot; expect true", "this was refused: the wallet is too light"),
        ("hire tnak near pilot; expect true", "there is no enemy `tnak`"),
        ("hire tank by pilot", "expected `near`, found `by`"),
        ("expect pilot.wage == 1", "a pilot has no field `wage`"),
        ("spawn 3 tank ring 900; wait 1t; expect pilot.hp == pilot.max_hp - 3", "ok"),
        (
            "always pilot.hp == pilot.max_hp; spawn tank at (900, 0); wait 1t",
            "this stopped being true",
        ),
    ];
    for (statements, expected) in cases {
        assert_eq!(verdict(statements), expected, "{statements}");
    }
}

#[test]
fn what_a_host_does_is_formatted_and_is_in_the_replay() {
    let (dialect, text) =
        (dialect(), scenario("give gold 10; hire tank near (900, 0); wait 1t; expect false"));
    assert_eq!(
        dialect
            .parse("a.scn", text.replace(", ", ",").replace("hire", "HIRE"))
            .unwrap()
            .to_string(),
        text
    );
    let report = run_all(&dialect.compile("a.scn", &text).unwrap(), Options::default()).remove(0);
    let replayed = report
        .replay()
        .unwrap()
        .play(&bullet_heaven::Content::bundled())
        .unwrap()
        .verify()
        .unwrap();
    assert_eq!((replayed.enemy_count(), replayed.first_pilot().hp()), (1, 99.0));
}

#[test]
fn a_bad_form_is_refused() {
    for form in [
        "",
        "<n:number> times",
        "go <where:nowhere>",
        "go [<n:number>]",
        "twice <statement>",
        "reroll",
    ] {
        assert!(Dialect::default().statement(form, |_, _| Ok(())).is_err(), "{form}");
    }
}

#[test]
fn a_hosts_own_mistakes_fail_and_do_not_pass_for_something_else() {
    let mut dialect = Dialect::default();
    dialect.value("heat", Type::Number, |_, _| Ok(true.into())).unwrap();
    dialect
        .statement("warm [by <amount:number>]", |_, args| args.optional::<u32>("amount").map(drop))
        .unwrap();
    assert!(dialect.value("foe", Type::Id("enemy"), |_, _| Ok("tank".into())).is_err());
    let cases = [
        ("expect heat < 5", "the host registered this as a number, and gave true"),
        ("warm; warm by 3; expect true", "ok"),
        (
            "warm by -3.5; expect true",
            "`amount` is -3.5, and the statement's code reads it as `u32`",
        ),
    ];
    for (statements, expected) in cases {
        let suite = load_with(&dialect, &[("a.scn", scenario(statements).as_bytes())]).unwrap();
        assert_eq!(verdicts(&suite), [expected]);
    }
}

#[test]
fn logic_that_answers_the_last_tick_fails_nothing_and_other_failures_name_it() {
    assert_eq!(verdict("spawn tank at (900, 0); kill pilot; idle 1t; expect true"), "ok");
    let mut dialect = Dialect::default();
    dialect.each_tick(|run| run.edit(Edit::TakeGold(1)).map(drop));
    let suite =
        load_with(&dialect, &[("a.scn", scenario("wait 1t; expect true").as_bytes())]).unwrap();
    assert!(verdicts(&suite)[0].starts_with("the host's `each_tick` failed during this: "));
}
