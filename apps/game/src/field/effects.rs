//! From events to effects. The library drops no event, so the caps are here.

use bullet_heaven::{EnemyId, Event, RollId, Shape, ShotEnd, Side, Sim, Source};
use bullet_heaven_neon::{Color, Font, Rect, Settings, Vec2, theme};

use super::looks::{Looks, seat_color};
use super::scene::Scene;
use super::sparks::{Form, Spark};
use crate::words;

const MOST_SPARKS: usize = 512;
const MOST_NUMBERS: usize = 24;
const MOST_FLASHES: usize = 128;
const FLASH_SECONDS: f32 = 0.1;
const NUMBER_SECONDS: f32 = 0.7;

/// How many more of each may begin in this frame.
struct Budget {
    pops: u8,
    rings: u8,
    strikes: u8,
    sparkles: u8,
    numbers: u8,
}

impl Default for Budget {
    fn default() -> Self {
        Self { pops: 8, rings: 3, strikes: 10, sparkles: 2, numbers: 1 }
    }
}

fn spend(left: &mut u8) -> bool {
    let can = *left > 0;
    *left -= u8::from(can);
    can
}

struct Number {
    text: String,
    at: Vec2,
    color: Color,
    age: f32,
}

pub(super) struct Effects {
    sparks: Vec<Spark>,
    numbers: Vec<Number>,
    /// Each with the seconds that it has left.
    flashes: Vec<(EnemyId, f32)>,
    budget: Budget,
    /// From 0 to 1.
    trauma: f32,
    hurt: f32,
    /// The damage of recent hits, to tell a big one by.
    typical: f32,
    random: fastrand::Rng,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            sparks: Vec::new(),
            numbers: Vec::new(),
            flashes: Vec::new(),
            budget: Budget::default(),
            trauma: 0.0,
            hurt: 0.0,
            typical: 0.0,
            random: fastrand::Rng::with_seed(1),
        }
    }
}

impl Effects {
    pub(super) fn observe(
        &mut self,
        sim: &Sim,
        looks: &Looks,
        view: Rect,
        bosses: &[EnemyId],
        settings: &Settings,
    ) {
        let is_seen = |position: bullet_heaven::Vector| view.contains(position.into());
        for event in sim.events() {
            match *event {
                Event::Hit { enemy, position, .. } if is_seen(position) => {
                    if settings.flashes
                        && self.flashes.len() < MOST_FLASHES
                        && self.flashes.iter().all(|it| it.0 != enemy)
                    {
                        self.flashes.push((enemy, FLASH_SECONDS));
                    }
                    if settings.damage_numbers {
                        self.count(event, sim);
                    }
                }
                Event::Death { enemy, kind, position, .. } if bosses.contains(&enemy) => {
                    self.explode(position.into(), 320.0, looks.enemies.of(kind).color);
                }
                Event::Death { position, aura: element, .. }
                    if is_seen(position) && spend(&mut self.budget.pops) =>
                {
                    self.add(Form::Pop(position.into(), 30.0, 6), looks.aura(element), 0.35);
                }
                Event::Reaction { position, element, .. }
                    if is_seen(position) && spend(&mut self.budget.rings) =>
                {
                    self.add(Form::Ring(position.into(), 46.0), looks.aura(Some(element)), 0.25);
                }
                Event::Burst { shape, side: Side::Hostile, .. } => {
                    self.add(Form::Blast(shape), looks.danger, 0.3)
                }
                Event::Burst { shape, source, element, .. } => {
                    // What a held weapon does comes before what that sets off.
                    let is_own = matches!(source, Source::Weapon { .. }) || self.budget.strikes > 7;
                    if is_own
                        && shape.distance(view.center()) < view.size().x
                        && spend(&mut self.budget.strikes)
                    {
                        let life = if matches!(shape, Shape::Line { .. }) { 0.18 } else { 0.25 };
                        self.add(Form::Strike(shape), looks.attack(source, element), life);
                    }
                }
                _ => self.observe_rare(event, looks),
            }
        }
    }

    fn observe_rare(&mut self, event: &Event, looks: &Looks) {
        match *event {
            Event::Collect { position, xp: 1.., .. } if spend(&mut self.budget.sparkles) => {
                self.add(Form::Sparkle(position.into()), looks.gem, 0.35);
            }
            Event::Collect { position, kind, xp: 0, .. } => {
                let color = looks.pickups.of(kind).color;
                self.add(Form::Ring(position.into(), 80.0), color, 0.4);
                (0..5).for_each(|_| self.add(Form::Sparkle(position.into()), color, 0.6));
            }
            Event::ShotEnd { position, reason: ShotEnd::ShotDown, .. }
                if spend(&mut self.budget.pops) =>
            {
                self.add(Form::Pop(position.into(), 22.0, 4), looks.danger, 0.25);
            }
            Event::Teleport { from, position, .. } => {
                [from, position]
                    .into_iter()
                    .for_each(|at| self.add(Form::Ring(at.into(), 40.0), looks.neutral, 0.3));
            }
            Event::Phase { position, kind, .. } => {
                self.add(Form::Ring(position.into(), 240.0), looks.enemies.of(kind).color, 0.6)
            }
            Event::Hurt { position, .. } => {
                (self.hurt, self.trauma) = (1.0, (self.trauma + 0.55).min(1.0));
                self.add(Form::Pop(position.into(), 50.0, 8), looks.danger, 0.35);
            }
            Event::Down { position, pilot, .. } => {
                self.explode(position.into(), 200.0, seat_color(pilot.seat()))
            }
            Event::Warp { position, pilot, .. } | Event::Revive { position, pilot, .. } => {
                self.add(Form::Ring(position.into(), 70.0), seat_color(pilot.seat()), 0.35);
            }
            Event::Travel { .. } => *self = Self { trauma: 0.5, ..Self::default() },
            Event::Drone { position, kind, .. } => {
                self.add(Form::Ring(position.into(), 90.0), looks.drones.of(kind).color, 0.4)
            }
            _ => {}
        }
    }

    /// Shows a hit's damage, if there is room. Ordinary hits leave half the room to those that stand out.
    fn count(&mut self, hit: &Event, sim: &Sim) {
        let Event::Hit { position, damage, source, rolls, .. } = *hit else { return };
        self.typical += (damage - self.typical) * 0.02;
        let is_big_reaction = matches!(source, Source::Reaction(_)) && damage >= self.typical;
        let room =
            if is_big_reaction || !rolls.is_empty() { MOST_NUMBERS } else { MOST_NUMBERS / 2 };
        let at = Vec2::from(position);
        let is_clear = || {
            self.numbers
                .iter()
                .all(|other| other.at.distance_squared(at) > 900.0 || other.age > 0.4)
        };
        if damage < 1.0 || self.numbers.len() >= room || self.budget.numbers == 0 || !is_clear() {
            return;
        }
        self.budget.numbers -= 1;
        let (content, amount) = (sim.content(), words::number(damage.round().into()));
        let roll = content.ids::<RollId>().into_iter().find(|&roll| rolls.contains(roll));
        let (text, color) = match roll.and_then(|roll| content.info(roll)) {
            Some(roll) => (amount + "!", Color::of(roll.color, Color::WHITE)),
            None if is_big_reaction => (amount, theme::GOLD),
            None => (amount, theme::TEXT.fade(0.8)),
        };
        self.numbers.push(Number { text, at, color, age: 0.0 });
    }

    fn add(&mut self, form: Form, color: Color, life: f32) {
        if self.sparks.len() < MOST_SPARKS {
            self.sparks.push(Spark { form, color, age: 0.0, life, twist: self.random.f32() });
        }
    }

    fn explode(&mut self, at: Vec2, radius: f32, color: Color) {
        self.trauma = 1.0;
        self.add(Form::Pop(at, radius, 28), color, 1.2);
        self.add(Form::Ring(at, radius), color, 0.7);
        self.add(Form::Ring(at, 1.8 * radius), Color::WHITE, 1.1);
    }

    pub(super) fn age(&mut self, seconds: f32) {
        self.sparks.iter_mut().for_each(|spark| spark.age += seconds);
        self.sparks.retain(|spark| spark.age < spark.life);
        self.numbers.iter_mut().for_each(|number| number.age += seconds);
        self.numbers.retain(|number| number.age < NUMBER_SECONDS);
        self.flashes.iter_mut().for_each(|(_, left)| *left -= seconds);
        self.flashes.retain(|&(_, left)| left > 0.0);
        self.trauma = (self.trauma - 2.0 * seconds).max(0.0);
        self.hurt = (self.hurt - 3.5 * seconds).max(0.0);
        self.budget = Budget::default();
    }

    /// How far the view is thrown, in the world's units.
    pub(super) fn shake(&self, clock: f32) -> Vec2 {
        Vec2::new((clock * 71.0).sin(), (clock * 89.0).cos()) * 16.0 * self.trauma * self.trauma
    }

    /// How fresh the last hit on a pilot is, from 1 to 0.
    pub(super) fn hurt(&self) -> f32 {
        self.hurt
    }

    pub(super) fn flashing(&self) -> impl Iterator<Item = (EnemyId, f32)> {
        self.flashes.iter().map(|&(enemy, left)| (enemy, left / FLASH_SECONDS))
    }

    pub(super) fn draw(&self, scene: &mut Scene<'_>) {
        self.sparks.iter().for_each(|spark| spark.draw(scene));
    }

    pub(super) fn draw_numbers(&self, scene: &mut Scene<'_>) {
        for Number { text, at, color, age } in &self.numbers {
            let done = age / NUMBER_SECONDS;
            scene.label(
                text,
                Font::Number,
                *at - Vec2::Y * (14.0 + 30.0 * done.sqrt()),
                color.fade(3.0 - 3.0 * done),
            );
        }
    }
}
