//! The reference player. It sees only views and acts only by [`Input`], as a person would.

mod delving;
mod goals;
mod journey;
mod picking;
mod threats;

use glam::Vec2;

use self::goals::Plan;
use self::threats::Threats;
use crate::{Button, Input, OfferView, PilotId, PilotView, Sim};

/// Ticks between looks at what is close, and between looks at the whole field.
const REACTION: u32 = 4;
const SURVEY: u32 = 20;

/// How much a change of course costs, so that it does not dither between two ways as good.
const STEADINESS: f32 = 0.15;

/// It warps when even the best way is this dangerous.
const WARP_DANGER: f32 = 9.0;

/// A player that dodges, collects, picks cards with some sense, and follows a story or a dungeon to its end.
/// It is deterministic.
///
/// ```
/// use bullet_heaven::{Bot, Content, RunConfig, Sim};
///
/// let mut sim = Sim::new(&Content::bundled(), RunConfig::survival(1))?;
/// let mut bot = Bot::new(sim.first_pilot().id());
/// while sim.time() < 30.0 {
///     sim.tick(&[bot.input(&sim)]);
/// }
/// assert!(sim.kills() > 0);
/// # Ok::<(), bullet_heaven::ConfigError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bot {
    pilot: PilotId,
    /// How many inputs it has given while the world moved.
    age: u32,
    plan: Plan,
    threats: Threats,
    last: Input,
    is_rooted: bool,
    /// Ticks between looks at what is close.
    reaction: u32,
}

impl Bot {
    /// A bot for one pilot.
    pub fn new(pilot: PilotId) -> Self {
        Self {
            pilot,
            age: 0,
            plan: Plan::default(),
            threats: Threats::default(),
            last: Input::default(),
            is_rooted: false,
            reaction: REACTION,
        }
    }

    /// Has it do all but move and warp: a floor to measure a game's difficulty from.
    #[must_use]
    pub fn rooted(self) -> Self {
        Self { is_rooted: true, ..self }
    }

    /// Has it look at what is close only every so many ticks, and not every 4: a less skilled player.
    #[must_use]
    pub fn reacting_every(self, ticks: u32) -> Self {
        Self { reaction: ticks.max(1), ..self }
    }

    /// What its pilot does in the next tick. Call it once a tick.
    pub fn input(&mut self, sim: &Sim) -> Input {
        let Some(pilot) = sim.pilot(self.pilot) else { return Input::default() };
        if let Some(line) = sim.line() {
            return self.last.choosing(line.dismiss());
        }
        // In a dungeon an offer waits, and the bot flies on.
        let is_here = |offer: &OfferView<'_>| sim.can(self.pilot, offer.skip()).is_ok();
        if let Some(offer) = pilot.offer().filter(is_here) {
            return self.last.choosing(picking::choose(sim, pilot, offer));
        }
        if pilot.is_down() || sim.is_held() {
            return Input::default();
        }
        let age = self.age;
        self.age = age.wrapping_add(1);
        if age.is_multiple_of(SURVEY) {
            self.plan = Plan::survey(sim, pilot);
            if let Some(escape) = delving::escape(sim, pilot, self.plan.is_idle()) {
                return self.last.pressing(escape);
            }
        }
        let input =
            if age.is_multiple_of(self.reaction) { self.react(sim, pilot) } else { self.last };
        journey::fidget(sim, pilot, age).into_iter().fold(input, Input::pressing)
    }

    fn react(&mut self, sim: &Sim, pilot: PilotView<'_>) -> Input {
        self.threats.scan(sim, pilot);
        let (position, course) = (Vec2::from(pilot.position()), Vec2::from(self.last.movement()));
        let weigh = |stick: Vec2| {
            let movement = self.threats.effect(sim, stick);
            let danger = self.threats.danger(movement);
            (
                danger
                    + self.plan.cost(position, stick, movement)
                    + STEADINESS * stick.distance(course),
                danger,
                stick,
            )
        };
        let best = goals::headings()
            .filter(|_| !self.is_rooted)
            .map(weigh)
            .fold(weigh(Vec2::ZERO), |best, way| if way.0 < best.0 { way } else { best });
        let (_, danger, stick) = best;
        let aim = self.plan.aim(sim, position);
        self.last = Input::moving(stick).aiming(aim);
        if danger > WARP_DANGER
            && !self.is_rooted
            && sim.can_press(self.pilot, Button::Warp).is_ok()
        {
            return Input::moving(self.threats.way_out(sim, goals::headings()))
                .aiming(aim)
                .pressing(Button::Warp);
        }
        let wants_drones =
            self.plan.is_pressed() && sim.can_press(self.pilot, Button::Drones).is_ok();
        if wants_drones { self.last.pressing(Button::Drones) } else { self.last }
    }
}
