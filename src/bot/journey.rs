//! What the bot does between fights: following a story, and obliging a tutorial.

use glam::Vec2;

use crate::{Button, PilotView, Sim, StoryView};

/// It mends to this share of its HP before it goes on, if holding still mends it.
const FIT_TO_GO: f32 = 0.9;
/// Ticks for which it tries each button.
const FIDGET: u32 = 40;

/// Where to go while no enemy is about. `None` is to stay.
pub(super) fn destination(sim: &Sim, story: StoryView<'_>, pilot: PilotView<'_>) -> Option<Vec2> {
    let (position, room) = (Vec2::from(pilot.position()), story.map().room(story.room())?);
    let (least, most) = (Vec2::from(room.corner), Vec2::from(room.corner) + Vec2::from(room.size));
    // In a portal's room, the way to anything may be over the pad.
    let is_here = |place: &Vec2| {
        room.leads_to.is_none() && place.cmpge(least).all() && place.cmple(most).all()
    };
    let nearest = |places: &mut dyn Iterator<Item = Vec2>| {
        places.filter(is_here).min_by_key(|place| place.distance(position).to_bits())
    };
    let fallen = sim.pilots().find(PilotView::is_down).map(|fallen| fallen.position().into());
    let strangers = story.map().npcs().filter(|npc| npc.room == room.id && !story.has_met(npc.id));
    let mut strangers =
        strangers.map(|npc| npc.position.into()).filter(|_| story.is_playing(room.id));
    let rests = sim.content().id("rest_healing").is_ok_and(|stat| pilot.stat(stat) > 0.0);
    let is_resting = rests && pilot.hp() < FIT_TO_GO * pilot.max_hp();
    fallen
        .or_else(|| nearest(&mut sim.pickups().map(|pickup| pickup.position().into())))
        .or_else(|| nearest(&mut strangers))
        .or_else(|| story.guide(pilot.id()).filter(|_| !is_resting).map(Vec2::from))
}

/// It cannot read an objective. So while a gate bars its way and no fight explains that, it tries
/// each button in turn, as a person would.
pub(super) fn fidget(sim: &Sim, pilot: PilotView<'_>, age: u32) -> Option<Button> {
    const BUTTONS: [Button; 4] = [Button::Stats, Button::Warp, Button::Drones, Button::Interact];
    let story = sim.story().filter(|story| !story.is_fighting())?;
    let is_barred = story.guide(pilot.id()).is_none() && age.is_multiple_of(FIDGET);
    let button = BUTTONS[(age / FIDGET) as usize % BUTTONS.len()];
    (is_barred && sim.can_press(pilot.id(), button).is_ok()).then_some(button)
}
