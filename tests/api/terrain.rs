//! Terrain through its view, and what holds among any tiles.

use std::assert_matches;

use arbtest::arbitrary::{Result, Unstructured};
use bullet_heaven::{Content, Edit, EditError, Event, Input, Passage, Sim, TILE_SIZE, Tile};
use glam::Vec2;
use serde_json::json;

use crate::support::{Scene, for_cases, patched, sandbox};

fn lay(sim: &mut Sim, [x, y, width, height]: [f32; 4], tile: Tile) -> Result<(), EditError> {
    sim.edit(Edit::SetTerrain { corner: [x, y].into(), size: [width, height].into(), tile })
        .map(drop)
}

fn point(u: &mut Unstructured<'_>, reach: i16) -> Result<Vec2> {
    Ok(Vec2::new(u.int_in_range(-reach..=reach)?.into(), u.int_in_range(-reach..=reach)?.into()))
}

/// Some walls within 500 units of a place.
fn scatter_walls(u: &mut Unstructured<'_>, sim: &mut Sim, around: Vec2) -> Result<()> {
    for _ in 0..u.int_in_range(3..=30)? {
        let (corner, length) = (around + point(u, 400)?, f32::from(u.int_in_range(1..=200u8)?));
        let [width, height] = if u.arbitrary()? { [length, 1.0] } else { [1.0, length] };
        lay(sim, [corner.x, corner.y, width, height], Tile::WALL).unwrap();
    }
    Ok(())
}

/// How far a point is from the nearest tile, by looking at every one.
fn clearance(sim: &Sim, point: Vec2) -> f32 {
    let gaps = sim.terrain().tiles().map(|(corner, _)| {
        let offset = (point - Vec2::from(corner) - TILE_SIZE / 2.0).abs() - TILE_SIZE / 2.0;
        offset.max(Vec2::ZERO).length()
    });
    gaps.fold(f32::INFINITY, |least, gap| least.clamp(0.0, gap))
}

#[test]
fn a_rectangle_fills_each_tile_that_it_overlaps() {
    let mut sim = sandbox(&Content::bundled());
    lay(&mut sim, [-40.0, 64.0, 41.0, 32.0], Tile::PIT).unwrap();
    let corners: Vec<[f32; 2]> = sim.terrain().tiles().map(|(corner, _)| corner.into()).collect();
    assert_eq!(corners, [[-64.0, 64.0], [-32.0, 64.0], [0.0, 64.0]]);
    assert!(
        matches!(sim.pending_events(), [Event::Terrain { size, .. }] if *size == [96.0, 32.0].into())
    );
    assert_eq!(sim.terrain().tiles_in([-1.0, 0.0], [2.0, 100.0]).count(), 2);

    lay(&mut sim, [5_000.0, -9_000.0, 1.0, 1.0], Tile::WALL).unwrap();
    lay(&mut sim, [-32.0, 0.0, 32.0, 500.0], Tile::OPEN).unwrap();
    let tiles =
        [[-50.0, 70.0], [-1.0, 70.0], [5_000.0, -9_000.0]].map(|at| sim.terrain().tile_at(at));
    assert_eq!(tiles, [Tile::PIT, Tile::OPEN, Tile::WALL]);
}

#[test]
fn bad_terrain_is_refused_and_bad_questions_find_nothing() {
    let mut sim = sandbox(&Content::bundled());
    lay(&mut sim, [64.0, 0.0, 32.0, 32.0], Tile::WALL).unwrap();
    let before = sim.checksum();
    for area in [
        [0.0, 0.0, 0.0, 1.0],
        [0.0, 0.0, 1.0, -1.0],
        [f32::NAN, 0.0, 1.0, 1.0],
        [1.9e6, 0.0, 2e5, 1.0],
    ] {
        assert_matches!(lay(&mut sim, area, Tile::WALL), Err(EditError::OutOfRange { .. }));
    }
    assert_matches!(lay(&mut sim, [2e5, 2e5, 1.0, 1.0], Tile::WALL), Err(EditError::Limit { .. }));
    assert_eq!(sim.checksum(), before);

    let (terrain, here) = (sim.terrain(), [0.0, 0.0]);
    for bad in [[f32::NAN, 0.0], [0.0, f32::INFINITY], [3e6, 0.0]] {
        assert!(!terrain.is_clear(here, bad, Passage::Sight));
        assert_eq!((terrain.route(here, bad, 5.0), terrain.nearest_free(bad, 5.0)), (None, None));
        assert_eq!(
            (terrain.tile_at(bad), terrain.tiles_in(here, [f32::NAN, 1.0]).count()),
            (Tile::OPEN, 0)
        );
    }
    assert_eq!(terrain.slide(here, [f32::NAN, 1.0], 5.0), here.into());
    assert_eq!(terrain.slide(here, [9.0, 1.0], -5.0), here.into());
    assert!(terrain.slide([0.0, 16.0], [f32::MAX, 0.0], 8.0).x < 64.0);
}

#[test]
fn a_host_can_predict_a_pilots_every_step() {
    let content = Content::bundled();
    for_cases(20, 600, |u| {
        let mut sim = sandbox(&content);
        scatter_walls(u, &mut sim, Vec2::ZERO)?;
        while !u.is_empty() {
            let input = Input::moving(point(u, 9)?);
            for _ in 0..20 {
                let pilot = sim.first_pilot();
                let step = Vec2::from(input.movement()) * (pilot.stat(sim.id("move_speed")) / 60.0);
                let predicted = sim.terrain().slide(pilot.position(), step, pilot.radius());
                sim.tick(&[input]);
                assert_eq!(sim.first_pilot().position(), predicted);
            }
        }
        Ok(())
    });
}

#[test]
fn a_circle_never_enters_a_tile_or_leaves_a_closed_room() {
    let content = Content::bundled();
    for_cases(60, 1_500, |u| {
        let (mut sim, middle) = (sandbox(&content), Vec2::splat(*u.choose(&[0.0, -1_024_000.0])?));
        // Its walls meet only at their corners.
        for [x, y, width, height] in [[-672.0, -640.0, 32.0, 1280.0], [640.0, -640.0, 32.0, 1280.0]]
        {
            lay(&mut sim, [middle.x + x, middle.y + y, width, height], Tile::WALL).unwrap();
            lay(&mut sim, [middle.x + y, middle.y + x, height, width], Tile::WALL).unwrap();
        }
        scatter_walls(u, &mut sim, middle)?;
        let radius = *u.choose(&[0.5, 4.0, 11.0, 16.0, 26.0, 50.0])?;
        let mut at = Vec2::from(sim.terrain().nearest_free(middle, radius).unwrap());
        while !u.is_empty() {
            at = sim
                .terrain()
                .slide(at, point(u, 100)? * *u.choose(&[0.05, 1.0, 300.0])?, radius)
                .into();
            assert!(clearance(&sim, at) > radius - 0.6, "a circle of {radius} at {at} overlaps");
            assert!((at - middle).abs().max_element() < 640.0, "it got out, to {at}");
        }
        Ok(())
    });
}

#[test]
fn a_cast_stops_at_the_first_tile_on_its_line() {
    let content = Content::bundled();
    for_cases(20, 1_000, |u| {
        let mut sim = sandbox(&content);
        scatter_walls(u, &mut sim, Vec2::ZERO)?;
        while !u.is_empty() {
            let (terrain, from, to) = (sim.terrain(), point(u, 600)? + 0.25, point(u, 600)? + 0.25);
            let cast = terrain.cast(from, to, Passage::Sight);
            let open_until = (cast.unwrap_or(1.0) * 500.0) as u32;
            assert!(
                (0..open_until)
                    .all(|part| terrain.tile_at(from.lerp(to, part as f32 / 500.0)) == Tile::OPEN)
            );
            assert!(cast.is_none_or(|share| clearance(&sim, from.lerp(to, share)) < 0.01));
        }
        Ok(())
    });
}

#[test]
fn every_chaser_that_has_a_route_arrives() {
    let sizes = [("small", 6), ("snug", 16), ("wide", 26), ("huge", 60)];
    let enemies =
        sizes.map(|(id, radius)| (id.to_owned(), json!({ "radius": radius, "speed": 120 })));
    let content = patched(json!({ "enemies": serde_json::Map::from_iter(enemies) }));
    let mut detours = 0;
    for_cases(1_500, 200, |u| {
        let mut sim = sandbox(&content);
        sim.shield();
        // On a coarse grid, ties and head-on corners are common.
        let grain = *u.choose(&[1, 16])?;
        let (kind, start) = (u.choose(&sizes)?.0, point(u, 700 / grain)? * f32::from(grain));
        let position = (point(u, 300 / grain)? * f32::from(grain)).into();
        sim.edit(Edit::Place { entity: sim.me().into(), position }).unwrap();
        scatter_walls(u, &mut sim, Vec2::ZERO)?;
        let id = sim.spawn(kind, start.into());
        let (enemy, pilot) = (sim.enemy(id).unwrap(), sim.first_pilot().position());
        let (route, radius) =
            (sim.terrain().route(enemy.position(), pilot, enemy.radius()), enemy.radius());
        let is_near = |place: Vec2| place.distance(pilot.into()) < radius + TILE_SIZE;
        if let Some(route) = route.filter(|route| route.last() == Some(&pilot)) {
            detours += usize::from(route.len() > 1);
            let arrives = (0..3_000).any(|_| {
                sim.tick(&[]);
                is_near(sim.enemy(id).unwrap().position().into())
            });
            assert!(arrives, "{:?} never reached {pilot:?} from {start}", sim.enemy(id));
        }
        Ok(())
    });
    assert!(detours > 100, "only {detours} cases had a wall in the way");
}

#[test]
fn a_rollback_to_other_terrain_forgets_the_old_way() {
    let content = Content::bundled();
    let [mut north, mut south] = [-600.0, -100.0].map(|y| {
        let mut sim = sandbox(&content);
        lay(&mut sim, [-640.0, -640.0, 1280.0, 1280.0], Tile::PIT).unwrap();
        lay(&mut sim, [-640.0, -640.0, 1280.0, 1280.0], Tile::OPEN).unwrap();
        lay(&mut sim, [200.0, y, 1.0, 700.0], Tile::WALL).unwrap();
        sim.edit(Edit::Place { entity: sim.me().into(), position: [0.0, 0.0].into() }).unwrap();
        sim.spawn("swarmer", [400.0, 0.0]);
        sim.idle(5);
        sim
    });
    north.clone_from(&south);
    north.idle(120);
    south.idle(120);
    assert_eq!(north.checksum(), south.checksum());
}

#[test]
fn a_long_way_round_is_found_once_a_pen_is_opened() {
    let mut sim = sandbox(&patched(json!({ "enemies": { "swarmer": { "speed": 600 } } })));
    sim.shield();
    lay(&mut sim, [320.0, -3200.0, 32.0, 6400.0], Tile::WALL).unwrap();
    lay(&mut sim, [352.0, -160.0, 320.0, 320.0], Tile::WALL).unwrap();
    lay(&mut sim, [384.0, -128.0, 256.0, 256.0], Tile::OPEN).unwrap();
    let chaser = sim.spawn("swarmer", [500.0, 0.0]);
    let at = |sim: &Sim| Vec2::from(sim.enemy(chaser).unwrap().position());

    sim.idle(60);
    assert!(at(&sim).distance(Vec2::new(395.0, 0.0)) < 1.0, "it presses straight on");
    assert_eq!(sim.terrain().route(at(&sim), [0.0, 0.0], 11.0), None);

    lay(&mut sim, [640.0, -32.0, 32.0, 64.0], Tile::OPEN).unwrap();
    let route = sim.terrain().route(at(&sim), [0.0, 0.0], 11.0).unwrap();
    assert!(route.iter().any(|turn| turn.y.abs() > 3200.0));
    sim.idle(900);
    assert!(at(&sim).length() < 1.0);
}
