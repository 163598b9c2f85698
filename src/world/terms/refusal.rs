//! Why the rules say no.

use super::rules::Feature;

/// Why a choice, a press or an edit is against the rules of the game. What is refused changes nothing.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    thiserror::Error,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// The run has ended.
    #[error("the run has ended")]
    RunOver,
    /// The pilot is not in this run.
    #[error("there is no such pilot")]
    NoSuchPilot,
    /// A feature is locked.
    #[error("`{0}` is locked")]
    Locked(Feature),
    /// No offer is open.
    #[error("no offer is open")]
    NoOffer,
    /// The choice answers an earlier offer.
    #[error("the choice answers an earlier offer")]
    StaleOffer,
    /// The offer has no card at that place.
    #[error("the offer has no such card")]
    NoSuchCard,
    /// The pilot has no rerolls left.
    #[error("no rerolls are left")]
    NoRerolls,
    /// The pilot has no banishes left.
    #[error("no banishes are left")]
    NoBanishes,
    /// Gold and healing cannot be banished.
    #[error("gold and healing cannot be banished")]
    CannotBanish,
    /// The warp is not ready.
    #[error("the warp is not ready")]
    CoolingDown,
    /// An offer or a line holds the world.
    #[error("an offer or a line holds the world")]
    WorldHeld,
    /// The pilot or enemy has no hit points left.
    #[error("it has no hit points left")]
    Down,
    /// The pilot is not down.
    #[error("the pilot is not down")]
    NotDown,
    /// No further level or copy is allowed.
    #[error("no further level or copy is allowed")]
    Maxed,
    /// A pool that it belongs to has no free slot.
    #[error("the slots are full")]
    SlotsFull,
    /// There is no such thing to take away.
    #[error("it is not held")]
    NotHeld,
    /// There is less gold or XP, or fewer crystals, than were to be taken.
    #[error("there is not that much to take")]
    NotEnough,
    /// A pilot's weapon cannot hurt a pilot.
    #[error("a pilot's weapon cannot hurt a pilot")]
    FriendlyFire,
    /// A run has from one to four pilots.
    #[error("a run has from one to four pilots")]
    PilotCount,
    /// The drone meter is not full.
    #[error("the drone meter is not full")]
    NotCharged,
    /// No drone is chosen in the bay.
    #[error("the bay is empty")]
    EmptyBay,
    /// The weapon is below its top level, or something of the recipe is missing.
    #[error("the recipe is not met")]
    RecipeUnmet,
    /// No line is being said.
    #[error("no line is being said")]
    NoLine,
    /// The choice dismisses an earlier line.
    #[error("the choice dismisses an earlier line")]
    StaleLine,
    /// In a dungeon, offers are answered only beside the quartermaster.
    #[error("choices are spent at the quartermaster")]
    NotAtQuartermaster,
    /// The pilot is in the hub, or the run has no dungeon.
    #[error("there is nothing to escape from")]
    NotDiving,
}

impl Refusal {
    pub(crate) fn when(self, applies: bool) -> Result<(), Self> {
        if applies { Err(self) } else { Ok(()) }
    }
}
