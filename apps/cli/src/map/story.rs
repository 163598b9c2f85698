//! A story's rooms, doors, portals and NPCs.

use bullet_heaven::{Content, ContentId, Door, Npc, Room, RoomKind, Story};
use svg::Node;
use svg::node::element::{Circle, Group, Line, Rectangle};

use super::shapes::{INK, LARGEST_LETTERS, color, label, rectangle, sheet, title};

pub(super) fn draw(content: &Content, story: &Story) -> svg::Document {
    Drawing { content, story }.whole()
}

struct Drawing<'a> {
    content: &'a Content,
    story: &'a Story,
}

impl Drawing<'_> {
    fn whole(&self) -> svg::Document {
        let mut picture =
            sheet(self.story.name(), self.story.rooms().map(|room| (room.corner, room.size)));
        self.story.rooms().filter_map(|room| self.portal(room)).for_each(|way| picture.append(way));
        self.story.rooms().for_each(|room| picture.append(self.room(room)));
        self.story.doors().for_each(|door| picture.append(self.door(door)));
        self.story.npcs().for_each(|npc| picture.append(self.npc(npc)));
        picture
    }

    fn room(&self, room: Room) -> Group {
        let (color, at) = (color(self.content, room.region), |down: f32| {
            [room.center.x, room.center.y + down].into()
        });
        let floor = rectangle(room.corner, room.size)
            .set("fill", color.clone())
            .set("fill-opacity", if room.has_encounter { 0.35 } else { 0.12 })
            .set("stroke", color)
            .set("stroke-width", if room.kind == RoomKind::Boss { 24 } else { 8 })
            .set("stroke-dasharray", if room.kind == RoomKind::Secret { "24 16" } else { "none" });
        let role = match room.id {
            id if id == self.story.start() => "start".to_owned(),
            id if id == self.story.end() => "end".to_owned(),
            _ => room.kind.to_string(),
        };
        Group::new()
            .add(title(self.content, room.id))
            .add(floor)
            .add(label(self.id(room.id), at(0.0), room.size.x, LARGEST_LETTERS))
            .add(
                label(&role, at(0.9 * LARGEST_LETTERS), room.size.x, 0.75 * LARGEST_LETTERS)
                    .set("opacity", 0.7),
            )
    }

    fn door(&self, door: Door) -> Rectangle {
        let opacity = if door.is_secret { 0.35 } else { 1.0 };
        rectangle(door.corner, door.size)
            .set("fill", INK)
            .set("opacity", opacity)
            .add(title(self.content, door.id))
    }

    fn npc(&self, npc: Npc) -> Circle {
        let dot = Circle::new().set("cx", npc.position.x).set("cy", npc.position.y).set("r", 24);
        dot.set("fill", color(self.content, npc.speaker)).add(title(self.content, npc.id))
    }

    fn portal(&self, room: Room) -> Option<Line> {
        let (from, to) = (room.center, self.story.room(room.leads_to?)?.center);
        let line = Line::new().set("x1", from.x).set("y1", from.y).set("x2", to.x).set("y2", to.y);
        Some(
            line.set("stroke", color(self.content, room.region))
                .set("stroke-width", 8)
                .set("stroke-dasharray", "8 32"),
        )
    }

    fn id(&self, id: impl ContentId) -> &str {
        self.content.key(id).unwrap_or_default()
    }
}
