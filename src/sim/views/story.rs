//! A look at a story in progress, and at the line that is being said.

use super::scene::{Scene, debug_by};
use crate::base::math::Vector;
use crate::content::ids::{DoorId, LineId, NpcId, RegionId, RoomId, SpeakerId};
use crate::content::story::{RoomKind, Story};
use crate::content::{Color, Info};
use crate::story::{self, Progress};
use crate::world::state::dialogue::Line;
use crate::world::terms::PORTAL_REACH;
use crate::world::terms::{Choice, Decision, PilotId};

/// How far the pilots have come.
///
/// ```
/// use bullet_heaven::{Content, Input, RunConfig, Sim};
///
/// let mut sim = Sim::new(&Content::bundled(), RunConfig::story(1))?;
/// sim.tick(&[]);
/// while let Some(line) = sim.line() {
///     println!("{}: {}", line.speaker(), line.text());
///     sim.tick(&[Input::default().choosing(line.dismiss())]);
/// }
/// let story = sim.story().unwrap();
/// assert!(story.is_cleared(story.map().start()));
/// # Ok::<(), bullet_heaven::ConfigError>(())
/// ```
#[derive(Clone, Copy)]
pub struct StoryView<'a> {
    pub(in crate::sim) scene: Scene<'a>,
    pub(in crate::sim) story: &'a Story,
    pub(in crate::sim) progress: &'a Progress,
}

debug_by!(StoryView: room, is_fighting, waves_left, rooms_cleared, secrets_found, lines_read);

impl<'a> StoryView<'a> {
    /// How near the middle of a portal's room a pilot must be to take it.
    pub const PORTAL_REACH: f32 = PORTAL_REACH;

    /// Its rooms, doors and NPCs.
    pub fn map(&self) -> &'a Story {
        self.story
    }

    /// Whether this is a later run, without teaching lines and with its waves and weapons reshuffled.
    pub fn is_reshuffled(&self) -> bool {
        self.progress.is_reshuffled
    }

    /// The room that a pilot entered last.
    pub fn room(&self) -> RoomId {
        self.progress.room
    }

    /// That room's region.
    pub fn region(&self) -> RegionId {
        self.story.0.rooms[self.room()].region.id
    }

    /// Whether an encounter is going on in that room.
    pub fn is_fighting(&self) -> bool {
        self.progress.fight().is_some()
    }

    /// How many of its waves are yet to come.
    pub fn waves_left(&self) -> usize {
        let fight = self.story.0.rooms[self.room()].encounter.as_ref().zip(self.progress.fight());
        fight.map_or(0, |(encounter, fight)| encounter.waves.len() - fight.waves as usize)
    }

    /// Whether a room has been entered.
    pub fn is_visited(&self, room: RoomId) -> bool {
        self.progress.visited.contains(&room)
    }

    /// Whether a room's own lines, fight, reward and NPCs are in play: the story is not
    /// [locked](crate::Feature::Story), and was not when the room was first entered.
    pub fn is_playing(&self, room: RoomId) -> bool {
        self.progress.is_playing(self.scene.world, room)
    }

    /// Whether a room's lines have been read and its fight won.
    pub fn is_cleared(&self, room: RoomId) -> bool {
        self.progress.cleared.contains(&room)
    }

    /// How many rooms are cleared.
    pub fn rooms_cleared(&self) -> usize {
        self.progress.cleared.len()
    }

    /// Whether a door's gate is sealed, by a fight or by the host.
    pub fn is_sealed(&self, door: DoorId) -> bool {
        self.progress.sealed.contains(&door)
    }

    /// How many secret rooms have been entered.
    pub fn secrets_found(&self) -> usize {
        self.progress
            .visited
            .iter()
            .filter(|&&room| self.story.0.rooms[room].kind == RoomKind::Secret)
            .count()
    }

    /// Whether an NPC has spoken.
    pub fn has_met(&self, npc: NpcId) -> bool {
        self.progress.met.contains(&npc)
    }

    /// Whether a line has been dismissed.
    pub fn has_read(&self, line: LineId) -> bool {
        self.scene.world.dialogue.read.contains(&line)
    }

    /// How many of the story's lines have been.
    pub fn lines_read(&self) -> usize {
        self.scene.world.dialogue.read.len()
    }

    /// Where a pilot should head next to reach the end: for an arrow on the screen. `None` in a
    /// fight, and while the gate on its way is sealed.
    pub fn guide(&self, pilot: PilotId) -> Option<Vector> {
        let position = self.scene.world.pilots.get(pilot)?.flight.position;
        story::guide(&self.story.0, self.progress, pilot.seat(), position).map(Vector::from)
    }

    /// The fight's own, or else that of the last room to give one.
    pub(in crate::sim) fn objective(&self) -> Option<&'a str> {
        let rooms = &self.story.0.rooms;
        let fight = rooms[self.room()].encounter.as_ref().filter(|_| self.is_fighting());
        let of_fight = fight.and_then(|encounter| encounter.objective.as_ref());
        Some(&of_fight.or_else(|| rooms[self.progress.objective?].objective.as_ref())?.0)
    }
}

/// The line that holds the world.
#[derive(Clone, Copy)]
pub struct LineView<'a> {
    pub(in crate::sim) scene: Scene<'a>,
    pub(in crate::sim) line: &'a Line,
}

debug_by!(LineView: id, speaker, text);

impl<'a> LineView<'a> {
    /// Its id, unless it came from [`Edit::Say`](crate::Edit::Say).
    pub fn id(&self) -> Option<LineId> {
        self.line.id()
    }

    /// The name of who says it; empty for narration.
    pub fn speaker(&self) -> &'a str {
        match (self.speaker_info(), self.line) {
            (Some(info), _) => &info.name,
            (None, Line::Said { speaker, .. }) => speaker,
            (None, Line::Authored(_)) => "",
        }
    }

    /// The speaker's colour.
    pub fn color(&self) -> Option<Color> {
        self.speaker_info()?.color
    }

    /// Its words.
    pub fn text(&self) -> &'a str {
        match self.line {
            &Line::Authored(id) => &self.scene.content.own_info(id).text,
            Line::Said { text, .. } => text,
        }
    }

    /// Dismisses this line and no other, however often it is sent. Any pilot may.
    pub fn dismiss(&self) -> Choice {
        Choice { serial: self.scene.world.dialogue.dismissed, decision: Decision::Dismiss }
    }

    /// The speaker's definition, if the story has one: for a portrait, say.
    pub fn speaker_info(&self) -> Option<&'a Info> {
        let content = self.scene.content;
        let speaker: SpeakerId = match self.line {
            &Line::Authored(id) => content.story().ok()?.0.lines[id].speaker.as_ref()?.id,
            Line::Said { speaker, .. } => content.id(speaker).ok()?,
        };
        content.info(speaker)
    }
}
