//! The limits of loaders and doors. Each is far above real use.

pub use crate::base::math::MAX_COORDINATE;
pub use crate::base::terrain::MAX_TERRAIN_TILES;

/// Pilots in a run.
pub const MAX_PILOTS: usize = 4;

/// Bytes in a content file and all of its patches, and in a story.
pub const MAX_CONTENT_BYTES: usize = 16 << 20;
/// Patches on one content file.
pub const MAX_PATCHES: usize = 1024;
/// Levels of nesting in a content file or a patch.
pub const MAX_NESTING: usize = 32;
/// Objects and lists in a content file and all of its patches, and in a story. Each takes far more
/// memory than its text.
pub const MAX_CONTAINERS: usize = 250_000;
/// Keys in one object of a content file, and so definitions in one section.
pub const MAX_KEYS: usize = 4096;
/// Characters in an id.
pub const MAX_ID_LENGTH: usize = 64;
/// Cues in one encounter of a story.
pub const MAX_CUES: usize = 64;
/// Problems that one load reports.
pub const MAX_PROBLEMS: usize = 100;

/// Enemies alive. Past it an edit is refused, and content spawns nothing.
pub const MAX_ENEMIES: usize = 1_000_000;
/// Shots in flight. Past it an edit is refused, and attacks make no shots.
pub const MAX_SHOTS: usize = 2_000_000;
/// Pickups other than gems, which merge instead.
pub const MAX_PICKUPS: usize = 100_000;
/// Zones on the field.
pub const MAX_ZONES: usize = 10_000;
/// Drones in flight, of all pilots together.
pub const MAX_DRONES: usize = 256;
/// Drones chosen in one pilot's bay.
pub const MAX_BAY: usize = 16;
/// Stacks of one status on one target.
pub const MAX_STACKS: u32 = 10_000;
/// The bound of a host's draw, up to which every number is very nearly as likely.
pub const MAX_DRAW: u32 = 1 << 24;
/// Attacks that have volleys still to fire.
pub const MAX_SALVOS: usize = 50_000;
/// Independent doses of one status, on all enemies together.
pub const MAX_DOSES: usize = 1_000_000;
/// Enemies that piercing shots remember, all together. Past it a shot ends at its next hit.
pub const MAX_PIERCED: usize = 4_000_000;
/// Weapons that a pilot holds.
pub const MAX_WEAPONS: usize = 256;
/// Stat bonuses that edits have given a pilot, or that a loadout holds.
pub const MAX_BONUSES: usize = 4096;
/// Crystals of one element that a pilot holds.
pub const MAX_CRYSTALS: u32 = 1_000_000;
/// The depth of a dungeon.
pub const MAX_DEPTH: u32 = 1_000;
/// Choices that a pilot is owed.
pub const MAX_CHOICES: usize = 100_000;
/// Lines that wait to be read. Past it an edit is refused.
pub const MAX_LINES: usize = 256;
/// Bytes in a line, a speaker's name or an objective that an edit gives.
pub const MAX_TEXT_BYTES: usize = 4096;
/// Bytes of the host's own state.
pub const MAX_HOST_STATE_BYTES: usize = 1 << 20;
/// Work on attacks in one tick: one for each body looked at, and 200 for each thing hit or made.
/// Past it, attacks hit nothing more in that tick.
pub const MAX_WORK_PER_TICK: usize = 200_000_000;

/// Bytes in a snapshot or a replay.
pub const MAX_SAVED_RUN_BYTES: usize = 1 << 30;
/// Ticks in a replay: 24 hours.
pub const MAX_REPLAY_TICKS: u64 = 24 * 60 * 60 * 60;
/// Runs that a save keeps open at once. Past it, the oldest that is not suspended is abandoned.
pub const MAX_OPEN_TICKETS: usize = 16;
/// Bytes in a save.
pub const MAX_SAVE_BYTES: usize = 32 << 20;
/// Bytes in one of a save's own fields, other than a suspended run's snapshot.
pub const MAX_SAVE_FIELD_BYTES: usize = 1 << 20;
/// Keys in one object of a save.
pub const MAX_SAVE_KEYS: usize = 65_536;
/// Bytes in the snapshot of a suspended run. It leaves room in the save for the rest.
pub const MAX_SUSPENDED_BYTES: usize = 20 << 20;
