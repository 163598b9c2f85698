//! A story's rooms, gates, portals and NPCs.

use bullet_heaven::{DoorId, Npc, Room, RoomKind, Sim, StoryView};
use bullet_heaven_neon::{Color, Font, Quad, Rect, Vec2, theme};

use super::dungeon;
use super::fixtures::{draw_edge, draw_portal};
use super::scene::Scene;

/// The colour of the grid and the walls.
pub(super) fn tint(sim: &Sim) -> Color {
    let region = sim.story().and_then(|story| sim.content().info(story.region()));
    Color::of(
        region.and_then(|region| region.color),
        sim.dungeon().map_or(theme::GRID, dungeon::tint),
    )
}

fn is_known(story: StoryView<'_>, room: &Room) -> bool {
    room.kind != RoomKind::Secret || story.is_visited(room.id)
}

pub(super) fn known_rooms(story: StoryView<'_>) -> impl Iterator<Item = Rect> {
    let rooms = story.map().rooms().filter(move |room| is_known(story, room));
    rooms.map(|room| Rect::new(room.corner, room.size))
}

/// A secret door is known once both its rooms have been seen.
pub(super) fn known_doors(story: StoryView<'_>) -> impl Iterator<Item = (DoorId, Rect)> {
    let doors = story.map().doors();
    let known = doors.filter(move |door| {
        !door.is_secret || door.rooms.iter().all(|&room| story.is_visited(room))
    });
    known.map(|door| (door.id, Rect::new(door.corner, door.size)))
}

pub(super) fn draw(scene: &mut Scene<'_>) {
    let (Some(story), view) = (scene.sim.story(), scene.view.grown(120.0)) else { return };
    for (_, gate) in
        known_doors(story).filter(|&(door, rect)| story.is_sealed(door) && view.overlaps(rect))
    {
        draw_gate(scene, gate);
    }
    let portals =
        story.map().rooms().filter(|room| room.leads_to.is_some() && is_known(story, room));
    for pad in portals.map(|room| Vec2::from(room.center)).filter(|&pad| view.contains(pad)) {
        draw_portal(scene, pad);
    }
    let is_there = |npc: &Npc| {
        story.is_playing(npc.room)
            && story.map().room(npc.room).is_some_and(|room| is_known(story, &room))
    };
    for npc in story.map().npcs().filter(|npc| view.contains(npc.position.into())).filter(is_there)
    {
        draw_npc(scene, npc, story.has_met(npc.id));
    }
}

fn draw_gate(scene: &mut Scene<'_>, gate: Rect) {
    let color = scene.looks.neutral.fade(0.55 + 0.45 * scene.pulse(1.1));
    scene.painter.draw(Quad::rect(gate, 0.0).fill(color.fade(0.22)));
    let along = if gate.size().x > gate.size().y { Vec2::X } else { Vec2::Y };
    for share in [0.0, 0.5, 1.0] {
        let from = gate.min + gate.size() * (Vec2::ONE - along) * share;
        draw_edge(scene, from, from + gate.size() * along, color);
    }
}

fn draw_npc(scene: &mut Scene<'_>, npc: Npc, has_spoken: bool) {
    let Some(speaker) = scene.sim.content().info(npc.speaker) else { return };
    let ((shape, color), at) = (theme::look(speaker), Vec2::from(npc.position));
    if !has_spoken {
        let ripple = (scene.clock * 0.6).fract();
        scene.painter.draw(
            Quad::disc(at, 30.0 + 50.0 * ripple).edge(color.light(0.7 * (1.0 - ripple)), 1.5),
        );
    }
    scene.figure(&shape, at + Vec2::Y * (6.0 * scene.pulse(0.4) - 3.0), 22.0, Vec2::NEG_Y, color);
    scene.label(&speaker.name, Font::Label, at - Vec2::Y * 48.0, color);
}
