//! A dungeon as it is generated: its floor, obstacles, sleepers and treasure.

use bullet_heaven::{Area, AreaKind, Passage, Sim, TILE_SIZE, Vector};
use svg::Node;
use svg::node::element::Circle;

use super::shapes::{LARGEST_LETTERS, color, label, rectangle, sheet, title};

pub(super) fn draw(sim: &Sim) -> svg::Document {
    let (dungeon, content) = (sim.dungeon().expect("the run is a dive"), sim.content());
    let name = format!("Seed {}, depth {}", sim.summary().seed, dungeon.depth());
    let mut picture = sheet(&name, dungeon.areas().map(|area| (area.corner, area.size)));
    for Area { kind, corner, size, center, .. } in dungeon.areas() {
        let is_plain = matches!(kind, AreaKind::Room | AreaKind::Corridor);
        picture.append(
            rectangle(corner, size).set("fill", if is_plain { "#232c45" } else { "#37305c" }),
        );
        for (corner, tile) in sim.terrain().tiles_in(corner, size) {
            let fill = if tile.blocks(Passage::Shots) { "#ffb84a" } else { "#000000" };
            picture.append(rectangle(corner, [TILE_SIZE; 2].into()).set("fill", fill));
        }
        if !is_plain {
            let above = [center.x, corner.y + 1.5 * LARGEST_LETTERS].into();
            picture.append(label(&kind.to_string(), above, size.x, LARGEST_LETTERS));
        }
    }
    let dot =
        |at: Vector, radius: f32| Circle::new().set("cx", at.x).set("cy", at.y).set("r", radius);
    for it in dungeon.sleepers() {
        picture.append(
            dot(it.position, it.radius)
                .set("fill", color(content, it.kind))
                .add(title(content, it.kind)),
        );
    }
    for it in sim.pickups() {
        picture.append(
            dot(it.position(), 2.0 * it.radius())
                .set("fill", color(content, it.kind()))
                .add(title(content, it.kind())),
        );
    }
    picture
}
