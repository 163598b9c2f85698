//! Short ways to set a scene.

use arbtest::arbitrary::{Result, Unstructured};
use bullet_heaven::{
    Bot, Content, ContentId, Document, Edit, EnemyId, Event, Input, PilotId, RunConfig, Sim, Spawn,
    WeaponId,
};
use serde_json::Value;

/// The bundled game with a patch.
pub(crate) fn patched(patch: Value) -> Content {
    Content::bundled().patched([Document::new("patch.json", patch.to_string())]).unwrap()
}

pub(crate) fn sandbox(content: &Content) -> Sim {
    Sim::new(content, RunConfig::sandbox(1)).unwrap()
}

/// A Survival run that the bot has played for so many seconds.
pub(crate) fn played(content: &Content, seed: u64, seconds: f64) -> Sim {
    let mut sim = Sim::new(content, RunConfig::survival(seed)).unwrap();
    sim.play(seconds);
    sim
}

/// How many cases a property has: these, times any number in `MORE_CASES`.
pub(crate) fn cases(usual: u64) -> u64 {
    usual * std::env::var("MORE_CASES").map_or(1, |factor| factor.parse().unwrap())
}

/// Checks a property on the same cases every time. A failure prints the seed of its case.
pub(crate) fn for_cases(
    cases: u64,
    bytes: u32,
    mut property: impl FnMut(&mut Unstructured<'_>) -> Result<()>,
) {
    for case in 1..=self::cases(cases) {
        arbtest::arbtest(&mut property)
            .seed(case.wrapping_mul(0x9e37_79b9) << 32 | u64::from(bytes))
            .run();
    }
}

pub(crate) trait Scene {
    fn id<I: ContentId>(&self, name: &str) -> I;
    fn me(&self) -> PilotId;
    fn spawn(&mut self, kind: &str, at: [f32; 2]) -> EnemyId;
    fn give_weapon(&mut self, kind: &str) -> WeaponId;
    fn give_mod(&mut self, kind: &str);
    fn shield(&mut self);
    /// Ticks with no input, and returns all the events.
    fn idle(&mut self, ticks: u32) -> Vec<Event>;
    /// Lets the bot play until the world's time has gone on by so much, or the run ends.
    fn play(&mut self, seconds: f64);
}

impl Scene for Sim {
    fn id<I: ContentId>(&self, name: &str) -> I {
        self.content().id(name).unwrap()
    }

    fn me(&self) -> PilotId {
        self.first_pilot().id()
    }

    fn spawn(&mut self, kind: &str, at: [f32; 2]) -> EnemyId {
        self.edit(Spawn::new(self.id(kind), at)).unwrap().enemy().unwrap()
    }

    fn give_weapon(&mut self, kind: &str) -> WeaponId {
        self.edit(Edit::GiveWeapon { pilot: self.me(), kind: self.id(kind), level: 1 })
            .unwrap()
            .weapon()
            .unwrap()
    }

    fn give_mod(&mut self, kind: &str) {
        self.edit(Edit::GiveMod { pilot: self.me(), kind: self.id(kind) }).unwrap();
    }

    fn shield(&mut self) {
        self.edit(Edit::SetInvulnerable { pilot: self.me(), invulnerable: true }).unwrap();
    }

    fn idle(&mut self, ticks: u32) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..ticks {
            self.tick(&[Input::default()]);
            events.extend(self.events());
        }
        events
    }

    fn play(&mut self, seconds: f64) {
        let mut bots: Vec<Bot> = self.pilots().map(|pilot| Bot::new(pilot.id())).collect();
        let end = self.time() + seconds;
        while self.time() < end && self.outcome().is_none() {
            self.tick(&bots.iter_mut().map(|bot| bot.input(self)).collect::<Vec<_>>());
        }
    }
}
