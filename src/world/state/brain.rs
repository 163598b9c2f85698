//! The state of an enemy that does more than chase.

use bytemuck::{CheckedBitPattern, NoUninit};

use crate::base::math::{Vec2, on_map};
use crate::base::time::ticks;
use crate::content::defs::enemy::Script;

#[derive(Clone, Copy, PartialEq, NoUninit, CheckedBitPattern)]
#[repr(u32)]
pub(crate) enum Stance {
    /// Moving, until its next action has cooled down and a pilot is in range.
    Waiting,
    WindingUp,
    Lunging,
    /// Standing, while its volleys go off and for a while after.
    Resting,
}

/// What it last found between itself and its prey.
#[derive(Clone, Copy, PartialEq, NoUninit, CheckedBitPattern)]
#[repr(u16)]
pub(crate) enum Outlook {
    Clear,
    /// Clear, and it has turned back from something in its orbit.
    Reversed,
    CutOff,
}

#[derive(Clone, Copy, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub(crate) struct Brain {
    /// A step each tick, in place of its own movement, before `steered_until`.
    pub steer: Vec2,
    pub steered_until: u32,
    /// Where the pilot was when the wind-up began, and the unit vector to there.
    pub aim: Vec2,
    pub heading: Vec2,
    /// Where it will be when it acts, if it teleports.
    pub landing: Vec2,
    pub stance: Stance,
    /// When the stance began and when it ends.
    pub since: u32,
    pub until: u32,
    /// How many actions it has begun in this phase.
    pub turn: u32,
    /// The action that it is in, unless it is waiting.
    pub action: u16,
    pub phase: u16,
    /// How many times it has grown.
    pub grown: u16,
    pub outlook: Outlook,
}

impl Default for Brain {
    fn default() -> Self {
        Self {
            steer: Vec2::ZERO,
            steered_until: 0,
            aim: Vec2::ZERO,
            heading: Vec2::X,
            landing: Vec2::ZERO,
            stance: Stance::Waiting,
            since: 0,
            until: 0,
            turn: 0,
            action: 0,
            phase: 0,
            grown: 0,
            outlook: Outlook::Clear,
        }
    }
}

impl Brain {
    /// The action that it will begin next, if its phase has any.
    pub(crate) fn next_action(&self, script: &Script) -> Option<usize> {
        let turns = &script.acts[usize::from(self.phase)].turns;
        Some(turns[(self.turn as usize).checked_rem(turns.len())?])
    }

    /// Starts the wait for the next action, of which only `share` need pass.
    pub(crate) fn wait(&mut self, script: &Script, now: u32, share: f32) {
        let cooldown =
            self.next_action(script).map_or(0.0, |action| script.actions[action].cooldown.0);
        let seconds = cooldown * script.acts[usize::from(self.phase)].cooldown * share;
        self.enter(Stance::Waiting, now, ticks(seconds));
    }

    pub(crate) fn enter(&mut self, stance: Stance, now: u32, length: u32) {
        (self.stance, self.since, self.until) = (stance, now, now.saturating_add(length));
    }

    pub(super) fn is_sound(&self, script: &Script) -> bool {
        let has_action =
            self.stance == Stance::Waiting || usize::from(self.action) < script.actions.len();
        let is_placed = [self.steer, self.aim, self.landing].into_iter().all(on_map)
            && self.heading.is_normalized();
        has_action && is_placed && usize::from(self.phase) < script.acts.len()
    }
}
