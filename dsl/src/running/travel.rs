//! `goto`.

use bullet_heaven::{Feature, PilotView, Room, Sim, TICKS_PER_SECOND, Vector};
use glam::Vec2;

use super::interpreter::{Flow, Interpreter, Progress};
use crate::diagnostic::Diagnostic;
use crate::program::{Node, Step};
use crate::stop::Stop;
use crate::value::{Type, Value};

/// `goto` has arrived when it is this near, and gives up after so many ticks of getting no nearer.
const ARRIVED: f32 = 0.5;
const PATIENCE: u32 = 2 * TICKS_PER_SECOND;

impl Interpreter {
    pub(super) fn goto(&mut self, step: &Step, place: &Node) -> Result<Flow, Diagnostic> {
        let failed = |stop: Stop| Diagnostic::new(step.span, stop.to_string());
        let (nearest, stalled) = match self.progress {
            Progress::Going { nearest, stalled } => (nearest, stalled),
            _ => (f32::INFINITY, 0),
        };
        let allowed = self.run.require(Feature::Move);
        if step.refusal.is_some() || allowed.is_err() {
            return self.judge(step, allowed).map(|()| Flow::Next);
        }
        let (pilot, room) = (self.run.pilot().map_err(failed)?, self.room(place));
        let untold =
            || Err(Diagnostic::new(place.span, "this run has no rooms").help("add `mode story`"));
        let goal = match room {
            Some(room) if has_entered(self.run.sim(), pilot, room) => Ok(pilot.position()),
            Some(room) => Ok(room.center),
            None if place.of == Type::Point => self.evaluator().get::<Vector>(place),
            None => untold(),
        };
        // What was gone to may be gone by the end, as a pickup is.
        let goal = if nearest.is_finite() { goal.unwrap_or(pilot.position()) } else { goal? };
        let (offset, distance) = way_to(self.run.sim(), pilot, goal);
        let went = Vec2::from(pilot.position()).distance(pilot.previous().into());
        let stride = self
            .run
            .sim()
            .content()
            .id("move_speed")
            .map_or(went, |speed| pilot.stat(speed) / TICKS_PER_SECOND as f32);
        let hands = &mut self.run.controls.hands[step.seat];
        if distance <= ARRIVED {
            hands.movement = Vec2::ZERO;
            return Ok(Flow::Next);
        }
        if stalled >= PATIENCE || hands.bot.is_some() {
            let help = if hands.bot.is_some() {
                "the bot has the stick; add `autoplay off`"
            } else {
                "the place may be outside the arena or walled off, or the pilot down"
            };
            return Err(Diagnostic::new(
                step.span,
                format!("the pilot gets no nearer than {distance:.0}"),
            )
            .help(help));
        }
        hands.movement = offset / (stride + f32::EPSILON);
        self.progress = if distance < nearest {
            Progress::Going { nearest: distance, stalled: 0 }
        } else {
            Progress::Going { nearest, stalled: stalled + u32::from(!self.run.sim().is_held()) }
        };
        self.require_motion(step)?;
        self.tick(step)
    }

    /// The room that a place is, if it is one.
    fn room(&self, place: &Node) -> Option<Room> {
        let (sim, Ok(Value::Word(id))) = (self.run.sim(), self.evaluator().value(place)) else {
            return None;
        };
        sim.story()?.map().room(sim.content().id(&id).ok()?)
    }
}

/// Whether the story has seen a pilot come into a room.
fn has_entered(sim: &Sim, pilot: PilotView<'_>, room: Room) -> bool {
    let offset = (Vec2::from(pilot.position()) - Vec2::from(room.center)).abs();
    sim.story().is_some_and(|story| story.room() == room.id)
        && offset.cmplt(Vec2::from(room.size) / 2.0).all()
}

/// The offset to the next turn on a pilot's way to a place, and the length of the whole way.
fn way_to(sim: &Sim, pilot: PilotView<'_>, goal: Vector) -> (Vec2, f32) {
    let turns = sim.terrain().route(pilot.position(), goal, pilot.radius()).unwrap_or_default();
    let points: Vec<Vec2> =
        [pilot.position()].into_iter().chain(turns).chain([goal]).map(Vec2::from).collect();
    (points[1] - points[0], points.windows(2).map(|leg| leg[0].distance(leg[1])).sum())
}
