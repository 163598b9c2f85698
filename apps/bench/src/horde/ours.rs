//! The horde workload through `Sim`'s public doors.

use bullet_heaven::{Content, Edit, EnemyKind, Event, Input, RunConfig, Shoot, Sim, Spawn};
use glam::Vec2;
use serde_json::json;

use super::workload::*;

pub(crate) struct Ours {
    pub sim: Sim,
    /// Idle, in the workload itself.
    pub input: Input,
    kind: EnemyKind,
}

impl Ours {
    /// The workload with its enemies starting anywhere.
    pub(crate) fn from_positions(positions: impl Iterator<Item = Vec2>) -> Self {
        let enemy =
            json!({ "radius": ENEMY_RADIUS, "hp": ENEMY_HP, "speed": ENEMY_SPEED, "xp": 0 });
        let content = json!({ "enemies": { "grunt": enemy }, "weapons": { "unused": {} } });
        let content = Content::from_json(content.to_string()).expect("the content is valid");
        let sim = Sim::new(&content, RunConfig::sandbox(1)).expect("the config is valid");
        let mut ours = Self {
            kind: content.id("grunt").expect("it is defined"),
            sim,
            input: Input::default(),
        };
        ours.edit(Edit::SetInvulnerable { pilot: ours.sim.first_pilot().id(), invulnerable: true });
        positions.for_each(|position| ours.edit(Spawn::new(ours.kind, position)));
        ours
    }

    fn edit(&mut self, edit: impl Into<Edit>) {
        self.sim.edit(edit).expect("the workload is within every limit");
    }
}

impl Horde for Ours {
    fn new(script: &Script) -> Self {
        Self::from_positions(script.starting_positions())
    }

    fn tick(&mut self, script: &mut Script) {
        for heading in script.volley() {
            let shot = Shoot::new(Vec2::ZERO, heading).radius(SHOT_RADIUS).speed(SHOT_SPEED);
            self.edit(shot.damage(SHOT_DAMAGE).life(SHOT_TICKS as f32 * TICK));
        }
        self.sim.tick(&[self.input]);
        let deaths =
            self.sim.events().iter().filter(|event| matches!(event, Event::Death { .. })).count();
        (0..deaths).for_each(|_| self.edit(Spawn::new(self.kind, script.replacement())));
    }

    fn positions(&mut self) -> Vec<Vec2> {
        self.sim.enemies().map(|enemy| enemy.position().into()).collect()
    }
}
