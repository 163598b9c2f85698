//! Skins, which are given and never bought.

use super::choosing::{EquipError, owned};
use super::state::Meta;
use crate::base::text::is_same_id;
use crate::content::defs::shop::Feat;
use crate::content::ids::SkinId;
use crate::content::{Content, UnknownId};

/// Skins. None of them reaches a run: the host draws the one that is equipped.
impl Meta {
    /// Whether a skin has been granted.
    pub fn owns_skin(&self, content: &Content, skin: SkinId) -> bool {
        content
            .info(skin)
            .is_some_and(|info| self.owned_skins.iter().any(|owned| is_same_id(owned, &info.id)))
    }

    /// The skin that is on, if the content has it and it is owned.
    pub fn skin(&self, content: &Content) -> Option<SkinId> {
        content.id(self.equipped_skin.as_ref()?).ok().filter(|&skin| self.owns_skin(content, skin))
    }

    /// Gives a skin, and says whether it is new. A new one is equipped if none is on.
    pub fn grant_skin(&mut self, content: &Content, skin: &str) -> Result<bool, UnknownId> {
        Ok(self.grant(content, content.id(skin)?))
    }

    /// Gives the skin of each feat that the records show, and returns those that are new.
    /// Call it after [`bank`](Self::bank).
    pub fn grant_earned_skins(&mut self, content: &Content) -> Vec<SkinId> {
        let mut skins: Vec<SkinId> = content.ids();
        skins.retain(|&skin| {
            content.defs().skins[skin].feat.as_ref().is_some_and(|feat| self.has_done(feat))
                && self.grant(content, skin)
        });
        skins
    }

    /// Puts on a skin that is owned, or none.
    pub fn equip_skin(&mut self, content: &Content, skin: Option<&str>) -> Result<(), EquipError> {
        self.equipped_skin = skin
            .map(|skin| owned(content, skin, |skin| self.owns_skin(content, skin)))
            .transpose()?;
        Ok(())
    }

    fn grant(&mut self, content: &Content, skin: SkinId) -> bool {
        let (is_new, id) = (!self.owns_skin(content, skin), &content.own_info(skin).id);
        if is_new {
            self.owned_skins.push(id.clone());
            if self.skin(content).is_none() {
                self.equipped_skin = Some(id.clone());
            }
        }
        is_new
    }

    fn has_done(&self, feat: &Feat) -> bool {
        match feat {
            Feat::Wins { count } => self.runs_won >= count.0.into(),
            Feat::Bosses { count } => self.bosses_killed_total >= count.0.into(),
            Feat::Survived { time } => {
                self.best_survival_by_mode.values().any(|best| best.0 >= time.0.into())
            }
        }
    }
}
