//! What the bot does between fights in a dungeon: it clears each room, and spends its levels before the boss.

use glam::Vec2;

use super::threats::is_quiet;
use crate::{Area, AreaKind, Button, DungeonView, PilotView, Sim};

/// It goes back to the quartermaster when it is owed so many choices, or has less than this share of its HP.
const CHOICES_TO_SPEND: usize = 3;
const FIT_TO_GO: f32 = 0.6;

fn holds(area: &Area, point: Vec2) -> bool {
    (point - Vec2::from(area.center)).abs().cmple(Vec2::from(area.size) / 2.0).all()
}

/// Where to go while no enemy is awake. `None` is to stay.
pub(super) fn destination(
    sim: &Sim,
    dungeon: DungeonView<'_>,
    pilot: PilotView<'_>,
) -> Option<Vec2> {
    let position = Vec2::from(pilot.position());
    if dungeon.is_in_hub() {
        let all_have_chosen = sim.pilots().all(|pilot| pilot.offer().is_none());
        let portal = all_have_chosen.then(|| dungeon.portal());
        return pilot.offer().map(|_| dungeon.quartermaster()).or(portal).map(Vec2::from);
    }
    let nearest = |places: &mut dyn Iterator<Item = Vec2>| {
        places.min_by_key(|place| place.distance(position).to_bits())
    };
    let fallen = sim.pilots().find(PilotView::is_down).map(|fallen| fallen.position().into());
    // Room by room, in an order that does not depend on where it is, so that it cannot dither.
    let mut floor =
        dungeon.areas().filter(|area| !matches!(area.kind, AreaKind::Hub | AreaKind::Arena));
    let work = |area: Area| {
        let things =
            sim.pickups().map(|it| it.position()).chain(dungeon.sleepers().map(|it| it.position));
        nearest(&mut things.map(Vec2::from).filter(|&place| holds(&area, place)))
    };
    let next = fallen.or_else(|| floor.find_map(work));
    let is_ready = pilot.offer().is_none() && pilot.hp() >= FIT_TO_GO * pilot.max_hp();
    next.or(is_ready.then(|| dungeon.arena().into())).filter(|_| dungeon.escape().is_none())
}

/// Whether to begin an escape. `has_nowhere_to_go` is so once only the boss is left, and it is not ready for that.
pub(super) fn escape(sim: &Sim, pilot: PilotView<'_>, has_nowhere_to_go: bool) -> Option<Button> {
    let dungeon = sim.dungeon().filter(|it| !it.is_in_hub() && it.escape().is_none())?;
    let is_safe = dungeon.boss().is_none() && is_quiet(sim);
    let is_due = pilot.choices_owed() >= CHOICES_TO_SPEND && pilot.offer().is_some()
        || pilot.hp() < FIT_TO_GO * pilot.max_hp();
    (is_safe && (is_due || has_nowhere_to_go)).then_some(Button::Escape)
}
