//! What can be heard. A build with no sound asks for the same things, and nobody listens.

/// A sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
#[allow(missing_docs, reason = "each is named for when it plays")]
pub enum Cue {
    Focus,
    Confirm,
    Back,
    Purchase,
    Refusal,
    Shot,
    Blast,
    Kill,
    Reaction,
    Gem,
    Pickup,
    LevelUp,
    Hurt,
    Warp,
    Drone,
    Warning,
    BossDeath,
    Letter,
    Gate,
    Victory,
    Defeat,
}

/// A piece of music.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Track {
    /// Menus, and rooms with no fight.
    Calm,
    /// A fight.
    Fight,
    /// A fight with a boss.
    Boss,
}
