//! A weapon of the host's own, which the game and its scenarios share.

// ANCHOR: weapon
use bullet_heaven::{Edit, Editor, Event, Shoot, Source, WeaponKind};
use glam::Vec2;

const GAME: &str = r#"{
  "enemies": { "bat": { "hp": 10, "speed": 40 } },
  "weapons": { "boomerang": { "attack": {
    "delivery": "external",
    "stats": { "damage": 10, "cooldown": 2, "shot_speed": 400, "duration": 1.5, "range": 300 }
  } } }
}"#;

/// Answers a tick's events. Call it after every tick of a run that goes on.
fn deliver<E: Editor>(run: &mut E, boomerang: WeaponKind) -> Result<(), E::Error> {
    for event in run.sim().events().to_vec() {
        if let Event::Firing {
            source: Source::Weapon { id, kind }, position, heading, stats, ..
        } = event
            && kind == boomerang
        {
            let toward = Vec2::from(position) + Vec2::from(heading);
            let shot = Shoot::new(position, toward).speed(stats.shot_speed).life(stats.duration);
            run.edit(shot.damage(stats.damage).pierce(100).weapon(id))?;
        }
    }
    // Edits act even while an offer holds the world, and the pull must not build up meanwhile.
    if run.sim().is_held() { Ok(()) } else { draw_home(run, boomerang) }
}

fn draw_home<E: Editor>(run: &mut E, boomerang: WeaponKind) -> Result<(), E::Error> {
    let home = Vec2::from(run.sim().first_pilot().position());
    let in_flight = run
        .sim()
        .shots()
        .filter(|shot| matches!(shot.source(), Source::Weapon { kind, .. } if kind == boomerang));
    let turns: Vec<Edit> = in_flight
        .map(|shot| {
            let pull = (home - Vec2::from(shot.position())) * 0.15;
            Edit::SteerShot {
                shot: shot.id(),
                velocity: (Vec2::from(shot.velocity()) + pull).into(),
            }
        })
        .collect();
    turns.into_iter().try_for_each(|turn| run.edit(turn).map(drop))
}
// ANCHOR_END: weapon

// ANCHOR: dialect
fn dialect() -> bullet_heaven_dsl::Dialect {
    let content = bullet_heaven::Content::from_json(GAME).expect("the game is valid");
    let mut dialect = bullet_heaven_dsl::Dialect::new(content);
    // A scenario may patch the content, so the id is looked up in the run's own.
    dialect.each_tick(|run| deliver(run, run.sim().content().id("boomerang")?));
    dialect
}
// ANCHOR_END: dialect

const SCENARIOS: &str = r#"
# ANCHOR: scenario
scenario "a boomerang hits what is behind the pilot on its way back" {
    set enemies.bat.speed = 0
    give weapon boomerang
    spawn bat at (80, 0) as ahead
    spawn bat at (-100, 0) as behind
    until not ahead.alive within 0.5s
    expect behind.alive
    until not behind.alive within 1.2s
}
# ANCHOR_END: scenario

scenario "a boomerang gains no speed while an offer is open" {
    set enemies.bat.speed = 0
    give weapon boomerang
    spawn bat at (80, 0) as ahead
    spawn bat at (-100, 0) as behind
    until not ahead.alive within 0.5s
    give levels 1
    idle 3s
    skip
    wait 0.5s
    expect behind.alive
    until not behind.alive within 0.7s
}
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    use bullet_heaven::{Bot, Content, RunConfig, Sim};

    // ANCHOR: play
    let content = Content::from_json(GAME)?;
    let mut sim = Sim::new(&content, RunConfig::survival(1))?;
    let mut bot = Bot::new(sim.first_pilot().id());
    while sim.outcome().is_none() && sim.time() < 60.0 {
        sim.tick(&[bot.input(&sim)]);
        if sim.outcome().is_none() {
            deliver(&mut sim, content.id("boomerang")?)?;
        }
    }
    // ANCHOR_END: play
    println!("{} kills", sim.kills());
    assert!(sim.kills() > 0);

    for case in dialect().compile("boomerang.scn", SCENARIOS)?.cases() {
        assert_eq!(case.run(Default::default()).failure(), None);
    }
    Ok(())
}

#[test]
fn it_plays_and_passes() -> Result<(), Box<dyn std::error::Error>> {
    main()
}
