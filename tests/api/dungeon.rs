//! Generated dungeons, and builds that outlast a dive. How a dive plays is in `scenarios/dungeon.scn`.

use std::assert_matches;
use std::collections::BTreeSet;

use bullet_heaven::{
    AreaKind, Bot, ConfigError, Content, Document, Edit, Input, Meta, Outcome, Passage,
    RestoreError, RunConfig, SaveFormat, Sim, TILE_SIZE, Tile,
};
use serde_json::{Value, json};

fn patched(patch: Value) -> Content {
    Content::bundled().patched([Document::new("patch", patch.to_string())]).unwrap()
}

fn dive(content: &Content, meta: &mut Meta) -> Sim {
    Sim::new(content, RunConfig::dungeon(meta.runs_played() + 1).loadout(meta.begin_run(content)))
        .unwrap()
}

#[test]
fn the_boss_can_be_reached_in_five_thousand_dungeons_and_its_arena_is_as_authored() {
    let content = Content::bundled();
    let mut arenas = BTreeSet::new();
    for seed in 0..5_000 {
        let sim = Sim::new(&content, RunConfig::dungeon(seed).depth(1 + seed as u32 % 12)).unwrap();
        let (dungeon, terrain) = (sim.dungeon().unwrap(), sim.terrain());
        let way = terrain.route(dungeon.entrance(), dungeon.arena(), sim.first_pilot().radius());
        assert_eq!(way.and_then(|way| way.last().copied()), Some(dungeon.arena()), "seed {seed}");

        let arena = dungeon.areas().find(|area| area.kind == AreaKind::Arena).unwrap();
        let tiles = terrain.tiles_in(arena.corner, arena.size);
        arenas.insert(Vec::from_iter(
            tiles.map(|(at, _)| [at.x - arena.corner.x, at.y - arena.corner.y].map(f32::to_bits)),
        ));
        let [corner, size] = [
            [arena.corner.x - TILE_SIZE, arena.corner.y - TILE_SIZE],
            [arena.size.x + 2.0 * TILE_SIZE, arena.size.y + 2.0 * TILE_SIZE],
        ];
        let walls = terrain.tiles_in(corner, size).filter(|&(_, tile)| tile == Tile::WALL).count();
        assert_eq!(walls, 2 * (32 + 24) - 4, "seed {seed}: one door, four tiles wide");
    }
    assert_eq!(arenas.len(), 1);
}

#[test]
fn every_sleeper_and_treasure_can_be_reached_whatever_the_arena_and_the_size() {
    for (seed, (x, y, rooms)) in (0..).zip([(6, 6, 1), (40, 6, 2), (6, 40, 30), (15, 12, 60)]) {
        let content = patched(
            json!({ "dungeon": { "rooms": rooms, "biomass": 4, "arena": { "x": x, "y": y, "obstacles": null } } }),
        );
        let sim = Sim::new(&content, RunConfig::dungeon(seed)).unwrap();
        let dungeon = sim.dungeon().unwrap();
        for place in
            dungeon.sleepers().map(|it| it.position).chain(sim.pickups().map(|it| it.position()))
        {
            assert!(!sim.terrain().tile_at(place).blocks(Passage::Movement));
            assert!(sim.terrain().route(dungeon.entrance(), place, 14.0).is_some(), "{place:?}");
        }
        assert!(
            sim.terrain().route([0.0, 0.0], dungeon.entrance(), 14.0).is_none(),
            "the hub is apart"
        );
    }
}

#[test]
fn a_dungeon_follows_from_its_seed_and_depth_and_has_pits_and_barricades() {
    let tiles = |seed, depth| {
        let sim = Sim::new(&Content::bundled(), RunConfig::dungeon(seed).depth(depth)).unwrap();
        sim.terrain().tiles().map(|(_, tile)| tile).collect::<Vec<_>>()
    };
    assert!(tiles(1, 1) == tiles(1, 1) && tiles(1, 1) != tiles(2, 1) && tiles(1, 1) != tiles(1, 2));
    assert!(tiles(1, 1).contains(&Tile::PIT) && tiles(1, 1).contains(&Tile::BARRICADE));
}

#[test]
fn the_bot_clears_the_first_depth_alone_and_in_a_team() {
    let content = Content::bundled();
    let outcomes = (1..=40).map(|seed| {
        let mut sim =
            Sim::new(&content, RunConfig::dungeon(seed).pilots(if seed % 5 == 0 { 3 } else { 1 }))
                .unwrap();
        let mut bots: Vec<Bot> = sim.pilots().map(|pilot| Bot::new(pilot.id())).collect();
        while sim.outcome().is_none() {
            let inputs: Vec<Input> = bots.iter_mut().map(|bot| bot.input(&sim)).collect();
            sim.tick(&inputs);
            assert!(sim.time() < 900.0, "seed {seed} is stuck");
        }
        sim.outcome()
    });
    assert!(outcomes.filter(|&outcome| outcome == Some(Outcome::Victory)).count() > 30);
}

#[test]
fn what_cannot_be_a_dungeon_is_refused() {
    let error = |patch: Value| {
        Content::bundled()
            .patched([Document::new("patch", patch.to_string())])
            .unwrap_err()
            .to_string()
    };
    let obstacle = |x: i32| json!({ "dungeon": { "arena": { "obstacles": { "it": { "x": x, "y": 100, "width": 64, "height": 64 } } } } });
    assert!(error(obstacle(0)).contains("dungeon.arena.obstacles.it: it could bar the way"));
    assert!(error(obstacle(460)).contains("within the arena"));
    assert!(error(json!({ "dungeon": { "boss": null } })).contains("needs a `boss`"));
    let begin = |content, depth| Sim::new(&content, RunConfig::dungeon(1).depth(depth)).err();
    assert_eq!(begin(patched(json!({ "dungeon": null })), 1), Some(ConfigError::NoDungeon));
    assert_eq!(begin(Content::bundled(), 0), Some(ConfigError::Depth(0)));
    assert_eq!(begin(Content::bundled(), 1_000), None);
}

#[test]
fn a_change_to_the_dungeon_stops_only_dives_from_continuing() {
    let other = patched(json!({ "dungeon": { "rooms": 3 } }));
    let restored = |config| {
        Sim::restore(&other, &Sim::new(&Content::bundled(), config).unwrap().snapshot()).err()
    };
    assert_eq!(restored(RunConfig::survival(1)), None);
    assert_matches!(restored(RunConfig::dungeon(1)), Some(RestoreError::OtherContent { .. }));
}

/// The first pilot's weapons, mods and cards, by id.
fn build(sim: &Sim) -> Vec<String> {
    let pilot = sim.first_pilot();
    let weapons = pilot.weapons().map(|it| format!("{} {}", it.info().id, it.level()));
    let mods = pilot
        .mods()
        .map(|(kind, copies)| format!("{} {copies}", sim.content().info(kind).unwrap().id));
    let cards = pilot
        .offer()
        .into_iter()
        .flat_map(|offer| offer.cards())
        .map(|card| format!("{}?", card.name()));
    weapons.chain(mods).chain(cards).collect()
}

#[test]
fn a_build_outlasts_a_crash_and_a_patch_that_lacks_some_of_it() {
    let extra = json!({ "weapons": { "lance": { "levels": { "2": {}, "3": {} } } }, "mods": { "luck": { "copies": 3 } } });
    let (content, mut meta) = (patched(extra), Meta::default());
    let mut sim = dive(&content, &mut meta);
    let pilot = sim.first_pilot().id();
    sim.edit(Edit::GiveWeapon { pilot, kind: content.id("lance").unwrap(), level: 3 }).unwrap();
    (0..3).for_each(|_| {
        _ = sim.edit(Edit::GiveMod { pilot, kind: content.id("luck").unwrap() }).unwrap()
    });
    sim.edit(Edit::GiveLevels { pilot, levels: 2 }).unwrap();
    meta.keep_expedition(&sim.summary()).unwrap();
    let format = SaveFormat::default();
    let mut meta = format.decode(&format.encode(&meta).unwrap()).unwrap().meta;
    assert_eq!(build(&dive(&content, &mut meta)), build(&sim));

    let capped =
        patched(json!({ "weapons": { "lance": {} }, "mods": { "luck": { "copies": 1 } } }));
    for (other, held) in [
        (capped, &["blaster 1", "rift_bolt 1", "lance 1", "luck 1"][..]),
        (Content::bundled(), &["blaster 1", "rift_bolt 1"]),
    ] {
        let sim = dive(&other, &mut meta);
        assert_eq!(
            (&build(&sim)[..held.len()], build(&sim).len(), sim.first_pilot().choices_owed()),
            (&held.iter().map(|it| it.to_string()).collect::<Vec<_>>()[..], held.len() + 3, 2)
        );
        meta.abandon(&sim.summary()).unwrap();
    }
    assert_eq!(build(&dive(&content, &mut meta))[..4], build(&sim)[..4]);
}

#[test]
fn a_seat_that_sits_a_dive_out_keeps_its_build_and_a_dive_finishes_no_tutorial() {
    let (content, mut meta) = (Content::bundled(), Meta::default());
    let mut team = Sim::new(
        &content,
        RunConfig::dungeon(1).depth(2).pilots(2).loadout(meta.begin_run(&content)),
    )
    .unwrap();
    let pilot = team.pilots().last().unwrap().id();
    team.edit(Edit::GiveLevels { pilot, levels: 4 }).unwrap();
    meta.abandon(&team.summary()).unwrap();
    let mut alone = dive(&content, &mut meta);
    meta.keep_expedition(&alone.summary()).unwrap();
    alone.edit(Edit::AddPilot { ship: None, position: [0.0, 50.0].into() }).unwrap();
    assert_eq!(alone.pilots().map(|pilot| pilot.level()).collect::<Vec<_>>(), [1, 5]);
    assert!(!meta.tutorial_done);
}

#[test]
fn a_build_that_was_edited_into_nonsense_still_gives_a_sound_run() {
    let weapons = vec![json!({ "id": "BLADE", "origin": "?", "level": 0 }); 500];
    let offer = json!([{ "weapon_level": "blade" }, { "weapon_level": "blade" }, { "evolution": "tempest" }, "gold", "gold", "healing", { "mod": "sniper" }]);
    let counts = json!([{ "id": "sniper", "count": 4e9 }, { "id": "sniper", "count": 0 }, { "id": "fire", "count": 4e9 }]);
    let build = json!({ "xp": 1e19, "levels_paid": 4e9, "choices": 4e9, "weapons": weapons, "mods": counts, "crystals": counts, "offer": offer });
    let save = json!({ "schema_version": 1, "expedition": { "cleared": 4e9, "pilots": [build] } });
    let mut loaded = SaveFormat::default().decode(save.to_string().as_bytes()).unwrap();
    assert_eq!(loaded.notes(), [""; 0]);
    let mut sim = dive(&Content::bundled(), &mut loaded.meta);
    (0..200).for_each(|_| sim.tick(&[Input::moving([1.0, 0.0])]));
    assert_eq!(Sim::restore(sim.content(), &sim.snapshot()).unwrap().checksum(), sim.checksum());
}

#[test]
fn an_older_dive_does_not_undo_a_deeper_one() {
    let (content, mut meta) = (Content::bundled(), Meta::default());
    let (older, mut newer) = (dive(&content, &mut meta), dive(&content, &mut meta));
    newer.edit(Edit::EndRun(Outcome::Victory)).unwrap();
    meta.bank(&newer.summary()).unwrap();
    meta.abandon(&older.summary()).unwrap();
    assert_eq!(meta.expedition().cleared(), 1);
}

#[test]
fn a_weapon_keeps_an_origin_that_the_content_lacks() {
    let weapons = json!([{ "id": "blade", "origin": "gone", "level": 2 }]);
    let save = json!({ "schema_version": 1, "expedition": { "pilots": [{ "weapons": weapons }] } });
    let mut meta = SaveFormat::default().decode(save.to_string().as_bytes()).unwrap().meta;
    let summary = serde_json::to_value(dive(&Content::bundled(), &mut meta).summary()).unwrap();
    assert_eq!(summary["expedition"]["pilots"][0]["weapons"], weapons);
}
