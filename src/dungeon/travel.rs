//! The portal out of the hub, and the escape back to it.

use super::state::{Channel, Dungeon, PORTAL};
use crate::base::math::Vec2;
use crate::content::Defs;
use crate::content::defs::dungeon::DungeonDef;
use crate::world::state::World;
use crate::world::systems::{bays, crew, damage};
use crate::world::terms::PORTAL_REACH;
use crate::world::terms::{Button, Event};

/// How far apart a team lands.
const SPACING: f32 = 40.0;

impl Dungeon {
    /// Begins or breaks an escape, by the events from a place on. Call it after each tick's decisions
    /// and fighting, and after each edit, since events do not outlast a snapshot.
    pub(crate) fn notice(&mut self, world: &mut World, from: usize) {
        for place in from..world.events.len() {
            let escaper = self.channel.map(|channel| channel.pilot);
            match world.events[place] {
                Event::Press { pilot, button: Button::Escape } if escaper.is_none() => {
                    self.channel = Some(Channel { pilot, since: world.now() });
                    world.events.push(Event::Channel { pilot, is_open: true });
                }
                Event::Press { pilot, button: Button::Escape } | Event::Leave { pilot, .. }
                    if escaper == Some(pilot) =>
                {
                    self.break_channel(world)
                }
                Event::Hurt { pilot, damage, .. } if escaper == Some(pilot) && damage > 0.0 => {
                    self.break_channel(world)
                }
                _ => {}
            }
        }
    }

    fn break_channel(&mut self, world: &mut World) {
        world.events.extend(
            self.channel
                .take()
                .map(|Channel { pilot, .. }| Event::Channel { pilot, is_open: false }),
        );
    }

    /// The whole team goes together, so that none is ever left alone.
    pub(super) fn travel(&mut self, world: &mut World, defs: &Defs, def: &DungeonDef) {
        let is_done = |channel: &mut Channel| {
            world.now().saturating_sub(channel.since) >= def.escape_time.ticks()
        };
        if let Some(escaper) =
            self.channel.take_if(is_done).and_then(|channel| world.pilots.get(channel.pilot))
        {
            self.landing = escaper.flight.position;
            self.lull(world);
            self.move_team(world, defs, true);
            for id in world.pilots.ids() {
                if !world.pilots[id].is_standing() {
                    crew::revive(world, defs, id);
                }
                world.statuses.clear(id.into());
                damage::heal(world, defs, id.into(), f32::MAX, None);
            }
        } else if self.is_in_hub
            && world
                .pilots
                .standing()
                .any(|pilot| pilot.flight.position.distance(PORTAL) <= PORTAL_REACH)
        {
            self.move_team(world, defs, false);
        }
    }

    fn move_team(&mut self, world: &mut World, defs: &Defs, is_to_hub: bool) {
        self.is_in_hub = is_to_hub;
        let landing = if is_to_hub { Vec2::ZERO } else { self.landing };
        for (place, id) in world.pilots.ids().enumerate() {
            bays::recall(world, id);
            // Sliding keeps the others on the same side of any wall.
            let spot =
                world.ground().slide(landing, Vec2::Y * SPACING * place as f32, SPACING / 4.0);
            crew::place(world, defs, id, spot);
            world.pilots[id].flight.warp_until = 0;
        }
        world.events.push(Event::Travel { is_to_hub });
    }
}
