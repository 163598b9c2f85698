//! The vector kernels against plain arithmetic.

use approx::assert_abs_diff_eq;
use arbtest::arbitrary::{Result, Unstructured};
use bullet_heaven::{Content, Edit, EnemyId, EnemyView, Sim, VectorLevel};
use glam::Vec2;
use serde_json::json;

use crate::support::{Scene, for_cases, sandbox};

/// Each kind's radius and mass. The radii span every tier of the grid.
const KINDS: [(&str, f32, f32); 5] = [
    ("tiny", 6.0, 0.5),
    ("small", 11.0, 1.0),
    ("middling", 25.0, 4.0),
    ("large", 70.0, 30.0),
    ("huge", 300.0, 900.0),
];

fn content() -> Content {
    let kind = |&(id, radius, mass): &(&str, f32, f32)| {
        (id.to_owned(), json!({ "radius": radius, "mass": mass, "speed": 0 }))
    };
    let enemies: serde_json::Map<_, _> = KINDS.iter().map(kind).collect();
    Content::from_json(json!({ "enemies": enemies, "weapons": { "gun": {} } }).to_string()).unwrap()
}

fn point(u: &mut Unstructured<'_>, center: Vec2, spread: Vec2) -> Result<Vec2> {
    Ok(center
        + Vec2::new(u.arbitrary::<i16>()?.into(), u.arbitrary::<i16>()?.into()) / 32_768.0 * spread)
}

/// Up to a few hundred bodies, in a square, a line or a strip, near the origin or far from it.
fn scene(u: &mut Unstructured<'_>, content: &Content) -> Result<(Sim, Vec2, Vec2)> {
    let mut sim = sandbox(content);
    sim.shield();
    let center = *u.choose(&[Vec2::ZERO, Vec2::new(-3_000.0, 7_000.0)])?;
    let spread = *u.choose(&[
        Vec2::splat(400.0),
        Vec2::splat(3_000.0),
        Vec2::new(4_000.0, 20.0),
        Vec2::new(20.0, 4_000.0),
    ])?;
    for _ in 0..u.int_in_range(1..=300)? {
        let kind = *u.choose(&[0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 2, 2, 1, 1])?;
        let kind = if u.ratio(1, 90)? { u.int_in_range(3..=4)? } else { kind };
        sim.spawn(KINDS[kind].0, point(u, center, spread)?.into());
    }
    Ok((sim, center, spread))
}

fn at(enemy: EnemyView<'_>) -> Vec2 {
    enemy.position().into()
}

fn mass(enemy: EnemyView<'_>) -> f32 {
    KINDS.iter().find(|kind| kind.0 == enemy.info().id).unwrap().2
}

#[test]
fn each_body_is_pushed_by_just_the_bodies_that_it_overlaps() {
    let (content, mut pushed) = (content(), 0);
    for_cases(60, 4_000, |u| {
        let (before, ..) = scene(u, &content)?;
        let push = |enemy: EnemyView<'_>, other: EnemyView<'_>| {
            let away = at(enemy) - at(other);
            let overlap = (enemy.radius() + other.radius() - away.length()).clamp(0.0, f32::MAX);
            away.normalize_or_zero() * overlap * 0.5 * mass(other) / (mass(enemy) + mass(other))
        };
        for (_, level) in VectorLevel::available() {
            let mut after = before.clone();
            after.set_vector_level(level);
            after.tick(&[]);
            for enemy in before.enemies() {
                let expected = before
                    .enemies()
                    .map(|other| push(enemy, other))
                    .sum::<Vec2>()
                    .clamp_length_max(2.0 * enemy.radius());
                assert_abs_diff_eq!(
                    expected.distance(at(after.enemy(enemy.id()).unwrap()) - at(enemy)),
                    0.0,
                    epsilon = 0.01
                );
                pushed += usize::from(expected != Vec2::ZERO);
            }
        }
        Ok(())
    });
    assert!(pushed > 1_000);
}

#[test]
fn queries_find_what_a_walk_over_every_enemy_finds() {
    let (content, mut found) = (content(), 0);
    let ids = |enemies: &mut dyn Iterator<Item = EnemyView<'_>>| {
        enemies.map(|enemy| enemy.id()).collect::<Vec<EnemyId>>()
    };
    for_cases(60, 4_000, |u| {
        let (mut sim, center, spread) = scene(u, &content)?;
        for _ in 0..20 {
            let first = sim.enemies().next().map(|enemy| enemy.id().into());
            match (u.int_in_range(0..=3)?, first) {
                (0, Some(entity)) => {
                    _ = sim
                        .edit(Edit::Place { entity, position: point(u, center, spread)?.into() })
                        .unwrap()
                }
                (1, Some(entity)) => _ = sim.edit(Edit::Remove(entity)).unwrap(),
                _ => sim.tick(&[]),
            }
            let (from, to, radius) = (
                point(u, center, spread)?,
                point(u, center, spread)?,
                *u.choose(&[0.0, 30.0, 250.0, 9_000.0])?,
            );
            let touching = || {
                sim.enemies().filter(|&enemy| at(enemy).distance(from) <= radius + enemy.radius())
            };
            assert_eq!(ids(&mut sim.enemies_in_circle(from, radius)), ids(&mut touching()));

            let nearest =
                touching().min_by(|&a, &b| at(a).distance(from).total_cmp(&at(b).distance(from)));
            assert_eq!(sim.nearest_enemy(from, radius, |_| true).map(at), nearest.map(at));

            let line = bullet_heaven::Shape::Line { from: from.into(), to: to.into(), radius };
            let mut met = ids(&mut sim.enemies_along(from, to, radius));
            let mut crossed =
                ids(&mut sim.enemies().filter(|&enemy| line.distance(at(enemy)) <= enemy.radius()));
            met.sort();
            crossed.sort();
            assert_eq!(met, crossed);
            found += met.len();
        }
        Ok(())
    });
    assert!(found > 1_000);
}

#[test]
fn a_ray_meets_enemies_in_order() {
    let mut sim = sandbox(&content());
    let [far, near, wide] = [("small", 900.0), ("small", 100.0), ("huge", 1_000.0)]
        .map(|(kind, x)| sim.spawn(kind, [x, 0.0]));
    let met: Vec<EnemyId> =
        sim.enemies_along([0.0, 0.0], [2_000.0, 0.0], 0.0).map(|enemy| enemy.id()).collect();
    assert_eq!(met, [near, wide, far]);
}

#[test]
fn a_query_with_a_bad_argument_finds_nothing() {
    let mut sim = sandbox(&content());
    sim.spawn("small", [0.0, 0.0]);
    sim.tick(&[]);
    for (point, radius) in [
        ([f32::NAN, 0.0], 5.0),
        ([0.0, 0.0], f32::NAN),
        ([0.0, 0.0], -1.0),
        ([1e30, 0.0], f32::INFINITY),
    ] {
        assert_eq!(sim.enemies_in_circle(point, radius).len(), 0);
        assert_eq!(sim.enemies_along([0.0, 0.0], point, radius).len(), 0);
        assert!(sim.nearest_enemy(point, radius, |_| true).is_none());
    }
    assert!(sim.nearest_enemy([2e6, -2e6], f32::INFINITY, |_| true).is_some());
}

#[test]
fn a_crush_on_one_point_parts_alike_at_every_vector_level() {
    let mut crush = sandbox(&content());
    for index in 0..1_500 {
        crush.spawn(if index % 5 == 0 { "middling" } else { "small" }, [500.0, 500.0]);
    }
    let parted = VectorLevel::available().into_iter().map(|(_, level)| {
        let mut sim = crush.clone();
        sim.set_vector_level(level);
        sim.idle(240);
        let stacked = sim.enemies().filter(|&enemy| {
            sim.nearest_enemy(at(enemy), 1.0, |other| {
                other.id() != enemy.id() && at(other).distance(at(enemy)) < 1.0
            })
            .is_some()
        });
        assert_eq!(stacked.count(), 0);
        sim.checksum()
    });
    let parted: Vec<_> = parted.collect();
    assert!(parted.iter().all(|&checksum| checksum == parted[0]));
}
