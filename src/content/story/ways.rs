//! The way from each room to the end.

use std::collections::VecDeque;

use super::defs::{Campaign, RoomKind};
use super::floor::Floor;
use crate::content::directory::Directory;
use crate::content::ids::{ContentId, DoorId, RoomId};
use crate::content::problem::Faults;
use crate::content::table::Table;

/// How a room is left.
#[derive(Clone, Copy)]
pub(crate) enum Way {
    Door(DoorId),
    Portal,
}

/// The first step from each room toward the end, which takes no secret door that it can do without.
/// It adds a fault for any room in which a team could be stranded, or that none could reach.
pub(super) fn onward(
    story: &Campaign,
    floor: &Floor,
    names: &Directory,
    faults: &mut Faults,
) -> Table<RoomId, Option<Way>> {
    let (ways, reached) = (toward_the_end(story, floor), reachable(story, floor));
    if !reached[story.end.id.index()] {
        let [start, end] = [&story.start, &story.end].map(|room| &names.info(room.id).id);
        faults.add(&["end"], || {
            format!("`{end}` cannot be reached from `{start}`; add a door or a portal")
        });
        return ways;
    }
    for (id, room) in story.rooms.iter() {
        let leads_to = room.leads_to.as_ref().map(|room| story.rooms[room.id].kind);
        let fault = match () {
            () if !reached[id.index()] => "no door or portal leads here from the start",
            () if ways[id].is_none() && id != story.end.id => {
                "a team that comes here can never reach the end"
            }
            () if leads_to == Some(RoomKind::Portal) => "a portal cannot lead onto another's pad",
            () if leads_to.is_some() && floor.rooms[id].doors.len() > 1 => {
                "a portal is a dead end, with one door: its pad would bar the way to another"
            }
            () if id == story.start.id && leads_to.is_some() => {
                "the story cannot start on a portal's pad"
            }
            () => continue,
        };
        faults.add(&[RoomId::SECTION, &names.info(id).id], || fault);
    }
    ways
}

fn reachable(story: &Campaign, floor: &Floor) -> Vec<bool> {
    let (mut reached, mut open) = (vec![false; story.rooms.len()], vec![story.start.id]);
    while let Some(room) = open.pop() {
        if !std::mem::replace(&mut reached[room.index()], true) {
            open.extend(floor.rooms[room].doors.iter().map(|&door| floor.doors[door].beyond(room)));
            open.extend(story.rooms[room].leads_to.as_ref().map(|room| room.id));
        }
    }
    reached
}

/// Searches outward from the end, and passes a secret door only when nothing else is left.
fn toward_the_end(story: &Campaign, floor: &Floor) -> Table<RoomId, Option<Way>> {
    let mut portals_to = vec![Vec::new(); story.rooms.len()];
    for (id, room) in story.rooms.iter() {
        room.leads_to.iter().for_each(|target| portals_to[target.id.index()].push(id));
    }
    let (mut ways, mut is_done) = (vec![None; story.rooms.len()], vec![false; story.rooms.len()]);
    let (mut plain, mut secret) = (VecDeque::from([(story.end.id, None)]), VecDeque::new());
    while let Some((room, way)) = plain.pop_front().or_else(|| secret.pop_front()) {
        if std::mem::replace(&mut is_done[room.index()], true) {
            continue;
        }
        ways[room.index()] = way;
        for &door in &floor.rooms[room].doors {
            let queue = if story.doors[door].secret { &mut secret } else { &mut plain };
            queue.push_back((floor.doors[door].beyond(room), Some(Way::Door(door))));
        }
        plain.extend(portals_to[room.index()].iter().map(|&portal| (portal, Some(Way::Portal))));
    }
    ways.into_iter().collect()
}
