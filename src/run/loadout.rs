//! What a player brings to a run.

use serde::{Deserialize, Serialize};

use super::expedition::Expedition;
use super::summary::Ticket;
use crate::content::defs::bonus::Bonus;

/// Lasting upgrades that every pilot of a run starts with. It names things by id, so it outlives
/// a change of content.
///
/// ```
/// use bullet_heaven::{Bonus, Loadout, RunConfig};
///
/// let loadout = Loadout::default().bonus("max_hp", Bonus::flat(20.0)).unlock("scatter");
/// let config = RunConfig::survival(1).loadout(loadout);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Loadout {
    pub(crate) bonuses: Vec<(String, Bonus)>,
    pub(crate) unlocked: Vec<String>,
    #[serde(default)]
    pub(crate) bay: Option<Vec<String>>,
    #[serde(default)]
    pub(crate) ticket: Option<Ticket>,
    #[serde(default)]
    pub(crate) knows_the_story: bool,
    #[serde(default)]
    pub(crate) expedition: Expedition,
}

impl Loadout {
    /// Adds a bonus to a stat. One to a stat of the whole team, such as `gold_gain`, counts once.
    #[must_use]
    pub fn bonus(mut self, stat: impl Into<String>, bonus: Bonus) -> Self {
        self.bonuses.push((stat.into(), bonus));
        self
    }

    /// Chooses the classes of drone in every pilot's bay, in place of the content's default.
    #[must_use]
    pub fn bay(self, drones: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { bay: Some(drones.into_iter().map(Into::into).collect()), ..self }
    }

    /// Lets a `locked` weapon be offered. In a story, where none is, the pilots start with it.
    #[must_use]
    pub fn unlock(mut self, weapon: impl Into<String>) -> Self {
        self.unlocked.push(weapon.into());
        self
    }
}
