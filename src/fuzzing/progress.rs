//! Generating what a player does between runs, and checking that gold is conserved.

use arbitrary::{Result, Unstructured};

use super::values::name;
use crate::{
    Content, DifficultyId, DroneKind, Edit, Meta, Outcome, RunConfig, RunSummary, ShipId,
    ShopCardState, ShopItemId, Sim, SkinId,
};

/// A save that play could have led to.
pub fn meta(u: &mut Unstructured<'_>, content: &Content) -> Result<Meta> {
    let mut career = Career::default();
    (0..u.int_in_range(0..=24)?).try_for_each(|_| career.step(u, content))?;
    Ok(career.meta)
}

/// Plays out any sequence of purchases, resets, choices and runs.
///
/// # Panics
///
/// If the bank and the ledger ever hold other than all the gold that was paid in; if a run pays
/// twice; if something refused changes anything; or if the shop model disagrees with a purchase.
pub fn check_shop(u: &mut Unstructured<'_>, content: &Content) -> Result<()> {
    let mut career = Career::default();
    while !u.is_empty() {
        career.step(u, content)?;
        assert_eq!(
            career.meta.gold() + career.meta.refundable(),
            career.income,
            "gold was made or lost"
        );
    }
    Ok(())
}

#[derive(Default)]
struct Career {
    meta: Meta,
    income: u64,
    /// Each run that was begun, and whether it has paid.
    runs: Vec<(RunSummary, bool)>,
}

impl Career {
    fn step(&mut self, u: &mut Unstructured<'_>, content: &Content) -> Result<()> {
        let before = self.meta.clone();
        let went_through = match u.int_in_range(0..=15)? {
            0..=5 => self.buy(content, &name::<ShopItemId>(u, content)?),
            6..=7 => {
                let gold = *u.choose(&[1, 150, 5_000, 1 << 40])?;
                self.meta.deposit(gold);
                self.income += gold;
                true
            }
            8 => self.meta.reset_shop() == before.refundable(),
            9..=10 => self.choose(u, content)?,
            11..=12 => self.play(u, content)?,
            _ => self.settle(u)?,
        };
        assert!(went_through || self.meta == before, "something was refused, and changed the save");
        Ok(())
    }

    fn buy(&mut self, content: &Content, item: &str) -> bool {
        let shop = self.meta.shop(content);
        let mut cards =
            shop.tabs.iter().flat_map(|tab| &tab.sections).flat_map(|section| &section.cards);
        let card = cards.find(|card| card.info.id == item);
        let paid = self.meta.buy(content, item).ok();
        assert_eq!(
            paid,
            card.filter(|card| card.state == ShopCardState::Affordable).and_then(|card| card.price),
            "{item}"
        );
        assert_eq!(
            self.meta.level(content, item),
            card.map_or(0, |card| card.level) + u32::from(paid.is_some())
        );
        paid.is_some()
    }

    fn choose(&mut self, u: &mut Unstructured<'_>, content: &Content) -> Result<bool> {
        let meta = &mut self.meta;
        Ok(match u.int_in_range(0..=7)? {
            0 => meta.set_ship(content, &name::<ShipId>(u, content)?).is_ok(),
            1 => meta.set_difficulty(content, &name::<DifficultyId>(u, content)?).is_ok(),
            2 => meta
                .set_bay(
                    content,
                    [name::<DroneKind>(u, content)?, name::<DroneKind>(u, content)?]
                        .iter()
                        .take(u.int_in_range(0..=2)?),
                )
                .is_ok(),
            3 => meta.grant_skin(content, &name::<SkinId>(u, content)?) == Ok(true),
            4 => meta
                .equip_skin(
                    content,
                    Some(name::<SkinId>(u, content)?).filter(|skin| !skin.is_empty()).as_deref(),
                )
                .is_ok(),
            5 => !meta.grant_earned_skins(content).is_empty(),
            6 => meta.take_review(u.arbitrary()?).is_some(),
            _ => !std::mem::replace(&mut meta.tutorial_done, true),
        })
    }

    /// Begins a run, and suspends it or ends it.
    fn play(&mut self, u: &mut Unstructured<'_>, content: &Content) -> Result<bool> {
        let config = RunConfig::survival(u.arbitrary()?).loadout(self.meta.begin_run(content));
        let mut sim = Sim::new(content, config).expect("a save's loadout always starts a run");
        _ = sim.edit(Edit::GiveGold(u.arbitrary::<u16>()?.into()));
        if u.ratio(1, 3)? {
            _ = self.meta.suspend(sim.summary(), sim.snapshot());
        }
        _ = sim.edit(Edit::EndRun(*u.choose(&[Outcome::Victory, Outcome::Defeat])?));
        let mut summary = sim.summary();
        summary.time = u.arbitrary::<u8>()?.into();
        summary.bosses.resize(u.int_in_range(0..=1)?, Default::default());
        self.runs.push((summary, false));
        Ok(true)
    }

    /// Banks or abandons any run, paid or not.
    fn settle(&mut self, u: &mut Unstructured<'_>) -> Result<bool> {
        let (way, suspended) =
            (u.int_in_range(0..=3)?, self.meta.suspended().and_then(|run| run.summary().ticket));
        let place = match way {
            0 => self.runs.iter().position(|(run, _)| run.ticket == suspended),
            _ => self.runs.len().checked_sub(u.int_in_range(1..=20)?),
        };
        let Some((run, is_settled)) = place.map(|place| &mut self.runs[place]) else {
            return Ok(false);
        };
        let paid = match way {
            0 => self.meta.bank_suspended().map(|banked| banked.gold),
            1 => self.meta.abandon(run).map(|()| 0),
            _ => self.meta.bank(run).map(|banked| banked.gold),
        };
        assert!(paid.is_err() || !std::mem::replace(is_settled, true), "a run was settled twice");
        self.income += paid.unwrap_or(0);
        Ok(paid.is_ok())
    }
}
